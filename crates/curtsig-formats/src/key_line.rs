//! The text of a key, secret or public: a header, then the key and a checksum in base64.

use base64ct::{Base64UrlUnpadded as Base64, Encoding};
use zeroize::Zeroizing;

use crate::error::Cause;
use crate::record::{self, Kind, Record};
use crate::scheme::{KEY_LEN, KeyBytes};
use crate::text::Text;
use crate::{Error, Scheme};

const CHECKSUM_LEN: usize = 4;
const BODY_CHARS: usize = (KEY_LEN + CHECKSUM_LEN) / 3 * 4;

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

/// The scheme and the bytes of the key in a file, which must be of the kind `expected`.
pub(crate) fn read(
    contents: &[u8],
    expected: Kind,
) -> Result<(Scheme, Zeroizing<KeyBytes>), Error> {
    let text = Text::decode(contents)?;
    let record = Record::find(&text, expected)?;
    if let Some(found @ Kind::Signature) = record.kind {
        return Cause::WrongKind { expected, found }.fail();
    }

    // The checksum covers the header and comes first, to tell a typo from a name that is new.
    let key = checked_bytes(&record)?;
    match record.kind {
        None => return Cause::UnknownKind.fail(),
        Some(found) if found != expected => return Cause::WrongKind { expected, found }.fail(),
        Some(_) => {}
    }
    let scheme: Scheme = record.scheme.parse()?;
    if let Some(line) = record.other_lines(&text).next() {
        return record::refuse(line);
    }
    match KeyBytes::try_from(key.as_slice()) {
        Ok(key) => Ok((scheme, Zeroizing::new(key))),
        Err(_) => Cause::InvalidKey(scheme).fail(),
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
        _ if record.body.len() > BODY_CHARS => {
            Cause::Malformed("the key has a typo, or other text follows it on its line").fail()
        }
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
