//! The frozen samples of every scheme, as written and as other programs save them.

mod common;

use common::{COMMENT, sample};
use curtsig_formats::{MAX_FILE_LEN, PublicKey, Scheme, SecretKey, Signature};

#[test]
fn samples_verify_and_are_written_back_unchanged() {
    let message = sample("message.txt");
    for scheme in Scheme::ALL {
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

fn saved_in_other_ways(text: &str) -> Vec<Vec<u8>> {
    let layouts = [
        text.to_owned(),
        text.trim_end().to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \t\n\n \u{a0}"),
        format!("\n  # Zoë's\n{text}#\n"),
        format!("# joined to a file with a mark\n\u{feff}{text}"),
    ];
    let mut files = Vec::new();
    for layout in layouts {
        for text in [format!("\u{feff}{layout}"), layout] {
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            files.push(text.into_bytes());
        }
    }
    files.push([b"# Zo\xeb, in Latin-1\n", text.as_bytes()].concat());
    files.push([text, &" ".repeat(MAX_FILE_LEN - text.len())].concat().into_bytes());
    files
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
    assert!(saved_in_other_ways(&signature).iter().all(|file| Signature::may_replace(file)));

    let foreign = "AGE-SECRET-KEY-1QQQ\n".to_owned();
    for kept in
        [format!("{signature}{key}"), format!("# {key}"), sample("gls254.pub"), key, foreign]
    {
        assert!(!saved_in_other_ways(&kept).iter().any(|file| Signature::may_replace(file)));
    }
}

#[test]
fn debug_shows_only_the_public_half() {
    let key = SecretKey::parse(sample("gls254.key").as_bytes()).unwrap();
    assert_eq!(format!("{key:?}"), format!("SecretKey {{ public: {:?}, .. }}", key.public_key()));
}
