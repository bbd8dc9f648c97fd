//! Answers test-vector questions through curtsig's public API.

#![cfg_attr(not(feature = "all-schemes"), allow(dead_code))]

mod batch;
#[cfg(feature = "all-schemes")]
mod group;
mod qdsa;
mod question;

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use curtsig::Backend;

use question::{Answer, NoResult, Question};

/// Answers all the questions about one scheme, in order.
type Answerer = fn(&[&Question], Mode) -> Vec<Answer>;

const SCHEMES: &[(&str, Answerer)] = &[
    #[cfg(feature = "all-schemes")]
    ("gls254", group::answer_gls254),
    #[cfg(feature = "all-schemes")]
    ("jq255e", group::answer_jq255e),
    #[cfg(feature = "all-schemes")]
    ("jq255s", group::answer_jq255s),
    #[cfg(feature = "all-schemes")]
    ("do255e", group::answer_do255e),
    #[cfg(feature = "all-schemes")]
    ("do255s", group::answer_do255s),
    #[cfg(feature = "all-schemes")]
    ("qdsa-kummer", qdsa::answer_kummer),
    ("qdsa25519", qdsa::answer_curve25519),
];

const SHOWN_FAILURES: usize = 5;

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
    /// Which calls sign, verify and agree
    #[arg(long, value_enum, default_value_t = Mode::Single)]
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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Mode {
    /// One call for each question
    Single,
    /// The batch calls, good and bad items mixed
    Batch,
    /// Verification with prepared keys
    Prepared,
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
        let questions = cases(&input, "input").map(|(place, line)| Question::new(place, line));
        answer(&questions.collect::<Result<Vec<_>>>()?, options.mode)?
    };
    for line in lines {
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The lines that are neither blank nor comments, each with its place for messages.
fn cases<'a>(text: &'a str, source: &'a str) -> impl Iterator<Item = (String, &'a str)> {
    (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'))
        .map(move |(number, line)| (format!("{source}:{number}"), line))
}

fn answer(questions: &[Question], mode: Mode) -> Result<Vec<String>> {
    let mut answers: Vec<Option<Answer>> = questions.iter().map(|_| None).collect();
    for (scheme, answerer) in SCHEMES {
        let (asked, slots): (Vec<_>, Vec<_>) = (questions.iter().zip(&mut answers))
            .filter(|(question, _)| question.scheme == *scheme)
            .unzip();
        for (slot, answer) in slots.into_iter().zip(answerer(&asked, mode)) {
            *slot = Some(answer);
        }
    }
    (questions.iter().zip(answers))
        .map(|(question, answer)| match answer {
            Some(Ok(result)) => Ok(result),
            Some(Err(NoResult::Rejected)) => Ok("reject".to_owned()),
            Some(Err(NoResult::Malformed(cause))) => bail!("{}: {cause}", question.place),
            None => bail!("{}: unknown scheme {}", question.place, question.scheme),
        })
        .collect()
}

fn check(files: &[PathBuf], mode: Mode) -> Result<ExitCode> {
    let (mut questions, mut expected) = (Vec::new(), Vec::new());
    for file in files {
        let name = file.display().to_string();
        let text = fs::read_to_string(file).with_context(|| format!("cannot read {name}"))?;
        ensure!(cases(&text, &name).next().is_some(), "{name} has no cases");
        for (place, line) in cases(&text, &name) {
            let (question, answer) = line
                .split_once(" = ")
                .with_context(|| format!("{place}: no ` = ` before the expected answer"))?;
            questions.push(Question::new(place, question)?);
            expected.push(answer.trim().to_owned());
        }
    }

    let answers = answer(&questions, mode)?;
    let failures: Vec<_> = (questions.iter().zip(expected).zip(answers))
        .filter(|((_, expected), got)| expected != got)
        .collect();
    let mut out = io::stdout();
    for ((Question { place, op, .. }, expected), got) in failures.iter().take(SHOWN_FAILURES) {
        writeln!(out, "{place}: {op}\n  expected {expected}\n  got      {got}")?;
    }
    let failed = failures.len();
    writeln!(out, "{} passed, {failed} failed", questions.len() - failed)?;
    Ok(u8::from(failed > 0).into())
}
