//! Runs an operation of this very program one instruction at a time.
//!
//! Each instruction is copied to a slot, followed by a jump back here, and executed by the CPU.
//! Only jumps, calls and returns are interpreted. That is a hundred times faster than `ptrace`.

use std::collections::HashMap;
use std::{ptr, slice};

use iced_x86::{
    ConditionCode, Decoder, DecoderOptions, FlowControl, Instruction, Mnemonic, OpKind, Register,
};

use crate::machine::{self, Machine};

/// An instruction, and its copy.
#[derive(Clone, Copy)]
struct Step {
    instruction: Instruction,
    slot: u64,
}

pub struct Stepper {
    machine: Machine,
    steps: HashMap<u64, Step>,
    /// The next free slot for the code in each 256 MiB. It must be within reach of a displacement.
    free_slots: HashMap<u64, u64>,
}

impl Stepper {
    pub fn new() -> Self {
        Self { machine: Machine::new(), steps: HashMap::new(), free_slots: HashMap::new() }
    }

    /// Calls `visit` before each instruction of `operation`.
    pub fn run(
        &mut self,
        mut operation: &mut dyn FnMut(),
        mut visit: impl FnMut(&Instruction, &mut Machine),
    ) {
        let mut address = self.machine.prepare_call(&mut operation);
        while address != machine::exit() {
            let step = self.steps.get(&address).copied().unwrap_or_else(|| self.decode(address));
            visit(&step.instruction, &mut self.machine);
            // SAFETY: this is the next instruction of compiled, safe code.
            address = unsafe { execute(&step, &mut self.machine) };
        }
    }

    fn decode(&mut self, address: u64) -> Step {
        const LONGEST: usize = 15;
        const JUMP_THROUGH_NEXT_WORD: [u8; 6] = [0xFF, 0x25, 0, 0, 0, 0];

        // SAFETY: code is readable, and more of the program follows it.
        let bytes = unsafe { slice::from_raw_parts(address as *const u8, LONGEST) };
        let mut decoder = Decoder::with_ip(64, bytes, address, DecoderOptions::NONE);
        let instruction = decoder.decode();
        assert!(!instruction.is_invalid(), "cannot decode {bytes:02x?}");

        let free = self.free_slots.entry(address >> 28).or_insert_with(|| map_slots_near(address));
        let slot = std::mem::replace(free, *free + SLOT_BYTES);
        let mut code = bytes[..instruction.len()].to_vec();
        if instruction.is_ip_rel_memory_operand() {
            let distance = instruction.ip_rel_memory_address().wrapping_sub(slot) as i64;
            let displacement = i32::try_from(distance - code.len() as i64).expect("slots are near");
            let at = decoder.get_constant_offsets(&instruction).displacement_offset();
            code[at..][..4].copy_from_slice(&displacement.to_le_bytes());
        }
        code.extend(JUMP_THROUGH_NEXT_WORD.into_iter().chain(machine::exit().to_le_bytes()));
        assert!(self.steps.len() < SLOTS, "too many different instructions");
        // SAFETY: the slot is mapped, unused, and long enough.
        unsafe { ptr::copy_nonoverlapping(code.as_ptr(), slot as *mut u8, code.len()) };
        *self.steps.entry(address).or_insert(Step { instruction, slot })
    }
}

const SLOT_BYTES: u64 = 32;
const SLOTS: usize = 1 << 21;

fn map_slots_near(address: u64) -> u64 {
    let access = libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC;
    let (bytes, kind) = (SLOTS * SLOT_BYTES as usize, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    let mut places = (-6..=6).map(|i| (address >> 28).wrapping_add_signed(i) << 28);
    // SAFETY: without MAP_FIXED, no other mapping is replaced.
    let map = |place: u64| unsafe { libc::mmap(place as *mut _, bytes, access, kind, -1, 0) };
    places.find(|&place| map(place) as u64 == place).expect("cannot map executable memory")
}

/// Gives the address of the next instruction.
///
/// # Safety
///
/// The instruction must be sound with the machine's registers.
unsafe fn execute(Step { instruction, slot }: &Step, machine: &mut Machine) -> u64 {
    use FlowControl::*;

    let target = |machine: &mut Machine| match instruction.op0_kind() {
        OpKind::NearBranch64 => instruction.near_branch64(),
        OpKind::Register => value(instruction.op0_register(), machine),
        // SAFETY: the instruction would read this.
        OpKind::Memory => unsafe { (memory_address(instruction, machine) as *const u64).read() },
        _ => panic!("cannot step {:?}", instruction.mnemonic()),
    };
    // SAFETY: each arm does what the instruction would.
    unsafe {
        match instruction.flow_control() {
            Next => machine.run(*slot),
            ConditionalBranch if !is_taken(instruction, machine.registers().flags) => {}
            ConditionalBranch | UnconditionalBranch | IndirectBranch => return target(machine),
            Call | IndirectCall => {
                let target = target(machine);
                machine.push(instruction.next_ip());
                return target;
            }
            Return => return machine.pop(),
            _ => panic!("cannot step {:?}", instruction.mnemonic()),
        }
    }
    instruction.next_ip()
}

fn is_taken(branch: &Instruction, flags: u64) -> bool {
    let [carry, parity, zero, sign, overflow] = [0, 2, 6, 7, 11].map(|bit| flags >> bit & 1 == 1);
    assert!(branch.is_jcc_short_or_near(), "cannot step {:?}", branch.mnemonic());
    // Conditions come in pairs, of which the second is the negation.
    let number = branch.condition_code() as usize - ConditionCode::o as usize;
    let less = sign != overflow;
    [overflow, carry, zero, carry || zero, sign, parity, less, less || zero][number / 2]
        == number.is_multiple_of(2)
}

/// Zero for anything but a general register.
pub fn value(register: Register, machine: &mut Machine) -> u64 {
    if register.is_gpr() {
        machine.registers().general[register.full_register().number()]
    } else {
        0
    }
}

pub fn accesses_memory(instruction: &Instruction) -> bool {
    !matches!(instruction.mnemonic(), Mnemonic::Lea | Mnemonic::Nop)
        && instruction.op_kinds().any(|kind| kind == OpKind::Memory)
}

pub fn memory_address(instruction: &Instruction, machine: &mut Machine) -> u64 {
    let index = value(instruction.memory_index(), machine);
    // The decoder has already added the instruction pointer, where that is the base.
    value(instruction.memory_base(), machine)
        .wrapping_add(index.wrapping_mul(instruction.memory_index_scale().into()))
        .wrapping_add(instruction.memory_displacement64())
}
