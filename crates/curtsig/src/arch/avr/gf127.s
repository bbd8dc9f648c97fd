; Macros for GF(2^127 − 1). An element is computed in sixteen registers.
.ifndef ELEMENT

.set ELEMENT, 2
.set TOP, 17

; Takes a sum of up to 2p to one of up to p.
.macro fold_sum
    cpi TOP, 0x80
    andi TOP, 0x7F
    ldi r18, 0xFF
    each ELEMENT, 16, with, sbc, r18    ; Adds 1 unless the flag is set.
.endm

; Adds p to a difference that has borrowed.
.macro fold_difference
    each ELEMENT, 16, with, sbc, ZERO
    andi TOP, 0x7F
.endm

; Y − Z.
.macro difference
    each ELEMENT, 16, load_at, Y, 0
    clc
    each ELEMENT, 16, with_memory_at, sbc, Z, 0
    fold_difference
.endm

.macro exchange_and_add rotates
    ldd r0, Z + I
    .if \rotates
        ld r18, X
        std Z + I, r18
        st X+, R
    .else
        std Z + I, R
    .endif
    ldd R, Y + I
    adc R, r0
.endm

; Y takes Y + Z, and Z takes Y − Z. If it rotates, X takes the difference, and Z what X had.
.macro butterfly rotates
    difference
    clc
    each ELEMENT, 16, exchange_and_add, \rotates
    fold_sum
    each ELEMENT, 16, store_at, Y, 0
.endm

.macro hadamard
    enter 0
    push r18
    push r19
    movw r26, r22
    clr ZERO
    movw r28, r24
    movw r30, r26
    rcall 1f
    movw r28, r20
    pop r31
    pop r30
    rcall 1f
    push r30
    push r31
    movw r28, r24
    movw r30, r20
    butterfly 1
    movw r28, r20
    pop r31
    pop r30
    rcall 1f
    leave 0
1:  butterfly 0
    ret
.endm

; `operation` is adc or sbc. No ladder does these, so they are short loops.
.macro add_or_subtract operation
    movw r26, r24
    ldi r19, 16
    clc
1:  movw r30, r22
    ld r18, Z+
    movw r22, r30
    movw r30, r20
    ld r0, Z+
    movw r20, r30
    \operation r18, r0
    st X+, r18
    dec r19
    brne 1b
    ; Bit 127 tells of a carry or a borrow, which comes back at the bottom.
    ldi r19, 16
    mov r0, r18
    andi r18, 0x7F
    st -X, r18
    movw r26, r24
    lsl r0
1:  ld r0, X
    \operation r0, r1
    st X+, r0
    dec r19
    brne 1b
    ret
.endm

; The frame has a product of 32 bytes, and the address of the result. This prepares X and Z.
.macro start_product
    enter 34
    std Y + 33, r24
    std Y + 34, r25
    movw r26, r22
    movw r30, r28
    adiw r30, 1
    clr ZERO
.endm

.macro load_doubled
    ldd R, Y + (17 + I)
    rol R
.endm

; Adds the bits from 127 on to those below, and returns to the caller of `start_product`.
.macro finish_product
    frame 28, -1
    ldd r18, Y + 16
    lsl r18
    each ELEMENT, 16, load_doubled
    lsr r18                             ; Clears the carry flag.
    each ELEMENT, 15, with_memory_at, adc, Y, 1
    adc TOP, r18
    fold_sum
    ldd r30, Y + 33
    ldd r31, Y + 34
    each ELEMENT, 16, store, Z+
    leave 34
.endm

; Adds the next byte of X, times r21:r20, to R and the next register, and sets the one after.
.macro add_short_product
    ld r22, X+
    mul r22, r21
    movw r30, r0
    mul r22, r20
    add R, r0
    adc R + 1, r1
    adc r31, ZERO
    add R + 1, r30
    adc r31, ZERO
    mov R + 2, r31
.endm

.macro mul_short
    enter 0
    movw r26, r22
    clr ZERO
    clr ELEMENT
    clr ELEMENT + 1
    each ELEMENT, 16, add_short_product
    ; The product has 143 bits, so sixteen lie above the element.
    lsl TOP
    rol r18
    rol r19
    lsr TOP
    add ELEMENT, r18
    adc ELEMENT + 1, r19
    each ELEMENT + 2, 14, with, adc, ZERO
    ; If that reached 2^127, the rest is below 2^16 − 1.
    lsl TOP
    adc ELEMENT, ZERO
    adc ELEMENT + 1, ZERO
    lsr TOP
    movw r30, r24
    each ELEMENT, 16, store, Z+
    leave 0
.endm

.endif
