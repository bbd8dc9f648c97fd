/* The markers, and `call_requested` of driver.c. The saved words are r4 to r11, sp, s16 to s31. */

    .syntax unified
    .thumb

    .macro function name
    .section .text.\name, "ax"
    .global \name
    .type \name, %function
\name:
    .endm

    /* QEMU knows a function by its size. */
    .macro end name
    .size \name, . - \name
    .endm

    .macro high_to_low
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
    .endm

    .macro low_to_high
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
    .endm

/* The push shows the recorder where the stack is. */
function trace_start
    push {r0}
    add sp, #4
    bx lr
end trace_start

function trace_stop
    bx lr
end trace_stop

function call_requested
    push {r3-r7, lr}
    high_to_low
    push {r4-r7}
#ifdef __ARM_FP
    vpush {s16-s31}
#endif
    ldr r0, =request + 20
    ldm r0!, {r4-r7}
    push {r4-r7}

    ldr r0, =saved_before + 16
    ldm r0!, {r4-r7}
    low_to_high
    mov r1, sp
    stm r0!, {r1}
#ifdef __ARM_FP
    vldm r0, {s16-s31}
#endif
    subs r0, #36
    ldm r0!, {r4-r7}
    ldr r0, =request
    ldm r0!, {r1}
    mov r12, r1
    ldm r0, {r0-r3}

    bl trace_start
    blx r12
    bl trace_stop

    ldr r1, =saved_after
    stm r1!, {r4-r7}
    high_to_low
    stm r1!, {r4-r7}
    mov r2, sp
    stm r1!, {r2}
#ifdef __ARM_FP
    vstm r1, {s16-s31}
#endif

    ldr r1, =saved_before
    ldr r1, [r1, #32]
    mov sp, r1
    add sp, #16
#ifdef __ARM_FP
    vpop {s16-s31}
#endif
    pop {r4-r7}
    low_to_high
    pop {r3-r7, pc}
    .ltorg
end call_requested
