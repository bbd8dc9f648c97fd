//! The machine on the targets that run in an emulator, where it only makes whole calls.

use std::arch::asm;

use super::{PAINT, STACK_BYTES};

type Operation<'a> = &'a mut dyn FnMut();

/// Stays zero on the targets where the library does not wipe registers.
type Registers = [u128; 48];

pub struct Machine {
    pub stack: Vec<u8>,
}

impl Machine {
    pub fn new() -> Self {
        Self { stack: vec![PAINT; STACK_BYTES] }
    }

    /// Calls `operation` with a fresh stack and zeroed registers, and gives the registers' bytes.
    pub fn call(&mut self, mut operation: Operation<'_>) -> Vec<u8> {
        self.stack.fill(PAINT);
        // On s390x a callee saves registers above its stack pointer.
        let top = (self.stack.as_mut_ptr_range().end as usize - 256) & !63;
        let mut registers = [0; _];
        // SAFETY: the stack is aligned, and has room on both sides of `top`.
        unsafe { call_on(&mut operation, top, &mut registers) };
        // What is kept above `top` is ours, and may be secret.
        let kept = top - self.stack.as_ptr().addr() + if cfg!(target_arch = "s390x") { 160 } else { 0 };
        self.stack[kept..].fill(PAINT);
        registers.iter().flat_map(|register| register.to_ne_bytes()).collect()
    }
}

extern "C" fn call(operation: &mut Operation<'_>) {
    operation();
}

/// Each version keeps above `top` what it needs to come back.
#[cfg_attr(any(target_arch = "arm", target_arch = "s390x"), expect(unused_variables))]
unsafe fn call_on(operation: &mut Operation<'_>, top: usize, registers: &mut Registers) {
    // SAFETY: every register is either restored or named as changed.
    unsafe {
        #[cfg(target_arch = "aarch64")]
        asm!(
            "stp x19, x29, [sp, #-16]!", "mov x3, sp", "stp x3, x2, [x1]", "mov sp, x1",
            ".irp i, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29",
            "mov x\\i, #0",
            ".endr",
            ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            "movi v\\i\\().16b, #0",
            ".endr",
            "bl {call}",
            "ldr x30, [sp, #8]",
            ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29",
            "str x\\i, [x30], #8",
            ".endr",
            ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            "str q\\i, [x30], #16",
            ".endr",
            "ldr x3, [sp]", "mov sp, x3", "ldp x19, x29, [sp], #16",
            call = sym call, in("x0") operation, in("x1") top, in("x2") registers,
            out("x20") _, out("x21") _, out("x22") _, out("x23") _, out("x24") _,
            out("x25") _, out("x26") _, out("x27") _, out("x28") _, clobber_abi("C"),
        );
        #[cfg(target_arch = "riscv64")]
        asm!(
            "sd sp, 0(a1)", "sd a2, 8(a1)", "sd s0, 16(a1)", "sd s1, 24(a1)", "mv sp, a1",
            ".irp r, a1,a2,a3,a4,a5,a6,a7,t0,t1,t2,t3,t4,t5,t6,s0,s1,s2,s3,s4,s5,s6,s7,s8,s9,s10,s11",
            "li \\r, 0",
            ".endr",
            "call {call}",
            "ld ra, 8(sp)",
            ".irp r, a0,a1,a2,a3,a4,a5,a6,a7,t0,t1,t2,t3,t4,t5,t6",
            "sd \\r, 0(ra)", "addi ra, ra, 8",
            ".endr",
            "ld s0, 16(sp)", "ld s1, 24(sp)", "ld sp, 0(sp)",
            call = sym call, in("a0") operation, in("a1") top, in("a2") registers,
            out("s2") _, out("s3") _, out("s4") _, out("s5") _, out("s6") _, out("s7") _,
            out("s8") _, out("s9") _, out("s10") _, out("s11") _, clobber_abi("C"),
        );
        #[cfg(target_arch = "arm")]
        asm!(
            "push {{r4-r11}}", "mov r2, sp", "str r2, [r1]", "mov sp, r1",
            ".irp i, 1,2,3,4,5,6,7,8,9,10,11,12", "mov r\\i, #0", ".endr",
            "bl {call}",
            "ldr r2, [sp]", "mov sp, r2", "pop {{r4-r11}}",
            call = sym call, in("r0") operation, in("r1") top, clobber_abi("C"),
        );
        #[cfg(target_arch = "s390x")]
        asm!(
            "stmg %r6, %r15, 160(%r3)", "lgr %r15, %r3",
            ".irp i, 0,1,3,4,5,6,7,8,9,10,11,12,13", "lghi %r\\i, 0", ".endr",
            "brasl %r14, {call}",
            "lmg %r6, %r15, 160(%r15)",
            call = sym call, in("r2") operation, in("r3") top, clobber_abi("C"),
        );
    }
}
