#![no_main]

use curtsig_fuzz::{Input, signatures};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| signatures::fuzz(&mut Input::new(bytes)));
