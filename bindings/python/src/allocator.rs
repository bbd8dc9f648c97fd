//! The system's allocator, with a few spare blocks for when it has nothing left.
//!
//! Raising an exception takes a little memory, in PyO3's code too, and Rust aborts without it. What
//! is large or lives long never comes here: `memory` checks for that first.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::UnsafeCell;
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering};

#[repr(align(64))]
struct Block(#[expect(dead_code, reason = "it is reached by address")] [u8; 1024]);

struct WithSpares {
    blocks: UnsafeCell<[Block; u64::BITS as usize]>,
    /// A bit for each block that is in use.
    taken: AtomicU64,
}

#[global_allocator]
static ALLOCATOR: WithSpares = WithSpares {
    blocks: UnsafeCell::new([const { Block([0; 1024]) }; _]),
    taken: AtomicU64::new(0),
};

// SAFETY: a block belongs to the one thread that set its bit.
unsafe impl Sync for WithSpares {}

impl WithSpares {
    #[cold]
    fn take(&self, layout: Layout) -> Option<*mut u8> {
        if layout.size() > size_of::<Block>() || layout.align() > align_of::<Block>() {
            return None;
        }
        let set_lowest_zero = |taken: u64| Some(taken | taken.checked_add(1)?);
        let before = self.taken.try_update(Ordering::Acquire, Ordering::Relaxed, set_lowest_zero);
        let place = before.ok()?.trailing_ones() as usize;
        Some(self.blocks.get().cast::<Block>().wrapping_add(place).cast())
    }

    fn place_of(&self, memory: *mut u8) -> Option<usize> {
        let place = memory.addr().wrapping_sub(self.blocks.get().addr()) / size_of::<Block>();
        (place < u64::BITS as usize).then_some(place)
    }
}

// SAFETY: memory is the system's, or a free block that fits the layout. Its address tells which.
unsafe impl GlobalAlloc for WithSpares {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        let memory = unsafe { System.alloc(layout) };
        if memory.is_null() { self.take(layout).unwrap_or(ptr::null_mut()) } else { memory }
    }

    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs, and make `size` valid with
        // the old alignment. Both allocations hold the bytes that are copied.
        unsafe {
            // The system can grow a large vector without copying it.
            if layout.size() > size_of::<Block>() {
                return System.realloc(old, layout, size);
            }
            let new = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !new.is_null() {
                new.copy_from_nonoverlapping(old, size.min(layout.size()));
                self.dealloc(old, layout);
            }
            new
        }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        if let Some(place) = self.place_of(memory) {
            self.taken.fetch_and(!(1 << place), Ordering::Release);
        } else {
            // SAFETY: `System` gave it, for this layout.
            unsafe { System.dealloc(memory, layout) };
        }
    }
}
