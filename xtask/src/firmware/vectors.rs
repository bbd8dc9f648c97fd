//! Runs the conformance vectors on each CPU.

use anyhow::{Context, Result, ensure};

use super::Selection;
use super::cpu::{Cpu, scheme_of};
use super::driver::{Driver, Library};
use super::questions::{self, Vector};
use super::script::Argument::At;
use super::script::Script;

/// Gives the failures. `more` are features besides the scheme.
pub fn check(
    selection: &Selection,
    level: &str,
    more: &[String],
    has_lto: bool,
    quick: bool,
) -> Result<Vec<String>> {
    let mut failures = Vec::new();
    for (cpu, features) in selection.builds() {
        let all = questions::vectors(scheme_of(features))?;
        let features = &[&[features.to_owned()], more].concat().join(",");
        let library = Library::at_level(cpu, features, level, has_lto)?;
        let build = library.title(features, level) + if has_lto { "" } else { ", without LTO" };
        let driver = Driver::link(&library, "whole", &library.functions()?)?;
        find_planted_faults(&driver, &all)?;

        // The header speaks only of the `firmware` profile.
        if level == "s" && has_lto {
            let (used, limit) = (deepest_stack(&driver, &all)?, stack_limit(more)?);
            let text = format!("{used} bytes of stack, of the header's {limit}: {build}");
            println!("{:7} {text}", if used <= limit { "ok" } else { "FAILED" });
            failures.extend((used > limit).then_some(text));
        }

        let vectors = if quick { sample(&all, cpu) } else { all };
        // An M0 faults on an unaligned word, and an M4 on an unaligned pair. AVR has no alignment.
        let passes: &[(Cpu, bool)] = match cpu {
            Cpu::M0 => &[(Cpu::M0, true), (Cpu::M0, false), (Cpu::M4, false)],
            Cpu::Avr => &[(Cpu::Avr, true)],
            _ => &[(cpu, true), (cpu, false)],
        };
        for &(machine, is_aligned) in passes {
            let wrong = wrong_answers(&driver, machine, is_aligned, &vectors)?;
            let title = format!(
                "{build}{}{}",
                if is_aligned { "" } else { ", unaligned" },
                if machine == cpu { "" } else { ", on an M4" }
            );
            let verdict = if wrong.is_empty() { "ok" } else { "FAILED" };
            println!("{verdict:7} {} vectors: {title}", vectors.len());
            failures.extend(wrong.into_iter().map(|text| format!("{title}: {text}")));
        }
    }
    Ok(failures)
}

fn stack_limit(features: &[String]) -> Result<u64> {
    let kind = if features.iter().any(|it| it == "tables") { "TABLES_" } else { "" };
    let start = format!("#define CURTSIG_{kind}FIRMWARE_STACK_SIZE ");
    let header = include_str!("../../../bindings/c/include/curtsig.h");
    let line = header.lines().find_map(|it| it.strip_prefix(&start));
    Ok(line.context("curtsig.h has no limit for firmware")?.parse()?)
}

/// Signs, verifies and agrees in every way, with the longest message, whose path is the deepest.
fn deepest_stack(driver: &Driver, all: &[Vector]) -> Result<u64> {
    let mut script = Script::new(driver);
    for operation in ["sign", "verify", "ecdh", "dh"] {
        // A signature with a seed has no batch.
        let has_seed = |it: &Vector| matches!(&it.arguments[..], [_, seed, _] if !seed.is_empty());
        let longest = (all.iter())
            .filter(|it| it.operation == operation && !it.is_rejected())
            .filter(|it| !it.expected.ends_with("fail"))
            .filter(|it| operation != "sign" || !has_seed(it))
            .max_by_key(|it| it.arguments.last().map(Vec::len));
        if let Some(vector) = longest {
            script.restart(0);
            vector.ask(&mut script, true)?;
        }
    }
    let regions = script.emulation(driver.cpu)?.trace()?.regions;
    regions.iter().map(|it| it.stack_top - it.stack_lowest).max().context("no call was traced")
}

/// Of each operation, some vectors that are accepted and some that are not, evenly spread.
fn sample(all: &[Vector], cpu: Cpu) -> Vec<Vector> {
    let count = if cpu == Cpu::Avr { 1 } else { 12 };
    let kind = |vector: &Vector| (vector.operation.clone(), vector.is_rejected());
    let mut sorted = all.to_vec();
    sorted.sort_by_key(kind);
    let spread = |group: &[Vector]| {
        let step = group.len().div_ceil(count);
        group.iter().skip(step / 2).step_by(step).cloned().collect::<Vec<_>>()
    };
    sorted.chunk_by(|a, b| kind(a) == kind(b)).flat_map(spread).collect()
}

fn wrong_answers(
    driver: &Driver,
    machine: Cpu,
    is_aligned: bool,
    vectors: &[Vector],
) -> Result<Vec<String>> {
    // simavr is slow: its runs are short, lest they look endless, and only one vector of each goes
    // through a batch and a stream.
    let per_run = if machine == Cpu::Avr { 4 } else { 256 };
    let mut wrong = Vec::new();
    for vectors in vectors.chunks(per_run) {
        let mut script = Script::new(driver);
        let mut answers = Vec::new();
        for (index, vector) in vectors.iter().enumerate() {
            script.restart(if is_aligned { 0 } else { 1 + vector.line as u64 % 3 });
            let ways = vector.ask(&mut script, machine != Cpu::Avr || index == 0)?;
            answers.extend(ways.into_iter().map(|answer| (vector.line, answer)));
        }
        let replies = match script.run(machine) {
            Ok(replies) => replies,
            Err(error) => {
                let lines: Vec<usize> = vectors.iter().map(|it| it.line).take(4).collect();
                wrong.push(format!("a run that starts with the lines {lines:?}: {error:#}"));
                continue;
            }
        };
        for (line, answer) in answers {
            let (text, function) = (answer.text(&replies), &answer.function);
            if text != answer.expected {
                wrong
                    .push(format!("line {line}: {function} gives {text}, not {}", answer.expected));
            }
        }
    }
    Ok(wrong)
}

fn find_planted_faults(driver: &Driver, vectors: &[Vector]) -> Result<()> {
    let mut planted =
        vectors.iter().find(|it| it.operation == "pubkey" && !it.is_rejected()).cloned();
    if let Some(Vector { expected, .. }) = &mut planted {
        let last = expected.pop();
        expected.push(if last == Some('0') { '1' } else { '0' });
    }
    let wrong = wrong_answers(driver, driver.cpu, true, planted.as_slice())?;
    let is_found = wrong.iter().any(|text| text.starts_with("line"));
    ensure!(is_found, "a planted wrong vector was not found: {wrong:?}");

    let mut script = Script::new(driver);
    script.call("planted_clobber", &[])?;
    let output = script.emulation(driver.cpu)?.output()?;
    ensure!(script.replies(output).is_err(), "a planted change of a saved register has passed");

    for misalignment in [0, 1].into_iter().filter(|_| driver.cpu != Cpu::Avr) {
        let mut script = Script::new(driver);
        script.restart(misalignment);
        let bytes = script.input(&[0; 8])?;
        script.call("planted_word_access", &[At(bytes)])?;
        let faults = script.run(driver.cpu).is_err();
        ensure!(faults == (misalignment != 0), "the emulator does not check alignment");
    }
    Ok(())
}
