; Writes to Z some 256-bit integer that is Y + X·k modulo 2^255 − c. Z may equal X and Y.
;
; k is in r4:r3:r2 and c in r7:r6; both are public. ZERO is zero before and after. All other
; registers change.

.set K, 2
.set C, 6

; Two bytes of Y + X·k + r22, for k below 128, into r19:r18; the carry is in r22 again. The first
; time, the carry has a second byte.
.macro fold_pair second_carry
    ld r18, X+
    ld r19, X+
    mul r19, K
    movw r20, r0
    .ifnb \second_carry
        add r20, \second_carry
        adc r21, ZERO
    .endif
    mul r18, K
    ld r18, Y+
    ld r19, Y+
    add r18, r0
    adc r19, r1
    adc r21, ZERO
    add r18, r22
    adc r19, r20
    adc r21, ZERO
    mov r22, r21
.endm

.macro fold_and_store_pair second_carry
    fold_pair \second_carry
    each 18, 2, store, Z+
.endm

; Adds `byte`·k and the next byte of Y to r11:r10:r9, whose low byte then goes to Z.
.macro fold_byte byte
    mul \byte, K + 1
    movw r18, r0
    mul \byte, K + 2
    movw r20, r0
    mul \byte, K
    ld r22, Y+
    add r0, r22
    adc r1, ZERO
    add r0, r9
    adc r1, r10
    adc r20, r11
    adc r21, ZERO
    st Z+, r0
    add r1, r18
    adc r20, r19
    adc r21, ZERO
    mov r9, r1
    movw r10, r20
.endm

    mov r18, K
    andi r18, 0x80
    or r18, K + 1
    or r18, K + 2
    or r18, C + 1
    breq 1f
    rjmp 2f

    ; One pass. The top two bytes go first, and their bits from 255 on come back as the first carry.
1:  adiw r26, 30
    adiw r28, 30
    clr r22
    fold_pair
    sbiw r26, 32
    sbiw r28, 32
    movw r24, r18
    lsl r25
    rol r22
    lsr r25
    mul r22, C
    mov r22, r0
    mov r8, r1
    fold_and_store_pair r8
    ldi r16, 7
1:  fold_and_store_pair
    fold_and_store_pair
    dec r16
    brne 1b
    add r24, r22
    adc r25, ZERO
    each 24, 2, store, Z+
    ret

    ; Two passes: the second adds what the first carried, times 2c, and bit 255 times c.
2:  each 9, 3, with, mov, ZERO
    ldi r16, 32
1:  ld r17, X+
    fold_byte r17
    dec r16
    brne 1b

    each K, 3, with_registers, mov, 9
    ld r17, -Z
    lsl r17
    sbc r9, r9
    lsr r17
    st Z, r17
    mov r10, r9
    and r9, C
    and r10, C + 1
    clr r11
    sbiw r30, 31
    movw r28, r30
    lsl C
    rol C + 1
    fold_byte C
    fold_byte C + 1
    clc
    each 9, 3, with_memory, adc, Y+
    each 9, 3, store, Z+
    ldi r16, 9
1:  .rept 3
        ld r0, Z
        adc r0, ZERO
        st Z+, r0
    .endr
    dec r16
    brne 1b
    ret
