@ The kernel of a scan. Every entry up to the wanted one replaces the one before: SEL goes by flags
@ that SADD8 sets while the count from `size` is not below zero.
    push    {r0, r4-r8, r10, r11, lr}
    ldm     r1, {r4-r8, r10-r12}
    ubfx    lr, r3, #16, #8
    mov     r0, #0x01010101
    mul     lr, lr, r0
    uxth    r3, r3
    sub     r3, #256
1:  mov     r0, #-1
    sadd8   lr, lr, r0
    ldrd    r0, r1, [r2]
    sel     r4, r0, r4
    sel     r5, r1, r5
    ldrd    r0, r1, [r2, #8]
    sel     r6, r0, r6
    sel     r7, r1, r7
    ldrd    r0, r1, [r2, #16]
    sel     r8, r0, r8
    sel     r10, r1, r10
    ldrd    r0, r1, [r2, #24]
    sel     r11, r0, r11
    sel     r12, r1, r12
    uxtab   r2, r2, r3
    subs    r3, #256
    bpl     1b
    ldr     r0, [sp], #4
    stm     r0, {r4-r8, r10-r12}
    pop     {r4-r8, r10, r11, pc}
