//! `token sign` and `token verify`, with QR codes.

#![cfg(unix)]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use common::{Scratch, fails, installed, run};
use curtsig_formats::token::{Encoding, Signer};
use curtsig_formats::{Scheme, SecretKey};

#[test]
fn every_scheme_and_encoding_gives_back_the_lines() {
    let dir = Scratch::empty();
    let lines = b"plain\n\n  blanks \ttab \n# no remark\n\x1d\xff\\n\n";
    dir.write("lines", lines);
    for scheme in Scheme::ALL {
        dir.ok(&format!("keygen --scheme {scheme} {scheme}"));
        for encoding in Encoding::ALL {
            let options = format!("--context gala --encoding {encoding}");
            dir.ok(&format!("token sign -k {scheme}.key {options} -o tokens lines"));
            dir.sh(&format!(
                "curtsig token verify -p {scheme}.pub {options} <tokens | cmp - lines"
            ));
            let other = format!("token verify -p {scheme}.pub --encoding {encoding} tokens");
            assert_eq!(dir.fails(&other, 1, "another key or context").lines().count(), 5);
        }
    }
}

#[test]
fn bulk_work_keeps_order_and_line_numbers_on_any_number_of_threads() {
    let dir = Scratch::signed();
    dir.sh("seq 20000 >lines; curtsig token sign -k a.key --threads 1 -o tokens lines");
    dir.sh("cat lines | curtsig token sign -k a.key --threads 5 | cmp - tokens");
    dir.sh("sed '1s/$/x/; 7777s/.*//; 12345s/^..../AQEA/; 20000s/^/x/' tokens >mixed");
    let expected = dir.sh("sed '1d; 7777d; 12345d; 20000d' lines");
    for threads in [1, 5] {
        let args = format!("token verify -p a.pub --threads {threads} mixed");
        let (status, payloads, errors) = run(&mut dir.command(&args));
        assert!(status == Some(1) && payloads == expected);
        let named: Vec<_> = errors.lines().map(|line| line.split(": ").nth(2).unwrap()).collect();
        assert_eq!(named, ["line 1", "line 12345", "line 20000"]);
    }
    assert_eq!(
        dir.sh("yes | curtsig token sign -k a.key | curtsig token verify -p a.pub | head -1"),
        "y\n"
    );
}

#[test]
fn files_saved_by_powershell_work() {
    let dir = Scratch::signed();
    let save = |name, text: &str| {
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        dir.write(name, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    };
    save("lines", "é\nlast");
    let tokens = dir.ok("token sign -k a.key lines");
    save("tokens", &format!("\n {}", tokens.replace('\n', " \t\n\n\u{feff}")));
    assert_eq!(dir.ok("token verify -p a.pub tokens"), "é\nlast\n");
}

#[test]
fn a_payload_cannot_add_a_line() {
    let dir = Scratch::signed();
    let key = SecretKey::parse(dir.read("a.key").as_bytes()).unwrap();
    let signer = Signer::new(&key, "", Encoding::Base64).unwrap();
    dir.write("tokens", signer.sign(b"guest\r\nadmin\n").unwrap());
    assert_eq!(dir.ok("token verify -p a.pub tokens"), "guest\\r\\nadmin\\n\n");

    dir.write("lines", "guest\radmin\r\nlast\r");
    let tokens = dir.ok("token sign -k a.key lines");
    // As a scanner sends them.
    dir.write("tokens", tokens.replace('\n', "\r"));
    assert_eq!(dir.ok("token verify -p a.pub tokens"), "guest\\radmin\nlast\n");
}

#[test]
fn no_token_and_an_endless_line_are_trouble() {
    let dir = Scratch::signed();
    fails(&mut dir.shell("echo | curtsig token verify -p a.pub"), 2, "holds no token");
    dir.fails("token verify -p a.pub /dev/zero", 2, "line 1: longer than 1 MiB");
    dir.fails("token sign -k a.key /dev/zero", 2, "line 1: longer than 1 MiB");
    dir.write("lines", format!("short\n{}\n", "x".repeat(900_000)));
    dir.fails("token sign -k a.key -o tokens lines", 2, "line 2: too long");
    assert!(!dir.path("tokens").exists());
}

#[test]
fn each_line_is_answered_before_the_input_ends() {
    let dir = Scratch::signed();
    let token = dir.sh("echo 1 | curtsig token sign -k a.key");
    for (args, line, answer) in
        [("token sign -k a.key", "1\n", token.trim()), ("token verify -p a.pub", &token, "1")]
    {
        let mut command = dir.command(args);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..3 {
            child.stdin.as_ref().unwrap().write_all(line.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        assert!(child.wait().unwrap().success());
    }
}

/// A portable bitmap of a drawing in half blocks.
fn bitmap(drawing: &[&str]) -> String {
    let mut rows = Vec::new();
    for (line, half) in drawing.iter().flat_map(|line| [(line, '▀'), (line, '▄')]) {
        let pixels =
            line.chars().map(|c| if c == '█' || c == half { "1 1 1 1 " } else { "0 0 0 0 " });
        rows.extend(vec![pixels.collect::<String>(); 4]);
    }
    format!("P1\n{} {}\n{}\n", rows[0].len() / 2, rows.len(), rows.join("\n"))
}

#[test]
fn zbarimg_reads_the_qr_codes() {
    if !installed(&["zbarimg", "rsvg-convert"]) {
        return;
    }
    let dir = Scratch::signed();
    let scan =
        |image| dir.sh(&format!("zbarimg -q --raw -Sdisable -Sqr.enable {image} 2>/dev/null"));
    for encoding in Encoding::ALL {
        let sign =
            |qr| dir.ok(&format!("token sign -k a.key --encoding {encoding} file --qr {qr}"));
        let token = sign("code.png");
        assert_eq!(scan("code.png"), token);

        sign("code.svg");
        dir.sh("rsvg-convert code.svg >svg.png");
        assert_eq!(scan("svg.png"), token);

        let text = sign("");
        let lines: Vec<_> = text.lines().collect();
        dir.write("text.pbm", bitmap(&lines[..lines.len() - 1]));
        assert_eq!(scan("text.pbm"), token);
    }
}

#[test]
fn several_images_need_a_pattern() {
    let dir = Scratch::signed();
    dir.write("lines", "a\nb\n");
    dir.write("long", "x".repeat(3000));
    let before = dir.names();
    dir.fails("token sign -k a.key --qr t.svg lines", 2, "put {} in the name");
    dir.fails("token sign -k a.key --qr lines", 2, "must end in .png or .svg");
    dir.fails("token sign -k a.key --qr t.png long", 2, "too long for a QR code");
    assert_eq!(dir.names(), before);
    dir.ok("token sign -k a.key --qr t{}.svg lines");
    assert_ne!(dir.read("t1.svg"), dir.read("t2.svg"));
}
