//! The CPU: detection, intrinsics and assembly. All `unsafe` code of the library is here.
//!
//! Each backend has an empty *token* type that only detection can make. A vector carries its
//! token, so code that holds one may use its instructions with no further check.
//!
//! `#[target_feature]` does not reach generic callees. Whatever works on vectors is therefore
//! `#[inline(always)]` up to a call of [`Cpu::run`], which is compiled with the backend's features.

#![allow(unsafe_code)]

#[cfg(aarch64_simd)]
mod aarch64;
#[cfg(all(assembly, target_arch = "avr"))]
mod avr;
mod backend;
#[cfg(shake)]
mod bitwise;
mod budget;
mod callees;
mod depths;
pub(crate) mod kernels;
#[cfg(lanes)]
mod limbs;
pub(crate) mod mask;
mod portable;
#[cfg(not(microcontroller))]
pub(crate) mod product;
#[cfg(target_arch = "riscv64")]
mod riscv;
mod timing;
mod token;
#[cfg(all(assembly, multiplier = "umaal"))]
#[path = "cortex_m/umaal/mod.rs"]
mod umaal;
#[cfg(feature = "gls254")]
mod vector;
#[cfg_attr(microcontroller, path = "low_water.rs")]
mod wipe;
mod words;
#[cfg(x86_simd)]
mod x86;

#[cfg(all(aarch64_simd, feature = "qdsa-kummer"))]
pub(crate) use aarch64::limbs::NeonLimbs;
#[cfg(all(aarch64_simd, prime_fields))]
pub(crate) use aarch64::timing::Dit;
#[cfg(all(aarch64_simd, gf255))]
pub(crate) use aarch64::{halves::Halves, limbs::NeonHalves, one_limb::OneHalf};
pub use backend::Backend;
#[cfg(shake)]
pub(crate) use bitwise::{Bitwise, BitwiseCpu, KECCAK_BY_BACKEND, KECCAK_KERNEL};
pub(crate) use budget::{SCARCE_FLASH, SCARCE_STACK, SLOW_WORDS, outline};
pub(crate) use callees::Callee;
#[cfg(all(lanes, x86_simd))]
pub(crate) use limbs::Mul52;
#[cfg(any(all(aarch64_simd, gf255), all(lanes, test, gf255_combs)))]
pub(crate) use limbs::Scheduled;
#[cfg(all(x86_simd, gf255_combs))]
pub(crate) use limbs::{Doubles, Floats};
#[cfg(lanes)]
pub(crate) use limbs::{LimbVector, Mul32};
pub(crate) use portable::Portable;
#[cfg(not(microcontroller))]
pub(crate) use product::mul_add;
pub(crate) use timing::{FixedTiming, in_constant_time, require_constant_time};
pub(crate) use token::Token;
#[cfg(schemes)]
pub(crate) use token::dispatch;
#[cfg(all(feature = "gls254", any(feature = "tables", not(narrow))))]
pub(crate) use vector::shuffle_bits;
#[cfg(feature = "gls254")]
pub(crate) use vector::{BIT_SHUFFLE, Lane, Pair, Vector};
pub use wipe::wiping;
pub(crate) use wipe::wiping_call;
#[cfg(any(gf255_combs, all(gf255, any(test, target_pointer_width = "64"))))]
pub(crate) use words::WordCpu;
#[cfg(all(gf255, not(microcontroller)))]
pub(crate) use words::add_words;
#[cfg(all(gf255, any(test, not(narrow))))]
pub(crate) use words::divstep;
#[cfg(schemes)]
pub(crate) use words::sub_words;
#[cfg(shake)]
pub(crate) use words::{byte, xor_byte};
#[cfg(all(x86_simd, gf255_combs))]
pub(crate) use x86::fma::Fma;
#[cfg(all(test, x86_simd, gf255_combs))]
pub(crate) use x86::fma::with_each_floating_point_mode;
#[cfg(all(x86_simd, prime_fields))]
pub(crate) use x86::{
    Avx512,
    adx::Adx,
    limbs256::Avx2Limbs,
    limbs512::{EightLimbs, FourLimbs},
};

/// A backend's token: the proof that this CPU has its instructions.
pub(crate) trait Cpu: Copy {
    /// Calls `work`, which must be `#[inline(always)]`, in a function of its own that may use
    /// the backend's instructions.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// As `run`, whose function the compiler may still merge into a caller that has the same
    /// instructions. This one always has a stack frame of its own.
    #[cfg(combs)]
    #[inline(always)]
    fn run_apart<R>(self, work: impl FnOnce() -> R) -> R {
        self.run(work)
    }

    /// As `run`, for a caller that is itself a function of its own.
    #[cfg(all(lanes, feature = "qdsa-kummer"))]
    #[inline(always)]
    fn run_here<R>(self, work: impl FnOnce() -> R) -> R {
        self.run(work)
    }

    /// Whether it has [`Self::lookup_many`], and nothing faster for a batch.
    #[cfg(combs)]
    const LOOKS_UP_MANY: bool = false;

    /// Calls `emit(run, item, x)` for each of the secret `sizes`, where x is the `words` of entry
    /// `size` − 1 of the row, or zero if there is none. Reads all entries: at most 128.
    #[cfg(combs)]
    fn lookup_many<E>(
        self,
        _row: &[[E; LOOKUP_RUN]],
        _words: impl Fn(&E) -> [u64; 4],
        _sizes: &[[u8; LOOKUP_RUN]],
        _emit: impl FnMut(usize, usize, [u64; 4]),
    ) {
        unreachable!("the callers have looked")
    }
}

/// The entries and the items that [`Cpu::lookup_many`] takes at a time.
#[cfg(combs)]
pub(crate) const LOOKUP_RUN: usize = 16;

/// A token with the vectors that the binary field is made of.
#[cfg(feature = "gls254")]
pub(crate) trait BinaryCpu: Cpu {
    /// A vector of one lane.
    type One: Vector<Cpu = Self>;
    /// For a lone chain of doublings: two lanes where they take no longer than one.
    type Chain: Vector<Cpu = Self>;
    /// The widest vector.
    type Many: Vector<Cpu = Self>;
}

// The backends of this target, beyond the portable one.
core::cfg_select! {
    x86_simd => { use x86 as native; }
    aarch64_simd => { use aarch64 as native; }
    _ => {
        mod native {
            #[cfg(schemes)]
            pub(super) const MAX_LANES: usize = 1;

            pub(super) fn token(_: super::Backend) -> Option<super::Token> {
                None
            }
        }
    }
}

/// The most lanes that any field has on this target.
#[cfg(schemes)]
pub(crate) const MAX_LANES: usize = native::MAX_LANES;

/// Evaluates an expression through [`Cpu::run`] or one of its kin.
#[cfg(schemes)]
macro_rules! enter {
    (apart: $cpu:expr, $body:expr) => {
        $crate::arch::Cpu::run_apart(
            $cpu,
            #[inline(always)]
            || $body,
        )
    };
    (here: $cpu:expr, $body:expr) => {
        $crate::arch::Cpu::run_here(
            $cpu,
            #[inline(always)]
            || $body,
        )
    };
    ($cpu:expr, $body:expr) => {
        $crate::arch::Cpu::run(
            $cpu,
            #[inline(always)]
            || $body,
        )
    };
}
#[cfg(schemes)]
pub(crate) use enter;

/// Returns `word`, about which the optimiser then knows nothing: it cannot tell that a mask has
/// only two values, and so cannot turn it into a branch.
#[cfg(any(combs, not(microcontroller)))]
#[inline(always)]
pub(crate) fn opaque(word: u64) -> u64 {
    core::cfg_select! {
        all(
            any(target_arch = "x86_64", arm64, target_arch = "riscv64"),
            target_pointer_width = "64",
        ) => {
            let mut word = word;
            // SAFETY: the assembly is a comment.
            unsafe {
                core::arch::asm!("/* {} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
            }
            word
        }
        _ => {
            // SAFETY: a reference is valid and aligned.
            unsafe { core::ptr::read_volatile(&word) }
        }
    }
}

/// Returns `word`, and keeps the compiler from vector instructions for it, where there are any.
#[cfg(combs)]
#[inline(always)]
pub(crate) fn keep_scalar(word: u64) -> u64 {
    if cfg!(microcontroller) { word } else { opaque(word) }
}

/// Asks for the cache line at a public address.
#[cfg(combs)]
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    core::cfg_select! {
        x86_simd => {
            use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: every x86-64 CPU has this instruction, and it faults on no address.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
        }
        _ => { let _ = address; }
    }
}

/// Tells valgrind that `value` is no longer secret, in the build that `cargo xtask timing` makes.
#[inline(always)]
pub(crate) fn mark_public<T: Copy>(value: T) -> T {
    #[cfg(curtsig_valgrind)]
    let value = {
        const MAKE_MEM_DEFINED: usize = 0x4D43_0002;
        let mut value = value;
        let request = [MAKE_MEM_DEFINED, &raw mut value as usize, size_of::<T>(), 0, 0, 0];
        // SAFETY: the rotations add up to two full turns, so a real CPU changes only its flags.
        unsafe {
            core::arch::asm!(
                "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
                in("rax") request.as_ptr(), out("rdx") _, options(nostack),
            );
        }
        value
    };
    value
}
