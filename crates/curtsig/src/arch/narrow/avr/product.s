; The product of two integers of 16 bytes, by one level of Karatsuba.
;
; X and Y point to the factors, and Z to 32 other bytes for the result. ZERO is zero before and
; after. All other registers change.

.set A, 2       ; Eight bytes of one factor.
.set W, 10      ; A window of eight bytes on a sum.

.macro clear_window
    clr W
    clr W + 1
    movw W + 2, W
    movw W + 4, W
    movw W + 6, W
.endm

    ; With B = 2^64, L = a0·b0 and T = a1·b1 + L1, the product is
    ; L0 + B·(T0 + L0) + B²·(T1 + T0) + B³·T1 + B·(a1 − a0)·(b0 − b1).
    each A, 8, load, X+
    clear_window
    rcall 1f
    each A, 8, load, X+
    rcall 1f
    each W, 8, store_at, Z, 8

    sbiw r26, 16
    sbiw r28, 16                        ; Clears the carry flag.
    each A, 8, with_memory, sbc, X+
    absolute A, 8, r26
    each W, 8, load_at, Y, 0
    clc
    each W, 8, with_memory_at, sbc, Y, 8
    absolute W, 8, r27
    eor r26, r27
    each W, 8, store_at, Z, 0
    movw r28, r30
    clear_window
    rcall 1f

    ; Z has L0, T0, the low half of the last product, and T1. r26 is that product's sign, and then
    ; what is carried into B³. A and W are its two halves.
    sbiw r30, 24
    each A, 8, load_at, Z, 16
    each A, 16, with, eor, r26
    each 18, 8, load_at, Z, 8
    clr r27
    cp r27, r26                         ; Completes the negation.
    each A, 8, with_registers, adc, 18
    each W, 8, with_registers, adc, 18
    adc r26, r27
    each 18, 8, load_at, Z, 24
    clc
    each A, 8, with_memory_at, adc, Z, 0
    each W, 8, with_registers, adc, 18
    adc r26, r27
    each A, 16, store_at, Z, 8
    cpi r26, 0x80
    sbci r27, 0
    com r27                             ; The sign of r26.
    add r18, r26
    each 19, 7, with, adc, r27
    each 18, 8, store_at, Z, 24
    clr ZERO
    ret

; Adds A times the next eight bytes of Y to W. The low half goes to Z, and the high half stays in W.
;
; A product changes the carry flag, so each chain of additions ends in the high byte of a product
; that is still to be added: that byte is at most 0xFE.
1:
.set ROW, 0
.rept 8
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        .set W\i, W + (ROW + \i) % 8
    .endr
    ld r22, Y+
    mul A + 3, r22
    movw r18, r0
    mul A + 2, r22
    movw r20, r0
    mul A, r22
    add W0, r0
    adc W1, r1
    adc W2, r20
    adc W3, r21
    adc r19, ZERO
    st Z+, W0

    mul A + 4, r22
    movw r20, r0
    mul A + 1, r22
    add W1, r0
    adc W2, r1
    adc W3, r18
    adc W4, r19
    adc r21, ZERO

    mul A + 7, r22
    movw r18, r0
    mul A + 6, r22
    add W4, r20
    adc W5, r21
    adc W6, r0
    adc W7, r1
    adc r19, ZERO

    mul A + 5, r22
    add W5, r0
    adc W6, r1
    adc W7, r18
    adc r19, ZERO
    mov W0, r19
    .set ROW, ROW + 1
.endr
    ret
