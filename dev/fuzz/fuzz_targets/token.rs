#![no_main]

use std::slice;
use std::sync::LazyLock;

use curtsig_formats::token::{Encoding, Verifier};
use curtsig_fuzz::{SAMPLE_KEY, accepted, sample};

static CASES: LazyLock<[(Verifier, &str); 2]> = LazyLock::new(|| {
    let verifier =
        |encoding| Verifier::new(slice::from_ref(&SAMPLE_KEY), "gala", encoding).unwrap();
    [
        (verifier(Encoding::Base64), sample!("gls254.base64").trim()),
        (verifier(Encoding::Base45), sample!("gls254.base45").trim()),
    ]
});

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    let text = String::from_utf8_lossy(line);
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    for (verifier, good) in &*CASES {
        let expected = (text == *good).then(|| b"seat 14".to_vec());
        assert_eq!(accepted(verifier.verify(line)), expected);

        let mut batch = [good.as_bytes(); 9];
        let place = line.len() % batch.len();
        batch[place] = line;
        let mut verdicts = verifier.verify_batch(&batch);
        assert_eq!(verdicts.remove(place).ok(), expected);
        assert!(verdicts.iter().all(Result::is_ok));
    }
});
