//! `token sign` and `token verify`.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use curtsig_formats::token::{Encoding, MAX_TOKEN_LEN, Signer, Token, Verifier};
use curtsig_formats::{Error, Purpose};
use memchr::memchr2;

use crate::args::{TokenSign, TokenVerify, Tokens};
use crate::failure::{Failure, Status};
use crate::input::{self, is_stream};
use crate::lines::{self, Block, Fault, Lines};
use crate::output::{self, Kind, Spool};
use crate::parallel::Pool;
use crate::progress::Progress;
use crate::qr::Format;
use crate::watch::Watch;
use crate::{keys, terminal};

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
    complaints: Vec<(u64, Complaint)>,
}

enum Complaint {
    Refused(Error),
    /// A good token whose payload, as a line, would look like another payload or like several.
    NoLine,
}

impl Display for Complaint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) => error.fmt(f),
            Self::NoLine => f.write_str(
                "the token is good, but its payload holds a line end and is not printed",
            ),
        }
    }
}

pub fn sign(args: &TokenSign) -> Result<(), Failure> {
    let tokens = &args.tokens;
    let file = input::open(&tokens.file)?;
    let key = keys::secret(&args.key, Purpose::Sign)?;
    let signer = Signer::new(&key, &tokens.context, tokens.encoding).map_err(Failure::new)?;
    let watch = Watch::start(&tokens.file, &file);
    watch.settle();
    if let Some(image) = &args.qr {
        draw(&signer, &tokens.file, &file, image.as_deref())?;
        return watch.check(&file);
    }

    let kind = Kind { name: "a file of tokens alone", recognises: &holds_only_tokens };
    let path = args.output.as_deref().filter(|path| !is_stream(path));
    if let Some(path) = path {
        output::check_apart(path, &file)?;
        kind.check(path)?;
    }
    let mut spool = path.map(Spool::start).transpose()?;
    let work = |payloads: &[&[u8]], outcome: &mut Outcome| {
        for (token, index) in signer.sign_batch(payloads).into_iter().zip(outcome.lines..) {
            match token {
                // No token follows a gap, so that each line of output matches its line of input.
                Ok(_) if !outcome.complaints.is_empty() => {}
                Ok(token) => push_line(&mut outcome.output, token.as_bytes()),
                Err(error) => outcome.complaints.push((index, Complaint::Refused(error))),
            }
        }
    };
    let mut any_line = false;
    process(tokens, &file, Lines::Payloads, true, work, |first_line, outcome| {
        any_line |= outcome.lines > 0;
        match &mut spool {
            Some(file) => file.write(&outcome.output)?,
            None => terminal::print(&outcome.output)?,
        }
        match outcome.complaints.first() {
            Some((index, cause)) => Err(at_line(&tokens.file, first_line + index, cause)),
            None => Ok(()),
        }
    })?;
    watch.check(&file)?;
    match path {
        Some(path) if !any_line && path.metadata().is_ok_and(|old| old.len() > 0) => {
            Err(Failure::at(path, "not overwritten, since the input holds no line"))
        }
        _ => spool.map_or(Ok(()), |spool| spool.replace(kind)),
    }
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
                Ok(payload) if !args.quiet && memchr2(b'\n', b'\r', &payload).is_some() => {
                    outcome.complaints.push((index, Complaint::NoLine));
                }
                Ok(payload) if on_terminal => {
                    push_line(&mut outcome.output, terminal::escaped_exactly(&payload).as_bytes());
                }
                Ok(payload) => push_line(&mut outcome.output, &payload),
                Err(error) => outcome.complaints.push((index, Complaint::Refused(error))),
            }
        }
    };
    let mut worst = None;
    let name = input::name(&tokens.file);
    let file = input::open(&tokens.file)?;
    process(tokens, &file, Lines::Tokens, !args.quiet, work, |first_line, outcome| {
        worst = worst.max((!outcome.output.is_empty()).then_some(Status::Good));
        for complaints in outcome.complaints.chunks(BATCH_LINES) {
            let mut text = String::new();
            for (index, complaint) in complaints {
                text += &format!("curtsig: {name}: line {}: {complaint}\n", first_line + index);
                worst = worst.max(Some(match complaint {
                    Complaint::Refused(_) => Status::BadSignature,
                    Complaint::NoLine => Status::Trouble,
                }));
            }
            terminal::warn(&text);
        }
        if args.quiet { Ok(()) } else { terminal::print(&outcome.output) }
    })?;
    // Or a script would take an empty string for a good token.
    worst.ok_or_else(|| Failure::at(&tokens.file, "holds no token"))
}

/// Runs `work` over batches of lines on all threads. `sink` gets the outcome of each block in
/// order, with the number of its first line.
///
/// A failure ends the program, since another thread may be waiting for a line that will come only
/// after the answer to this one.
fn process(
    tokens: &Tokens,
    file: &File,
    kind: Lines,
    show_progress: bool,
    work: impl Fn(&[&[u8]], &mut Outcome) + Sync,
    mut sink: impl FnMut(u64, Outcome) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let pool = Pool::start(&tokens.threads)?;
    let progress = Progress::new(show_progress && !file.is_terminal(), || input::len(file));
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
    let mut take = |outcome: Result<Outcome, Fault>| {
        let first_line = next_line;
        let outcome = outcome.map_err(|fault| of_reading(&tokens.file, first_line, fault))?;
        next_line += outcome.lines;
        sink(first_line, outcome)
    };
    pool.in_order(lines::blocks(file, kind), pool.threads(), work_on_block, |outcome| {
        progress.suspend(|| take(outcome).map_err(|failure| failure.exit()))
    })
}

/// Prints each token, and draws its QR code before it or into `image`.
fn draw(signer: &Signer, path: &Path, file: &File, image: Option<&Path>) -> Result<(), Failure> {
    let format = image.map_or(Ok(Format::Text), Format::of)?;
    let pattern = image.and_then(Path::to_str).filter(|name| name.contains(NUMBER));
    let kind =
        Kind { name: "a QR code that curtsig drew", recognises: &|old| format.recognises(old) };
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
            Some(image) => output::replace(image, kind, &drawing[..])?,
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

fn holds_only_tokens(path: &Path) -> Result<bool, Failure> {
    let is_token =
        |line: &[u8]| Encoding::ALL.iter().any(|&encoding| Token::parse(line, encoding).is_ok());
    let is_ours = |block: Block| block.lines().all(|line| lines::is_blank(line) || is_token(line));
    Ok(lines::blocks(input::open(path)?, Lines::Tokens).all(|block| block.is_ok_and(is_ours)))
}

fn at_line(path: &Path, number: u64, cause: impl Display) -> Failure {
    Failure::at(path, format_args!("line {number}: {cause}"))
}

fn of_reading(path: &Path, line: u64, fault: Fault) -> Failure {
    match fault {
        Fault::Read(error) => Failure::io(path, "read", error),
        Fault::Unclear(cause) => at_line(path, line, cause),
        Fault::LongLine => {
            at_line(path, line, format_args!("longer than {} MiB", MAX_TOKEN_LEN >> 20))
        }
    }
}
