//! Runs the driver over the vector files.

use std::fs;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use curtsig::Backend;

const MODES: [&str; 3] = ["single", "batch", "prepared"];

/// Gives the exit status, and the output followed by any error message.
fn driver(args: &[&str], input: &str) -> (i32, String) {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    stdin.rewind().unwrap();
    let mut driver = Command::new(env!("CARGO_BIN_EXE_curtsig-conformance"));
    let output = driver.args(args).stdin(stdin).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().expect("no signal"), text)
}

fn check(vectors: &str, options: &[&str]) -> (i32, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, vectors).unwrap();
    driver(&[options, &["--check", file.path().to_str().unwrap()]].concat(), "")
}

/// The text of every vector file.
fn vector_files() -> Vec<String> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("vectors");
    let read = |entry: io::Result<fs::DirEntry>| fs::read_to_string(entry?.path());
    let files: io::Result<Vec<_>> = fs::read_dir(folder).unwrap().map(read).collect();
    let files = files.unwrap();
    assert!(!files.is_empty());
    files
}

fn cases(vectors: &str) -> Vec<(&str, &str)> {
    let lines = vectors.lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(" = ")).collect()
}

#[test]
fn vectors_pass_on_every_backend_in_every_mode() {
    let (_, listing) = driver(&["--list-backends"], "");
    let available: Vec<_> = listing.lines().collect();
    assert_eq!(available.last(), Some(&"portable"));
    for backend in Backend::ALL.iter().filter(|b| !available.contains(&b.name())) {
        // Unlike eprintln, this is shown even if the test passes.
        writeln!(io::stderr(), "skipped backend {backend}: not available on this CPU").unwrap();
    }
    for backend in available {
        let active = driver(&["--backend", backend, "--active-backend"], "");
        assert_eq!(active, (0, format!("{backend}\n")));
        for vectors in vector_files() {
            let summary = format!("{} passed, 0 failed\n", cases(&vectors).len());
            for mode in MODES {
                let (status, report) = check(&vectors, &["--backend", backend, "--mode", mode]);
                assert!(status == 0 && report == summary, "{backend}, {mode}:\n{report}");
            }
        }
    }
}

#[test]
fn questions_on_standard_input_get_a_line_each() {
    for vectors in vector_files() {
        let (questions, answers): (Vec<_>, Vec<_>) = cases(&vectors).into_iter().unzip();
        let (status, output) = driver(&[], &questions.join("\n"));
        assert_eq!((status, output.lines().collect()), (0, answers));
    }
}

#[test]
fn a_planted_wrong_answer_fails_for_every_operation() {
    for vectors in vector_files() {
        let cases = cases(&vectors);
        let mut spoiled = Vec::new();
        let mut text = String::new();
        for (question, answer) in &cases {
            let op = question.split(' ').nth(1).unwrap();
            let mut answer = answer.to_string();
            if !spoiled.contains(&op) {
                spoiled.push(op);
                answer = match &*answer {
                    "ok" => "reject".to_owned(),
                    other if other.starts_with('0') => format!("1{}", &other[1..]),
                    other => format!("0{}", &other[1..]),
                };
            }
            text += &format!("{question} = {answer}\n");
        }
        let failed = spoiled.len();
        let summary = format!("\n{} passed, {failed} failed\n", cases.len() - failed);
        for mode in MODES {
            let (status, report) = check(&text, &["--mode", mode]);
            assert!(status == 1 && report.ends_with(&summary), "{mode}:\n{report}");
        }
    }
}

#[test]
fn a_malformed_line_is_an_error_and_not_a_refusal() {
    for (vectors, cause) in [
        ("gls254 decode xy = reject", ":1: bad hex"),
        ("gls254 ecdh xy 00 = reject", ":1: bad hex"),
        ("gls254 decode = reject", ":1: no operation decode with 0"),
        ("# head\np256 decode 00 = reject", ":2: unknown scheme p256"),
        ("gls254 = reject", ":1: expected SCHEME OP"),
        ("gls254 decode 00", ":1: no ` = `"),
        ("# head", "has no cases"),
    ] {
        for mode in MODES {
            let (status, report) = check(vectors, &["--mode", mode]);
            assert!(status == 2 && report.contains(cause), "{vectors}: {report}");
        }
    }
    let (status, report) = driver(&["--backend", "abacus"], "");
    assert!(status == 2 && report.contains("cannot use backend abacus"));
}
