; Loops over integers of any length.
.ifndef CARRY_MASK

.set CARRY_MASK, 25

; For the arguments (sum, a, word, the words in a). Adds a·word to the sum, which has one word more.
.macro add_product rows
    enter 0
    movw r26, r20
    movw r28, r22
    movw r30, r24
    mov r24, r18
    clr CARRY_MASK
    clr ZERO
    each 2, 8, load, X+
    each 10, 8, load_at, Z, 0
1:  call \rows
    recall_carry CARRY_MASK
    each 10, 8, with_memory_at, adc, Z, 0
    keep_carry CARRY_MASK
    dec r24
    brne 1b
    each 10, 8, store, Z+
    leave 0
.endm

; For the arguments (a, b, mask, their size in bytes, which is a multiple of 4).
.macro exchange_if
    movw r26, r24
    movw r30, r22
1:  .rept 4
        ld r22, X
        ld r23, Z
        mov r0, r22
        eor r0, r23
        and r0, r20
        eor r22, r0
        eor r23, r0
        st X+, r22
        st Z+, r23
    .endr
    subi r18, 4
    brne 1b
    ret
.endm

.endif
