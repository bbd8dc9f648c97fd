//! Starts the application if it bears the maker's signature. `docs/embedded.md` walks through it.

#![no_std]
#![no_main]

use cortex_m::peripheral::SCB;
use cortex_m_semihosting::{debug, hio};
use curtsig::jq255e::{Signature, VerifyingKey};

/// From `curtsig pubkey --raw`.
const PUBLIC_KEY: &[u8; 32] = include_bytes!(env!("BOOT_PUBLIC_KEY"));

/// The application, padded to a fixed size so that all of it is signed, and its signature.
#[repr(C)]
struct Slot {
    image: [u8; 0x10000 - 48],
    signature: [u8; 48],
}

const SLOT: *const Slot = 0x10000 as _;

fn verify(slot: &Slot) -> Result<(), curtsig::Error> {
    let key = VerifyingKey::from_bytes(PUBLIC_KEY)?;
    let mut verifier = key.verify_stream(&Signature::from_bytes(&slot.signature));
    for page in slot.image.chunks(1024) {
        // This is the place to feed a watchdog.
        verifier.update(page);
    }
    verifier.finish()
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: the slot is in flash, which nothing writes while the bootloader runs.
    if verify(unsafe { &*SLOT }).is_err() {
        refuse();
    }
    // SAFETY: the image is the maker's, so it starts with a vector table.
    unsafe {
        (*SCB::PTR).vtor.write(SLOT as u32);
        cortex_m::asm::dsb();
        cortex_m::asm::bootload(SLOT.cast())
    }
}

/// A product would wait for a new image here. Semihosting needs a debugger or an emulator.
fn refuse() -> ! {
    let _ = hio::hstdout().and_then(|mut out| out.write_all(b"the image is refused\n"));
    loop {
        debug::exit(debug::EXIT_FAILURE);
    }
}

#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo) -> ! {
    refuse()
}
