//! The rules of docs/architecture.md that the compiler does not hold the source to.

use std::fs;
use std::path::Path;

/// Each module of the crate may use its own row, and those before it.
const LAYERS: &[&[&str]] = &[
    &["arch"],
    &["ct"],
    &["hash"],
    &["field"],
    &["scalar"],
    &["curve"],
    &["error", "prehash", "secret", "stack"],
    &["protocol"],
    &["generic"],
    &["backend", "double_odd"],
    &["do255e", "do255s", "gls254", "jq255e", "jq255s", "qdsa25519", "qdsa_kummer"],
];

/// The same within `curve`, where no curve uses another either.
const CURVE_LAYERS: &[&[&str]] =
    &[&["group"], &["multiply"], &["arithmetic", "in_place", "variety"], CURVES];
const CURVES: &[&str] = &["curve25519", "double_odd", "gls254", "kummer"];

/// Tests may use anything.
const FOR_TESTS: &[&str] = &["proofs", "testing", "tests"];

/// How the words in a name start that only `arch` and `field` may have, in lower case.
const CPU_WORDS: &[&str] = &[
    "aarch64",
    "adx",
    "armv",
    "avr",
    "avx",
    "clmul",
    "cortex",
    "fma",
    "ifma",
    "microcontroller",
    "neon",
    "pmull",
    "riscv",
    "simd",
    "sse",
    "umaal",
    "wasm",
    "x86",
];
/// What only they may ask of the target.
const CPU_CFGS: &[&str] = &[
    "assembly",
    "multiplier",
    "narrow",
    "target_arch",
    "target_endian",
    "target_feature",
    "target_pointer_width",
];

/// Names, numbers, `::` and single characters, without comments.
fn tokens(source: &str) -> Vec<&str> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    for line in source.lines() {
        let mut rest = line.split("//").next().unwrap().trim_start();
        while let Some(first) = rest.chars().next() {
            let length = match first {
                _ if is_in_name(first) => rest.find(|c| !is_in_name(c)).unwrap_or(rest.len()),
                _ if rest.starts_with("::") => 2,
                _ => first.len_utf8(),
            };
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// Adds the paths of the tree at the start of `tokens`, such as `a::{b, super::c}`, each taken from
/// `path` on. Gives the tokens after the tree.
fn read_tree<'a, 'b>(
    mut tokens: &'b [&'a str],
    mut path: Vec<&'a str>,
    paths: &mut Vec<Vec<&'a str>>,
) -> &'b [&'a str] {
    loop {
        match tokens[0] {
            "{" => {
                while tokens[0] != "}" && tokens[1] != "}" {
                    tokens = read_tree(&tokens[1..], path.clone(), paths);
                }
                return &tokens[if tokens[0] == "}" { 1 } else { 2 }..];
            }
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            name => path.push(name),
        }
        match tokens {
            [_, "::", rest @ ..] => tokens = rest,
            [_, "as", _, rest @ ..] | [_, rest @ ..] => {
                paths.push(path);
                return rest;
            }
            [] => unreachable!(),
        }
    }
}

/// The row of a module.
fn row(layers: &[&[&str]], module: &str) -> Option<usize> {
    layers.iter().position(|row| row.contains(&module))
}

fn may_use(user: &[&str], used: &[&str]) -> bool {
    match (user, used) {
        (["curve", user, ..], ["curve", used, ..]) if user != used => {
            !CURVES.contains(used) && row(CURVE_LAYERS, used) <= row(CURVE_LAYERS, user)
        }
        ([user, ..], [used, ..]) => {
            // What is not a module is one of the public names at the root.
            let used = match *used {
                "Backend" | "wiping" => "arch",
                "Error" => "error",
                "RawSharedSecret" | "SharedSecret" => "secret",
                "HashName" | "Prehash" => "prehash",
                _ => used,
            };
            row(LAYERS, used) <= row(LAYERS, user)
        }
        _ => true,
    }
}

fn names_a_cpu(name: &str) -> bool {
    let starts = name.char_indices().filter(|&(i, c)| {
        let before = name[..i].chars().next_back();
        before.is_none_or(|before| before == '_' || c.is_uppercase() && !before.is_uppercase())
    });
    let mut words = starts.map(|(i, _)| name[i..].to_lowercase());
    words.any(|word| CPU_WORDS.iter().any(|start| word.starts_with(start)))
}

/// What breaks a rule in the file at `path`, from `src`.
fn faults(path: &str, source: &str) -> Vec<String> {
    let mut module: Vec<_> = path.trim_end_matches(".rs").split('/').collect();
    module.pop_if(|last| ["lib", "mod"].contains(last));
    let (tokens, mut faults) = (tokens(source), Vec::new());
    match module[..] {
        [top, ..] if FOR_TESTS.contains(&top) => {}
        ["curve", part, ..] if row(CURVE_LAYERS, part).is_none() => {
            faults.push(format!("{path} has no layer"))
        }
        [top, ..] if row(LAYERS, top).is_none() => faults.push(format!("{path} has no layer")),
        _ => {}
    }
    // For each open brace, whether it is that of a module.
    let (mut braces, mut is_in_cfg) = (Vec::new(), false);
    for (i, &token) in tokens.iter().enumerate() {
        let before = &tokens[..i];
        match token {
            "{" => {
                let name = if let [.., "mod", name] = before { Some(*name) } else { None };
                braces.push(name.is_some());
                module.extend(name);
            }
            "}" if braces.pop() == Some(true) => _ = module.pop(),
            "cfg" | "cfg_attr" | "cfg_select" => is_in_cfg = true,
            "]" | ";" => is_in_cfg = false,
            _ => {}
        }
        if module.iter().any(|name| FOR_TESTS.contains(name)) {
            continue;
        }
        let starts_path = ["crate", "super"].contains(&token) && before.last() != Some(&"::");
        if starts_path && tokens[i + 1] == "::" {
            let mut paths = Vec::new();
            read_tree(&tokens[i..], module.clone(), &mut paths);
            let wrong = paths.iter().filter(|used| !may_use(&module, used));
            faults.extend(wrong.map(|used| format!("{path} uses {}", used.join("::"))));
        }
        let may_know = matches!(module[..], ["arch" | "field", ..]);
        if !may_know && (names_a_cpu(token) || is_in_cfg && CPU_CFGS.contains(&token)) {
            faults.push(format!("{path} names {token}"));
        }
    }
    faults
}

fn faults_below(src: &Path, path: &Path) -> Vec<String> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries.flat_map(|entry| faults_below(src, &entry.unwrap().path())).collect();
    }
    let name = path.strip_prefix(src).unwrap().to_str().unwrap().replace('\\', "/");
    if name.ends_with(".rs") {
        faults(&name, &fs::read_to_string(path).unwrap())
    } else {
        Vec::new()
    }
}

#[test]
fn layers_depend_one_way_and_only_the_lowest_know_a_cpu() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    // Only the crate's root can turn on the unstable feature that AVR's assembly needs.
    assert_eq!(faults_below(&src, &src), ["lib.rs names target_arch", "lib.rs names avr"]);
}

#[test]
fn planted_faults_are_found() {
    for (path, source, fault) in [
        ("arch/x.rs", "use crate::Error;", "uses Error"),
        ("ct.rs", "use crate::{arch::{a, b as c,}, hash::Shake};", "uses hash::Shake"),
        ("stack.rs", "fn f<S: crate::generic::Scheme>() {}", "uses generic::Scheme"),
        ("field/a/mod.rs", "mod tests {} use super::super::scalar::*;", "uses scalar::*"),
        ("field/a.rs", "mod b { m!($crate::curve::f()); }", "uses curve::f"),
        ("curve/group/a.rs", "use super::{b, super::multiply};", "uses curve::multiply"),
        ("curve/multiply/a.rs", "use crate::curve::gls254;", "uses curve::gls254"),
        ("curve/kummer/mod.rs", "use super::curve25519::A;", "uses curve::curve25519::A"),
        ("new.rs", "", "has no layer"),
        ("curve/new/mod.rs", "", "has no layer"),
        ("curve/mod.rs", "use crate::arch::Avx512; // Not NEON.", "names Avx512"),
        ("hash/a.rs", "#[cfg(x86_simd)] fn f() {}", "names x86_simd"),
        ("scalar/a.rs", "struct EightIfmaLanes;", "names EightIfmaLanes"),
        ("protocol/a.rs", "if cfg!(microcontroller) {}", "names microcontroller"),
        ("generic/a.rs", "#[cfg_attr(not(narrow), inline)]", "names narrow"),
    ] {
        assert_eq!(faults(path, source), [format!("{path} {fault}")]);
    }
}
