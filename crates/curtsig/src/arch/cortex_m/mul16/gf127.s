@ Arithmetic modulo p = 2^127 − 1, on integers up to p. The arguments are the result's address and
@ the operands, which are read first.

@ After a sum up to 2p (subs, sbcs) or a difference from −p on (adds, adcs), takes away or adds p
@ if bit 127 is set.
.macro settle first, next, w0, w1, w2, w3, spare
    asrs    \spare, \w3, #31
    \first  \w0, \spare
    \next   \w1, \spare
    \next   \w2, \spare
    \next   \w3, \spare
    lsls    \w3, \w3, #1
    lsrs    \w3, \w3, #1
.endm

.macro settle_sum spare
    settle  subs, sbcs, r4, r5, r6, r7, \spare
.endm

.macro load_and_chain first, next
    push    {r4-r7}
    mov     r12, r0
    ldm     r1!, {r4-r7}
    ldm     r2, {r0-r3}
    chain   \first, \next
.endm

.macro store_and_return
    mov     r0, r12
    stm     r0!, {r4-r7}
    pop     {r4-r7}
    bx      lr
.endm

.macro gf127_add
    load_and_chain adds, adcs
    settle_sum r0
    store_and_return
.endm

.macro gf127_sub
    load_and_chain subs, sbcs
    settle  adds, adcs, r4, r5, r6, r7, r0
    store_and_return
.endm

@ From x in r0-r3 and y in r4-r7 to x − y in r0-r3 and x + y, not yet settled, in r4-r6 and r12.
.macro butterfly
    subs    r0, r4
    sbcs    r1, r5
    sbcs    r2, r6
    sbcs    r3, r7
    adds    r4, r4
    adcs    r5, r5
    adcs    r6, r6
    adcs    r7, r7
    chain   adds, adcs
    mov     r12, r7
    settle  adds, adcs, r0, r1, r2, r3, r7
.endm

@ These take the places on the stack of the coordinates' addresses.
.macro load_pair x, y
    ldr     r0, [sp, #\x]
    ldm     r0, {r0-r3}
    ldr     r4, [sp, #\y]
    ldm     r4, {r4-r7}
.endm

.macro store_sum sum
    mov     r7, r12
    settle_sum r0
    ldr     r0, [sp, #\sum]
    stm     r0!, {r4-r7}
.endm

.macro store_both sum, difference
    ldr     r7, [sp, #\difference]
    stm     r7!, {r0-r3}
    store_sum \sum
.endm

@ (a, b, c, d) becomes (a + b + c + d, a + b − c − d, a − b + c − d, a − b − c + d).
.macro gf127_hadamard
    push    {r0-r7, lr}
    load_pair 0, 4
    butterfly
    push    {r0-r3}                 @ a − b
    store_sum 16
    load_pair 24, 28
    butterfly
    store_both 20, 28
    pop     {r0-r3}
    ldr     r4, [sp, #12]
    ldm     r4, {r4-r7}
    butterfly
    store_both 8, 12
    load_pair 0, 4
    butterfly
    store_both 0, 4
    add     sp, #16
    pop     {r4-r7, pc}
.endm

@ The factor is public.
.macro gf127_mul_small
    push    {r4-r7, lr}
    lsrs    r3, r2, #16
    bne     1f
    ldm     r1!, {r4-r7}
    cmn     r3, r3                  @ Clears the flag.
    .irp word, r4, r5, r6, r7
    times_digit \word, r2, r3, r1
    .endr
    movs    r1, #0
    adcs    r3, r1
2:  adds    r7, r7                  @ r3 is the top word, below 2^31.
    adcs    r3, r3
    lsrs    r7, r7, #1
    ripple  adds, adcs, r3, r1
    settle_sum r1
    stm     r0!, {r4-r7}
    pop     {r4-r7, pc}

1:  times_word 16
    movs    r3, r6
    movs    r4, r0
    ldm     r4, {r4-r7}
    movs    r1, #0
    b       2b
.endm

@ The product is at most p², so its low 127 bits and the rest add up to less than 2p.
.macro reduce_and_return
    pop     {r0-r3}
    adds    r3, r3
    .irp word, r4, r5, r6, r7
    adcs    \word, \word
    .endr
    lsrs    r3, r3, #1
    chain   adds, adcs
    settle_sum r0
    ldr     r0, [sp]
    stm     r0!, {r4-r7}
    restore_all_and_return 4
.endm

.macro gf127_mul
    save_all r0
    ldm     r1!, {r4-r7}
    movs    r0, r2
    sub     sp, #16
    bl      1f
    reduce_and_return
1:  block_product
.endm

.macro gf127_square
    save_all r0
    ldm     r1!, {r4-r7}
    sub     sp, #16
    bl      1f
    reduce_and_return
1:  block_square
.endm

.macro forget_field
    .irp name, settle, settle_sum, load_and_chain, store_and_return, gf127_add, gf127_sub, butterfly, load_pair
    .purgem \name
    .endr
    .irp name, store_sum, store_both, gf127_hadamard, gf127_mul_small, reduce_and_return, gf127_mul, gf127_square, forget_field
    .purgem \name
    .endr
.endm
