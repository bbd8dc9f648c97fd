//! Reading files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use curtsig_formats::MAX_FILE_LEN;
use zeroize::Zeroizing;

use crate::failure::Failure;

/// Opens anything that can be read: a pipe will do, a directory will not.
pub fn open(path: &Path) -> Result<File, Failure> {
    if path.is_dir() {
        return Err(Failure::at(path, "is a directory, not a file"));
    }
    File::open(path).map_err(|error| Failure::io(path, "open", error))
}

/// Reads a key or signature file with the given parser.
pub fn load<T>(
    path: &Path,
    parse: fn(&[u8]) -> Result<T, curtsig_formats::Error>,
) -> Result<T, Failure> {
    parse(&read_small(path)?).map_err(|error| Failure::at(path, error))
}

/// Reads no more than it takes to see that a file is over the size limit.
///
/// It may be a secret key, so it goes straight into one buffer that never moves.
pub fn read_small(path: &Path) -> Result<Zeroizing<Vec<u8>>, Failure> {
    let mut file = open(path)?;
    let mut contents = Zeroizing::new(vec![0; MAX_FILE_LEN + 1]);
    let mut len = 0;
    while len < contents.len() {
        match file.read(&mut contents[len..]) {
            Ok(0) => break,
            Ok(count) => len += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(Failure::io(path, "read", error)),
        }
    }
    contents.truncate(len);
    Ok(contents)
}
