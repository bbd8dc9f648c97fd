#![no_main]

use curtsig_formats::{
    Half, Key, PublicKey, RawSignature, Scheme, SecretKey, Signature, passphrase,
};
use curtsig_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    accepted(passphrase::from_file(file));
    accepted(passphrase::decrypt(file, "correct horse"));

    let wireguard = |half| Key::parse_wireguard(file, half);
    let keys = [Key::parse(file), wireguard(Half::Secret), wireguard(Half::Public)];
    for key in keys.into_iter().filter_map(accepted) {
        let text = key.to_text();
        assert_eq!(Key::parse(text.as_bytes()).unwrap().to_text(), text);
        assert!(!Signature::may_replace(file));
        assert!(!Scheme::ALL.iter().any(|&scheme| RawSignature::may_replace(scheme, file)));
        accepted(SecretKey::try_from(key.clone()));
        accepted(PublicKey::try_from(key));
    }
});
