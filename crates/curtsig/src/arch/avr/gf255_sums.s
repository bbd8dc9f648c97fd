; Sums and differences modulo 2^255 − c, in one pass.
;
; The top bytes go first. Their bits from 255 on come back times c, as a third operand with a chain
; of carries of its own, and what is left of them has room for the last carry of both chains.
.ifndef BLOCK

.set BLOCK, 20          ; Four bytes at a time.
.set TOP_BYTE, 24
.set CARRY_OF_C, 25
.set CARRY_OF_B, 19

.macro apply_to_memory operation
    ld r0, Y+
    \operation r0, R
    mov R, r0
.endm

.macro finish_block operation, bytes
    keep_carry CARRY_OF_C
    recall_carry CARRY_OF_B
    each BLOCK, \bytes, with_memory, \operation, Z+
    keep_carry CARRY_OF_B
    each BLOCK, \bytes, store, X+
.endm

; For the arguments (result, a, b, c). `operation` is adc or sbc.
.macro sum_or_difference operation
    push r28
    push r29
    movw r26, r24
    movw r28, r22
    movw r30, r20
    ldd TOP_BYTE, Y + 31
    ldd r0, Z + 31
    clr r23
    .ifc \operation, adc
        ; The sum is 128·r23 + TOP_BYTE, with TOP_BYTE below 128.
        add TOP_BYTE, r0
        rol r23
        lsl TOP_BYTE
        rol r23
        lsr TOP_BYTE
    .else
        ; The difference is TOP_BYTE − 128·r23, with TOP_BYTE at least 128.
        sub TOP_BYTE, r0
        rol r23
        cpi TOP_BYTE, 0x80
        rol r23
        ori TOP_BYTE, 0x80
    .endif
    mul r23, r18
    movw BLOCK, r0
    mul r23, r19
    clr BLOCK + 2
    add BLOCK + 1, r0
    adc BLOCK + 2, r1                   ; Clears the carry flag.
    clr r1

    clr CARRY_OF_B
    each BLOCK, 3, apply_to_memory, \operation
    finish_block \operation, 3
    ldi r18, 7
1:  each BLOCK, 4, load, Y+
    recall_carry CARRY_OF_C
    each BLOCK, 4, with, \operation, r1
    finish_block \operation, 4
    dec r18
    brne 1b

    \operation TOP_BYTE, r1
    recall_carry CARRY_OF_C
    \operation TOP_BYTE, r1
    st X, TOP_BYTE
    pop r29
    pop r28
    ret
.endm

.endif
