//! The commands. Each returns the line that reports its success.

use std::path::{self, Path};

use curtsig_formats::{PublicKey, Scheme, SecretKey, Signature};

use crate::failure::Failure;
use crate::terminal::printable;
use crate::{input, output};

const SIGNATURE_EXTENSION: &str = "curtsig";

pub fn keygen(scheme: Scheme, name: &Path) -> Result<String, Failure> {
    let text = name.to_string_lossy();
    if let Some("" | "." | "..") = text.rsplit(path::is_separator).next() {
        return Err(Failure::at(name, "names a directory; add a name for the key"));
    }
    let secret_path = name.with_added_extension("key");
    let public_path = name.with_added_extension("pub");

    let key = SecretKey::generate(scheme).map_err(|error| Failure::Trouble(error.to_string()))?;
    let public = key.public_key();
    output::create_key_pair((&secret_path, &key.to_text()), (&public_path, &public.to_text()))?;
    Ok(format!(
        "wrote {} (secret) and {}: {}",
        printable(secret_path),
        printable(public_path),
        describe(public)
    ))
}

pub fn sign(key_path: &Path, comment: &str, path: &Path) -> Result<String, Failure> {
    let key = input::load(key_path, SecretKey::parse)?;
    let file = input::open(path)?;
    let signature_path = path.with_added_extension(SIGNATURE_EXTENSION);
    // Checked again when it counts; this spares the wait for a large file.
    output::check_replaceable(&signature_path)?;

    let signature = key.sign(file, comment).map_err(|error| Failure::of_signing(path, error))?;
    output::replace_signature(&signature_path, &signature)?;
    Ok(format!(
        "{}: signed by {}, in {}",
        printable(path),
        describe(key.public_key()),
        printable(signature_path)
    ))
}

pub fn verify(key_path: &Path, path: &Path) -> Result<String, Failure> {
    let key = input::load(key_path, PublicKey::parse)?;
    let file = input::open(path)?;
    let signature_path = path.with_added_extension(SIGNATURE_EXTENSION);
    if let Ok(false) = signature_path.try_exists() {
        return Err(match path.extension() {
            Some(extension) if extension == SIGNATURE_EXTENSION => {
                Failure::at(path, "name the signed file, not its signature")
            }
            _ => Failure::at(&signature_path, "the signature file does not exist"),
        });
    }
    let signature = input::load(&signature_path, Signature::parse)?;

    let comment = key.verify(file, &signature).map_err(|error| Failure::of_signing(path, error))?;
    let line = format!("{}: good signature by {}", printable(path), describe(&key));
    Ok(match comment {
        "" => line,
        comment => format!("{line}, comment: {comment}"),
    })
}

fn describe(key: &PublicKey) -> String {
    format!("{} key {}", key.scheme(), key.id())
}
