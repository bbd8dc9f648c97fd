//! The command line and its help.

use std::env;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use curtsig_formats::Scheme;

use crate::failure::Failure;
use crate::terminal::printable;

const EXAMPLES: &str = "\
Examples:
  curtsig keygen --scheme gls254 release    # writes release.key and release.pub
  curtsig sign -k release.key app.tar       # writes app.tar.curtsig
  curtsig verify -p release.pub app.tar

Exit status: 0 for success, 1 for a bad signature, 2 for any other trouble.";

const KEYGEN_EXAMPLES: &str = "\
Example:
  curtsig keygen --scheme gls254 release

Keep NAME.key to yourself, and give NAME.pub to those who verify.
No file is ever overwritten.";

const SIGN_EXAMPLES: &str = "\
Examples:
  curtsig sign -k release.key app.tar
  curtsig sign -k release.key --comment \"app 1.2.0\" app.tar

An older signature in FILE.curtsig is replaced; anything else there is kept.";

const VERIFY_EXAMPLES: &str = "\
Example:
  curtsig verify -p release.pub app.tar && tar xf app.tar

Exit status: 0 for a good signature, 1 for a bad one or one by another key,
2 for any other trouble.";

/// Sign and verify files with short, fast signatures
#[derive(Parser)]
#[command(name = "curtsig", bin_name = "curtsig", version, long_version = long_version())]
#[command(after_help = EXAMPLES)]
struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make a key pair: NAME.key (secret) and NAME.pub
    #[command(after_help = KEYGEN_EXAMPLES)]
    Keygen {
        /// The signature scheme
        #[arg(long, value_parser = scheme())]
        scheme: Scheme,
        /// The path of the two files, without their extensions
        #[arg(value_parser = path())]
        name: PathBuf,
    },
    /// Sign FILE, and write the signature to FILE.curtsig
    #[command(after_help = SIGN_EXAMPLES)]
    Sign {
        /// The secret key file
        #[arg(short, long, value_parser = path())]
        key: PathBuf,
        /// One line of text to sign with the file; verify shows it
        #[arg(long, value_name = "TEXT")]
        comment: Option<String>,
        /// The file to sign
        #[arg(value_parser = path())]
        file: PathBuf,
    },
    /// Check FILE against its signature in FILE.curtsig
    #[command(after_help = VERIFY_EXAMPLES)]
    Verify {
        /// The signer's public key file
        #[arg(short, long, value_name = "KEY", value_parser = path())]
        public_key: PathBuf,
        /// The file that was signed
        #[arg(value_parser = path())]
        file: PathBuf,
    },
}

pub enum Request {
    Run(Command),
    /// Help or the version.
    Show(String),
}

pub fn parse() -> Result<Request, Failure> {
    let matches = Args::command().try_get_matches();
    let error = match matches.and_then(|matches| Args::from_arg_matches(&matches)) {
        Ok(args) => return Ok(Request::Run(args.command)),
        Err(error) => error,
    };
    if !error.use_stderr() {
        return Ok(Request::Show(error.to_string()));
    }
    // clap quotes arguments as they are, so have it find the same fault in printable ones.
    // Only invalid Unicode then goes unnoticed, and that message quotes nothing.
    let harmless = Args::command().try_get_matches_from(env::args_os().map(printable));
    Err(Failure::Usage(harmless.err().unwrap_or(error).to_string()))
}

fn long_version() -> String {
    format!("{}\nbackend: {}", env!("CARGO_PKG_VERSION"), curtsig::Backend::active())
}

fn scheme() -> impl TypedValueParser<Value = Scheme> {
    PossibleValuesParser::new(Scheme::ALL.iter().map(|scheme| scheme.name()))
        .try_map(|name| name.parse())
}

/// Refuses `-`, which users take to mean a standard stream and not a file of that name.
fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.to_str() {
        Some("-") => Err("expected the path of a file (for one named \"-\", write ./-)"),
        _ => Ok(path),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn definitions_are_consistent() {
        Args::command().debug_assert();
    }
}
