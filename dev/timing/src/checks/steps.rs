//! Requires the same instructions and addresses for different secrets. This is for the
//! instructions that valgrind lacks, and covers only the secrets that it tries.

use std::sync::LazyLock;

use iced_x86::{Instruction, Mnemonic, Mnemonic::*, OpKind, Register};

use super::Check;
use crate::cases::Case;
use crate::machine::{Machine, RSP};
use crate::secret::Secret;
use crate::stepper::{Stepper, accesses_memory, memory_address, value};

/// What an observer of the caches and the branch predictor can learn from one instruction.
#[derive(Clone, Copy, PartialEq)]
struct Event {
    instruction: u64,
    stack_pointer: u64,
    /// An address and its mask; the two addresses and the count of a string instruction; or the
    /// operands of a division.
    operands: [u64; 3],
}

impl Event {
    fn new(instruction: &Instruction, machine: &mut Machine) -> Self {
        let operands = if matches!(instruction.mnemonic(), Div | Idiv) {
            let [low, high] = [Register::RAX, Register::RDX].map(|half| value(half, machine));
            let divisor = match accesses_memory(instruction) {
                // SAFETY: the instruction is about to read these bytes.
                true => unsafe {
                    (memory_address(instruction, machine) as *const u64).read_unaligned()
                },
                false => value(instruction.op0_register(), machine),
            };
            let size = instruction.op0_register().size().max(instruction.memory_size().size());
            [low, high, divisor].map(|operand| operand << (64 - 8 * size))
        } else if instruction.is_string_instruction() {
            // A fill has no source, and RSI then holds whatever earlier code left there.
            let has_source = instruction.op_kinds().any(|kind| kind == OpKind::MemorySegRSI);
            let source = if has_source { Register::RSI } else { Register::None };
            [source, Register::RDI, Register::RCX].map(|register| value(register, machine))
        } else if accesses_memory(instruction) {
            let mask = match instruction.op_mask() {
                Register::None => 0,
                register => machine.mask_register(register.number()) & lanes(instruction),
            };
            [memory_address(instruction, machine), mask, 0]
        } else {
            [0; 3]
        };
        let stack_pointer = machine.registers().general[RSP];
        Self { instruction: instruction.ip(), stack_pointer, operands }
    }
}

/// A bit for each lane of a masked instruction. It ignores the other bits of its mask.
fn lanes(instruction: &Instruction) -> u64 {
    let memory = instruction.memory_size();
    let registers = (0..instruction.op_count()).map(|i| instruction.op_register(i).size());
    let count = registers.fold(memory.size(), usize::max) / memory.element_size();
    u64::MAX >> (64 - count)
}

/// For each mnemonic, whether it computes in floating point, for which no maker promises a constant
/// time. Compilers also use that unit's moves and logic on integers, and those are harmless.
static IS_FLOATING_POINT: LazyLock<Vec<bool>> = LazyLock::new(|| {
    const HARMLESS: [&str; 13] = [
        "mov",
        "and",
        "or",
        "xor",
        "shuf",
        "unpck",
        "blend",
        "broadcast",
        "insert",
        "extract",
        "test",
        "p",
        "stos",
    ];
    let judge = |name: &str| {
        let has_floats = ["ps", "pd", "ss", "sd"].iter().any(|end| name.ends_with(end));
        let is_harmless = HARMLESS.iter().any(|start| name.starts_with(start));
        name.starts_with('f') || name.starts_with("cvt") || has_floats && !is_harmless
    };
    Mnemonic::values()
        .map(|it| judge(format!("{it:?}").to_lowercase().trim_start_matches('v')))
        .collect()
});

/// Whether its time or its addresses depend on values that an [`Event`] lacks.
fn is_refused(instruction: &Instruction) -> bool {
    let mnemonic = instruction.mnemonic();
    instruction.is_vsib()
        // Code built for size divides lengths. There, the operands must be the same for all secrets.
        || matches!(mnemonic, Div | Idiv) && env!("OPT_LEVEL") == "3"
        || IS_FLOATING_POINT[mnemonic as usize]
        || matches!(mnemonic, Vmaskmovps | Vmaskmovpd | Vpmaskmovd | Vpmaskmovq)
        || matches!(mnemonic, Cmpsb | Cmpsw | Cmpsd | Cmpsq | Scasb | Scasw | Scasd | Scasq)
            && instruction.is_string_instruction()
        || matches!(mnemonic, Maskmovdqu | Vmaskmovdqu | Xlatb)
}

/// The address as `objdump` and `addr2line` count it.
fn in_file(address: u64) -> u64 {
    unsafe extern "C" {
        static __ehdr_start: u8;
    }
    address.wrapping_sub(&raw const __ehdr_start as u64)
}

pub struct Steps {
    stepper: Stepper,
    secrets: Vec<Secret>,
    total: usize,
}

impl Steps {
    pub fn new(quick: bool) -> Self {
        let mut secrets = Secret::ordinary_and_extreme();
        if quick {
            secrets.truncate(3);
        }
        Self { stepper: Stepper::new(), secrets, total: 0 }
    }

    /// Not inlined, so that the case has its inputs at the same addresses on every call.
    #[inline(never)]
    fn trace(&mut self, case: &Case, secret: usize, events: &mut Vec<Event>) -> Result<(), String> {
        let (secret, mut refused) = (self.secrets[secret], None);
        events.clear();
        case.run(&secret, &mut |operation| {
            self.stepper.run(operation, |instruction, machine| {
                if is_refused(instruction) {
                    refused = Some(*instruction);
                }
                events.push(Event::new(instruction, machine));
            });
        });
        self.total += events.len();
        refused.map_or(Ok(()), |it| Err(format!("{:?} at {:#x}", it.mnemonic(), in_file(it.ip()))))
    }

    fn compare(&mut self, case: &Case) -> Result<(), String> {
        // Whatever is set up on first use would make the first trace differ.
        case.run(&self.secrets[0], &mut |operation| operation());
        let (mut first, mut other) = (Vec::new(), Vec::new());
        self.trace(case, 0, &mut first)?;
        for secret in 1..self.secrets.len() {
            self.trace(case, secret, &mut other)?;
            // Both end at the same return, so neither can be a proper prefix of the other.
            if let Some(step) = first.iter().zip(&other).position(|(a, b)| a != b) {
                let (what, step) = match first[step].instruction == other[step].instruction {
                    true => ("an address, a mask or a division", step),
                    false => ("a branch", step - 1),
                };
                let at = in_file(first[step].instruction);
                return Err(format!("{what} at {at:#x} differs for secret {secret}"));
            }
        }
        Ok(())
    }
}

impl Check for Steps {
    fn find_leak(&mut self, case: &Case) -> Option<String> {
        self.compare(case).err()
    }

    fn extent(&self) -> String {
        format!(", {} secrets, {} million steps", self.secrets.len(), self.total / 1_000_000)
    }
}
