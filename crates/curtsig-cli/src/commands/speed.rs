//! `speed`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use curtsig_formats::token::{Encoding, Signer, Verifier};
use curtsig_formats::{Error, RawMessage, Scheme, SecretKey, dh};

use crate::failure::Failure;
use crate::terminal;

const COLUMNS: [&str; 5] = ["sign", "verify", "agree", "token sign", "token verify"];
/// The number of distinct messages, and the size of a batch.
const ITEMS: usize = 256;
const TIME_FOR_A_CELL: Duration = Duration::from_millis(100);

pub fn run(schemes: &[Scheme]) -> Result<(), Failure> {
    terminal::print(format!(
        "backend: {}\nOperations a second on one core, with 32-byte messages; tokens in batches.\n\n{}",
        curtsig::Backend::active(),
        row("scheme", COLUMNS)
    ))?;
    for &scheme in if schemes.is_empty() { Scheme::ALL } else { schemes } {
        terminal::print(row(scheme.name(), measure(scheme).map_err(Failure::new)?))?;
    }
    Ok(())
}

fn row(name: &str, cells: [impl std::fmt::Display; 5]) -> String {
    format!("{name:12}{}\n", cells.map(|cell| format!("{cell:>14}")).concat())
}

fn measure(scheme: Scheme) -> Result<[u64; 5], Error> {
    let texts: Vec<_> = (0..ITEMS).map(|i| format!("{i:032}")).collect();
    let messages: Vec<_> = texts.iter().map(String::as_bytes).collect();

    let key = SecretKey::generate(scheme)?;
    let sign = |i: usize| key.sign_raw(RawMessage::Whole(messages[i]));
    let signatures: Vec<_> = (0..ITEMS).map(sign).collect::<Result<_, _>>()?;
    let verify =
        |i: usize| key.public_key().verify_raw(RawMessage::Whole(messages[i]), &signatures[i]);

    let (ours, peer) = (dh::SecretKey::generate(scheme)?, dh::SecretKey::generate(scheme)?);
    let peer = peer.public_key();

    let signer = Signer::new(&key, "", Encoding::Base64)?;
    let verifier = Verifier::new(&[key.public_key().clone()], "", Encoding::Base64)?;
    let sign_tokens = || signer.sign_batch(&messages).into_iter().collect::<Result<Vec<_>, _>>();
    let tokens = sign_tokens()?;
    let tokens: Vec<_> = tokens.iter().map(String::as_bytes).collect();
    let verify_tokens = || verifier.verify_batch(&tokens).into_iter().try_for_each(|v| v.map(drop));

    Ok([
        rate(|| each(sign))?,
        rate(|| each(verify))?,
        rate(|| each(|_| ours.agree(&peer)))?,
        rate(|| sign_tokens().map(drop))?,
        rate(verify_tokens)?,
    ])
}

fn each<T>(call: impl Fn(usize) -> Result<T, Error>) -> Result<(), Error> {
    (0..ITEMS).try_for_each(|i| black_box(call(i)).map(drop))
}

/// The items a second in the quickest of several runs, since other programs only add time.
fn rate(run: impl Fn() -> Result<(), Error>) -> Result<u64, Error> {
    let (start, mut best) = (Instant::now(), Duration::MAX);
    while best == Duration::MAX || start.elapsed() < TIME_FOR_A_CELL {
        let before = Instant::now();
        run()?;
        best = best.min(before.elapsed());
    }
    Ok((ITEMS as f64 / best.as_secs_f64()) as u64)
}
