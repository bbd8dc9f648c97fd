//! Writing files: whole or not at all, and never over a key.
//!
//! Contents go to a temporary file beside their destination, which gets its name once they are
//! on disk. Renaming acts on a link and not on its target, so nothing is written through one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use curtsig_formats::Signature;
use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::input;

/// Unix permissions, before the umask.
const OWNER_ONLY: u32 = 0o600;
const EVERYONE: u32 = 0o666;

/// Writes both files of a key pair, each given as its path and its text, or neither.
pub fn create_key_pair(secret: (&Path, &str), public: (&Path, &str)) -> Result<(), Failure> {
    let taken = |path| Failure::at(path, "already exists, and keygen overwrites nothing");
    for path in [secret.0, public.0] {
        if path.symlink_metadata().is_ok() {
            return Err(taken(path));
        }
    }
    // The name may have been taken since, so the rename too must refuse to replace.
    let create = |staged: NamedTempFile, path| match staged.persist_noclobber(path) {
        Ok(_) => Ok(()),
        Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => Err(taken(path)),
        Err(failed) => Err(Failure::io(path, "write", failed.error)),
    };

    let staged_secret = stage(secret.0, secret.1, OWNER_ONLY)?;
    let staged_public = stage(public.0, public.1, EVERYONE)?;
    create(staged_secret, secret.0)?;
    create(staged_public, public.0).inspect_err(|_| {
        // Made a moment ago and never used, so nothing is lost with it.
        let _ = fs::remove_file(secret.0);
    })?;
    sync_directory(secret.0);
    Ok(())
}

/// Writes a signature, in place of an older one if there is one.
pub fn replace_signature(path: &Path, signature: &Signature) -> Result<(), Failure> {
    let staged = stage(path, &signature.to_text(), EVERYONE)?;
    check_replaceable(path)?;
    staged.persist(path).map_err(|failed| Failure::io(path, "write", failed.error))?;
    sync_directory(path);
    Ok(())
}

/// Refuses a path that holds, or leads to, anything but a signature.
pub fn check_replaceable(path: &Path) -> Result<(), Failure> {
    match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(Failure::io(path, "write", error)),
        // Asked first, since opening a named pipe would wait for a writer.
        Ok(found) if found.is_file() && Signature::may_replace(&input::read_small(path)?) => Ok(()),
        Ok(_) => Err(Failure::at(
            path,
            "not overwritten, since it is not a signature and may be a key; move it away first",
        )),
    }
}

/// Puts `text` on disk beside `path`, in a file that is removed on drop.
fn stage(path: &Path, text: &str, mode: u32) -> Result<NamedTempFile, Failure> {
    let write = || {
        let mut staged = tempfile::Builder::new()
            .prefix(".curtsig-")
            .suffix(".tmp")
            .make_in(directory(path), |temporary| create_new(temporary, mode))?;
        staged.as_file_mut().write_all(text.as_bytes())?;
        staged.as_file().sync_all()?;
        Ok(staged)
    };
    write().map_err(|error| Failure::io(path, "write", error))
}

#[cfg(unix)]
fn create_new(path: &Path, mode: u32) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    File::options().write(true).create_new(true).mode(mode).open(path)
}

#[cfg(not(unix))]
fn create_new(path: &Path, _mode: u32) -> io::Result<File> {
    File::create_new(path)
}

/// Makes a new name outlast a power cut, on the systems that offer that.
fn sync_directory(path: &Path) {
    let _ = File::open(directory(path)).and_then(|directory| directory.sync_all());
}

fn directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
