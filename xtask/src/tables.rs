//! Runs the table generator in `dev/tables`.

use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::host;

/// Write the library's generated tables again. `cargo test` checks that they are up to date.
#[derive(clap::Args)]
pub struct Tables {}

impl Tables {
    pub fn run(self) -> Result<ExitCode> {
        let status = host::cargo()
            .args(["run", "--package", "curtsig-tables"])
            .current_dir(host::workspace())
            .status()?;
        ensure!(status.success(), "the table generator failed ({status})");
        Ok(ExitCode::SUCCESS)
    }
}
