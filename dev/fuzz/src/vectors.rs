//! The project's test vectors, as material for inputs.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::sync::LazyLock;

use curtsig::HashName;

use crate::signatures::Signed;

/// Those of one scheme.
#[derive(Default)]
pub struct Vectors {
    /// Each 32 bytes of every argument and result: points, scalars and keys, good and bad.
    pub blocks: Vec<[u8; 32]>,
    /// The questions about verification.
    pub signed: Vec<Signed>,
}

fn bytes(word: &str) -> Vec<u8> {
    hex::decode(word).unwrap_or_default()
}

fn parse(text: &str) -> Vectors {
    let (mut blocks, mut signed) = (BTreeSet::new(), Vec::new());
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let words: Vec<_> = line.split(' ').collect();
        for word in words.iter().map(|word| bytes(word)).filter(|word| word.len() <= 64) {
            blocks.extend(word.as_rchunks::<32>().1);
        }
        let (key, signature, hash, message) = match words[..] {
            [_, "verify", key, signature, hash, message, "=", _] => (key, signature, hash, message),
            [_, op, key, signature, message, "=", _] if op.starts_with("verify") => {
                (key, signature, "raw", message)
            }
            _ => continue,
        };
        let [key, signature, message] = [key, signature, message].map(bytes);
        signed.push(Signed { key, signature, message, hash: hash.parse::<HashName>().ok() });
    }
    Vectors { blocks: blocks.into_iter().collect(), signed }
}

pub fn of(scheme: &str) -> &'static Vectors {
    static ALL: LazyLock<HashMap<String, Vectors>> = LazyLock::new(|| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../conformance/vectors");
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let scheme = |path: &std::path::Path| path.file_stem().unwrap().display().to_string();
        paths.map(|path| (scheme(&path), parse(&fs::read_to_string(path).unwrap()))).collect()
    });
    &ALL[scheme]
}
