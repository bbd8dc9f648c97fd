@ Integers on ARMv6-M, whose only product is the low word of 32 × 32 bits. So a *digit* has 16
@ bits, and a *block* is four words, the low one in the lowest register.
@
@ Chains of carries run through `muls`, `mov`, `movs` of a constant, `uxth`, `eors`, `add` to sp or
@ a high register, loads and stores, as none of these changes the carry flag. Shifts do.

@ r4-r7 take r0-r3 by a chain of additions or subtractions.
.macro chain first, next
    \first  r4, r0
    \next   r5, r1
    \next   r6, r2
    \next   r7, r3
.endm

@ r4-r7 take `word`, and then `rest` three times.
.macro ripple first, next, word, rest
    \first  r4, \word
    \next   r5, \rest
    \next   r6, \rest
    \next   r7, \rest
.endm

.macro stash_block
    mov     r8, r4
    mov     r10, r5
    mov     r11, r6
    mov     r12, r7
.endm

.macro unstash_block
    mov     r4, r8
    mov     r5, r10
    mov     r6, r11
    mov     r7, r12
.endm

.macro take_carry word
    movs    \word, #0
    adcs    \word, \word
.endm

@ Saves what the ABI asks for, with `others`, which are among r0-r3, below the high registers.
.macro save_all others:vararg
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r10
    mov     r6, r11
    push    {\others, r4-r6}
.endm

@ `size` is that of all that lies on the stack below the high registers.
.macro restore_all_and_return size
    add     sp, #\size
    pop     {r4-r6}
    mov     r8, r4
    mov     r10, r5
    mov     r11, r6
    pop     {r4-r7, pc}
.endm

@ word·digit + carry + flag becomes word + 2^32·(carry + flag). The low digit's product must leave
@ room for the incoming carry, as it does for any carry up to 2^16.
.macro times_digit word, digit, carry, spare
    uxth    \spare, \word
    muls    \spare, \digit
    adcs    \spare, \carry
    finish_times_digit \word, \digit, \carry, \spare
.endm

.macro finish_times_digit word, digit, carry, low_product
    lsrs    \word, \word, #16
    muls    \word, \digit
    lsrs    \carry, \word, #16
    lsls    \word, \word, #16
    adds    \word, \low_product
.endm

@ high:low += middle·2^shift. Overwrites `middle` and `spare`.
.macro add_shifted low, high, middle, shift, spare
    lsls    \spare, \middle, #\shift
    lsrs    \middle, \middle, #32 - \shift
    adds    \low, \spare
    adcs    \high, \middle
.endm

@ Stores r2 times the `size` bytes at r1 to r0, and leaves the top word in r6. Keeps r0, and uses
@ r1-r7, r12 and lr.
.macro times_word size
    movs    r3, #\size
    adds    r3, r0
    mov     lr, r3
    lsrs    r3, r2, #16
    uxth    r2, r2
    movs    r6, #0
9:  mov     r12, r6
    ldm     r1!, {r4}
    lsrs    r5, r4, #16
    uxth    r4, r4
    movs    r7, r4
    muls    r7, r3
    muls    r4, r2
    lsrs    r6, r7, #16
    lsls    r7, r7, #16
    adds    r4, r7
    mov     r7, r5
    muls    r7, r3
    adcs    r6, r7
    muls    r5, r2
    add_shifted r4, r6, r5, 16, r7
    mov     r7, r12
    adds    r4, r7
    movs    r7, #0
    adcs    r6, r7
    stm     r0!, {r4}
    cmp     r0, lr
    bne     9b
    subs    r0, #\size
.endm

@ ---- The product of two blocks ----
@
@ The products of one digit of b with every other digit of a are adjacent words: a *row*, which one
@ chain adds to a window of four registers. Rows that begin in the middle of a word are added up
@ first, then moved by one digit, and the others are added to them.
@
@ r0 points to b, and r2 is its current digit. a0 and a1 are in r1; a2, a4 and a6 in r8, r10 and
@ r11; a3 and a5 in r12 and lr; a7 is on the stack.

.macro add_product add, word, high_register
    mov     r3, \high_register
    muls    r3, r2
    \add    \word, r3
.endm

.macro even_row j, w0, w1, w2, w3
    ldrh    r2, [r0, #2 * \j]
    uxth    r3, r1
    muls    r3, r2
    adds    \w0, r3
    add_product adcs, \w1, r8
    add_product adcs, \w2, r10
    add_product adcs, \w3, r11
.endm

@ No carry comes out: w3 is 0 or 1, and a product is below 2^32 − 2^16.
.macro odd_row j, w0, w1, w2, w3, a7
    ldrh    r2, [r0, #2 * \j]
    lsrs    r3, r1, #16
    muls    r3, r2
    adds    \w0, r3
    add_product adcs, \w1, r12
    add_product adcs, \w2, lr
    ldr     r3, [sp, #\a7]
    muls    r3, r2
    adcs    \w3, r3
.endm

@ The window's low word is complete, and its register becomes the top one.
.macro slide word, offset
    str     \word, [sp, #\offset]
    take_carry \word
.endm

.macro shift_digit_in word, lower_word
    lsls    \word, \word, #16
    lsrs    r3, \lower_word, #16
    orrs    \word, r3
.endm

@ A subroutine: r4-r7 times the block at r0. The low block goes to the top of the caller's stack,
@ and the high one to r4-r7. Keeps no register but r9.
.macro block_product
    movs    r1, r4
    uxth    r2, r7
    mov     r11, r2
    uxth    r2, r6
    mov     r10, r2
    uxth    r2, r5
    mov     r8, r2
    .irp word, r4, r5, r6, r7
    lsrs    \word, \word, #16
    .endr
    push    {r7, lr}
    mov     lr, r6
    mov     r12, r5

    ldrh    r2, [r0]
    .irp word, r4, r5, r6, r7
    muls    \word, r2
    .endr
    even_row 1, r4, r5, r6, r7
    slide   r4, 8
    odd_row  2, r5, r6, r7, r4, 0
    even_row 3, r5, r6, r7, r4
    slide   r5, 12
    odd_row  4, r6, r7, r4, r5, 0
    even_row 5, r6, r7, r4, r5
    slide   r6, 16
    odd_row  6, r7, r4, r5, r6, 0
    even_row 7, r7, r4, r5, r6
    take_carry r2

    shift_digit_in r2, r6
    shift_digit_in r6, r5
    shift_digit_in r5, r4
    shift_digit_in r4, r7
    push    {r2, r4-r6}             @ Words 7, 4, 5 and 6.
    ldr     r4, [sp, #24]
    ldr     r5, [sp, #28]
    ldr     r6, [sp, #32]
    shift_digit_in r7, r6
    shift_digit_in r6, r5
    shift_digit_in r5, r4
    lsls    r4, r4, #16

    even_row 0, r4, r5, r6, r7
    slide   r4, 24
    odd_row  1, r5, r6, r7, r4, 16
    even_row 2, r5, r6, r7, r4
    slide   r5, 28
    odd_row  3, r6, r7, r4, r5, 16
    even_row 4, r6, r7, r4, r5
    slide   r6, 32
    odd_row  5, r7, r4, r5, r6, 16
    even_row 6, r7, r4, r5, r6
    slide   r7, 36
    odd_row  7, r4, r5, r6, r7, 16
    pop     {r0-r3}
    adds    r4, r1
    adcs    r5, r2
    adcs    r6, r3
    adcs    r7, r0
    pop     {r0, pc}
.endm

@ ---- The square of a block ----

.macro digit_product result, a, b
    movs    \result, \a
    muls    \result, \b
.endm

@ Two digits become the two words of their square. Uses r2 and r3.
.macro word_square low, high
    digit_product r2, \low, \high
    muls    \low, \low
    muls    \high, \high
    add_shifted \low, \high, r2, 17, r3
.endm

@ r4-r7 = (high:low)². Uses r0-r3.
.macro half_block_square low, high
    lsrs    r7, \high, #16
    uxth    r6, \high
    lsrs    r5, \low, #16
    uxth    r4, \low
    digit_product r0, r4, r6
    digit_product r1, r5, r7
    digit_product r2, r4, r7
    add_shifted r0, r1, r2, 16, r3
    digit_product r2, r5, r6
    add_shifted r0, r1, r2, 16, r3
    word_square r4, r5
    word_square r6, r7
    movs    r2, #0
    .rept 2
    adds    r5, r0
    adcs    r6, r1
    adcs    r7, r2
    .endr
.endm

@ A subroutine: the square of r4-r7, given as by `block_product`. By Karatsuba's method, it is
@ L + 2^64·(L + H − M) + 2^128·H, for the squares of the halves and of their difference.
.macro block_square
    stash_block
    subs    r4, r6
    sbcs    r5, r7
    sbcs    r0, r0
    eors    r4, r0
    eors    r5, r0
    subs    r4, r0
    sbcs    r5, r0
    half_block_square r4, r5
    push    {r4-r7}                 @ M
    mov     r0, r8
    mov     r1, r10
    half_block_square r0, r1
    str     r4, [sp, #16]
    str     r5, [sp, #20]
    mov     r0, r11
    mov     r1, r12
    stash_block                     @ L
    half_block_square r0, r1

    mov     r0, r11                 @ L's high half plus H's low one comes at 2^64 and at 2^128.
    mov     r1, r12
    adds    r4, r0
    adcs    r5, r1
    take_carry r2
    movs    r3, #0
    mov     r0, r8
    mov     r1, r10
    adds    r0, r4
    adcs    r1, r5
    adcs    r4, r6
    adcs    r5, r7
    adcs    r6, r2
    adcs    r7, r3                  @ Any overflow is undone by M.
    ripple  adds, adcs, r2, r3
    pop     {r2, r3}
    subs    r0, r2
    sbcs    r1, r3
    pop     {r2, r3}
    sbcs    r4, r2
    sbcs    r5, r3
    movs    r2, #0
    sbcs    r6, r2
    sbcs    r7, r2
    str     r0, [sp, #8]
    str     r1, [sp, #12]
    bx      lr
.endm

.macro forget_integers
    .irp name, chain, ripple, stash_block, unstash_block, take_carry, save_all, restore_all_and_return, times_digit, finish_times_digit, add_shifted, times_word
    .purgem \name
    .endr
    .irp name, add_product, even_row, odd_row, slide, shift_digit_in, block_product, digit_product, word_square, half_block_square, block_square, forget_integers
    .purgem \name
    .endr
.endm
