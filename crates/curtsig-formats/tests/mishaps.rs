//! What mail, chat and Windows do to a key, a signature or a token is named as the cause.

mod common;

use common::{assert_cause, bytes, keys, sample, signers};
use curtsig_formats::token::{Encoding, Verifier};
use curtsig_formats::{Half, Key, Signature};

/// A line as it may arrive, and a word of the message.
fn mishaps(line: &str) -> Vec<(Vec<u8>, &'static str)> {
    let line = line.trim_end();
    let mut cases = vec![
        (format!("\"{line}\""), "quoted"),
        (format!("“{line}”."), "quoted"),
        (format!("`{line}`"), "quoted"),
        (format!("> {line}"), "quoted"),
        (format!("{line}."), "period"),
        (line.chars().flat_map(|c| [c, '\0']).collect(), "save text as UTF-8"),
    ];
    cases.extend(
        [40, line.len() - 2].map(|at| (format!("{}\r\n{}", &line[..at], &line[at..]), "wrapped")),
    );
    cases.into_iter().map(|(text, cause)| (text.into_bytes(), cause)).collect()
}

/// Those, and what only curtsig's own spellings suffer.
fn our_mishaps(line: &str) -> Vec<(Vec<u8>, &'static str)> {
    let mut cases = mishaps(line);
    let changed =
        [line.to_lowercase(), line.to_uppercase()].into_iter().filter(|text| text != line);
    cases.extend(changed.map(|text| (text.into_bytes(), "case of its letters")));
    cases.push((format!("{}==", line.trim_end()).into_bytes(), "padded"));
    cases
}

#[test]
fn keys_and_signatures() {
    let message = bytes("v1/message.txt");
    for name in signers() {
        for (file, cause) in
            ["key", "pub"].iter().flat_map(|end| our_mishaps(&sample(&format!("{name}.{end}"))))
        {
            assert_cause(Key::parse(&file), cause);
        }
        let (_, public) = keys(name);
        for (file, cause) in our_mishaps(&sample(&format!("{name}.curtsig"))) {
            let verified = Signature::parse(&file)
                .and_then(|found| public.verify(&message[..], &found).map(drop));
            assert_cause(verified, cause);
        }
    }
    let wrapped_comment = sample("gls254-comment.curtsig").replace("1.0 ", "1.0\n");
    assert_cause(Signature::parse(wrapped_comment.as_bytes()), "wrapped");
}

#[test]
fn keys_of_other_programs() {
    let text = |name| String::from_utf8(bytes(&format!("x25519/{name}"))).unwrap();
    for name in ["secret.age", "public.age"] {
        for (file, cause) in mishaps(text(name).lines().last().unwrap()) {
            assert_cause(Key::parse(&file), cause);
        }
    }
    for (file, cause) in mishaps(&text("public.wg")) {
        assert_cause(Key::parse_wireguard(&file, Half::Public), cause);
    }
    let pem = text("public.pem");
    for (file, cause) in [
        (format!("\"{}\"", pem.trim_end()), "quoted"),
        (format!("{}.", pem.trim_end()), "period"),
        (pem.to_lowercase(), "case of its letters"),
    ] {
        assert_cause(Key::parse(file.as_bytes()), cause);
    }
}

#[test]
fn tokens() {
    for name in signers() {
        for &encoding in Encoding::ALL {
            let verifier = Verifier::new(&[keys(name).1], "gala", encoding).unwrap();
            for (text, cause) in our_mishaps(&sample(&format!("{name}.{encoding}"))) {
                if (encoding, cause) != (Encoding::Base45, "padded") {
                    assert_cause(verifier.verify(text), cause);
                }
            }
        }
    }
}
