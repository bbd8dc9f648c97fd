//! The workspace's folders, and the programs that tasks run.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The library asks for this flag at opt-level z on RISC-V. At other levels it changes nothing.
pub const NO_OUTLINER: &str = "-Cllvm-args=-enable-machine-outliner=never";

/// Cargo's option that builds one package at this level.
pub fn opt_level_option(profile: &str, package: &str, level: &str) -> String {
    let value = if level.parse::<u8>().is_ok() { level.into() } else { format!("{level:?}") };
    format!("--config=profile.{profile}.package.{package}.opt-level={value}")
}

pub fn workspace() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask is inside the workspace")
}

pub fn target_dir() -> PathBuf {
    workspace().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Builds with exactly these compiler flags, whatever the environment says, and gives the folder
/// that holds the programs.
pub fn build_release(
    workspace: &Path,
    target: &Path,
    flags: &str,
    packages: &[&str],
) -> Result<PathBuf> {
    let status = cargo()
        .args(["build", "--release", "--target-dir"])
        .arg(target)
        .args(packages.iter().flat_map(|package| ["--package", package]))
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .current_dir(workspace)
        .status()?;
    ensure!(status.success(), "cannot build {}", packages.join(", "));
    Ok(target.join("release"))
}

pub trait CommandExt {
    /// Runs to the end and gives the standard output. A failure is an error that quotes the command.
    fn bytes(&mut self) -> Result<Vec<u8>>;

    fn text(&mut self) -> Result<String> {
        Ok(String::from_utf8(self.bytes()?)?)
    }
}

impl CommandExt for Command {
    fn bytes(&mut self) -> Result<Vec<u8>> {
        let output = self
            .output()
            .with_context(|| format!("cannot start {:?}; is it installed?", self.get_program()))?;
        ensure!(
            output.status.success(),
            "{self:?} failed ({})\n{}",
            output.status,
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
        Ok(output.stdout)
    }
}
