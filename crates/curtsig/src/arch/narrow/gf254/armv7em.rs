//! The carry-less products of a Cortex-M4, which are most of its time on GLS254.

use super::Slot;

#[inline(always)]
pub(crate) fn multiply_each(slots: &mut [Slot]) {
    #[unsafe(naked)]
    unsafe extern "C" fn products(start: *mut Slot, end: *mut Slot) {
        core::arch::naked_asm!(include_str!("armv7em.s"), options(raw))
    }

    if !slots.is_empty() {
        let range = slots.as_mut_ptr_range();
        // SAFETY: the assembly reads and writes the first slot, and the others up to the end.
        unsafe { products(range.start, range.end) }
    }
}
