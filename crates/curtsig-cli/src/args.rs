//! The command line.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, Parser, Subcommand, value_parser};
use clap_complete::Shell;
use curtsig::HashName;
use curtsig_formats::Scheme;
use curtsig_formats::token::Encoding;

use crate::failure::Failure;
use crate::terminal::{HIDDEN, printable};
use crate::{help, input};

/// Sign and verify files and tokens with short, fast signatures
#[derive(Parser)]
#[command(name = "curtsig", bin_name = "curtsig", version, long_version = long_version())]
#[command(after_help = help::MAIN)]
pub enum Command {
    /// Make a key pair: NAME.key (secret) and NAME.pub
    #[command(after_help = help::KEYGEN)]
    Keygen(Keygen),
    /// Print the public half of a key
    #[command(after_help = help::PUBKEY)]
    Pubkey(Pubkey),
    /// Describe a key, a signature file or a token
    #[command(after_help = help::INSPECT)]
    Inspect(Inspect),
    /// Sign each FILE, and write its signature to FILE.curtsig
    #[command(after_help = help::SIGN)]
    Sign(Sign),
    /// Check each FILE against its signature in FILE.curtsig
    #[command(after_help = help::VERIFY)]
    Verify(Verify),
    /// Make and check tokens: a payload and its signature in one short string
    #[command(subcommand)]
    Token(TokenCommand),
    /// Print the key that you share with a peer, in hexadecimal
    #[command(after_help = help::AGREE)]
    Agree(Agree),
    /// Show this CPU's backend, and its operations a second on one core
    #[command(after_help = help::SPEED)]
    Speed {
        /// Only these schemes
        #[arg(value_name = "SCHEME", value_parser = one_of(Scheme::ALL, Scheme::name))]
        schemes: Vec<Scheme>,
    },
    /// Print the completion script for a shell
    #[command(after_help = help::COMPLETIONS)]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print the manual page, in roff
    #[command(after_help = help::MAN)]
    Man,
}

#[derive(Subcommand)]
pub enum TokenCommand {
    /// Turn each line of input into a token
    #[command(after_help = help::TOKEN_SIGN)]
    Sign(TokenSign),
    /// Print the payloads of the good tokens, and name the bad lines
    #[command(after_help = help::TOKEN_VERIFY)]
    Verify(TokenVerify),
}

#[derive(Args)]
pub struct Keygen {
    /// The scheme
    #[arg(long, default_value_t, value_parser = one_of(Scheme::ALL, Scheme::name))]
    pub scheme: Scheme,
    /// Make keys for key agreement, which cannot sign
    #[arg(long)]
    pub agree: bool,
    /// Encrypt the secret key with a passphrase, as `age --passphrase` does
    #[arg(long)]
    pub passphrase: bool,
    /// Encrypt it with the first line of this file, instead of asking
    #[arg(long, value_name = "PATH")]
    pub passphrase_file: Option<PathBuf>,
    /// The path of the two files, without their extensions
    pub name: PathBuf,
}

#[derive(Args)]
pub struct OwnKey {
    /// The secret key; `curtsig --help` lists its forms
    #[arg(short, long)]
    pub key: PathBuf,
    /// Take its passphrase from the first line of this file, instead of asking
    #[arg(long, value_name = "PATH")]
    pub passphrase_file: Option<PathBuf>,
}

#[derive(Args)]
pub struct TrustedKeys {
    /// A trusted public key: its file, or the key itself. Repeat it to trust several
    #[arg(short, long = "public-key", value_name = "KEY", required = true)]
    pub public_keys: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Threads {
    /// Use this many threads, instead of one for each core
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Args)]
pub struct Pubkey {
    #[command(flatten)]
    pub key: OwnKey,
    /// Write its 32 bare bytes (in hexadecimal, on a terminal)
    #[arg(long)]
    pub raw: bool,
}

#[derive(Args)]
pub struct Inspect {
    /// Open an encrypted key with the first line of this file
    #[arg(long, value_name = "PATH")]
    pub passphrase_file: Option<PathBuf>,
    /// Print a JSON object
    #[arg(long)]
    pub json: bool,
    /// A key in any of its forms, or a file with a signature or a token
    pub file: PathBuf,
}

#[derive(Args)]
pub struct Agree {
    #[command(flatten)]
    pub key: OwnKey,
    /// The peer's public key: its file, or the key itself
    #[arg(short, long = "public-key", visible_alias = "peer", value_name = "PEER")]
    pub peer: PathBuf,
    /// Write the 32 unhashed bytes of X25519 or Kummer, as `openssl pkeyutl -derive` does (in
    /// hexadecimal, on a terminal)
    #[arg(long)]
    pub raw: bool,
}

#[derive(Args)]
pub struct Sign {
    #[command(flatten)]
    pub key: OwnKey,
    /// Write the signature of the one FILE here; - is standard output
    #[arg(short, long, visible_short_alias = 's', visible_alias = "signature")]
    #[arg(value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// One line of text to sign with each file; verify shows it
    #[arg(long, value_name = "TEXT", conflicts_with = "raw")]
    pub comment: Option<String>,
    #[command(flatten)]
    pub files: Files,
}

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    pub keys: TrustedKeys,
    /// Read the signature of the one FILE from here; - is standard input
    #[arg(short, long, value_name = "PATH")]
    pub signature: Option<PathBuf>,
    #[command(flatten)]
    pub files: Files,
}

#[derive(Args)]
pub struct Files {
    /// Use bare signatures in FILE.sig, as the schemes' authors' programs do. Without --prehash,
    /// signing holds a file in memory, so it may have up to 256 MiB
    #[arg(long)]
    pub raw: bool,
    /// With --raw: the signature is of the file's digest under this function
    #[arg(long, value_name = "NAME", requires = "raw")]
    #[arg(value_parser = one_of(HashName::ALL, HashName::name))]
    pub prehash: Option<HashName>,
    /// Print a JSON object for each file, good or bad, one a line
    #[arg(long)]
    pub json: bool,
    /// Print only errors
    #[arg(short, long, conflicts_with = "json")]
    pub quiet: bool,
    #[command(flatten)]
    pub threads: Threads,
    /// The files; - is standard input
    #[arg(value_name = "FILE", required = true)]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub struct TokenSign {
    #[command(flatten)]
    pub key: OwnKey,
    /// Write the tokens to this file, instead of standard output
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Also draw the token as a QR code: in the terminal, or in IMAGE, which ends in .png or .svg.
    /// For several tokens, {} in IMAGE stands for the line's number
    #[arg(long, value_name = "IMAGE", conflicts_with = "output")]
    pub qr: Option<Option<PathBuf>>,
    #[command(flatten)]
    pub tokens: Tokens,
}

#[derive(Args)]
pub struct TokenVerify {
    #[command(flatten)]
    pub keys: TrustedKeys,
    /// Print no payloads
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    pub tokens: Tokens,
}

#[derive(Args)]
pub struct Tokens {
    /// The application's name. A token is good only under the context that it was signed with
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    pub context: String,
    /// How tokens are written; base45 makes smaller QR codes
    #[arg(long, default_value_t, value_parser = one_of(Encoding::ALL, Encoding::name))]
    pub encoding: Encoding,
    #[command(flatten)]
    pub threads: Threads,
    /// The lines to read; - is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
}

pub enum Request {
    Run(Box<Command>),
    /// Help or the version.
    Show(String),
}

pub fn parse() -> Result<Request, Failure> {
    let arguments: Vec<_> = env::args_os().collect();
    check_options(arguments.get(1..).unwrap_or_default())?;
    match Command::try_parse_from(arguments) {
        Ok(command) => Ok(Request::Run(command.into())),
        Err(error) if error.use_stderr() => Err(Failure::Usage(harmless(error).to_string())),
        Err(help) => Ok(Request::Show(help.to_string())),
    }
}

/// Refuses an option that is also a file's name, or whoever fills a folder would choose the
/// options of `verify *`, and with them the trusted keys.
fn check_options(arguments: &[OsString]) -> Result<(), Failure> {
    for (index, argument) in arguments.iter().enumerate() {
        let is_file = || Path::new(argument).symlink_metadata().is_ok();
        // In `-- *`, a file of that name comes again.
        if argument == "--" && (arguments[index + 1..].contains(argument) || !is_file()) {
            break;
        }
        if matches!(argument.as_encoded_bytes(), [b'-', _, ..]) && is_file() {
            let cause = "looks like an option, but also names a file; put -- or ./ before files";
            return Err(Failure::at(argument.as_ref(), cause));
        }
    }
    Ok(())
}

/// clap quotes arguments as they are, and a stray one may be a passphrase or a piece of a key.
fn harmless(mut error: clap::Error) -> clap::Error {
    let stray = match error.kind() {
        ErrorKind::UnknownArgument => Some(ContextKind::InvalidArg),
        ErrorKind::TooManyValues => Some(ContextKind::InvalidValue),
        _ => None,
    };
    let is_option = |text: &str| {
        text.starts_with('-')
            && (text.len() == 2 || text.bytes().all(|c| c.is_ascii_lowercase() || c == b'-'))
    };
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand]
    {
        let Some(ContextValue::String(given)) = error.get(kind) else { continue };
        let is_safe =
            stray != Some(kind) || is_option(given) || input::is_plainly_a_path(given.as_ref());
        let shown = if is_safe { printable(given) } else { HIDDEN.to_owned() };
        if shown != *given {
            // The tips quote it too.
            error.remove(ContextKind::Suggested);
            error.insert(kind, ContextValue::String(shown));
        }
    }
    error
}

fn long_version() -> String {
    format!("{}\nbackend: {}", env!("CARGO_PKG_VERSION"), curtsig::Backend::active())
}

fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name))
        .map(move |given| *all.iter().find(|&&value| name(value) == given).expect("a listed name"))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn definitions_are_consistent() {
        Command::command().debug_assert();
    }
}
