# Integers of several words. There is no carry flag: a sum has carried if it is below a term.
# Any of these may overwrite t5 and t6.

# Link-time optimisation does not give the assembler the target's features.
.option push
.option arch, +m

# Loads or stores some words, from `offset` past `base` on.
.macro transfer access, base, offset, word, rest:vararg
    \access \word, \offset(\base)
    .ifnb \rest
    transfer \access, \base, (\offset + 4), \rest
    .endif
.endm

# Adds a word, and gives the carry. `carry` may be `term`.
.macro add_word word, term, carry
    add     \word, \word, \term
    sltu    \carry, \word, \term
.endm

# carry:word = word + term + carry
.macro add_with_carry word, term, carry
    add_word \word, \carry, \carry
    add_word \word, \term, t6
    add     \carry, \carry, t6
.endm

# word − 2^32·borrow = word − term − borrow
.macro sub_with_borrow word, term, borrow
    sltu    t6, \word, \borrow
    sub     \word, \word, \borrow
    sltu    \borrow, \word, \term
    sub     \word, \word, \term
    add     \borrow, \borrow, t6
.endm

# carry:word = x·y, plus `word` if `has_word`, plus `carry` if `has_carry`. Cost: 2, and 3 for each.
.macro product has_word, has_carry, y, carry, word, x
    .if \has_carry
    mulhu   t6, \x, \y
    .else
    mulhu   \carry, \x, \y
    .endif
    .if \has_word
    mul     t5, \x, \y
    .else
    mul     \word, \x, \y
    .endif
    .if \has_carry
    add_word \word, \carry, \carry
    add     \carry, \carry, t6
    .endif
    .if \has_word
    add_word \word, t5, t5
    add     \carry, \carry, t5
    .endif
.endm

# The same for some pairs of a word and an x, the low ones first.
.macro row has_words, has_carry, y, carry, word, x, rest:vararg
    product \has_words, \has_carry, \y, \carry, \word, \x
    .ifnb \rest
    row     \has_words, 1, \y, \carry, \rest
    .endif
.endm

# ---- Squares ----
#
# The products of different words are added up by rows. Then each pair of words is doubled, and takes
# the square of an x, whose register is free after that. The carry is at most 2.

.macro first_diagonal even, odd, x, carry
    mulhu   t6, \x, \x
    mul     \even, \x, \x
    srli    \carry, \odd, 31
    add     \odd, \odd, \odd
    add_word \odd, t6, t6
    add     \carry, \carry, t6
.endm

# Leaves the even word's top bit in x, and the rest of its carry in t6. A square's low word is at most
# 2^32 − 7 and its high one at most 2^32 − 2, so each has room for what comes in.
.macro even_diagonal even, x, carry
    mulhu   t6, \x, \x
    mul     t5, \x, \x
    srli    \x, \even, 31
    add     \even, \even, \even
    add     t5, t5, \carry
    add_word \even, t5, t5
    add     t6, t6, t5
.endm

.macro diagonal even, odd, x, carry
    even_diagonal \even, \x, \carry
    srli    \carry, \odd, 31
    add     \odd, \odd, \odd
    add     \odd, \odd, \x
    add_word \odd, t6, t6
    add     \carry, \carry, t6
.endm

# The top word takes the place of x.
.macro last_diagonal even, x, carry
    even_diagonal \even, \x, \carry
    add     \x, \x, t6
.endm

# Bits from 31 on of high:top go to `high`.
.macro split_top top, high
    srli    t5, \top, 31
    add     \high, \high, \high
    add     \high, \high, t5
    clear_top_bit \top
.endm

.macro clear_top_bit word
    slli    \word, \word, 1
    srli    \word, \word, 1
.endm

.macro forget_integers
    .option pop
    .irp name, transfer, add_word, add_with_carry, sub_with_borrow, product, row, first_diagonal
    .purgem \name
    .endr
    .irp name, even_diagonal, diagonal, last_diagonal, split_top, clear_top_bit, forget_integers
    .purgem \name
    .endr
.endm
