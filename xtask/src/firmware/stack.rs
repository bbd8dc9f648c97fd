//! An operation with a key must leave nothing of it on the stack, and its wipe must stay near what
//! it used.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::Selection;
use super::cpu::{Cpu, scheme_of};
use super::driver::{Driver, Library};
use super::script::Argument::At;
use super::script::{Buffer, Script, sample_secret};
use super::secrets::{Case, Inputs};
use crate::trace::{Detail, Event, Listing};

/// How the name of the function that wipes ends.
const WIPER: &str = "wipe_to";

/// The bytes that are looked at, unless the stack has fewer.
const WATCHED: u64 = 8 << 10;

/// How far the wipe may pass what was used, at opt-level s. Other levels get twice this.
const MOST_EXCESS: u64 = 128;

/// The same with more features, at any level. A comb's frames differ by 400 bytes between builds.
const MOST_EXCESS_OF_COMBS: u64 = 640;

/// A Rust caller may move a key after the wipe, with a `memmove` whose frame is this deep.
const MOVE: u64 = 112;

/// Gives the failures. `more` are features besides the scheme.
pub fn check(
    selection: &Selection,
    levels: &[String],
    more: &[String],
    quick: bool,
) -> Result<Vec<String>> {
    let mut failures = Vec::new();
    for level in levels {
        let most_excess = match &**level {
            _ if !more.is_empty() => MOST_EXCESS_OF_COMBS,
            "s" => MOST_EXCESS,
            _ => 2 * MOST_EXCESS,
        };
        for (cpu, features) in selection.builds() {
            // One more step of its wipe, since with LTO an encoding takes 144 more bytes there.
            let most_excess = most_excess + if cpu == Cpu::Rv32i { 16 } else { 0 };
            let inputs = Inputs::new(scheme_of(features), true)?;
            let features = [&[features.to_owned()], more].concat().join(",");
            for library in Library::with_secrets(cpu, &features, level, quick)? {
                let findings = examine_all(&library, &inputs, quick && cpu == Cpu::Avr)?;
                let faults: BTreeSet<String> =
                    findings.iter().flat_map(|it| it.fault(most_excess)).collect();
                let title = library.title(&features, level);
                let verdict = if faults.is_empty() { "ok" } else { "FAILED" };
                let excess = findings.iter().map(Finding::excess).max().unwrap_or(0);
                let calls = findings.len();
                println!(
                    "{verdict:7} stack: {title}: {calls} calls, wiped at most {excess} bytes too far"
                );
                failures.extend(faults.iter().map(|fault| format!("{title}: {fault}")));
            }
        }
    }
    Ok(failures)
}

fn examine_all(library: &Library, inputs: &Inputs, only_main: bool) -> Result<Vec<Finding>> {
    let driver = Driver::link(library, "whole", &library.functions()?)?;
    let checker = Checker::new(&driver, library.is_from_rust())?;
    checker.find_planted_faults()?;
    let mut findings = Vec::new();
    for case in inputs.cases(library, only_main)? {
        // Arithmetic on scalars and points wipes nothing.
        if !library.is_from_rust() || case.name.starts_with("keyed") {
            findings.extend(checker.examine(&case)?);
        }
    }
    Ok(findings)
}

/// What one call did to the stack, in bytes from its caller's stack pointer.
struct Finding {
    function: String,
    used: u64,
    wiped: u64,
    /// The first and the last byte that depend on the secret.
    residue: Option<[u64; 2]>,
}

impl Finding {
    fn excess(&self) -> u64 {
        self.wiped.saturating_sub(self.used)
    }

    fn fault(&self, most_excess: u64) -> Option<String> {
        let Self { function, used, wiped, residue } = self;
        let fault = match residue {
            Some([first, last]) => format!("leaves a secret between depths {first} and {last}"),
            None if self.excess() > most_excess => "wipes too far".into(),
            None => return None,
        };
        Some(format!("{function} {fault}: it uses {used} bytes, and wipes {wiped}"))
    }
}

#[derive(Clone, Copy, Default)]
struct Depths {
    used: u64,
    wiped: u64,
    /// Where it started.
    last_wipe: Option<u64>,
}

impl Depths {
    fn note_store(&mut self, depth: u64, is_wiping: bool) {
        if is_wiping {
            self.wiped = self.wiped.max(depth);
            self.last_wipe.get_or_insert(depth);
        } else {
            self.used = self.used.max(depth);
        }
    }
}

struct Checker<'a> {
    driver: &'a Driver,
    listing: Listing,
    /// It ends at the stack pointer with which the driver calls.
    stack: Buffer,
    /// The frames above the last wipe are a Rust program's, which hold its keys and results.
    skips_callers: bool,
}

impl<'a> Checker<'a> {
    fn new(driver: &'a Driver, skips_callers: bool) -> Result<Self> {
        let mut script = Script::new(driver);
        let secret = script.input(&[0])?;
        script.call("planted_index", &[At(secret)])?;
        let top = script.emulation(driver.cpu)?.trace()?.regions[0].stack_top;
        let len = WATCHED.min(top - driver.stack_floor());
        let stack = Buffer { address: top - len, len: len as usize };
        Ok(Self { driver, listing: driver.listing()?, stack, skips_callers })
    }

    /// Makes the calls with two secrets, and compares the stack after each.
    fn examine(&self, case: &Case) -> Result<Vec<Finding>> {
        let mut script = Script::new(self.driver);
        script.watch(self.stack);
        for seed in [1, 2] {
            script.restart(0);
            (case.calls)(&mut script, &sample_secret(seed), 0)?;
        }
        let count = script.calls.len() / 2;
        let (floor, top) = (self.driver.stack_floor(), self.stack.address + self.stack.len as u64);
        let wipers = self.listing.functions.iter().filter(|it| it.name.ends_with(WIPER));
        let wipers: Vec<_> = wipers.map(|it| it.address..it.address + it.size).collect();

        let (mut depths, mut is_wiping) = (vec![Depths::default(); count], false);
        let first_calls: Vec<usize> = (0..count).collect();
        let emulation = script.emulation(self.driver.cpu)?;
        let trace =
            emulation.follow_jumps(Detail::Regions(&first_calls), |call, event| match event {
                Event::Instruction { address, .. } => {
                    is_wiping = wipers.iter().any(|wiper| wiper.contains(&address));
                    if is_wiping && wipers.iter().any(|wiper| wiper.start == address) {
                        depths[call].last_wipe = None;
                    }
                }
                Event::Store(address) if (floor..top).contains(&address) => {
                    depths[call].note_store(top - address, is_wiping);
                }
                _ => {}
            })?;
        let replies = script.replies(trace.output)?;

        let mut findings = Vec::new();
        for (index, Depths { used, wiped, last_wipe }) in depths.into_iter().enumerate() {
            let (function, call) = script.calls[index].clone();
            case.check_status(&function, replies.is_ok(call))?;
            ensure!(used <= WATCHED, "{function} uses more stack than is watched");
            let skipped = last_wipe.filter(|_| self.skips_callers).map_or(0, |it| it + MOVE);
            let stacks = [index, count + index].map(|i| replies.bytes(script.snapshots[i]));
            let residue = residue(stacks, skipped);
            findings.push(Finding { function, used, wiped, residue });
        }
        Ok(findings)
    }

    fn find_planted_faults(&self) -> Result<()> {
        for (name, expected) in [
            ("planted_copy", "leaves a secret"),
            ("planted_deep_copy", "leaves a secret"),
            ("planted_wipe_to", "too far"),
        ] {
            let case = Case::new(name, |script, secret, _| {
                let secret = script.input(secret)?;
                script.call(name, &[At(secret)]).map(drop)
            });
            let fault = self.examine(&case)?[0].fault(MOST_EXCESS);
            ensure!(fault.is_some_and(|it| it.contains(expected)), "{name} has passed");
        }
        Ok(())
    }
}

/// The depths, below `skipped`, between which two stacks differ.
fn residue([a, b]: [&[u8]; 2], skipped: u64) -> Option<[u64; 2]> {
    let pairs = (1..).zip(a.iter().zip(b).rev()).skip(skipped as usize);
    let depths: Vec<u64> = pairs.filter(|(_, (a, b))| a != b).map(|it| it.0).collect();
    Some([*depths.first()?, *depths.last()?])
}
