; Adds A times the next eight bytes of Y to W. The low half goes to Z, and the high half stays in W.
;
; A product changes the carry flag, so each chain of additions ends in the high byte of a product
; that is still to be added: that byte is at most 0xFE. It changes r0, r1 and r18 to r22.

.set A, 2
.set W, 10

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
