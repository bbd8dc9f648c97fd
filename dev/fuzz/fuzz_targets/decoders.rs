#![no_main]

use curtsig_fuzz::{Input, decoders};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| decoders::fuzz(&mut Input::new(bytes)));
