; Keccak-f[1600] on the state at r25:r24, a byte at a time. Its constants are computed on the way,
; since a table would take RAM. Lane (x, y) is at 8x + 40y.

.set LANE, 2        ; In ρ and π, eight bytes.
.set PARITY, 2      ; In θ, one byte for each x.
.set BELOW, 7       ; The same, of the byte below.
.set EFFECT, 12
.set LFSR, 24
.set ROUNDS, 25

.macro to_each_x step
    .irp x, 0, 1, 2, 3, 4
        \step \x
    .endr
.endm
.macro add_to_parity x
    ldd r0, Z + 8 * \x
    eor PARITY + \x, r0
.endm
.macro find_effect x
    lsl BELOW + (\x + 1) % 5
    mov EFFECT + \x, PARITY + (\x + 1) % 5
    rol EFFECT + \x
    eor EFFECT + \x, PARITY + (\x + 4) % 5
.endm
.macro add_effect x
    ldd r0, Z + 8 * \x
    eor r0, EFFECT + \x
    std Z + 8 * \x, r0
.endm
.macro exchange
    ld r0, Z
    st Z+, R
    mov R, r0
.endm
.macro load_row x
    ldd LANE + \x, Z + 8 * \x
.endm
.macro chi x
    mov r0, LANE + (\x + 1) % 5
    com r0
    and r0, LANE + (\x + 2) % 5
    eor r0, LANE + \x
    std Z + 8 * \x, r0
.endm

    enter 0
    movw r28, r24
    ldi LFSR, 1
    ldi ROUNDS, 24

.Lkeccak_round:
    ; θ
    movw r30, r28
    adiw r30, 7
    rcall .Lkeccak_parities
    advance 30, -7
    ldi r19, 8
1:  each BELOW, 5, with_registers, mov, PARITY
    rcall .Lkeccak_parities
    to_each_x find_effect
    ldi r18, 5
2:  to_each_x add_effect
    adiw r30, 40
    dec r18
    brne 2b
    advance 30, -199
    dec r19
    brne 1b

    ; ρ and π, along the cycle of π. r18 is x, r19 is y, r20 the rotation, and r21 counts.
    each LANE, 8, load_at, Y, 8
    ldi r18, 1
    clr r19
    clr r20
    clr r21
.Lkeccak_next_lane:
    inc r21
    add r20, r21
    mov r22, r19
    add r19, r18
    lsl r19
    add r19, r22
    mov r18, r22
1:  subi r19, 5
    brcc 1b
    subi r19, -5

    mov r22, r20
    andi r22, 7
    breq 2f
1:  lsl LANE
    each LANE + 1, 7, with_registers, adc, LANE + 1
    adc LANE, r1
    dec r22
    brne 1b
2:  mov r22, r20
    andi r22, 56
    breq 2f
1:  mov r0, LANE + 7
    .irp i, 7, 6, 5, 4, 3, 2, 1
        mov LANE + \i, LANE + \i - 1
    .endr
    mov LANE, r0
    subi r22, 8
    brne 1b

2:  ldi r22, 40
    mul r22, r19
    movw r30, r0
    ldi r22, 8
    mul r22, r18                        ; Leaves r1 zero.
    add r30, r0
    add r30, r28
    adc r31, r29
    each LANE, 8, exchange
    cpi r21, 24
    breq 1f
    rjmp .Lkeccak_next_lane

    ; χ
1:  movw r30, r28
    ldi r19, 5
1:  ldi r18, 8
2:  to_each_x load_row
    to_each_x chi
    adiw r30, 1
    dec r18
    brne 2b
    adiw r30, 32
    dec r19
    brne 1b

    ; ι
    ldi r19, 0x71
    .irp bit, 0, 1, 3, 7, 15, 31, 63
        ldd r0, Y + \bit / 8
        ldi r18, 1 << (\bit % 8)
        rcall .Lkeccak_flip
        std Y + \bit / 8, r0
    .endr

    dec ROUNDS
    breq 1f
    rjmp .Lkeccak_round
1:  leave 0

; Of the five bytes in each column at Z.
.Lkeccak_parities:
    each PARITY, 5, with, mov, r1
    ldi r18, 5
1:  to_each_x add_to_parity
    adiw r30, 40
    dec r18
    brne 1b
    advance 30, -200
    ret

; Flips the bit r18 of r0 if the next bit of the round constants says so.
.Lkeccak_flip:
    sbrc LFSR, 0
    eor r0, r18
    lsl LFSR
    brcc 1f
    eor LFSR, r19
1:  ret
