//! The emulated machine's root file system: BusyBox, a start-up script, and copies of host files.

use std::env;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::host::{self, CommandExt};

/// Cargo's variables that name files which a test may open.
const PATH_VARIABLES: [&str; 2] = ["CARGO_MANIFEST_DIR", "CARGO_BIN_EXE_"];
const OTHER_VARIABLES: [&str; 2] = ["RUST_", "CURTSIG_"];

/// Builds, inside `scratch`, a file system that runs `command`, and packs it as an initramfs.
pub fn archive(
    scratch: &Path,
    busybox: &Path,
    command: &[String],
    extra: &[PathBuf],
    input: &[u8],
) -> Result<Vec<u8>> {
    let root = Root(scratch.join("root"));
    let current = env::current_dir()?;
    let test_scratch = host::target_dir().join("tmp");
    let folders = ["/bin", "/dev", "/proc", "/tmp"].map(Path::new);
    for folder in folders.into_iter().chain([&*current, &*test_scratch]) {
        fs::create_dir_all(root.place(folder)?)?;
    }

    for (position, word) in command.iter().enumerate() {
        let is_program = position == 0 && word.contains('/');
        // The machine has its own /proc and /dev.
        let is_special = word.starts_with("/proc/") || word.starts_with("/dev/");
        if is_program || (Path::new(word).is_file() && !is_special) {
            root.bring(Path::new(word))?;
        }
    }
    for path in extra {
        root.bring(path)?;
    }
    let folder = quote(&current.to_string_lossy());
    let mut words = vec!["env".to_owned()];
    for (name, value) in env::vars_os() {
        let name = name.to_string_lossy();
        let among = |prefixes: [&str; 2]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        if among(PATH_VARIABLES) && Path::new(&value).exists() {
            root.bring(Path::new(&value))?;
        }
        if among(PATH_VARIABLES) || among(OTHER_VARIABLES) {
            words.push(quote(&format!("{name}={}", value.display())));
        }
    }
    words.extend(command.iter().map(|word| quote(word)));
    let script = format!("cd {folder}\nexec {}\n", words.join(" "));

    fs::copy(busybox, root.0.join("bin/busybox"))?;
    fs::write(root.0.join("command"), script)?;
    fs::write(root.0.join("input"), input)?;
    fs::write(root.0.join("init"), include_str!("init.sh"))?;
    fs::set_permissions(root.0.join("init"), Permissions::from_mode(0o755))?;
    Command::new(busybox)
        .args(["sh", "-c", "find . | cpio -o -H newc -R 0:0"])
        .current_dir(&root.0)
        .bytes()
}

struct Root(PathBuf);

impl Root {
    /// Where the copy of a host path goes. Creates the folders that the path passes through.
    fn place(&self, path: &Path) -> Result<PathBuf> {
        let mut place = self.0.clone();
        for component in path::absolute(path)?.components() {
            fs::create_dir_all(&place)?;
            match component {
                path::Component::Normal(name) => place.push(name),
                path::Component::ParentDir if place != self.0 => _ = place.pop(),
                _ => {}
            }
        }
        Ok(place)
    }

    /// Copies a file with the shared libraries it needs, or a folder without its build output.
    fn bring(&self, path: &Path) -> Result<()> {
        let failure = || format!("cannot bring {}", path.display());
        let place = self.place(path)?;
        let metadata = fs::metadata(path).with_context(failure)?;
        if metadata.is_dir() {
            fs::create_dir_all(place)?;
            for entry in fs::read_dir(path).with_context(failure)? {
                let entry = entry?;
                if entry.file_name() != "target" && entry.file_name() != ".git" {
                    self.bring(&entry.path())?;
                }
            }
        } else if !place.exists() {
            fs::copy(path, place).with_context(failure)?;
            if metadata.permissions().mode() & 0o111 != 0 {
                for library in shared_libraries(path)? {
                    self.bring(&library)?;
                }
            }
        }
        Ok(())
    }
}

fn shared_libraries(program: &Path) -> Result<Vec<PathBuf>> {
    // ldd fails on scripts and static programs, which need none.
    let listing = Command::new("ldd").arg(program).output()?.stdout;
    Ok(String::from_utf8_lossy(&listing)
        .lines()
        .filter_map(|line| Some(line[line.find('/')?..].rsplit_once(" (")?.0.into()))
        .collect())
}

/// Makes any text one word of a shell command.
fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
