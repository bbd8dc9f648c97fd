//! Writing files: whole or not at all, and never over a key.
//!
//! Contents go to a temporary file beside their destination, which gets its name once they are
//! on disk. Renaming acts on a link and not on its target, so nothing is written through one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::input;

/// Unix permissions, before the umask.
const OWNER_ONLY: u32 = 0o600;
const EVERYONE: u32 = 0o666;

/// Refuses a path at which anything exists, even a dangling link.
pub fn check_free(path: &Path) -> Result<(), Failure> {
    if path.symlink_metadata().is_ok() { Err(taken(path)) } else { Ok(()) }
}

fn taken(path: &Path) -> Failure {
    Failure::at(path, "already exists, and keygen overwrites nothing")
}

/// Writes both files of a key pair, each given as its path and its text, or neither.
pub fn create_key_pair(secret: (&Path, &str), public: (&Path, &str)) -> Result<(), Failure> {
    let create = |staged: NamedTempFile, path| match staged.persist_noclobber(path) {
        Ok(_) => Ok(()),
        Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => Err(taken(path)),
        Err(failed) => Err(Failure::io(path, "write", failed.error)),
    };

    let stage = |(path, text): (&Path, &str), mode| {
        let mut staged = Staged::new(path, mode)?;
        staged.write(text.as_bytes())?;
        staged.finish()
    };
    let (staged_secret, staged_public) = (stage(secret, OWNER_ONLY)?, stage(public, EVERYONE)?);
    create(staged_secret, secret.0)?;
    create(staged_public, public.0).inspect_err(|_| {
        // Made a moment ago and never used, so nothing is lost with it.
        let _ = fs::remove_file(secret.0);
    })?;
    sync_directory(secret.0);
    Ok(())
}

/// A file that takes the place of an older one of its kind, and of nothing else.
pub struct Replacement<'a> {
    staged: Staged<'a>,
    kind: Kind<'a>,
}

/// What may be replaced.
#[derive(Clone, Copy)]
pub struct Kind<'a> {
    pub name: &'static str,
    /// Gets the start of the old file: one byte more than a key can have.
    pub recognises: &'a (dyn Fn(&[u8]) -> bool + Sync),
}

impl Kind<'_> {
    /// Refuses a path that holds, or leads to, anything but an empty file or one of this kind.
    pub fn check(self, path: &Path) -> Result<(), Failure> {
        let fits = |old: &[u8]| old.is_empty() || (self.recognises)(old);
        match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => Err(Failure::io(path, "write", error)),
            // Asked first, since opening a named pipe would wait for a writer.
            Ok(found) if !found.is_file() || is_link_to_stream(path) => Err(Failure::at(
                path,
                "not overwritten, since it is not a regular file; standard output is named -",
            )),
            Ok(_) if fits(&input::read_small(path)?) => Ok(()),
            Ok(_) => Err(Failure::at(
                path,
                format_args!(
                    "not overwritten, since it is not {} and may be a key; move it away first",
                    self.name
                ),
            )),
        }
    }
}

/// Such as `/dev/stdout` when that goes to a file: root could replace the link, for everyone.
fn is_link_to_stream(path: &Path) -> bool {
    let streams = || [Handle::stdin(), Handle::stdout(), Handle::stderr()].into_iter().flatten();
    path.is_symlink() && Handle::from_path(path).is_ok_and(|end| streams().any(|one| one == end))
}

impl<'a> Replacement<'a> {
    pub fn start(path: &'a Path, kind: Kind<'a>) -> Result<Self, Failure> {
        // Whoever can read a token can use it, so a file that was private stays so.
        Ok(Self { staged: Staged::new(path, EVERYONE & mode(path))?, kind })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.staged.write(bytes)
    }

    pub fn commit(self) -> Result<(), Failure> {
        let path = self.staged.path;
        let file = self.staged.finish()?;
        self.kind.check(path)?;
        file.persist(path).map_err(|failed| Failure::io(path, "write", failed.error))?;
        sync_directory(path);
        Ok(())
    }
}

pub fn replace(path: &Path, kind: Kind<'_>, contents: &[u8]) -> Result<(), Failure> {
    let mut file = Replacement::start(path, kind)?;
    file.write(contents)?;
    file.commit()
}

/// Refuses to write over the input from which the output is made.
pub fn check_apart(path: &Path, input: &File) -> Result<(), Failure> {
    let is_input = || {
        // Opening anything else could wait for a writer.
        let output = path.is_file().then(|| Handle::from_path(path))?.ok()?;
        Some(output == input.try_clone().and_then(Handle::from_file).ok()?)
    };
    match is_input() {
        Some(true) => Err(Failure::at(path, "not overwritten, since it is also the input")),
        _ => Ok(()),
    }
}

/// A file beside `path`, which is removed on drop.
struct Staged<'a> {
    path: &'a Path,
    file: NamedTempFile,
}

impl<'a> Staged<'a> {
    fn new(path: &'a Path, mode: u32) -> Result<Self, Failure> {
        let file = tempfile::Builder::new()
            .prefix(".curtsig-")
            .suffix(".tmp")
            .make_in(directory(path), |temporary| create_new(temporary, mode));
        Ok(Self { path, file: file.map_err(|error| Failure::io(path, "write", error))? })
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        let written = self.file.as_file_mut().write_all(bytes);
        written.map_err(|error| Failure::io(self.path, "write", error))
    }

    fn finish(self) -> Result<NamedTempFile, Failure> {
        self.file.as_file().sync_all().map_err(|error| Failure::io(self.path, "write", error))?;
        Ok(self.file)
    }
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

#[cfg(unix)]
fn mode(path: &Path) -> u32 {
    path.metadata().map_or(EVERYONE, |old| std::os::unix::fs::MetadataExt::mode(&old))
}

#[cfg(not(unix))]
fn mode(_path: &Path) -> u32 {
    EVERYONE
}

/// Makes a new name outlast a power cut, on the systems that offer that.
fn sync_directory(path: &Path) {
    let _ = File::open(directory(path)).and_then(|directory| directory.sync_all());
}

fn directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
