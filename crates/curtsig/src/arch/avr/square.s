; The square of an integer of 16 bytes, column by column.
;
; X points to it, and Z to 32 bytes for the result; both end just past them. ZERO is zero before and
; after, and Y is kept. All other registers change.

.set A, 2       ; The integer.
.set SUM, 18    ; Four bytes, in turn, of the sum of the products of two different bytes.
.set CARRY, 22  ; Of the result, up to 2.

.macro add_column column
    .set I, 0
    .rept 16
        .set J, \column - I
        .if I < J && J < 16
            mul A + I, A + J
            add SUM + (\column) % 4, r0
            adc SUM + (\column + 1) % 4, r1
            adc SUM + (\column + 2) % 4, ZERO
        .endif
        .set I, I + 1
    .endr
.endm

    each A, 16, load, X+
    clr r24
    clr r25
    movw SUM, r24
    movw SUM + 2, r24
    clr CARRY

; Two bytes of the result: twice those of the sum, and the square of one byte.
.set PAIR, 0
.rept 16
    add_column (2*PAIR)
    add_column (2*PAIR+1)
    .set LOW, SUM + 2 * PAIR % 4
    mul A + PAIR, A + PAIR
    add r0, CARRY
    adc r1, ZERO
    clr CARRY
    lsl LOW
    rol LOW + 1
    rol CARRY
    add r0, LOW
    adc r1, LOW + 1
    adc CARRY, ZERO
    st Z+, r0
    st Z+, r1
    movw LOW, r24
    .set PAIR, PAIR + 1
.endr
    ret
