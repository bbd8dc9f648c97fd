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
    call {rows}.start
    each A, 8, load, X+
    call {rows}.start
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
    call {rows}.start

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
