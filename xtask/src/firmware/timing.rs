//! Different secrets must lead through the same instructions and addresses.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::Selection;
use super::cpu::{Cpu, scheme_of};
use super::driver::{Driver, Library, PLANTED_FACTORS};
use super::script::Argument::At;
use super::script::Script;
use super::secrets::{Case, Inputs};
use crate::timing::chosen;
use crate::trace::{Detail, Event, Listing};

/// Instructions whose time depends on their operands, on some CPUs.
struct Refused {
    what: &'static str,
    /// How the mnemonics start.
    mnemonics: &'static [&'static str],
    /// Or the names of the compiler's routines that stand in for them.
    routines: &'static [&'static str],
    cpus: &'static [Cpu],
    planted: &'static str,
}

const REFUSED: [Refused; 3] = [
    // The other CPUs divide in a loop, which a trace shows.
    Refused {
        what: "a division",
        mnemonics: &["udiv", "sdiv", "div", "rem"],
        routines: &[],
        cpus: &[Cpu::M3, Cpu::M4, Cpu::M33, Cpu::M33Dsp, Cpu::Rv32],
        planted: "planted_division",
    },
    Refused {
        what: "a long multiplication",
        mnemonics: &["umull", "umlal", "smull", "smlal"],
        routines: &[],
        cpus: &[Cpu::M3, Cpu::M33],
        planted: "planted_product",
    },
    // Such a product has passed by the guard, and so would leak on a multiplier that ends early.
    Refused {
        what: "a multiplication",
        mnemonics: &[],
        routines: &["__mul"],
        cpus: &[Cpu::Rv32i],
        planted: "planted_product",
    },
];

fn refused_on(cpu: Cpu) -> impl Iterator<Item = &'static Refused> {
    REFUSED.iter().filter(move |it| it.cpus.contains(&cpu))
}

/// At opt-level z, these count the chunks or the items of a slice. No secret is a `usize` that is
/// rounded up, and a `Zip` reads no item when it is made.
fn divides_lengths(function: &str) -> bool {
    function == "<usize>::div_ceil"
        || function.starts_with("<core::iter::adapters::zip::Zip<") && function.ends_with(">::new")
}

/// At that level RV32I also scales an index with this, and the driver's own shows any secret factor.
const SCALES_INDICES: &str = "__mulsi3";

/// That of the `firmware` profile is first.
const OPT_LEVELS: [&str; 3] = ["s", "z", "3"];

/// Prints a line for each build, and gives their verdicts. An empty list chooses the usual ones.
pub fn run(
    cpu: &str,
    schemes: &[String],
    levels: &[String],
    filter: &str,
    quick: bool,
) -> Result<Vec<bool>> {
    let cpu = Cpu::from_str(cpu, false).map_err(anyhow::Error::msg)?;
    let selection = Selection { cpu: vec![cpu], scheme: schemes.into() };
    let mut verdicts = Vec::new();
    for level in &chosen(levels, &OPT_LEVELS.map(String::from), quick) {
        verdicts.extend(check_level(&selection, level, filter, quick)?);
    }
    ensure!(!verdicts.is_empty(), "nothing on this CPU has such a scheme and name");
    Ok(verdicts)
}

fn check_level(selection: &Selection, level: &str, filter: &str, quick: bool) -> Result<Vec<bool>> {
    let mut verdicts = Vec::new();
    for (cpu, features) in selection.builds() {
        let inputs = Inputs::new(scheme_of(features), quick)?;
        for library in Library::with_secrets(cpu, features, level, quick)? {
            let mut cases = inputs.cases(&library, quick && cpu == Cpu::Avr)?;
            cases.retain(|case| case.name.contains(filter));
            if cases.is_empty() {
                continue;
            }
            let leaks = leaks_in(&library, level, &cases, &inputs.secrets)?;
            let verdict = if leaks.is_empty() { "ok" } else { "FAILED" };
            let (title, secrets) = (library.title(features, level), inputs.secrets.len());
            println!("{verdict:7} {title}: {} cases, {secrets} secrets", cases.len());
            leaks.iter().for_each(|leak| println!("        {leak}"));
            verdicts.push(leaks.is_empty());
        }
    }
    Ok(verdicts)
}

fn leaks_in(
    library: &Library,
    level: &str,
    cases: &[Case],
    secrets: &[Vec<u8>],
) -> Result<Vec<String>> {
    let driver = Driver::link(library, "whole", &library.functions()?)?;
    let checker = Checker { listing: driver.listing()?, driver: &driver, level };
    checker.find_planted_leaks()?;
    let mut leaks = Vec::new();
    for case in cases {
        let found = checker.leaks(case, secrets)?;
        leaks.extend(found.into_iter().map(|leak| format!("{}: {leak}", case.name)));
    }
    Ok(leaks)
}

struct Checker<'a> {
    driver: &'a Driver,
    listing: Listing,
    level: &'a str,
}

impl Checker<'_> {
    /// The first leak of each call.
    fn leaks(&self, case: &Case, secrets: &[Vec<u8>]) -> Result<Vec<String>> {
        let script = self.script(case, secrets, 0..secrets.len())?;
        let per_secret = script.calls.len() / secrets.len();
        let trace = script.emulation(self.driver.cpu)?.trace()?;
        let replies = script.replies(trace.output)?;
        for (function, call) in &script.calls {
            case.check_status(function, replies.is_ok(*call))?;
        }

        // What one secret runs, all do.
        let mut leaks = self.refused_instructions(&self.script(case, secrets, [0])?)?;
        for (call, (function, _)) in script.calls[..per_secret].iter().enumerate() {
            let mut regions = trace.regions[call..].iter().step_by(per_secret);
            let Some(other) = regions.position(|it| *it != trace.regions[call]) else { continue };
            let pair = self.script(case, secrets, [0, other])?.emulation(self.driver.cpu)?;
            let difference = pair.first_difference([call, per_secret + call])?;
            let difference = difference.context("two traces differ only at times")?;
            let kind = if difference.is_branch { "a branch" } else { "an address" };
            let place = self.listing.describe(difference.address);
            leaks.insert(format!("{kind} in {function}, {place}"));
        }
        Ok(leaks.into_iter().collect())
    }

    fn refused_instructions(&self, script: &Script) -> Result<BTreeSet<String>> {
        let mut executed =
            vec![false; self.listing.instructions.last().map_or(0, |it| it.address as usize + 1)];
        let note = |_, event| {
            if let Event::Instruction { address, .. } = event {
                executed[address as usize] = true;
            }
        };
        let (cpu, emulation) = (self.driver.cpu, script.emulation(self.driver.cpu)?);
        if refused_on(cpu).any(|it| !it.mnemonics.is_empty()) {
            emulation.follow(Detail::All, note)?;
        } else if refused_on(cpu).next().is_some() {
            emulation.follow_jumps(Detail::All, note)?;
        }
        let mut leaks = BTreeSet::new();
        for instruction in
            self.listing.instructions.iter().filter(|it| executed[it.address as usize])
        {
            let function = &self.listing.functions[instruction.function];
            let is_it = |it: &&Refused| {
                it.mnemonics.iter().any(|name| instruction.mnemonic.starts_with(name))
                    || instruction.address == function.address
                        && it.routines.iter().any(|name| function.name.starts_with(name))
            };
            let is_excused = self.level == "z"
                && (divides_lengths(&function.name) || function.name == SCALES_INDICES);
            if let Some(Refused { what, .. }) = refused_on(self.driver.cpu).find(is_it)
                && !is_excused
            {
                leaks.insert(format!("{what}, {}", self.listing.describe(instruction.address)));
            }
        }
        Ok(leaks)
    }

    fn script(
        &self,
        case: &Case,
        secrets: &[Vec<u8>],
        chosen: impl IntoIterator<Item = usize>,
    ) -> Result<Script<'_>> {
        let mut script = Script::new(self.driver);
        for index in chosen {
            script.restart(0);
            (case.calls)(&mut script, &secrets[index], index)?;
        }
        Ok(script)
    }

    fn find_planted_leaks(&self) -> Result<()> {
        let cpu = self.driver.cpu;
        let mut planted = vec![("planted_branch", "a branch"), ("planted_index", "an address")];
        planted.extend(refused_on(cpu).map(|it| (it.planted, it.what)));
        // With no instruction for it, a division is a loop in the compiler's library.
        if !REFUSED[0].cpus.contains(&cpu) {
            planted.push(("planted_division", "a branch"));
        }
        if cpu == Cpu::Rv32i {
            planted.extend(PLANTED_FACTORS.map(|name| (name, "a branch")));
        }
        for (name, expected) in planted {
            let case = Case::new(name, |script, secret, _| {
                let secret = script.input(secret)?;
                script.call(name, &[At(secret)]).map(drop)
            });
            let leaks = self.leaks(&case, &[vec![0], vec![255]])?;
            ensure!(
                leaks.iter().any(|it| it.starts_with(expected)),
                "{name} has passed: {leaks:?}"
            );
        }
        Ok(())
    }
}
