/* The markers, and `call_requested` of driver.c. The saved bytes are r2 to r17, Y, SP and r1, which
 * is always zero. Arguments go in pairs of registers, from r24 down to r10. */

#define SPL 0x3d
#define SPH 0x3e

    .macro function name
    .section .text.\name, "ax"
    .global \name
    .type \name, @function
\name:
    .endm

    .macro point_z address
    ldi r30, lo8(\address)
    ldi r31, hi8(\address)
    .endm

    .macro store_saved address
    point_z \address
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    st Z+, r\n
    .endr
    .irp port, SPL, SPH
    in r0, \port
    st Z+, r0
    .endr
    st Z+, r1
    st Z+, r1
    .endm

function trace_start
    ret

function trace_stop
    ret

function call_requested
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    push r\n
    .endr
    point_z saved_before
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 28, 29
    ld r\n, Z+
    .endr
    point_z request + 2
    .irp n, 24, 25, 22, 23, 20, 21, 18, 19, 16, 17, 14, 15, 12, 13, 10, 11
    ld r\n, Z+
    .endr
    store_saved saved_before
    lds r30, request
    lds r31, request + 1

    call trace_start
    icall
    call trace_stop

    store_saved saved_after
    clr r1
    .irp n, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop r\n
    .endr
    ret
