//! From a KEY argument to its key, with the passphrase if it has one.

use std::path::{Path, PathBuf};

use curtsig_formats::{Error, ErrorKind, Half, Key, PublicKey, Purpose, Scheme, passphrase};
use zeroize::Zeroizing;

use crate::args::{OwnKey, TrustedKeys};
use crate::failure::Failure;
use crate::terminal::printable;
use crate::{input, prompt};

/// What a KEY argument leads to, before it is parsed.
pub struct Source {
    /// What messages call it.
    pub path: PathBuf,
    pub contents: Zeroizing<Vec<u8>>,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    /// The contents tell what they are.
    File,
    Inline,
    WireGuard(Half),
    Raw(Half, Scheme),
}

impl Source {
    pub fn read(argument: &Path) -> Result<Self, Failure> {
        let text = argument.to_str().unwrap_or_default();
        let raw = |half, rest| {
            let usage = || {
                Failure::new("name a bare key as raw-secret:SCHEME:PATH or raw-public:SCHEME:PATH")
            };
            let (scheme, path) = str::split_once(rest, ':').ok_or_else(usage)?;
            Ok((Form::Raw(half, scheme.parse().map_err(Failure::new)?), Path::new(path)))
        };
        let (form, path) = match text.split_once(':') {
            Some(("wg-secret", path)) => (Form::WireGuard(Half::Secret), Path::new(path)),
            Some(("wg-public", path)) => (Form::WireGuard(Half::Public), Path::new(path)),
            Some(("raw-secret", rest)) => raw(Half::Secret, rest)?,
            Some(("raw-public", rest)) => raw(Half::Public, rest)?,
            _ => (Form::File, argument),
        };
        let given = path.as_os_str().as_encoded_bytes();
        let inline = match form {
            Form::File if is_inline(text) => Some(Form::Inline),
            Form::WireGuard(Half::Public) if is_wireguard(given) => Some(form),
            Form::WireGuard(_) if is_wireguard(given) => return Err(secret_as_argument()),
            _ => None,
        };
        Ok(match inline {
            Some(form) => {
                let contents = Zeroizing::new(given.to_vec());
                Self { path: "the key on the command line".into(), contents, form }
            }
            None => Self { path: path.into(), contents: input::read_secret(path, "key")?, form },
        })
    }

    /// A bare key does not say what it is for, so it gets `purpose`.
    pub fn parse(&self, purpose: Purpose) -> Result<Key, Error> {
        match self.form {
            Form::File | Form::Inline => Key::parse(&self.contents),
            Form::WireGuard(half) => Key::parse_wireguard(&self.contents, half),
            Form::Raw(half, scheme) => Key::from_bytes(scheme, purpose, half, &self.contents),
        }
    }

    /// Parses the key, and decrypts it first if need be.
    pub fn open(&self, purpose: Purpose, passphrase_file: Option<&Path>) -> Result<Key, Failure> {
        let key = match self.parse(purpose) {
            Err(error) if error.kind() == ErrorKind::Encrypted => {
                let passphrase = passphrase_for(&self.path, passphrase_file)?;
                passphrase::decrypt(&self.contents, &passphrase).and_then(|text| Key::parse(&text))
            }
            parsed => parsed,
        };
        match key.map_err(|error| self.failure(error))? {
            key if key.half() == Half::Secret && matches!(self.form, Form::Inline) => {
                Err(secret_as_argument())
            }
            key => Ok(key),
        }
    }

    pub fn failure(&self, error: Error) -> Failure {
        match error.kind() {
            ErrorKind::WireGuard => Failure::at(
                &self.path,
                format_args!("{error}; name it as wg-secret:PATH or wg-public:PATH"),
            ),
            _ => Failure::at(&self.path, error),
        }
    }
}

/// Whether an argument is a key. Then no file of that name is read, or whoever can make files in
/// the working directory would choose the trusted key.
fn is_inline(text: &str) -> bool {
    let has_key = |line: &str| {
        // As mail and chat leave it too, so that the message can say what they did.
        let line = line.trim_start_matches(|c: char| !c.is_alphanumeric() && !"-./\\".contains(c));
        let line = line.to_ascii_lowercase();
        let word_len = line.bytes().take_while(u8::is_ascii_alphanumeric).count();
        (line.starts_with("curtsig-v") && line.contains(':'))
            || (line.starts_with("age1")
                && word_len > 40
                && !line[word_len..].contains(char::is_alphanumeric))
            || line.starts_with("age-secret-key-1")
            || line.starts_with("-----begin ")
    };
    is_wireguard(text.as_bytes()) || text.lines().any(has_key)
}

fn is_wireguard(text: &[u8]) -> bool {
    Key::parse(text).is_err_and(|error| error.kind() == ErrorKind::WireGuard)
}

fn secret_as_argument() -> Failure {
    Failure::new("give a secret key as a file or a pipe: other users can see a command line")
}

pub fn secret<T>(own: &OwnKey, purpose: Purpose) -> Result<T, Failure>
where
    T: TryFrom<Key, Error = Error>,
{
    let source = Source::read(&own.key)?;
    let key = source.open(purpose, own.passphrase_file.as_deref())?;
    key.try_into().map_err(|error| source.failure(error))
}

pub fn public<T>(argument: &Path, purpose: Purpose) -> Result<T, Failure>
where
    T: TryFrom<Key, Error = Error>,
{
    let source = Source::read(argument)?;
    source.parse(purpose).and_then(T::try_from).map_err(|error| match error.kind() {
        ErrorKind::Encrypted => {
            Failure::at(&source.path, "expected a public key, but this is an encrypted secret key")
        }
        _ => source.failure(error),
    })
}

pub fn trusted(keys: &TrustedKeys) -> Result<Vec<PublicKey>, Failure> {
    keys.public_keys.iter().map(|argument| public(argument, Purpose::Sign)).collect()
}

/// The passphrase of the key at `path`: from `file`, or else from the terminal.
fn passphrase_for(path: &Path, file: Option<&Path>) -> Result<Zeroizing<String>, Failure> {
    match file {
        Some(file) => passphrase::from_file(&input::read_secret(file, "passphrase")?)
            .map_err(|error| Failure::at(file, error)),
        None => ask(path, &format!("Passphrase for {}: ", printable(path))),
    }
}

/// The passphrase for a new key. On a terminal it is asked twice.
pub fn new_passphrase(path: &Path, file: Option<&Path>) -> Result<Zeroizing<String>, Failure> {
    let passphrase = passphrase_for(path, file)?;
    if file.is_none() && ask(path, "The same again: ")? != passphrase {
        return Err(Failure::at(path, "the two passphrases differ"));
    }
    Ok(passphrase)
}

fn ask(path: &Path, question: &str) -> Result<Zeroizing<String>, Failure> {
    prompt::ask(question).map_err(|cause| Failure::at(path, cause))
}
