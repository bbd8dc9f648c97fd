@ Arithmetic modulo 2^255 − c, for c below 2^15, on any 256-bit integers. r0 is the address of the
@ result, r1 and r2 are those of a and b, and r3 is c. Only r6, r7 and r9 keep their values.
@
@ Every result is x + f·y for some x, y and f. Its top word is computed first, and the bits from 255
@ on come back times c as the first carry, so that one pass is enough.

@ ---- Sums: a + f·b, with f in r4 and |f|·c below 2^30 ----

@ Word i of the result. The one before it is stored here, where no load has to wait for that.
.macro sum_word i, word, previous, is_difference
    ldr     \word, [r1, #4*\i]
    ldr     r5, [r2, #4*\i]
    .if \i
    str     \previous, [r0, #4*\i-4]
    .endif
    umaal   \word, r3, r5, r4
    .if \is_difference
    sbcs    r3, r5
    .endif
.endm

@ The top word so far is in r12, and the first carry in r3.
.macro finish_sum is_difference
    sum_word 0, r8, r10, \is_difference
    sum_word 1, r10, r8, \is_difference
    sum_word 2, r8, r10, \is_difference
    sum_word 3, r10, r8, \is_difference
    sum_word 4, r8, r10, \is_difference
    sum_word 5, r10, r8, \is_difference
    sum_word 6, r8, r10, \is_difference
    add     r3, r12
    str     r8, [r0, #24]
    str     r3, [r0, #28]
    bx      lr
.endm

@ Adds f·y to the top word, and leaves 31 bits there. The first carry is at most (2f + 1)·c, and
@ the last at most f + 1.
.macro fold_top top, y, f, c, high, carry
    movs    \high, #0
    umaal   \top, \high, \y, \f
    lsls    \high, #1
    orr     \high, \high, \top, lsr #31
    bic     \top, #1 << 31
    mul     \carry, \high, \c
.endm

.macro gf255_add
    ldr     r12, [r1, #28]
    ldr     r8, [r2, #28]
    fold_top r12, r8, r4, r3, r5, r3
    finish_sum 0
.endm

@ f is negative, so UMAAL multiplies by 2^32 + f, and SBCS takes 2^32·b away again. Each carry is
@ negative or zero, with its sign in the flag, and bit 255 is set to make room for the last, which is
@ no less than f − 1.
.macro gf255_sub
    ldr     r12, [r1, #28]
    ldr     r5, [r2, #28]
    mov     r8, #0
    umaal   r12, r8, r5, r4
    subs    r5, r5, r8
    lsls    r5, #1
    adds    r5, #1
    sub     r5, r5, r12, lsr #31    @ The times that q is added: 0 to 2|f| + 1
    orr     r12, #1 << 31
    muls    r3, r5
    negs    r3, r3
    finish_sum 1
.endm

@ ---- Products ----

@ Twelve words of the product are on the stack, and above them the result's address and c.
.macro make_frame
    push    {r0, r3, r6, r7, lr}
    sub     sp, #48
.endm

@ Four words of a, in r3 to r6, times y, are added to a window of four words and to a carry. The
@ first word is then complete, and the carry is the next window's last.
.macro row y, w0, w1, w2, w3, carry, place
    umaal   \w0, \carry, r3, \y
    .ifnb \place
    str     \w0, [sp, #4*\place]
    .endif
    umaal   \w1, \carry, r4, \y
    umaal   \w2, \carry, r5, \y
    umaal   \w3, \carry, r6, \y
.endm

.macro first_row y, w0, w1, w2, w3, carry, place
    mov     \carry, #0
    row     \y, \w0, \w1, \w2, \w3, \carry, \place
.endm

@ The product by the low half of a comes in as the carries.
.macro second_row j, w0, w1, w2, w3, carry, place
    ldr     r0, [r2, #4*\j]
    ldr     \carry, [sp, #4*\j+16]
    row     r0, \w0, \w1, \w2, \w3, \carry, \place
.endm

.macro gf255_mul
    make_frame
    ldm     r1!, {r3-r6}
    ldrd    r0, lr, [r2]
    umull   r7, r12, r3, r0
    str     r7, [sp]
    movs    r7, #0
    umull   r8, r10, r7, r7
    mov     r11, r7
    umaal   r8, r12, r4, r0
    umaal   r10, r12, r5, r0
    umaal   r11, r12, r6, r0
    row     lr, r8, r10, r11, r12, r7, 1
    ldrd    r0, lr, [r2, #8]
    first_row r0, r10, r11, r12, r7, r8, 2
    first_row lr, r11, r12, r7, r8, r10, 3
    ldrd    r0, lr, [r2, #16]
    first_row r0, r12, r7, r8, r10, r11, 4
    first_row lr, r7, r8, r10, r11, r12, 5
    ldrd    r0, lr, [r2, #24]
    first_row r0, r8, r10, r11, r12, r7, 6
    first_row lr, r10, r11, r12, r7, r8, 7
    str     r11, [sp, #32]
    str     r12, [sp, #36]
    str     r7, [sp, #40]
    str     r8, [sp, #44]

    movs    r7, #0
    ldm     r1, {r3-r6}
    umull   r8, r10, r7, r7
    mov     r11, r7
    second_row 0, r7, r8, r10, r11, r12, 4
    second_row 1, r8, r10, r11, r12, r7, 5
    second_row 2, r10, r11, r12, r7, r8, 6
    second_row 3, r11, r12, r7, r8, r10, 7
    second_row 4, r12, r7, r8, r10, r11, 8
    second_row 5, r7, r8, r10, r11, r12
    second_row 6, r8, r10, r11, r12, r1
    second_row 7, r10, r11, r12, r1, lr
    ldr     r6, [sp, #32]
    reduce  r6, r7, r8, r10, r11, r12, r1, lr
.endm

@ Doubles a word of the sum of the products of different words, with the carry in the flag, and adds
@ x² or the rest of the last square, with the carry in r2.
.macro add_square word, x, place
    adcs    \word, \word
    umaal   \word, r2, \x, \x
    .ifnb \place
    str     \word, [sp, #4*\place]
    .endif
.endm

@ lr is zero. No instruction but those of `add_square` changes the carry flag.
.macro gf255_square
    make_frame
    ldm     r1!, {r3-r6}
    umull   r0, r2, r3, r3
    str     r0, [sp]
    mov     lr, #0
    cmn     lr, #0
    @ The low half by itself
    umull   r7, r8, r3, r4
    add_square r7, lr, 1
    umull   r10, r11, lr, lr
    umaal   r8, r11, r3, r5
    umaal   r10, r11, r4, r5
    add_square r8, r4, 2
    umull   r12, r7, lr, lr
    umaal   r10, r7, r3, r6
    umaal   r11, r7, r4, r6
    umaal   r12, r7, r5, r6
    add_square r10, lr, 3
    @ The low half by the high half
    umull   r8, r10, lr, lr
    ldr     r0, [r1]
    row     r0, r11, r12, r7, r8, r10
    add_square r11, r5, 4
    mov     r11, lr
    ldr     r0, [r1, #4]
    row     r0, r12, r7, r8, r10, r11
    add_square r12, lr, 5
    mov     r12, lr
    ldr     r0, [r1, #8]
    row     r0, r7, r8, r10, r11, r12
    add_square r7, r6, 6
    mov     r7, lr
    ldr     r0, [r1, #12]
    row     r0, r8, r10, r11, r12, r7
    add_square r8, lr, 7
    @ The high half by itself
    mov     r8, lr
    ldm     r1, {r3-r5}
    umaal   r11, r8, r3, r4
    umaal   r12, r8, r3, r5
    umaal   r7, r8, r3, r0
    umull   r6, r1, lr, lr
    umaal   r7, r6, r4, r5
    umaal   r8, r6, r4, r0
    umaal   r6, r1, r5, r0
    add_square r10, r3
    add_square r11, lr
    add_square r12, r4
    add_square r7, lr
    add_square r8, r5
    add_square r6, lr
    add_square r1, r0
    adc     lr, r2
    reduce  r10, r11, r12, r7, r8, r6, r1, lr
.endm

@ The low half is on the stack, and the high half counts 2c times.
.macro reduce h0, h1, h2, h3, h4, h5, h6, h7
    ldr     r0, [sp, #48]
    ldr     r2, [sp, #52]
    ldr     r5, [sp, #28]
    lsls    r3, r2, #1
    fold_top r5, \h7, r3, r2, r4, r4
    ldr     r2, [sp]
    ldr     \h7, [sp, #4]
    umaal   r2, r4, \h0, r3
    str     r2, [r0]
    umaal   \h7, r4, \h1, r3
    ldr     r2, [sp, #8]
    ldr     \h0, [sp, #12]
    ldr     \h1, [sp, #16]
    str     \h7, [r0, #4]
    umaal   r2, r4, \h2, r3
    umaal   \h0, r4, \h3, r3
    umaal   \h1, r4, \h4, r3
    ldr     \h2, [sp, #20]
    ldr     \h3, [sp, #24]
    umaal   \h2, r4, \h5, r3
    umaal   \h3, r4, \h6, r3
    adds    r5, r4
    str     r2, [r0, #8]
    str     \h0, [r0, #12]
    str     \h1, [r0, #16]
    str     \h2, [r0, #20]
    str     \h3, [r0, #24]
    str     r5, [r0, #28]
    add     sp, #56
    pop     {r6, r7, pc}
.endm

.macro forget_macros
    .irp name, sum_word, finish_sum, fold_top, gf255_add, gf255_sub, make_frame, row, first_row, second_row, gf255_mul, add_square, gf255_square, reduce, forget_macros
    .purgem \name
    .endr
.endm
