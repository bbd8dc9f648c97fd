#![no_main]

use curtsig_fuzz::{Input, arithmetic};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| arithmetic::fuzz(&mut Input::new(bytes)));
