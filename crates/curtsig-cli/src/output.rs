//! Writing files: whole or not at all, and over nothing but what curtsig wrote.
//!
//! Contents go to a temporary file beside their destination, which gets its name once they are
//! on disk. Renaming acts on a link and not on its target, so nothing is written through one.
//! Signals wait while such a file exists, so that Ctrl-C leaves none behind.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::signals;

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
    let _held = signals::hold();
    let stage = |(path, text): (&Path, &str), mode| {
        stage(path, mode, |file| file.write_all(text.as_bytes()))
    };
    let (staged_secret, staged_public) = (stage(secret, OWNER_ONLY)?, stage(public, EVERYONE)?);
    rename_to_new(staged_secret, secret.0)?;
    rename_to_new(staged_public, public.0).inspect_err(|_| {
        // Made a moment ago and never used, so nothing is lost with it.
        let _ = fs::remove_file(secret.0);
    })?;
    sync_directory(secret.0);
    Ok(())
}

fn rename_to_new(staged: NamedTempFile, path: &Path) -> Result<(), Failure> {
    let Err(failed) = staged.persist_noclobber(path) else { return Ok(()) };
    // exFAT, for one, has neither an exclusive rename nor links. An empty file claims the name.
    let renamed = File::create_new(path).map(drop).and_then(|()| {
        let renamed = failed.file.persist(path).map_err(|failed| failed.error);
        renamed.inspect_err(|_| _ = fs::remove_file(path))
    });
    renamed.map(drop).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => taken(path),
        _ => Failure::io(path, "write", error),
    })
}

/// What may be replaced.
#[derive(Clone, Copy)]
pub struct Kind<'a> {
    pub name: &'static str,
    /// Judges the whole of an old file, which is regular and not empty.
    pub recognises: &'a (dyn Fn(&Path) -> Result<bool, Failure> + Sync),
}

impl Kind<'_> {
    /// Refuses a path that holds, or leads to, anything but an empty file or one of this kind.
    pub fn check(self, path: &Path) -> Result<(), Failure> {
        match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => Err(Failure::io(path, "write", error)),
            // Asked first, since opening a named pipe would wait for a writer.
            Ok(found) if !found.is_file() || is_link_to_stream(path) => Err(Failure::at(
                path,
                "not overwritten, since it is not a regular file; standard output is named -",
            )),
            Ok(found) if found.len() == 0 || (self.recognises)(path)? => Ok(()),
            Ok(_) => Err(Failure::at(
                path,
                format_args!("not overwritten, since it is not {}; move it away first", self.name),
            )),
        }
    }
}

/// Such as `/dev/stdout` when that goes to a file: root could replace the link, for everyone.
fn is_link_to_stream(path: &Path) -> bool {
    let streams = || [Handle::stdin(), Handle::stdout(), Handle::stderr()].into_iter().flatten();
    path.is_symlink() && Handle::from_path(path).is_ok_and(|end| streams().any(|one| one == end))
}

/// Output that takes long to make. Until it is whole, it lies in a file that has no name, and so
/// goes with the process however that ends.
pub struct Spool<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> Spool<'a> {
    pub fn start(path: &'a Path) -> Result<Self, Failure> {
        let file = tempfile::tempfile_in(directory(path));
        Ok(Self { path, file: file.map_err(|error| Failure::io(path, "write", error))? })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.file.write_all(bytes).map_err(|error| Failure::io(self.path, "write", error))
    }

    pub fn replace(mut self, kind: Kind<'_>) -> Result<(), Failure> {
        self.file.rewind().map_err(|error| Failure::io(self.path, "write", error))?;
        replace(self.path, kind, self.file)
    }
}

/// Writes a file that takes the place of an older one of its kind, and of nothing else.
pub fn replace(path: &Path, kind: Kind<'_>, mut contents: impl Read) -> Result<(), Failure> {
    let _held = signals::hold();
    // Whoever can read a token can use it, so a file that was private stays so.
    let staged =
        stage(path, EVERYONE & mode(path), |file| io::copy(&mut contents, file).map(drop))?;
    kind.check(path)?;
    staged.persist(path).map_err(|failed| Failure::io(path, "write", failed.error))?;
    sync_directory(path);
    Ok(())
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

/// Puts on disk a file beside `path`, which is removed on drop.
fn stage(
    path: &Path,
    mode: u32,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<NamedTempFile, Failure> {
    let file = tempfile::Builder::new()
        .prefix(".curtsig-")
        .suffix(".tmp")
        .make_in(directory(path), |temporary| create_new(temporary, mode));
    let written = file.and_then(|mut file| {
        write(file.as_file_mut())?;
        sync(file.as_file()).map(|()| file)
    });
    written.map_err(|error| Failure::io(path, "write", error))
}

/// As fully as the file system can: an SMB share on macOS has only `fsync`, and some have none.
#[cfg(unix)]
fn sync(file: &File) -> io::Result<()> {
    use nix::errno::Errno;

    let lacking = [Errno::EINVAL, Errno::ENOSYS, Errno::ENOTSUP, Errno::EOPNOTSUPP, Errno::ENOTTY];
    let is_lacking =
        |error: &io::Error| lacking.iter().any(|&code| error.raw_os_error() == Some(code as i32));
    file.sync_all()
        .or_else(
            |error| if is_lacking(&error) { Ok(nix::unistd::fsync(file)?) } else { Err(error) },
        )
        .or_else(|error| if is_lacking(&error) { Ok(()) } else { Err(error) })
}

#[cfg(not(unix))]
fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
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
