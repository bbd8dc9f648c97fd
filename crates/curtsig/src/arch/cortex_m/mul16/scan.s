@ The kernel of a scan, in two passes of four words. r3 has a zero bit for the wanted entry, with
@ the neutral's lowest, and each bit in turn becomes a mask.
    push    {r4-r7, lr}
    uxtb    r4, r3
    mov     r12, r4             @ The stride
    lsrs    r5, r3, #8
    uxtb    r5, r5
    muls    r4, r5
    adds    r4, r2
    mov     lr, r4              @ The end
    lsrs    r5, r3, #16
    uxtb    r5, r5
    movs    r3, #1
    lsls    r3, r5
    mvns    r3, r3
    push    {r0-r3}
    .irp half, 0, 16
    .if \half
    ldr     r1, [sp, #4]
    ldr     r2, [sp, #8]
    ldr     r3, [sp, #12]
    adds    r1, #16
    .endif
    ldm     r1!, {r4-r7}
    lsrs    r3, #1
    sbcs    r1, r1
    ands    r4, r1
    ands    r5, r1
    ands    r6, r1
    ands    r7, r1
1:  lsrs    r3, #1
    sbcs    r1, r1
    ldr     r0, [r2, #\half]
    ands    r0, r1
    orrs    r4, r0
    ldr     r0, [r2, #\half+4]
    ands    r0, r1
    orrs    r5, r0
    ldr     r0, [r2, #\half+8]
    ands    r0, r1
    orrs    r6, r0
    ldr     r0, [r2, #\half+12]
    ands    r0, r1
    orrs    r7, r0
    add     r2, r12
    cmp     r2, lr
    bne     1b
    ldr     r0, [sp]
    adds    r0, #\half
    stm     r0!, {r4-r7}
    .endr
    add     sp, #16
    pop     {r4-r7, pc}
