//! Words of all ones or all zeros, made so that the optimiser cannot turn them into branches.

core::cfg_select! {
    microcontroller => {
        use super::kernels::opaque_word as opaque;
        pub(crate) type Word = usize;
    }
    _ => {
        use super::opaque;
        pub(crate) type Word = u64;
    }
}

#[inline(always)]
pub(crate) fn ones_if(bit: bool) -> Word {
    opaque(Word::from(bit)).wrapping_neg()
}

#[inline(always)]
pub(crate) fn ones_if_zero(word: u64) -> Word {
    let any = if Word::BITS < 64 { word | word >> 32 } else { word };
    let any = if Word::BITS < 32 { any | any >> 16 } else { any } as Word;
    // What the optimiser can see of this it makes a comparison, or a `select`. Microcontrollers
    // branch for those, and WebAssembly's engines may.
    let negated = if cfg!(microcontroller) { opaque(any) } else { any }.wrapping_neg();
    let is_not_zero = (any | negated) >> (Word::BITS - 1);
    if cfg!(any(microcontroller, target_arch = "wasm32")) {
        return opaque(is_not_zero).wrapping_sub(1);
    }
    opaque(is_not_zero.wrapping_sub(1))
}
