//! The machine on x86-64, where it can also run one instruction at a time.

use std::arch::naked_asm;
use std::arch::x86_64::__cpuid_count;
use std::mem::offset_of;

use super::{PAINT, STACK_BYTES};

/// The parts of XSAVE for SSE, AVX and AVX-512.
const VECTOR_STATE: u32 = 0xE6;

/// Where XSAVE tells which parts it has written.
const PARTS_IN_USE: usize = 512;

pub const RSP: usize = 4;
const RDI: usize = 7;

#[repr(C, align(64))]
pub struct Registers {
    /// As XSAVE writes them.
    pub vectors: [u8; 4096],
    /// In the order of their encodings.
    pub general: [u64; 16],
    pub flags: u64,
    our_stack: u64,
    target: u64,
}

/// Static, since no register is free to point at them when `leave` starts.
static mut REGISTERS: Registers =
    Registers { vectors: [0; 4096], general: [0; 16], flags: 0, our_stack: 0, target: 0 };

/// Loads `REGISTERS` and jumps to their target. Returns when that jumps to `leave`.
#[unsafe(naked)]
unsafe extern "sysv64" fn enter() {
    naked_asm!(
        ".irp r, rbx, rbp, r12, r13, r14, r15", "push \\r", ".endr",
        "mov [rip + {registers} + {our_stack}], rsp",
        "mov eax, {state}", "xor edx, edx", "xrstor [rip + {registers}]",
        "push [rip + {registers} + {flags}]", "popfq",
        "lea rsp, [rip + {registers} + {general}]",
        ".irp r, rax, rcx, rdx, rbx, rbp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15",
        "mov \\r, [rsp]", "lea rsp, [rsp + 8]",
        ".endr",
        "mov rsp, [rip + {registers} + {general} + 8 * {rsp}]",
        "jmp [rip + {registers} + {target}]",
        registers = sym REGISTERS,
        general = const offset_of!(Registers, general),
        flags = const offset_of!(Registers, flags),
        our_stack = const offset_of!(Registers, our_stack),
        target = const offset_of!(Registers, target),
        state = const VECTOR_STATE,
        rsp = const RSP,
    )
}

/// Stores `REGISTERS`, and returns from `enter`.
#[unsafe(naked)]
unsafe extern "sysv64" fn leave() {
    naked_asm!(
        ".set .Lstored, 0",
        ".irp r, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15",
        "mov [rip + {registers} + {general} + .Lstored], \\r", ".set .Lstored, .Lstored + 8",
        ".endr",
        "mov rsp, [rip + {registers} + {our_stack}]",
        "pushfq", "pop [rip + {registers} + {flags}]",
        "mov eax, {state}", "xor edx, edx", "xsave [rip + {registers}]", "vzeroupper",
        ".irp r, r15, r14, r13, r12, rbp, rbx", "pop \\r", ".endr",
        "ret",
        registers = sym REGISTERS,
        general = const offset_of!(Registers, general),
        flags = const offset_of!(Registers, flags),
        our_stack = const offset_of!(Registers, our_stack),
        state = const VECTOR_STATE,
    )
}

/// The address at which code gives control back.
pub fn exit() -> u64 {
    leave as *const () as u64
}

/// Only one may be in use at a time.
pub struct Machine {
    pub stack: Vec<u8>,
    /// Where XSAVE puts the mask registers.
    masks: usize,
}

impl Machine {
    pub fn new() -> Self {
        assert!(is_x86_feature_detected!("avx"), "this check needs a CPU with AVX");
        Self { stack: vec![PAINT; STACK_BYTES], masks: __cpuid_count(0xD, 5).ebx as usize }
    }

    pub fn registers(&mut self) -> &mut Registers {
        let registers = &raw mut REGISTERS;
        // SAFETY: the program has one thread, and `self` is borrowed.
        unsafe { &mut *registers }
    }

    pub fn mask_register(&mut self, number: usize) -> u64 {
        let (at, vectors) = (self.masks + 8 * number, &self.registers().vectors);
        let in_use = vectors[PARTS_IN_USE] >> 5 & 1 == 1;
        if in_use { u64::from_le_bytes(vectors[at..].as_chunks().0[0]) } else { 0 }
    }

    /// Calls `operation` with a fresh stack and zeroed registers, and gives the registers' bytes.
    pub fn call(&mut self, mut operation: &mut dyn FnMut()) -> Vec<u8> {
        let start = self.prepare_call(&mut operation);
        // SAFETY: the machine is ready for this call.
        unsafe { self.run(start) };
        let registers = self.registers();
        // A context switch may change which registers count as in use.
        registers.vectors[PARTS_IN_USE] = 0;
        let general = registers.general.iter().flat_map(|word| word.to_le_bytes());
        general.chain(registers.vectors).collect()
    }

    /// Resets everything for a call of `operation` that returns to [`exit`], and gives the address
    /// of its first instruction.
    pub fn prepare_call(&mut self, operation: &mut &mut dyn FnMut()) -> u64 {
        extern "sysv64" fn call(operation: &mut &mut dyn FnMut()) {
            operation();
        }
        const MXCSR: usize = 24;

        self.stack.fill(PAINT);
        let top = self.stack.as_mut_ptr_range().end as u64 & !63;
        let registers = self.registers();
        (registers.vectors, registers.general, registers.flags) = ([0; 4096], [0; 16], 0);
        registers.vectors[MXCSR..][..2].copy_from_slice(&0x1F80u16.to_le_bytes());
        (registers.general[RSP], registers.general[RDI]) = (top, &raw mut *operation as u64);
        // SAFETY: the stack pointer is at the top of our stack.
        unsafe { self.push(exit()) };
        call as *const () as u64
    }

    /// # Safety
    ///
    /// The stack must have room.
    pub unsafe fn push(&mut self, word: u64) {
        let pointer = &mut self.registers().general[RSP];
        *pointer -= 8;
        // SAFETY: the caller's promise.
        unsafe { (*pointer as *mut u64).write(word) };
    }

    /// # Safety
    ///
    /// The stack must not be empty.
    pub unsafe fn pop(&mut self) -> u64 {
        let pointer = &mut self.registers().general[RSP];
        *pointer += 8;
        // SAFETY: the caller's promise.
        unsafe { ((*pointer - 8) as *const u64).read() }
    }

    /// Runs the code at `address` until it reaches [`exit`].
    ///
    /// # Safety
    ///
    /// That code must be sound with the present registers.
    pub unsafe fn run(&mut self, address: u64) {
        self.registers().target = address;
        // SAFETY: the caller's promise.
        unsafe { enter() }
    }
}
