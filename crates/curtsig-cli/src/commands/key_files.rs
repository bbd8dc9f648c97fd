//! `keygen`, `pubkey`, `inspect` and `agree`.

use std::path;

use curtsig_formats::token::{Encoding, Token};
use curtsig_formats::{ErrorKind, Key, Purpose, Signature, dh, passphrase};
use zeroize::Zeroizing;

use crate::args::{Agree, Inspect, Keygen, Pubkey};
use crate::failure::Failure;
use crate::keys::{self, Source};
use crate::lines::{self, Block, Lines};
use crate::terminal::{self, escaped, escaped_exactly, printable};
use crate::{input, json, output};

pub fn keygen(args: &Keygen) -> Result<(), Failure> {
    let name = &args.name;
    if let Some("" | "." | "..") = name.to_string_lossy().rsplit(path::is_separator).next() {
        return Err(Failure::at(name, "names a directory; add a name for the key"));
    }
    if input::is_stream(name) {
        return Err(Failure::new("keygen writes two files, so NAME cannot be -"));
    }
    let [secret_path, public_path] = ["key", "pub"].map(|end| name.with_added_extension(end));
    // Checked again when it counts; this spares typing a passphrase.
    output::check_free(&secret_path)?;
    output::check_free(&public_path)?;

    let purpose = if args.agree { Purpose::Agree } else { Purpose::Sign };
    let key = Key::generate(args.scheme, purpose).map_err(Failure::new)?;
    let mut secret = key.to_text();
    if args.passphrase || args.passphrase_file.is_some() {
        let phrase = keys::new_passphrase(&secret_path, args.passphrase_file.as_deref())?;
        let encrypted = passphrase::encrypt(secret.as_bytes(), &phrase);
        secret = Zeroizing::new(encrypted.map_err(|error| Failure::at(&secret_path, error))?);
    }
    output::create_key_pair((&secret_path, &secret), (&public_path, &key.to_public().to_text()))?;
    terminal::tell(format!(
        "wrote {} (secret) and {}: {} key {}\n",
        printable(secret_path),
        printable(public_path),
        key.scheme(),
        key.id()
    ))
}

pub fn pubkey(args: &Pubkey) -> Result<(), Failure> {
    let source = Source::read(&args.key.key)?;
    let key = source.open(Purpose::Sign, args.key.passphrase_file.as_deref())?.to_public();
    if args.raw {
        terminal::print_binary(&key.public_bytes())
    } else {
        terminal::print(key.to_text())
    }
}

pub fn agree(args: &Agree) -> Result<(), Failure> {
    let peer: dh::PublicKey = keys::public(&args.peer, Purpose::Agree)?;
    let key: dh::SecretKey = keys::secret(&args.key, Purpose::Agree)?;
    let failure = |error| Failure::at(&args.peer, error);
    if args.raw {
        terminal::print_binary(&*key.agree_raw(&peer).map_err(failure)?)
    } else {
        terminal::print_hex(&*key.agree(&peer).map_err(failure)?)
    }
}

type Facts = Vec<(&'static str, String)>;

pub fn inspect(args: &Inspect) -> Result<(), Failure> {
    let source = Source::read(&args.file)?;
    let facts = match (source.parse(Purpose::Sign), args.passphrase_file.as_deref()) {
        (Ok(key), _) => key_facts(&key),
        (Err(error), file) if error.kind() == ErrorKind::Encrypted => match file {
            Some(_) => key_facts(&source.open(Purpose::Sign, file)?),
            None => vec![("kind", "an encrypted key; --passphrase-file opens it".to_owned())],
        },
        (Err(error), _) if error.kind() == ErrorKind::SignatureFile => {
            let signature = Signature::parse(&source.contents);
            signature_facts(&signature.map_err(|error| source.failure(error))?)
        }
        (Err(error), _) => token_facts(&source.contents).ok_or_else(|| source.failure(error))?,
    };
    let line = |(name, value): &(&str, String)| {
        format!("{}: {}\n", name.replace('_', " "), escaped(value.as_bytes()))
    };
    terminal::print(if args.json { json::line(&facts) } else { facts.iter().map(line).collect() })
}

fn key_facts(key: &Key) -> Facts {
    vec![
        ("kind", key.to_string()),
        ("scheme", key.scheme().to_string()),
        ("key_id", key.id().to_string()),
        ("public_key", key.to_public().to_text().trim_end().to_owned()),
        ("public_bytes", base16ct::lower::encode_string(&key.public_bytes())),
    ]
}

fn signature_facts(signature: &Signature) -> Facts {
    let mut facts = vec![
        ("kind", "a signature".to_owned()),
        ("scheme", signature.scheme().to_string()),
        ("key_id", signature.key_id().to_string()),
    ];
    if !signature.unverified_comment().is_empty() {
        facts.push(("unverified_comment", signature.unverified_comment().to_owned()));
    }
    facts
}

fn token_facts(contents: &[u8]) -> Option<Facts> {
    let blocks: Vec<_> = lines::blocks(contents, Lines::Tokens).flatten().collect();
    let line = blocks.iter().flat_map(Block::lines).find(|line| !lines::is_blank(line))?;
    let parse = |&encoding: &Encoding| Some((Token::parse(line, encoding).ok()?, encoding));
    let (token, encoding) = Encoding::ALL.iter().find_map(parse)?;
    Some(vec![
        ("kind", format!("a token in {encoding}")),
        ("scheme", token.scheme().to_string()),
        ("unverified_payload", escaped_exactly(token.unverified_payload())),
    ])
}
