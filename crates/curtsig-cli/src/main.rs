//! The `curtsig` command. `docs/command.md` is its manual.

mod args;
mod commands;
mod failure;
mod input;
mod output;
mod terminal;

use std::process::ExitCode;

use args::{Command, Request};
use failure::Failure;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run() -> Result<(), Failure> {
    let line = match args::parse()? {
        Request::Show(text) => return terminal::print(&text),
        Request::Run(Command::Keygen { scheme, name }) => commands::keygen(scheme, &name)?,
        Request::Run(Command::Sign { key, comment, file }) => {
            commands::sign(&key, &comment.unwrap_or_default(), &file)?
        }
        Request::Run(Command::Verify { public_key, file }) => commands::verify(&public_key, &file)?,
    };
    terminal::print(&(terminal::printable(line) + "\n"))
}
