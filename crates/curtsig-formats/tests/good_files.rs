//! The frozen samples of every scheme, as written and as other programs save them.

mod common;

use common::{COMMENT, bytes, keys, sample, saved_in_other_ways, signers};
use curtsig_formats::{PublicKey, RawMessage, RawSignature, Scheme, SecretKey, Signature, dh};

#[test]
fn samples_verify_and_are_written_back_unchanged() {
    let message = sample("message.txt");
    for scheme in signers() {
        let [secret_text, public_text] =
            ["key", "pub"].map(|end| sample(&format!("{scheme}.{end}")));
        let secret = SecretKey::parse(secret_text.as_bytes()).unwrap();
        let public = PublicKey::parse(public_text.as_bytes()).unwrap();
        assert_eq!(secret.public_key(), &public);
        assert_eq!(*secret.to_text(), secret_text);
        assert_eq!(public.to_text(), public_text);

        for (name, comment) in [("", ""), ("-comment", COMMENT)] {
            let text = sample(&format!("{scheme}{name}.curtsig"));
            let signature = Signature::parse(text.as_bytes()).unwrap();
            assert_eq!(public.verify(message.as_bytes(), &signature).unwrap(), comment);
            assert_eq!(signature.to_text(), text);
        }
    }
}

#[test]
fn raw_signatures_are_the_models() {
    let message = bytes("v1/message.txt");
    for name in signers() {
        let (secret, public) = keys(name);
        let signature = secret.sign_raw(RawMessage::Whole(&message)).unwrap();
        assert_eq!(signature.as_bytes(), bytes(&format!("v1/{name}.sig")), "{name}");
        public.verify_raw(RawMessage::Whole(&message), &signature).unwrap();
        assert!(public.verify_raw(RawMessage::Whole(&message[1..]), &signature).is_err());
        let streamed = |message: &[u8], signature: &RawSignature| {
            let mut stream = public.verify_raw_stream(signature);
            message.chunks(5).for_each(|piece| stream.update(piece));
            stream.finish().is_ok()
        };
        assert!(streamed(&message, &signature) && !streamed(&message[1..], &signature));

        // Only a raw signature may have qDSA's other spelling.
        if name.starts_with("qdsa") {
            let odd = RawSignature::parse(public.scheme(), &bytes(&format!("v1/{name}-odd.sig")));
            public.verify_raw(RawMessage::Whole(&message), odd.as_ref().unwrap()).unwrap();
            assert!(streamed(&message, &odd.unwrap()));
            let odd = Signature::parse(&bytes(&format!("v1/{name}-odd.curtsig"))).unwrap();
            assert!(public.verify(&message[..], &odd).is_err());
        }
    }
}

#[test]
fn shared_keys_are_the_models() {
    for scheme in Scheme::ALL {
        let key = dh::SecretKey::parse(&bytes(&format!("v1/{scheme}-agree.key"))).unwrap();
        assert_eq!(key.public_key().to_text(), sample(&format!("{scheme}-agree.pub")));
        let peer = dh::PublicKey::parse(&bytes(&format!("v1/{scheme}-peer.pub"))).unwrap();
        let hex = key.agree(&peer).unwrap().map(|byte| format!("{byte:02x}")).concat();
        assert_eq!(hex, sample(&format!("{scheme}.shared")).trim(), "{scheme}");
    }
}

#[cfg(feature = "passphrase")]
#[test]
fn keys_that_age_encrypted_open() {
    let armoured = sample("gls254-armoured.age").replace('\n', " \r\n");
    let utf16 = format!("\u{feff}{armoured}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [bytes("v1/gls254-binary.age"), utf16] {
        let error = SecretKey::parse(&file).unwrap_err();
        assert_eq!(error.kind(), curtsig_formats::ErrorKind::Encrypted);
        let text = curtsig_formats::passphrase::decrypt(&file, "correct horse").unwrap();
        assert_eq!(*text, bytes("v1/gls254.key"));
    }
}

#[test]
fn new_keys_sign_with_any_allowed_comment() {
    let longest = "é".repeat(512);
    for &scheme in Scheme::ALL {
        let key = SecretKey::generate(scheme).unwrap();
        for comment in ["", "# 1", "comment: a  b", "curtsig-v2:x", "署名 🔑", &longest] {
            let text = key.sign(&b""[..], comment).unwrap().to_text();
            let signature = Signature::parse(text.as_bytes()).unwrap();
            assert_eq!(key.public_key().verify(&b""[..], &signature).unwrap(), comment);
        }
    }
}

#[test]
fn files_read_the_same_however_they_are_saved() {
    let check = |name, rewrite: fn(&[u8]) -> String| {
        let text = sample(name);
        for file in saved_in_other_ways(&text) {
            assert_eq!(rewrite(&file), text);
        }
    };
    check("gls254.key", |file| SecretKey::parse(file).unwrap().to_text().to_string());
    check("gls254.pub", |file| PublicKey::parse(file).unwrap().to_text());
    check("gls254-comment.curtsig", |file| Signature::parse(file).unwrap().to_text());
}

#[test]
fn only_signatures_may_be_replaced() {
    let signature = sample("gls254-comment.curtsig");
    let key = sample("gls254.key");
    assert!(Signature::may_replace(b""));
    for file in saved_in_other_ways(&signature) {
        assert_eq!(Signature::may_replace(&file), !file.contains(&b'#'));
    }

    let foreign = "AGE-SECRET-KEY-1QQQ\n".to_owned();
    for kept in [
        format!("{signature}{key}"),
        format!("{}{key}", signature.trim_end()),
        format!("{signature}# {key}"),
        signature.repeat(2),
        "comment: somebody's YAML\n".to_owned(),
        format!("# {key}"),
        sample("gls254.pub"),
        key,
        foreign,
    ] {
        assert!(!saved_in_other_ways(&kept).iter().any(|file| Signature::may_replace(file)));
    }
}

#[test]
fn no_key_passes_for_an_older_raw_signature() {
    let scheme = "gls254".parse().unwrap();
    assert!(RawSignature::may_replace(scheme, &bytes("v1/gls254.sig")));
    for key in
        [bytes("x25519/secret.der"), [b"\xef\xbb\xbf", &bytes("x25519/secret.wg")[..]].concat()]
    {
        assert_eq!(key.len(), 48);
        assert!(!RawSignature::may_replace(scheme, &key));
    }
}

#[test]
fn debug_shows_only_the_public_half() {
    let key = SecretKey::parse(sample("gls254.key").as_bytes()).unwrap();
    assert_eq!(format!("{key:?}"), format!("SecretKey {{ public: {:?}, .. }}", key.public_key()));
}
