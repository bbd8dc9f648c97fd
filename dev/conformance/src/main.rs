//! The driver's command line.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use curtsig::Backend;
use curtsig_answers::{Mode, answer_lines, check};

/// Answers test-vector questions through curtsig's public API.
///
/// Reads lines `SCHEME OP ARG...` from standard input, then prints a line of answer for each. Bytes
/// are in hex, `-` is the empty string, and a refusal is `reject`. The exit status is 1 for a failed
/// check and 2 for any other trouble.
#[derive(Parser)]
struct Options {
    /// Use this backend instead of the fastest
    #[arg(long, value_name = "NAME")]
    backend: Option<String>,
    /// Which calls sign, verify and agree: single, batch or prepared
    #[arg(long, default_value = "single")]
    mode: Mode,
    /// Take the lines `QUESTION = ANSWER` of these files, and compare the answers
    #[arg(long, value_name = "FILE", num_args = 1.., group = "task")]
    check: Vec<PathBuf>,
    /// Print the backends that this CPU runs, fastest first
    #[arg(long, group = "task")]
    list_backends: bool,
    /// Print the backend in use
    #[arg(long, group = "task")]
    active_backend: bool,
}

fn main() -> ExitCode {
    run(Options::parse()).unwrap_or_else(|error| {
        eprintln!("curtsig-conformance: {error:#}");
        ExitCode::from(2)
    })
}

fn run(options: Options) -> Result<ExitCode> {
    if let Some(name) = &options.backend {
        let forced = name.parse().and_then(Backend::force);
        forced.with_context(|| format!("cannot use backend {name}"))?;
    }
    let lines = if !options.check.is_empty() {
        return check(&options.check, options.mode);
    } else if options.list_backends {
        Backend::available().map(|b| b.to_string()).collect()
    } else if options.active_backend {
        vec![Backend::active().to_string()]
    } else {
        let input = io::read_to_string(io::stdin()).context("cannot read standard input")?;
        answer_lines(&input, options.mode)?
    };
    for line in lines {
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(ExitCode::SUCCESS)
}
