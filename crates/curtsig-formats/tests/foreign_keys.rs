//! The keys of other programs, whole and damaged.

mod common;

use common::{assert_cause, bytes, sample, saved_in_other_ways, typos};
use curtsig_formats::{ErrorKind, Half, Key, Purpose};

fn text(name: &str) -> String {
    String::from_utf8(bytes(&format!("x25519/{name}"))).unwrap()
}

#[test]
fn every_form_is_the_same_key_however_it_is_saved() {
    for (half, name, ours) in
        [(Half::Secret, "secret", "x25519.key"), (Half::Public, "public", "x25519.pub")]
    {
        let bare = bytes(&format!("x25519/{name}.bin"));
        let key = Key::from_bytes("qdsa25519".parse().unwrap(), Purpose::X25519, half, &bare);
        assert_eq!(*key.unwrap().to_text(), sample(ours));

        let mut files = vec![bytes(&format!("x25519/{name}.der"))];
        for form in ["pem", "age"] {
            files.extend(saved_in_other_ways(&text(&format!("{name}.{form}"))));
        }
        for file in files {
            assert_eq!(*Key::parse(&file).unwrap().to_text(), sample(ours));
        }
        for file in saved_in_other_ways(&text(&format!("{name}.wg"))) {
            assert_eq!(*Key::parse_wireguard(&file, half).unwrap().to_text(), sample(ours));
        }
    }
}

#[test]
fn a_bare_wireguard_key_is_not_guessed_at() {
    // The second is also a well-formed DER sequence.
    for key in [text("secret.wg"), format!("0+{}=\n", "A".repeat(41))] {
        for file in saved_in_other_ways(&key) {
            assert_eq!(Key::parse(&file).unwrap_err().kind(), ErrorKind::WireGuard);
        }
    }
}

#[test]
fn typos_in_an_age_identity_are_refused_without_showing_it() {
    let identity = text("secret.age").lines().last().unwrap().to_owned();
    let typos = typos(&identity);
    for typo in typos.iter().filter(|typo| !typo.eq_ignore_ascii_case(identity.as_bytes())) {
        let message = Key::parse(typo).unwrap_err().to_string();
        assert!(!message.contains(&identity[20..26]), "{message}");
    }
}

#[test]
fn damage_is_named() {
    let (pem, age) = (text("secret.pem"), text("public.age"));
    for (file, cause) in [
        (pem[..60].to_owned(), "truncated"),
        (pem.replace("MC4C", "MC*C"), "not base64"),
        (pem.replace("MC4C", "AAAA"), "not DER"),
        (pem.repeat(2), "second key or signature on line 4"),
        (age[..40].to_owned(), "truncated"),
        (age.replace('\n', "q"), "typo"),
        (age.repeat(2), "second key or signature on line 2"),
        (format!("{age}Alice"), "unexpected text on line 2"),
    ] {
        assert_cause(Key::parse(file.as_bytes()), cause);
    }
    assert_cause(Key::parse(&bytes("x25519/secret.der")[..40]), "truncated");
}

#[test]
fn other_keys_are_named() {
    for (file, name) in [
        ("ssh-ed25519 AAAAC3Nz me@host", "an SSH Ed25519 key"),
        ("-----BEGIN OPENSSH PRIVATE KEY-----\nb3Bl", "an OpenSSH key"),
        ("-----BEGIN PGP PUBLIC KEY BLOCK-----\n\nmDME", "OpenPGP"),
        ("untrusted comment: minisign public key\nRWQ", "minisign"),
        ("AGE-SECRET-KEY-PQ-1QQQ", "post-quantum"),
        (&format!("age1yubikey1{}", "q".repeat(60)), "an age plugin"),
        ("[Interface]\nPrivateKey = x", "a WireGuard configuration"),
    ] {
        assert_cause(Key::parse(file.as_bytes()), name);
    }
}

#[test]
fn what_the_specifications_forbid_is_refused_by_name() {
    let sequence =
        |fields: &[&[u8]]| [&[0x30, fields.concat().len() as u8], &fields.concat()[..]].concat();
    let (secret, public) = (bytes("x25519/secret.der"), bytes("x25519/public.der"));
    let (algorithm, secret_field, public_field) = (&secret[5..12], &secret[12..], &public[9..]);

    let with_null = sequence(&[&algorithm[2..], b"\x05\0"]);
    assert_cause(
        Key::parse(&sequence(&[b"\x02\x01\0", &with_null, secret_field])),
        "RFC 8410 forbids",
    );
    assert_cause(Key::parse(&sequence(&[&with_null, public_field])), "RFC 8410 forbids");

    let mut pair =
        sequence(&[b"\x02\x01\x01", algorithm, secret_field, b"\x81", &public_field[1..]]);
    assert_eq!(*Key::parse(&pair).unwrap().to_text(), sample("x25519.key"));
    *pair.last_mut().unwrap() ^= 1;
    assert_cause(Key::parse(&pair), "public half does not match");

    for name in ["secret.age", "public.age"] {
        let line = text(name).lines().last().unwrap().to_owned();
        let (lower, upper) = (line.to_lowercase(), line.to_uppercase());
        assert_eq!(
            Key::parse(lower.as_bytes()).unwrap().to_text(),
            Key::parse(upper.as_bytes()).unwrap().to_text()
        );
        for at in [1, 30] {
            assert_cause(
                Key::parse([&upper[..at], &lower[at..]].concat().as_bytes()),
                "Bech32 forbids",
            );
        }
    }
}

#[test]
fn pem_reads_at_any_width() {
    let pem = text("secret.pem");
    let body = pem.lines().nth(1).unwrap();
    for at in 1..body.len() {
        let wrapped = pem.replace(body, &format!("{}\n{}", &body[..at], &body[at..]));
        assert_eq!(*Key::parse(wrapped.as_bytes()).unwrap().to_text(), sample("x25519.key"));
    }
    for len in 0..body.len() {
        assert!(Key::parse(pem.replace(body, &body[..len]).as_bytes()).is_err());
    }
    for typo in typos(&pem) {
        if let Err(error) = Key::parse(&typo) {
            assert!(!error.to_string().contains(&body[30..36]));
        }
    }
}
