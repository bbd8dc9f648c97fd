@ Arithmetic modulo 2^255 − c, for c below 2^15, on any 256-bit integers. The arguments are the
@ result's address, the operands, and c. No word is stored before those of the operands in its
@ place are read.

@ ---- Sums ----

@ Bits from 255 on are taken from the top words alone, before the carry from below is known, and
@ come back times c as the first carry. The top word is left with room for a carry of 2.
.macro gf255_add
    push    {r4-r7}
    ldr     r4, [r1, #28]
    ldr     r5, [r2, #28]
    adds    r4, r5
    take_carry r5
    lsls    r6, r4, #1
    adcs    r5, r5
    finish_sum adds, adcs
.endm

@ The mirror image: up to 3q is added, so that bit 255 is set, with room for a borrow of 2.
.macro gf255_sub
    push    {r4-r7}
    ldr     r4, [r1, #28]
    ldr     r5, [r2, #28]
    subs    r4, r5
    sbcs    r5, r5
    lsls    r6, r4, #1
    adcs    r5, r5
    subs    r5, #1
    negs    r5, r5
    finish_sum subs, sbcs
.endm

@ r5 is the number of times that q is taken away or added, and r4 is the top word so far.
.macro finish_sum first, next
    muls    r3, r5
    lsls    r5, r5, #31
    eors    r4, r5
    mov     r12, r4
    ldm     r1!, {r4-r6}
    \first  r4, r3
    movs    r3, #0
    \next   r5, r3
    \next   r6, r3
    \next   r3, r3
    .ifc \first, subs
    negs    r3, r3
    .endif
    ldr     r7, [r2]
    \first  r4, r7
    ldr     r7, [r2, #4]
    \next   r5, r7
    ldr     r7, [r2, #8]
    \next   r6, r7
    stm     r0!, {r4-r6}

    ldm     r1, {r1, r4-r6}
    mov     r7, r12
    \next   r1, r3                  @ With the flag, the carries of both chains.
    movs    r3, #0
    ripple  \next, \next, r3, r3
    ldr     r3, [r2, #12]
    \first  r1, r3
    ldr     r3, [r2, #16]
    \next   r4, r3
    ldr     r3, [r2, #20]
    \next   r5, r3
    ldr     r3, [r2, #24]
    \next   r6, r3
    movs    r3, #0
    \next   r7, r3
    stm     r0!, {r1, r4-r7}
    pop     {r4-r7}
    bx      lr
.endm

@ ---- Products by a public word ----

.macro gf255_mul_small
    push    {r4-r7, lr}
    lsrs    r4, r2, #15
    bne     1f

    @ The top word goes first, as in a sum. Its bits from 255 on, times c, are below 2^31, and so
    @ is the product of a digit.
    ldr     r4, [r1, #28]
    uxth    r7, r4
    muls    r7, r2
    finish_times_digit r4, r2, r5, r7
    movs    r7, #0
    adcs    r5, r7
    adds    r4, r4
    adcs    r5, r5
    muls    r3, r5
    lsrs    r4, r4, #1              @ Clears the flag.
    mov     r12, r4
    .rept 2
    ldm     r1!, {r4-r6}
    times_digit r4, r2, r3, r7
    times_digit r5, r2, r3, r7
    times_digit r6, r2, r3, r7
    stm     r0!, {r4-r6}
    .endr
    ldr     r4, [r1]
    times_digit r4, r2, r3, r7
    mov     r5, r12
    adcs    r5, r3
    stm     r0!, {r4, r5}
    pop     {r4-r7, pc}

1:  push    {r3}
    times_word 32
    pop     {r3}
    ldr     r4, [r0, #28]
    lsrs    r2, r4, #31
    lsls    r5, r2, #31
    eors    r4, r5
    str     r4, [r0, #28]
    muls    r2, r3
    adds    r3, r3                  @ Clears the flag.
    times_digit r6, r3, r2, r7      @ Bits from 255 on, times c: below 2^48.
    movs    r3, #0
    adcs    r2, r3
    movs    r1, r0
    ldm     r1!, {r4, r5}
    adds    r4, r6
    adcs    r5, r2
    stm     r0!, {r4, r5}
    .rept 2
    ldm     r1!, {r4-r6}
    adcs    r4, r3
    adcs    r5, r3
    adcs    r6, r3
    stm     r0!, {r4-r6}
    .endr
    pop     {r4-r7, pc}
.endm

@ ---- Products and squares ----
@
@ By Karatsuba's method, a·b = L + 2^128·(L + H ± M) + 2^256·H, where L = a0·b0, H = a1·b1, and
@ M = |a0 − a1|·|b0 − b1|. The frame grows to this, with L1 in r4-r7:
@
@   0    16   32   48   64   80    84    88   92   96
@   L0   H1   H0   M0   M1   sign  out   a    b    c

@ r4-r7 = |x0 − x1|, and r0 is all ones if the difference is negative.
.macro distance_of_halves x
    ldm     \x!, {r4-r7}
    ldm     \x, {r0-r3}
    chain   subs, sbcs
    sbcs    r0, r0
    ripple  eors, eors, r0, r0
    ripple  subs, sbcs, r0, r0
.endm

.macro gf255_mul
    save_all r0-r3
    mov     r12, r1
    distance_of_halves r2
    mvns    r0, r0
    mov     lr, r0
    sub     sp, #4
    push    {r4-r7}                 @ In the place of M1.
    mov     r1, r12
    distance_of_halves r1
    mov     r1, lr
    eors    r0, r1
    str     r0, [sp, #16]           @ All ones if M is subtracted.
    mov     r0, sp
    sub     sp, #16
    bl      1f
    add     r0, sp, #16
    stm     r0!, {r4-r7}

    ldr     r0, [sp, #40]
    ldr     r1, [sp, #44]
    adds    r0, #16
    adds    r1, #16
    ldm     r1!, {r4-r7}
    sub     sp, #16
    bl      1f
    push    {r4-r7}

    ldr     r0, [sp, #72]
    ldr     r1, [sp, #76]
    ldm     r1!, {r4-r7}
    sub     sp, #16
    bl      1f
    join_and_reduce 1
1:  block_product
.endm

.macro gf255_square
    movs    r3, r2
    save_all r0-r3
    distance_of_halves r1
    sub     sp, #36
    bl      1f
    add     r0, sp, #16
    stm     r0!, {r4-r7}

    ldr     r0, [sp, #40]
    adds    r0, #16
    ldm     r0!, {r4-r7}
    sub     sp, #16
    bl      1f
    push    {r4-r7}

    ldr     r0, [sp, #72]
    ldm     r0!, {r4-r7}
    sub     sp, #16
    bl      1f
    join_and_reduce 0
1:  block_square
.endm

.macro chain_from_frame first, next, offset
    add     r3, sp, #\offset
    ldm     r3, {r0-r3}
    chain   \first, \next
.endm

@ Adds the block of M at `offset`, complemented by the mask in r0, and the flag.
.macro add_masked offset
    add     r3, sp, #\offset
    ldm     r3, {r1-r3}
    eors    r1, r0
    eors    r2, r0
    eors    r3, r0
    adcs    r4, r1
    adcs    r5, r2
    adcs    r6, r3
    ldr     r1, [sp, #\offset + 12]
    eors    r1, r0
    adcs    r7, r1
.endm

@ After a word times 2c, adds the word at `offset`. r3 is zero.
.macro add_low_word word, offset
    adcs    r1, r3
    ldr     r2, [sp, #\offset]
    adds    \word, r2
.endm

@ Words 1 to 3 of r4-r7 times r0, plus the block at `offset`. The carry, r1 + flag, is at most 2^16.
.macro fold_upper_words offset
    times_digit r5, r0, r1, r2
    add_low_word r5, \offset + 4
    times_digit r6, r0, r1, r2
    add_low_word r6, \offset + 8
    times_digit r7, r0, r1, r2
    add_low_word r7, \offset + 12
.endm

@ The product's blocks are L0, V = T + L0 ± M0, U = T + H1 ± M1, and H1 with the carries, where
@ T = L1 + H0. The result is (L0 + 2c·U) + 2^128·(V + 2c·H1).
.macro join_and_reduce is_signed
    chain_from_frame adds, adcs, 32
    take_carry r0
    mov     lr, r0                  @ T's carry, which counts at 2^256 and at 2^384.
    stash_block
    chain_from_frame adds, adcs, 0
    sbcs    r0, r0
    str     r0, [sp, #32]           @ This chain goes on below.
    .if \is_signed
    ldr     r0, [sp, #80]
    lsrs    r1, r0, #1
    add_masked 48
    .else
    chain_from_frame subs, sbcs, 48
    .endif
    add     r1, sp, #48
    stm     r1!, {r4-r7}            @ V
    unstash_block
    .if \is_signed
    add_masked 64
    mov     r1, lr
    adcs    r0, r1
    .else
    ldm     r1, {r0-r3}
    chain   sbcs, sbcs
    sbcs    r0, r0
    add     r0, lr
    .endif
    mov     r8, r0
    ldr     r0, [sp, #32]
    negs    r0, r0
    chain_from_frame adcs, adcs, 16
    push    {r4-r7}                 @ U

    @ H1 takes a carry from −1 to 2. Only T's carry at 2^256 is still left out; where that is set,
    @ H is not zero, and so the sum so far is not negative.
    mov     r4, r8
    movs    r5, #0
    adcs    r4, r5
    asrs    r5, r4, #31
    movs    r6, r5
    movs    r7, r5
    chain   adds, adcs

    @ The high block goes first, so that its bits from 255 on enter the low one as a carry. With
    @ T's carry they are below 4c + 4, and times c below 2^32.
    ldr     r0, [sp, #16 + 96]
    lsls    r0, r0, #1
    movs    r3, #0
    uxth    r2, r4
    muls    r2, r0
    finish_times_digit r4, r0, r1, r2
    add_low_word r4, 16 + 48
    fold_upper_words 16 + 48
    mov     r2, lr
    adcs    r1, r2
    adds    r7, r7
    adcs    r1, r1
    lsrs    r7, r7, #1
    lsrs    r2, r0, #1
    muls    r1, r2
    stash_block

    pop     {r4-r7}
    uxth    r2, r4
    muls    r2, r0
    adds    r2, r1
    adcs    r3, r3
    finish_times_digit r4, r0, r1, r2
    add_low_word r4, 0
    movs    r3, #0
    fold_upper_words 0
    ldr     r0, [sp, #84]
    stm     r0!, {r4-r7}
    unstash_block
    ripple  adcs, adcs, r1, r3      @ Bit 255 is clear, and takes any carry.
    stm     r0!, {r4-r7}
    restore_all_and_return 100
.endm

.macro forget_field
    .irp name, gf255_add, gf255_sub, finish_sum, gf255_mul_small, distance_of_halves, gf255_mul, gf255_square
    .purgem \name
    .endr
    .irp name, chain_from_frame, add_masked, add_low_word, fold_upper_words, join_and_reduce, forget_field
    .purgem \name
    .endr
.endm
