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
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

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

/// Which calls sign, verify and agree.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// One call for each question
    Single,
    /// The batch calls, good and bad items mixed
    Batch,
    /// Verification with prepared keys
    Prepared,
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "single" => Ok(Self::Single),
            "batch" => Ok(Self::Batch),
            "prepared" => Ok(Self::Prepared),
            _ => Err("the modes are single, batch and prepared"),
        }
    }
}

/// A line of answer for each question in `input`.
pub fn answer_lines(input: &str, mode: Mode) -> Result<Vec<String>> {
    let questions = cases(input, "input").map(|(place, line)| Question::new(place, line));
    answer(&questions.collect::<Result<Vec<_>>>()?, mode)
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

/// Compares the answers with the lines `QUESTION = ANSWER` of `files`, and prints a summary.
pub fn check(files: &[PathBuf], mode: Mode) -> Result<ExitCode> {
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
