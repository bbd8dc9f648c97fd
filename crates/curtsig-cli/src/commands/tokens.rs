//! `token sign` and `token verify`.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use curtsig_formats::token::{Encoding, MAX_TOKEN_LEN, Signer, Token, Verifier};
use curtsig_formats::{Error, MAX_FILE_LEN, Purpose};
use memchr::memchr2;

use crate::args::{TokenSign, TokenVerify, Tokens};
use crate::failure::{Failure, Status};
use crate::input::{self, is_stream};
use crate::lines::{self, Block, Fault, Lines};
use crate::output::{self, Kind, Replacement};
use crate::progress::Progress;
use crate::qr::Format;
use crate::{keys, parallel, terminal};

/// Stands for the line's number in the name of an image.
const NUMBER: &str = "{}";
/// So that a block of many short lines does not swell into many megabytes of statements.
const BATCH_LINES: usize = 512;

/// What became of a block of lines.
#[derive(Default)]
struct Outcome {
    lines: u64,
    output: Vec<u8>,
    /// Each with the index of its line in the block.
    errors: Vec<(u64, Error)>,
}

pub fn sign(args: &TokenSign) -> Result<(), Failure> {
    let tokens = &args.tokens;
    let file = input::open(&tokens.file)?;
    let key = keys::secret(&args.key, Purpose::Sign)?;
    let signer = Signer::new(&key, &tokens.context, tokens.encoding).map_err(Failure::new)?;
    if let Some(image) = &args.qr {
        return draw(&signer, &tokens.file, file, image.as_deref());
    }

    let kind = Kind { name: "a file of tokens", recognises: &holds_tokens };
    let mut replacement = None;
    if let Some(path) = args.output.as_deref().filter(|path| !is_stream(path)) {
        output::check_apart(path, &file)?;
        kind.check(path)?;
        replacement = Some(Replacement::start(path, kind)?);
    }
    let work = |payloads: &[&[u8]], outcome: &mut Outcome| {
        for (token, index) in signer.sign_batch(payloads).into_iter().zip(outcome.lines..) {
            match token {
                // No token follows a gap, so that each line of output matches its line of input.
                Ok(_) if !outcome.errors.is_empty() => {}
                Ok(token) => push_line(&mut outcome.output, token.as_bytes()),
                Err(error) => outcome.errors.push((index, error)),
            }
        }
    };
    process(tokens, file, Lines::Payloads, true, work, |first_line, outcome| {
        match &mut replacement {
            Some(file) => file.write(&outcome.output)?,
            None => terminal::print(&outcome.output)?,
        }
        match outcome.errors.first() {
            Some((index, error)) => Err(at_line(&tokens.file, first_line + index, error)),
            None => Ok(()),
        }
    })?;
    replacement.map_or(Ok(()), Replacement::commit)
}

pub fn verify(args: &TokenVerify) -> Result<Status, Failure> {
    let tokens = &args.tokens;
    let keys = keys::trusted(&args.keys)?;
    let verifier = Verifier::new(&keys, &tokens.context, tokens.encoding).map_err(Failure::new)?;
    let on_terminal = io::stdout().is_terminal();

    let work = |lines: &[&[u8]], outcome: &mut Outcome| {
        let numbered = lines.iter().zip(outcome.lines..);
        let (lines, indices): (Vec<&[u8]>, Vec<u64>) =
            numbered.filter(|(line, _)| !lines::is_blank(line)).unzip();
        for (verdict, index) in verifier.verify_batch(&lines).into_iter().zip(indices) {
            match verdict {
                Ok(payload) => push_payload(&mut outcome.output, &payload, on_terminal),
                Err(error) => outcome.errors.push((index, error)),
            }
        }
    };
    let (mut any_good, mut any_bad) = (false, false);
    let name = input::name(&tokens.file);
    let file = input::open(&tokens.file)?;
    let finished =
        process(tokens, file, Lines::Tokens, !args.quiet, work, |first_line, outcome| {
            any_good |= !outcome.output.is_empty();
            any_bad |= !outcome.errors.is_empty();
            for errors in outcome.errors.chunks(BATCH_LINES) {
                let complain = |(index, error): &(u64, Error)| {
                    format!("curtsig: {name}: line {}: {error}\n", first_line + index)
                };
                terminal::warn(&errors.iter().map(complain).collect::<String>());
            }
            if args.quiet { Ok(()) } else { terminal::print(&outcome.output) }
        });
    match finished {
        Ok(()) | Err(Failure::ClosedPipe) if any_bad => Ok(Status::BadSignature),
        // Or a script would take an empty string for a good token.
        Ok(()) if !any_good => Err(Failure::at(&tokens.file, "holds no token")),
        finished => finished.map(|()| Status::Good),
    }
}

/// Runs `work` over batches of lines on all threads. `sink` gets the outcome of each block in
/// order, with the number of its first line.
fn process(
    tokens: &Tokens,
    file: File,
    kind: Lines,
    show_progress: bool,
    work: impl Fn(&[&[u8]], &mut Outcome) + Sync,
    mut sink: impl FnMut(u64, Outcome) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let threads = parallel::start(&tokens.threads)?;
    let progress = Progress::new(show_progress && !file.is_terminal(), || input::len(&file));
    let work_on_block = |block: Result<Block, Fault>| {
        let (block, mut outcome) = (block?, Outcome::default());
        for batch in block.lines().collect::<Vec<_>>().chunks(BATCH_LINES) {
            work(batch, &mut outcome);
            outcome.lines += batch.len() as u64;
        }
        progress.advance(block.len());
        Ok(outcome)
    };
    let mut next_line = 1;
    parallel::in_order(lines::blocks(file, kind), threads, work_on_block, |outcome| {
        let first_line = next_line;
        let outcome = outcome.map_err(|fault| of_reading(&tokens.file, first_line, fault))?;
        next_line += outcome.lines;
        progress.suspend(|| sink(first_line, outcome))
    })
}

/// Prints each token, and draws its QR code before it or into `image`.
fn draw(signer: &Signer, path: &Path, file: File, image: Option<&Path>) -> Result<(), Failure> {
    let format = image.map_or(Ok(Format::Text), Format::of)?;
    let pattern = image.and_then(Path::to_str).filter(|name| name.contains(NUMBER));
    let kind = Kind { name: "such an image", recognises: &|old| format.recognises(old) };
    let mut payloads = lines::blocks(file, Lines::Payloads).flat_map(|block| match block {
        Ok(block) => block.lines().map(|line| Ok(line.to_vec())).collect(),
        Err(fault) => vec![Err(fault)],
    });
    let mut number = 0;
    while let Some(payload) = payloads.next() {
        number += 1;
        let payload = payload.map_err(|fault| of_reading(path, number, fault))?;
        if image.is_some() && pattern.is_none() && payloads.next().is_some() {
            return Err(Failure::at(path, "has several lines; put {} in the name of the image"));
        }
        let token = signer.sign(&payload).map_err(|error| at_line(path, number, error))?;
        let too_long = || at_line(path, number, "too long for a QR code");
        let drawing = format.draw(&token).ok_or_else(too_long)?;
        let numbered = pattern.map(|name| PathBuf::from(name.replace(NUMBER, &number.to_string())));
        match numbered.as_deref().or(image) {
            Some(image) => output::replace(image, kind, &drawing)?,
            None => terminal::print(drawing)?,
        }
        terminal::print(token + "\n")?;
    }
    if number == 0 { Err(Failure::at(path, "holds no line to draw")) } else { Ok(()) }
}

fn push_line(output: &mut Vec<u8>, line: &[u8]) {
    output.extend_from_slice(line);
    output.push(b'\n');
}

/// A program gets the payload's own bytes, except that they stay on one line.
fn push_payload(output: &mut Vec<u8>, mut payload: &[u8], on_terminal: bool) {
    if on_terminal {
        return push_line(output, terminal::escaped(payload).as_bytes());
    }
    while let Some(at) = memchr2(b'\n', b'\r', payload) {
        output.extend_from_slice(&payload[..at]);
        output.extend(payload[at].escape_ascii());
        payload = &payload[at + 1..];
    }
    push_line(output, payload);
}

/// Whether the start of a file is nothing but tokens.
fn holds_tokens(start: &[u8]) -> bool {
    let blocks: Vec<_> = lines::blocks(start, Lines::Tokens).flatten().collect();
    let mut lines: Vec<_> = blocks.iter().flat_map(Block::lines).collect();
    // The last may be cut short, and no key is this long.
    if start.len() > MAX_FILE_LEN && lines.len() > 1 {
        lines.pop();
    }
    let is_token =
        |line| Encoding::ALL.iter().any(|&encoding| Token::parse(line, encoding).is_ok());
    lines.into_iter().all(|line| lines::is_blank(line) || is_token(line))
}

fn at_line(path: &Path, number: u64, cause: impl std::fmt::Display) -> Failure {
    Failure::at(path, format_args!("line {number}: {cause}"))
}

fn of_reading(path: &Path, line: u64, fault: Fault) -> Failure {
    match fault {
        Fault::Read(error) => Failure::io(path, "read", error),
        Fault::LongLine => {
            at_line(path, line, format_args!("longer than {} MiB", MAX_TOKEN_LEN >> 20))
        }
    }
}
