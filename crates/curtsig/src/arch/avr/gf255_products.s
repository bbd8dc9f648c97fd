; Products modulo 2^255 − c, by one level of Karatsuba over those of 16 bytes.
;
; With B = 2^128, L = a0·b0 and H = a1·b1, the product is L + B·(L + H ± M) + B²·H, where
; M = |a1 − a0|·|b0 − b1|.
.ifndef FRAME

; The frame.
.set RESULT, 0
.set FACTOR_A, 2
.set FACTOR_B, 4
.set MODULUS, 6     ; c
.set SIGN, 8        ; Of M, as a mask.
.set LOW_AT, 9      ; L, and before it the two differences.
.set HIGH_AT, 41
.set MIDDLE_AT, 73
.set FRAME, 105

.set HALF, 2        ; Sixteen registers.

.macro save low, offset
    std Y + (\offset + 1), \low
    std Y + (\offset + 2), \low + 1
.endm

; Gives a pair of registers what was saved, plus `distance`. Z points to the frame.
.macro fetch low, offset, distance=0
    ldd \low, Z + \offset
    ldd \low + 1, Z + (\offset + 1)
    .if \distance
        adiw \low, \distance
    .endif
.endm

; Writes the distance between the halves of X to Z, which moves on. r24 is set if the low is less.
.macro distance_of_halves
    each HALF, 16, load, X+
    clc
    each HALF, 16, with_memory, sbc, X+
    absolute HALF, 16, r24
    each HALF, 16, store, Z+
    ret
.endm

; For the arguments (result, a, b, c).
.macro multiply distance, product, finish
    enter FRAME
    save 24, RESULT
    save 22, FACTOR_A
    save 20, FACTOR_B
    save 18, MODULUS
    frame 30, LOW_AT
    movw r26, r22
    call \distance
    mov r25, r24
    movw r26, r20
    call \distance
    eor r24, r25
    com r24
    std Y + (SIGN + 1), r24

    clr ZERO
    frame 26, LOW_AT
    frame 28, LOW_AT + 16
    frame 30, MIDDLE_AT
    call \product
    .irp half, 0, 16
        frame 30, 0
        fetch 26, FACTOR_A, \half
        fetch 28, FACTOR_B, \half
        adiw r30, LOW_AT + 2 * \half
        call \product
    .endr
    jmp \finish
.endm

; For the arguments (result, a, c).
.macro square_by_halves distance, square, finish
    enter FRAME
    save 24, RESULT
    save 20, MODULUS
    ldi r24, 0xFF
    std Y + (SIGN + 1), r24
    movw r28, r22
    frame 30, LOW_AT
    movw r26, r28
    call \distance

    clr ZERO
    frame 26, LOW_AT
    frame 30, MIDDLE_AT
    call \square
    movw r26, r28
    frame 30, LOW_AT
    call \square
    call \square
    jmp \finish
.endm

.macro add_signed
    ld r0, X+
    eor r0, r24
    adc R, r0
.endm

; Puts the three products together, reduces the sum, and returns to the caller of the kernel.
;
; With T = L1 + H0, the sum is L0 + B·(T + L0 ± M0) + B²·(T + H1 ± M1) + B³·H1. r20, r21 and r22 are
; the carries of T, of the terms from L and H, and of those from M.
.macro finish_karatsuba fold
    frame 30, 0
    ldd r24, Z + SIGN
    adiw r30, LOW_AT
    frame 26, MIDDLE_AT
    each HALF, 16, load_at, Z, 16
    clc
    each HALF, 16, with_memory_at, adc, Z, 32
    keep_carry r20
    each HALF, 16, store_at, Z, 32
    clr r21
    mov r22, r24                        ; Completes the negation.
    movw r28, r30
    adiw r30, 16
    rcall 1f

    ; r25 is what is carried into B³, with either sign.
    each HALF, 16, load_at, Z, 0
    mov r25, r24
    sub r25, r20
    recall_carry r20
    each HALF, 16, with, adc, ZERO
    adc r25, ZERO
    adiw r28, 32
    rcall 1f
    sub r25, r21
    sub r25, r22
    mov r24, r25
    lsl r24
    sbc r24, r24
    each HALF, 16, load_at, Z, 0
    add HALF, r25
    each HALF + 1, 15, with, adc, r24
    each HALF, 16, store, Z+

    ; 2^256 = 2c.
    frame 30, 0
    fetch 6, MODULUS
    movw r2, r6
    lsl r2
    rol r3
    clr r4
    fetch 24, RESULT
    movw r30, r24
    frame 28, LOW_AT
    frame 26, HIGH_AT
    call \fold
    leave FRAME

1:  recall_carry r21
    each HALF, 16, with_memory, adc, Y+
    keep_carry r21
    recall_carry r22
    each HALF, 16, add_signed
    keep_carry r22
    each HALF, 16, store, Z+
    ret
.endm

; For the arguments (result, a), with the factor less one in r20:r19:r18, and c in X.
.macro add_own_multiple fold
    enter 0
    movw r2, r18
    mov r4, r20
    movw r6, r26
    movw r26, r22
    movw r28, r22
    movw r30, r24
    clr ZERO
    call \fold
    leave 0
.endm

.endif
