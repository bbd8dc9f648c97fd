//! Products and squares in GF(2^127) = GF(2)\[z\] / (z^127 + z^63 + 1) and in its extension by a
//! root u of u² + u + 1. Results are reduced only by z^128 = z^64 + z; any bits are an operand.

pub(crate) mod plain;

core::cfg_select! {
    armv7em => {
        mod armv7em;
        pub(crate) use armv7em::multiply_each;
    }
    _ => { pub(crate) use plain::multiply_each; }
}

/// An element of GF(2^127), the low word first.
pub(crate) type Half = [u64; 2];

/// Two factors of 64 bits, as their high limbs and then their low ones. Their carry-less product
/// takes their place, the low limb first.
pub(crate) type Slot = [u32; 4];

const EMPTY: [Slot; 3] = [[0; 4]; 3];

#[inline(always)]
fn xor(a: Half, b: Half) -> Half {
    [a[0] ^ b[0], a[1] ^ b[1]]
}

/// Makes Karatsuba's low, high and middle parts of `x` the first or the second factors.
#[inline(always)]
fn set_factors(slots: &mut [Slot; 3], side: usize, [low, high]: Half) {
    let set = |slot: &mut Slot, word: u64| {
        (slot[side], slot[side + 2]) = ((word >> 32) as u32, word as u32);
    };
    set(&mut slots[0], low);
    set(&mut slots[1], high);
    set(&mut slots[2], low ^ high);
}

/// The product has the words w0 to w3. The top bit of w3 is clear, so z^192·w3 folds to
/// z^128·w3 + z^65·w3 with no overflow, and leaves t = w2 + w3 to fold.
#[inline(always)]
fn reduce([low, high, middle]: &[Slot; 3]) -> Half {
    let word = |slot: &Slot, i: usize| u64::from(slot[2 * i]) | u64::from(slot[2 * i + 1]) << 32;
    let (w0, w3) = (word(low, 0), word(high, 1));
    let overlap = word(low, 1) ^ word(high, 0);
    let (w1, t) = (overlap ^ w0 ^ word(middle, 0), overlap ^ word(middle, 1));
    [w0 ^ (t << 1), w1 ^ t ^ (w3 << 1) ^ (t >> 63)]
}

#[inline(never)]
pub(crate) fn mul_half(x: Half, y: Half) -> Half {
    let mut slots = EMPTY;
    set_factors(&mut slots, 0, x);
    set_factors(&mut slots, 1, y);
    multiply_each(&mut slots);
    reduce(&slots)
}

/// (x₀ + u·x₁)·(y₀ + u·y₁), by Karatsuba's method. `factor` gives the halves of x or of y,
/// and `emit` takes each of the product's.
#[inline(always)]
pub(crate) fn mul(factor: impl Fn(usize) -> [Half; 2], mut emit: impl FnMut(usize, Half)) {
    #[inline(always)]
    fn set_side(slots: &mut [[Slot; 3]], side: usize, [x0, x1]: [Half; 2]) {
        set_factors(&mut slots[0], side, x0);
        set_factors(&mut slots[1], side, x1);
        set_factors(&mut slots[2], side, xor(x0, x1));
    }
    // A build for size would clear `[EMPTY; 3]` in a loop, and then not see that it is in vain.
    let slots = &mut [EMPTY, EMPTY, EMPTY];
    set_side(slots, 0, factor(0));
    in_order();
    set_side(slots, 1, factor(1));
    multiply_each(slots.as_flattened_mut());
    let x0y0 = reduce(&slots[0]);
    in_order();
    emit(0, xor(x0y0, reduce(&slots[1])));
    in_order();
    emit(1, xor(x0y0, reduce(&slots[2])));
}

/// Keeps the compiler from loading all operands first, for which there are too few registers.
#[inline(always)]
pub(crate) fn in_order() {
    #[cfg(target_arch = "arm")]
    // SAFETY: the assembly is empty.
    unsafe {
        core::arch::asm!("", options(nomem, nostack, preserves_flags))
    }
}

/// Bit i of `even` goes to bit 2i, and that of `odd` to bit 2i + 1. Each step exchanges one bit of
/// the positions with the choice of the limb.
#[inline(always)]
fn interleave_bits(even: u32, odd: u32) -> u64 {
    #[inline(always)]
    fn exchange((low, high): (u32, u32), distance: u32, movers: u32) -> (u32, u32) {
        let difference = (high ^ (low >> distance)) & movers;
        (low ^ (difference << distance), high ^ difference)
    }
    let pairs = exchange((even, odd), 1, 0x5555_5555);
    let nibbles = exchange(pairs, 2, 0x3333_3333);
    let bytes = exchange(nibbles, 4, 0x0F0F_0F0F);
    let (low, high) = exchange(bytes, 8, 0x00FF_00FF);
    u64::from(low & 0xFFFF | high << 16) | u64::from(low >> 16 | high & !0xFFFF) << 32
}

/// Squaring puts a zero after each bit, and the reduction then moves whole limbs: (a, b, c, d) give
/// the even bits (a, b + c + d) and the odd bits (c + d, d).
#[inline(always)]
pub(crate) fn square_half([low, high]: Half) -> Half {
    let (a, b, c, d) = (low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32);
    [interleave_bits(a, c ^ d), interleave_bits(b ^ c ^ d, d)]
}
