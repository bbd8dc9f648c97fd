//! The text of a key, secret or public: a header, then the key and a checksum in base64.

use base64ct::{Base64UrlUnpadded as Base64, Encoding};
use zeroize::Zeroizing;

use crate::error::Cause;
use crate::record::{self, Kind, Record};
use crate::scheme::{KEY_LEN, KeyBytes};
use crate::text::Text;
use crate::{Error, Key, Scheme};

const CHECKSUM_LEN: usize = 4;
pub(crate) const BODY_CHARS: usize = (KEY_LEN + CHECKSUM_LEN) / 3 * 4;

/// The contents of a key file.
pub(crate) fn write(scheme: Scheme, kind: Kind, key: &KeyBytes) -> Zeroizing<String> {
    let header = kind.header(scheme);
    let mut payload = Zeroizing::new([0; KEY_LEN + CHECKSUM_LEN]);
    payload[..KEY_LEN].copy_from_slice(key);
    payload[KEY_LEN..].copy_from_slice(&checksum(&header, key).to_le_bytes());
    let body = Zeroizing::new(Base64::encode_string(&*payload));
    // `concat` allocates once, so it leaves no copy behind.
    Zeroizing::new([header.as_str(), body.as_str(), "\n"].concat())
}

pub(crate) fn read(text: &Text) -> Result<Key, Error> {
    let record = Record::find(text, "a key")?;
    if record.kind == Some(Kind::Signature) {
        return Cause::SignatureFile.fail();
    }

    // The checksum covers the header and comes first, to tell a typo from a name that is new.
    let key = checked_bytes(&record)?;
    let Some(Kind::Key(purpose, half)) = record.kind else {
        return Cause::UnknownKind.fail();
    };
    let scheme: Scheme = record.scheme.parse()?;
    match record.other_lines(text).next() {
        Some(line) => record::refuse(line),
        None => Key::from_bytes(scheme, purpose, half, &key),
    }
}

/// The bytes that a record's checksum vouches for. A later scheme may have any number of them.
fn checked_bytes(record: &Record<'_>) -> Result<Zeroizing<Vec<u8>>, Error> {
    let mut buffer = Zeroizing::new(vec![0; record.body.len()]);
    let payload = Base64::decode(record.body, &mut buffer).unwrap_or_default();
    match payload.split_last_chunk() {
        Some((key, &sum)) if u32::from_le_bytes(sum) == checksum(record.header, key) => {
            Ok(Zeroizing::new(key.to_vec()))
        }
        _ if record.body.len() < BODY_CHARS => Cause::Truncated.fail(),
        _ if record.body.len() > BODY_CHARS => Cause::Malformed(
            "the key has a typo or was wrapped, or other text follows it on its line",
        )
        .fail(),
        _ => Cause::Checksum.fail(),
    }
}

/// An integer rather than bytes, so that comparing two takes constant time.
fn checksum(header: &str, key: &[u8]) -> u32 {
    let mut hasher = Zeroizing::new(blake3::Hasher::new());
    hasher.update(header.as_bytes()).update(key);
    let mut sum = [0; CHECKSUM_LEN];
    Zeroizing::new(hasher.finalize_xof()).fill(&mut sum);
    u32::from_le_bytes(sum)
}
