//! The commands that the help and the docs show do work.

#![cfg(unix)]

mod common;

use common::{Scratch, succeeds};

/// The first `sh` block of a page that holds `text`.
fn shell_block(page: &str, text: &str) -> String {
    let path = format!("{}/../../{page}", env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(path).unwrap();
    let blocks = page.split("```sh\n").skip(1);
    let mut blocks = blocks.map(|rest| rest.split_once("```").unwrap().0);
    blocks.find(|block| block.contains(text)).unwrap().to_owned()
}

#[test]
fn the_readme() {
    let dir = Scratch::empty();
    dir.write("README.md", include_str!("../../../README.md"));
    // The binary under test stands for the one that `cargo install` would build.
    let script = format!("cargo() {{ :; }}\n{}", shell_block("README.md", "cargo install"));
    assert!(succeeds(&mut dir.shell(&script)).contains("README.md: good signature"));
}

#[test]
fn the_manual() {
    let dir = Scratch::empty();
    dir.write("app.tar", "contents");
    let script = shell_block("docs/command.md", "keygen");
    assert!(succeeds(&mut dir.shell(&script)).contains("app.tar: good signature"));
}

#[test]
fn the_help() {
    for topics in [&[""][..], &["keygen", "sign", "verify"]] {
        let dir = Scratch::empty();
        let mut script = String::from("echo contents > app; tar cf app.tar app\n");
        for topic in topics {
            let help = dir.ok(&format!("{topic} --help"));
            let examples = help.lines().filter(|line| line.starts_with("  curtsig "));
            script.extend(examples.flat_map(|line| [line, "\n"]));
        }
        assert!(succeeds(&mut dir.shell(&script)).contains("app.tar: good signature"));
    }
}
