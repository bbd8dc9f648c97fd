//! The key files, signature files and tokens of the `curtsig` command.
//!
//! Each type reads the contents of its file with `parse` and writes them with `to_text`.
//! Reading forgives what editors and shells do to text: CRLF, a byte-order mark, UTF-16 that has
//! one, blank lines and blanks around a line. The project's `docs/formats.md` specifies the
//! formats.
//!
//! ```
//! use curtsig_formats::{PublicKey, SecretKey, Signature};
//!
//! let file: &[u8] = b"anything that implements Read";
//!
//! let key = SecretKey::generate("gls254".parse()?)?;
//! let public_file = key.public_key().to_text();
//! let signature_file = key.sign(file, "release 1.0")?.to_text();
//!
//! let public = PublicKey::parse(public_file.as_bytes())?;
//! let signature = Signature::parse(signature_file.as_bytes())?;
//! assert_eq!(public.verify(file, &signature)?, "release 1.0");
//! # Ok::<(), curtsig_formats::Error>(())
//! ```
//!
//! [`token`] has the short signed strings, [`dh`] key agreement, and [`Key`] reads a key of any kind.
//!
//! | Feature | Default | Adds |
//! | --- | --- | --- |
//! | `tables` | yes | The library's tables: faster, and larger |
//! | `passphrase` | no | The module `passphrase`, for encrypted keys |

pub mod dh;
mod error;
mod foreign;
mod key;
mod key_id;
mod key_line;
mod mishap;
#[cfg(feature = "passphrase")]
pub mod passphrase;
mod pem;
mod raw;
mod record;
mod scheme;
#[cfg(feature = "passphrase")]
mod scrypt;
mod signature;
mod signing;
mod statement;
mod text;
pub mod token;

pub use error::{Error, ErrorKind};
pub use key::{Half, Key, Purpose};
pub use key_id::KeyId;
pub use raw::{RawMessage, RawSignature, RawStream};
pub use scheme::Scheme;
pub use signature::Signature;
pub use signing::{PublicKey, SecretKey};

/// The size in bytes of the largest key or signature file: 64 KiB.
///
/// One byte more is all that `parse` needs to refuse a file, however long it is.
///
/// ```
/// use curtsig_formats::{MAX_FILE_LEN, PublicKey};
/// use std::io::{self, Read};
///
/// let mut contents = Vec::new();
/// let endless = io::repeat(b' ');
/// endless.take(MAX_FILE_LEN as u64 + 1).read_to_end(&mut contents)?;
/// assert!(PublicKey::parse(&contents).unwrap_err().to_string().contains("64 KiB"));
/// # Ok::<(), io::Error>(())
/// ```
pub const MAX_FILE_LEN: usize = 64 * 1024;

/// The version that files and statements carry.
const VERSION: u8 = 1;
