//! Runs an operation with two secrets, and requires that it leave the same stack and registers.
//!
//! That finds the key, the nonce and the shared point in any representation, and every other value
//! that depends on them.

use super::Check;
use crate::cases::{Case, Given, Kind};
use crate::machine::{Machine, PARTS_IN_USE};
use crate::secret::Secret;

/// What is left when an operation has returned.
struct Remains {
    stack: Vec<u8>,
    registers: Vec<u8>,
    given: Given,
}

pub struct Stack(Machine);

impl Stack {
    pub fn new() -> Self {
        Self(Machine::new())
    }

    /// Not inlined, so that the case has its inputs at the same addresses on every call.
    #[inline(never)]
    fn remains(&mut self, case: &Case, seed: u64) -> Remains {
        let given = case.run(&Secret::pseudorandom(seed), &mut |mut operation| {
            let start = self.0.prepare_call(&mut operation);
            // SAFETY: the machine is ready for this call.
            unsafe { self.0.run(start) };
        });
        let (mut stack, bottom) = (self.0.stack.clone(), self.0.stack.as_ptr().addr());
        stack[given.place.start - bottom..given.place.end - bottom].fill(0);
        let registers = self.0.registers();
        // A context switch may change which registers count as in use.
        registers.vectors[PARTS_IN_USE] = 0;
        let general = registers.general.iter().flat_map(|word| word.to_le_bytes());
        Remains { stack, registers: general.chain(registers.vectors).collect(), given }
    }
}

/// The places where `a` and `b` differ, unless `a` has there four bytes of `given`.
fn differences(a: &[u8], b: &[u8], given: &[u8]) -> Vec<usize> {
    let is_given = |at: usize| {
        let mut words = a[at.saturating_sub(3)..a.len().min(at + 4)].windows(4);
        words.any(|word| word != [0; 4] && given.windows(4).any(|other| other == word))
    };
    (0..a.len()).filter(|&at| a[at] != b[at] && !is_given(at)).collect()
}

impl Check for Stack {
    fn applies_to(&self, case: &Case) -> bool {
        case.kind == Kind::Keyed
    }

    fn find_leak(&mut self, case: &Case) -> Option<String> {
        // The first run is for whatever is set up on first use.
        let runs: Vec<_> = (0..3).map(|seed| self.remains(case, seed)).collect();
        let (a, b) = (&runs[1], &runs[2]);
        let in_stack = differences(&a.stack, &b.stack, &a.given.bytes);
        let in_registers = differences(&a.registers, &b.registers, &a.given.bytes);
        if let Some(deepest) = in_stack.first() {
            // The result lies in the caller's frame.
            let caller = a.given.place.start - self.0.stack.as_ptr().addr();
            let (count, depth) = (in_stack.len(), caller as isize - *deepest as isize);
            return Some(format!(
                "{count} bytes are left on the stack, down to a depth of {depth}"
            ));
        }
        let first = in_registers.first()?;
        Some(format!("{} bytes are left in registers, from offset {first}", in_registers.len()))
    }
}
