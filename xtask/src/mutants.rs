//! Runs the mutation tester in `dev/mutants`.

use std::process::ExitCode;

use anyhow::Result;

use crate::host;

/// Check that the tests notice small changes to `field`, `scalar` and `protocol`.
///
/// Needs Unix, and a CPU that runs every backend. docs/security.md explains the method.
#[derive(clap::Args)]
pub struct Mutants {
    /// Only the mutants whose name contains one of these, such as "gcd.rs" or "gcd.rs round:"
    filters: Vec<String>,
}

impl Mutants {
    pub fn run(self) -> Result<ExitCode> {
        let scratch = host::target_dir().join("mutants");
        let status = host::cargo()
            .args(["run", "--manifest-path", "dev/mutants/Cargo.toml", "--target-dir"])
            .args([scratch.join("tool"), "--".into(), scratch])
            .args(self.filters)
            .current_dir(host::workspace())
            .status()?;
        Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
