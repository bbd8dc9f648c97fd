//! Signature files: an optional `comment:` line, then `curtsig-v1:SCHEME:signature:ID:BASE64`.

use base64ct::{Base64UrlUnpadded as Base64, Encoding};

use crate::error::Cause;
use crate::record::{self, Kind, MAGIC, Record};
use crate::statement::MAX_LABEL_LEN;
use crate::text::{Text, is_blank};
use crate::{Error, KeyId, PublicKey, Scheme, mishap};

pub(crate) const COMMENT_LABEL: &str = "comment:";

/// The signature of a file, with its signed comment: the contents of a `.curtsig` file.
///
/// Take the comment from [`PublicKey::verify`](crate::PublicKey::verify), since until then anyone
/// could have written it.
///
/// ```
/// use curtsig_formats::{SecretKey, Signature};
///
/// let key = SecretKey::generate("gls254".parse()?)?;
/// let signature = key.sign(&b"contents"[..], "release 1.0")?;
///
/// let text = signature.to_text();
/// assert!(text.starts_with("comment: release 1.0\ncurtsig-v1:gls254:signature:"));
/// assert_eq!(Signature::parse(text.as_bytes())?, signature);
/// assert_eq!(signature.key_id(), key.public_key().id());
/// assert_eq!(signature.scheme().name(), "gls254");
/// assert_eq!(signature.unverified_comment(), "release 1.0");
/// # Ok::<(), curtsig_formats::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub(crate) scheme: Scheme,
    pub(crate) key_id: KeyId,
    pub(crate) comment: String,
    pub(crate) bytes: Vec<u8>,
}

impl Signature {
    /// Reads the contents of a signature file.
    pub fn parse(contents: &[u8]) -> Result<Self, Error> {
        let text = Text::decode(contents)?;
        Self::read(&text).map_err(|error| mishap::explain(&text, error))
    }

    fn read(text: &Text) -> Result<Self, Error> {
        let expected = Kind::Signature.description();
        if text.lines().map(|line| line.text.starts_with(COMMENT_LABEL)).eq([true]) {
            return Cause::Truncated.fail();
        }
        let record = Record::find(text, expected)?;
        match record.kind {
            Some(Kind::Signature) => {}
            Some(kind) => return Cause::WrongKind { expected, found: kind.description() }.fail(),
            None => return Cause::Malformed("its third field is not \"signature\"").fail(),
        }
        let scheme: Scheme = record.scheme.parse()?;
        let (key_id, bytes) = parse_body(scheme, record.body)?;

        let mut comment = None;
        for line in record.other_lines(text) {
            match line.text.strip_prefix(COMMENT_LABEL) {
                Some(rest) if comment.is_none() => comment = Some(rest.trim_matches(is_blank)),
                _ => return record::refuse(line),
            }
        }
        let comment = comment.unwrap_or_default();
        Self::check_comment(comment)?;
        Ok(Self { scheme, key_id, comment: comment.to_owned(), bytes })
    }

    /// The contents of this signature's file, with the final newline.
    pub fn to_text(&self) -> String {
        let header = Kind::Signature.header(self.scheme);
        let record = format!("{header}{}:{}\n", self.key_id, Base64::encode_string(&self.bytes));
        // The comment comes first, so that a file cut anywhere is seen to be truncated.
        match self.comment.as_str() {
            "" => record,
            comment => format!("{COMMENT_LABEL} {comment}\n{record}"),
        }
    }

    /// The id of the key that this signature claims to be from.
    pub fn key_id(&self) -> KeyId {
        self.key_id
    }

    /// The scheme of this signature.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// The comment that the file carries, which may be forged.
    pub fn unverified_comment(&self) -> &str {
        &self.comment
    }

    /// Finds the key that this signature names, without verifying anything.
    ///
    /// ```
    /// use curtsig_formats::{ErrorKind, Scheme, SecretKey};
    ///
    /// let (old, new) = (SecretKey::generate(Scheme::default())?, SecretKey::generate(Scheme::default())?);
    /// let trusted = [old.public_key().clone(), new.public_key().clone()];
    /// let signature = new.sign(&b"contents"[..], "")?;
    /// assert_eq!(signature.find_signer(&trusted)?, 1);
    /// assert_eq!(signature.find_signer(&trusted[..1]).unwrap_err().kind(), ErrorKind::OtherKey);
    /// # Ok::<(), curtsig_formats::Error>(())
    /// ```
    pub fn find_signer(&self, keys: &[PublicKey]) -> Result<usize, Error> {
        let signer = (self.scheme, self.key_id);
        let given: Vec<_> = keys.iter().map(|key| (key.scheme(), key.id())).collect();
        let index = given.iter().position(|&key| key == signer);
        Ok(index.ok_or(Cause::OtherKey { signer, given })?)
    }

    /// Accepts the comments that a file gives back unchanged, however it is saved: one line of at
    /// most 1024 bytes, with no control character and no blank at either end.
    ///
    /// ```
    /// use curtsig_formats::Signature;
    ///
    /// assert!(Signature::check_comment("release 1.0").is_ok());
    /// assert!(Signature::check_comment("two\nlines").is_err());
    /// ```
    pub fn check_comment(comment: &str) -> Result<(), Error> {
        let is_control = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        let fault = if comment.len() > MAX_LABEL_LEN {
            Cause::LabelTooLong("comment")
        } else if comment.contains(is_control) {
            Cause::Comment("holds a line break, a tab or another control character")
        } else if comment.contains(char::REPLACEMENT_CHARACTER) {
            Cause::Comment("is not valid Unicode; it may have been saved in another encoding")
        } else if comment.starts_with(is_blank) || comment.ends_with(is_blank) {
            Cause::Comment("starts or ends with a blank")
        } else {
            return Ok(());
        };
        fault.fail()
    }

    /// Whether a new signature may replace a file with these contents.
    ///
    /// It may if they are blank, or are what curtsig wrote: one signature, even if it is cut short,
    /// and its comment. Anything more is somebody's own, even a `#` remark.
    ///
    /// ```
    /// use curtsig_formats::{SecretKey, Signature};
    ///
    /// let key = SecretKey::generate("gls254".parse()?)?;
    /// let old = key.sign(&b"contents"[..], "")?.to_text();
    /// assert!(Signature::may_replace(old.as_bytes()));
    /// assert!(Signature::may_replace(old[..50].as_bytes()));
    /// assert!(!Signature::may_replace(key.to_text().as_bytes()));
    /// # Ok::<(), curtsig_formats::Error>(())
    /// ```
    pub fn may_replace(contents: &[u8]) -> bool {
        let Ok(text) = Text::decode(contents) else {
            return false;
        };
        let is_in_body = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        let is_record = |line: &str| match line.split(':').collect::<Vec<_>>()[..] {
            [magic, _, kind, ref body @ ..] => {
                magic.starts_with(MAGIC)
                    && kind == Kind::Signature.label()
                    && body.len() <= 2
                    && body.iter().all(|field| field.chars().all(is_in_body))
            }
            _ => false,
        };
        match text.lines_and_remarks().map(|line| line.text).collect::<Vec<_>>()[..] {
            [] => true,
            [record] => is_record(record),
            [comment, record] | [record, comment] if comment.starts_with(COMMENT_LABEL) => {
                is_record(record)
            }
            _ => false,
        }
    }

    /// Why this signature may have failed to verify.
    pub(crate) fn fault(&self) -> Cause {
        Cause::BadSignature(match self.comment.as_str() {
            _ if mishap::lost_case(&Base64::encode_string(&self.bytes)) => mishap::CASE,
            "" => "the file or the signature has changed",
            _ => "the file, the signed comment or the signature has changed",
        })
    }
}

fn parse_body(scheme: Scheme, body: &str) -> Result<(KeyId, Vec<u8>), Error> {
    let Some((digits, base64)) = body.split_once(':') else {
        return Cause::Truncated.fail();
    };
    let Some(key_id) = KeyId::parse(digits) else {
        return Cause::Malformed("the key id is not 16 lower-case hexadecimal digits").fail();
    };
    if base64.len() < (4 * scheme.signature_len()).div_ceil(3) {
        return Cause::Truncated.fail();
    }
    match Base64::decode_vec(base64) {
        Ok(bytes) if bytes.len() == scheme.signature_len() => Ok((key_id, bytes)),
        Ok(_) => Cause::Malformed("the signature is too long").fail(),
        Err(_) => Cause::Malformed("the signature is not URL-safe base64, or was wrapped").fail(),
    }
}
