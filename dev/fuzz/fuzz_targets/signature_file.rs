#![no_main]

use curtsig_formats::Signature;
use curtsig_fuzz::{SAMPLE_KEY, accepted, sample};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let replaceable = Signature::may_replace(file);
    let Some(signature) = accepted(Signature::parse(file)) else { return };
    let text = signature.to_text();
    assert!(replaceable || file.contains(&b'#'));
    assert_eq!(Signature::parse(text.as_bytes()).unwrap(), signature);

    let good = accepted(SAMPLE_KEY.verify(sample!("message.txt").as_bytes(), &signature)).is_some();
    let samples = [sample!("gls254.curtsig"), sample!("gls254-comment.curtsig")];
    assert_eq!(good, samples.contains(&text.as_str()));
});
