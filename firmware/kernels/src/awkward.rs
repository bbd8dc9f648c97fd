//! Operands that reach rare carries, which uniform ones almost never do.

/// Marsaglia's xorshift.
pub struct Awkward(u32);

impl Awkward {
    pub const START: Self = Self(0x9E37_79B9);

    pub fn uniform(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.uniform() as u8) % choices.len()]
    }

    /// Next to a power of two or a multiple of `c`, or made of extreme bytes or halves.
    pub fn limb(&mut self, c: u32) -> u32 {
        let near = self.one_of(&[0, 0, 1 << 16, 1 << 31, c.wrapping_neg(), (2 * c).wrapping_neg()]);
        let bytes = [(); 4].map(|()| self.one_of(&[0, 0, 0xFF, 0xFF, 0x80, 0x7F, 1]));
        let choices = [
            0,
            !0,
            near.wrapping_add(self.one_of(&[0, 1, !0, !1])),
            u32::from_le_bytes(bytes),
            self.uniform(),
        ];
        self.one_of(&choices)
    }

    /// Often with a long run of one limb, or with equal halves, whose difference is then zero.
    pub fn limbs<const N: usize>(&mut self, c: u32) -> [u32; N] {
        let mut limbs = [(); N].map(|()| self.limb(c));
        let run = self.one_of(&[0, !0, !0, limbs[1]]);
        match self.uniform() % 8 {
            0..3 => limbs[1..N - 1].fill(run),
            3 => limbs.fill(run),
            4 => limbs.copy_within(..N / 2, N / 2),
            5 => limbs.fill_with(|| self.uniform()),
            _ => {}
        }
        limbs
    }

    pub fn words(&mut self, c: u32) -> [u64; 4] {
        let limbs: [u32; 8] = self.limbs(c);
        core::array::from_fn(|i| u64::from(limbs[2 * i]) | u64::from(limbs[2 * i + 1]) << 32)
    }
}
