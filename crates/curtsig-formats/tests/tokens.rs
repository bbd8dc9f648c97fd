//! Tokens: the frozen samples, their one spelling, and what keeps them apart from other signatures.

mod common;

use base64ct::{Base64UrlUnpadded as Base64, Encoding as _};
use common::{assert_cause, keys, sample, signers, typos};
use curtsig_formats::token::{Encoding, MAX_TOKEN_LEN, Signer, Verifier};
use curtsig_formats::{ErrorKind, RawMessage, Scheme, SecretKey, Signature};

fn pair(name: &str, context: &str, encoding: Encoding) -> (Signer, Verifier) {
    let (secret, public) = keys(name);
    let signer = Signer::new(&secret, context, encoding).unwrap();
    (signer, Verifier::new(&[public], context, encoding).unwrap())
}

#[test]
fn samples_are_made_again_and_verify() {
    for name in signers() {
        for &encoding in Encoding::ALL {
            let (signer, verifier) = pair(name, "gala", encoding);
            let text = sample(&format!("{name}.{encoding}"));
            assert_eq!(signer.sign(b"seat 14").unwrap(), text.trim(), "{name}");
            assert_eq!(verifier.verify(format!("\u{feff} \t{text}")).unwrap(), b"seat 14");
            assert_cause(pair(name, "", encoding).1.verify(&text), "another key or context");
        }
        if name.starts_with("qdsa") {
            let odd = sample(&format!("{name}-odd.base64"));
            let (_, verifier) = pair(name, "gala", Encoding::Base64);
            assert_cause(verifier.verify(&odd), "bad signature");
            assert!(verifier.verify_batch(&[odd.as_bytes(); 20]).iter().all(Result::is_err));
        }
    }
}

#[test]
fn a_token_has_one_spelling() {
    for &encoding in Encoding::ALL {
        let (signer, verifier) = pair("gls254", "", encoding);
        // Each length leaves another number of spare bits in the last characters.
        for payload in [&b""[..], b"a", b"ab", b"abc"] {
            let token = signer.sign(payload).unwrap();
            let mut others = typos(&token);
            let head = &token.as_bytes()[..token.len() - 2];
            let printable = || b'!'..=b'~';
            others.extend(
                printable().flat_map(|a| printable().map(move |b| [head, &[a, b]].concat())),
            );
            others.extend(["=", "==", "A", "0"].map(|end| format!("{token}{end}").into_bytes()));
            others.push(token.to_lowercase().into_bytes());
            others.retain(|other| other != token.as_bytes());
            let others: Vec<_> = others.iter().map(Vec::as_slice).collect();
            assert!(verifier.verify_batch(&others).iter().all(Result::is_err));
        }
    }
}

#[test]
fn batches_give_each_token_its_own_verdict_under_several_keys() {
    let stranger = SecretKey::generate(Scheme::default()).unwrap();
    let second = SecretKey::generate(Scheme::default()).unwrap();
    let secrets: Vec<_> = signers().map(|name| keys(name).0).chain([second, stranger]).collect();
    let public: Vec<_> = secrets.iter().map(|key| key.public_key().clone()).collect();
    let verifier = Verifier::new(&public[..public.len() - 1], "", Encoding::Base45).unwrap();

    let payloads: Vec<_> = (0..40).map(|len| vec![len; len.into()]).collect();
    let payloads: Vec<_> = payloads.iter().map(Vec::as_slice).collect();
    let mut cases = Vec::new();
    for (index, key) in secrets.iter().enumerate() {
        let signer = Signer::new(key, "", Encoding::Base45).unwrap();
        for (token, payload) in signer.sign_batch(&payloads).into_iter().zip(&payloads) {
            let token = token.unwrap();
            assert_eq!(token, signer.sign(payload).unwrap());
            assert_eq!(token, token.trim(), "trimming must not change a token");
            cases.push((token[..token.len() - 3].to_owned(), None));
            cases.push((token, (index < secrets.len() - 1).then(|| payload.to_vec())));
        }
    }
    cases.sort_by_key(|case| *blake3::hash(case.0.as_bytes()).as_bytes());
    let tokens: Vec<_> = cases.iter().map(|case| case.0.as_bytes()).collect();
    for (verdict, (token, payload)) in verifier.verify_batch(&tokens).into_iter().zip(&cases) {
        assert_eq!(&verdict.ok(), payload);
        assert_eq!(&verifier.verify(token).ok(), payload);
    }
}

#[test]
fn files_tokens_and_raw_signatures_do_not_pass_for_each_other() {
    let (secret, public) = keys("gls254");
    let (signer, verifier) = pair("gls254", "", Encoding::Base64);
    let digest = blake3::hash(b"file");
    let token = Base64::decode_vec(&signer.sign(digest.as_bytes()).unwrap()).unwrap();
    let (front, token_signature) = token.split_at(2 + 32);
    let file = secret.sign(&b"file"[..], "").unwrap().to_text();
    let (record, file_signature) = file.trim().rsplit_once(':').unwrap();

    let as_file = format!("{record}:{}", Base64::encode_string(token_signature));
    assert_cause(
        public.verify(&b"file"[..], &Signature::parse(as_file.as_bytes()).unwrap()),
        "bad sig",
    );
    let as_token = [front, &Base64::decode_vec(file_signature).unwrap()].concat();
    assert_cause(verifier.verify(Base64::encode_string(&as_token)), "bad signature");
    assert_cause(secret.sign_raw(RawMessage::Whole(b"curtsig\0\x02")), "could pass for");
}

#[test]
fn errors_name_their_cause() {
    let (signer, verifier) = pair("gls254", "", Encoding::Base64);
    let token =
        |header: [u8; 2], len| Base64::encode_string(&[&header[..], &vec![0x6a; len]].concat());
    for (text, cause) in [
        (sample("gls254.base45"), "its encoding is base45"),
        (sample("gls254.key"), "not a base64 token"),
        ("5e".repeat(32), "not a base64 token"),
        (token([1, 1], 47), "truncated"),
        (token([1, 2], 48), "newer format (version 2)"),
        (token([99, 1], 48), "unknown scheme"),
    ] {
        assert_cause(verifier.verify(text), cause);
    }

    let longest = vec![7; MAX_TOKEN_LEN / 4 * 3 - 50];
    assert_eq!(verifier.verify(signer.sign(&longest).unwrap()).unwrap(), longest);
    assert_eq!(signer.sign(&[&longest[..], b"!"].concat()).unwrap_err().kind(), ErrorKind::Input);
    assert_cause(Verifier::new(&[], &"x".repeat(1025), Encoding::Base64), "context is longer");
}
