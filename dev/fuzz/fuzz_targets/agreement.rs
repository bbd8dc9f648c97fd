#![no_main]

use curtsig_fuzz::{Input, agreement};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| agreement::fuzz(&mut Input::new(bytes)));
