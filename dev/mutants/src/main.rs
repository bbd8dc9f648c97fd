//! Mutation testing of the library's `field`, `scalar` and `protocol`, with one build for thousands
//! of mutants. `cargo xtask mutants` starts it, and `docs/security.md` explains it.

mod judge;
mod operators;
mod schemata;
mod sites;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};

use judge::{Fate, Judge, Test, tests_of};
use schemata::Schemata;

const SURVIVORS: &str = "dev/mutants/survivors.txt";

/// Modules that are mutated in one build, and the tests that judge them.
struct Campaign {
    name: &'static str,
    modules: &'static [&'static str],
    tests: fn(&Schemata) -> Result<Vec<Test>>,
}

const CAMPAIGNS: [Campaign; 2] = [
    Campaign { name: "arithmetic", modules: &["field", "scalar"], tests: unit_tests },
    Campaign { name: "protocols", modules: &["protocol"], tests: public_tests },
];

/// Arithmetic must be held by its own tests, whatever a curve's would notice.
fn unit_tests(schemata: &Schemata) -> Result<Vec<Test>> {
    let programs = schemata.build(&["--lib"])?;
    tests_of(&programs["curtsig"], |name| {
        name.starts_with("field::") || name.starts_with("scalar::")
    })
}

/// A protocol is written once, so one scheme of each kind stands for the others.
fn public_tests(schemata: &Schemata) -> Result<Vec<Test>> {
    let programs = schemata.build(&[
        "--package=curtsig-conformance",
        "--test=vectors",
        "--test=groups",
        "--test=qdsa",
        "--test=secrets",
    ])?;
    let is_quick = |name: &str| !name.contains("::a_bad_") && !name.contains("crrl");
    let mut tests = tests_of(&programs["groups"], |name| {
        is_quick(name) && (name.starts_with("jq255e::") || name.starts_with("do255e::"))
    })?;
    tests.extend(tests_of(&programs["qdsa"], |name| {
        is_quick(name) && name.starts_with("kummer::")
    })?);
    tests.extend(tests_of(&programs["secrets"], |_| true)?);
    for scheme in ["gls254", "jq255e", "do255e", "qdsa25519"] {
        for way in ["--mode=single", "--mode=batch", "--mode=prepared", "--backend=portable"] {
            let vectors = schemata.root.join(format!("dev/conformance/vectors/{scheme}.txt"));
            let arguments = vec![way.to_owned(), format!("--check={}", vectors.display())];
            tests.push(Test { program: programs["curtsig-conformance"].clone(), arguments });
        }
    }
    Ok(tests)
}

/// The names in the list of survivors. Each paragraph must start with its reason, as a comment.
fn explained(list: &str) -> Result<BTreeSet<&str>> {
    let mut names = BTreeSet::new();
    for paragraph in list.split("\n\n") {
        ensure!(paragraph.starts_with("# "), "{SURVIVORS} has no reason for:\n{paragraph}");
        names.extend(paragraph.lines().filter(|line| !line.starts_with('#')));
    }
    Ok(names)
}

/// Judges the mutants, as many at a time as Cargo would run jobs.
fn fates<'a>(judge: &Judge, mutants: &[(u16, usize, &'a str)]) -> Result<HashMap<&'a str, Fate>> {
    let (queue, fates) = (Mutex::new(mutants.iter()), Mutex::new(HashMap::new()));
    let next = || queue.lock().expect("no worker panics").next();
    let work = || -> Result<()> {
        let mut killer = 0;
        while let Some(&(site, variant, name)) = next() {
            let fate = judge.fate(site, variant, &mut killer)?;
            let mut fates = fates.lock().expect("no worker panics");
            fates.insert(name, fate);
            if fates.len().is_multiple_of(250) {
                eprintln!("{} of {} mutants judged", fates.len(), mutants.len());
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let jobs = env::var("CARGO_BUILD_JOBS").ok().and_then(|jobs| jobs.parse().ok());
        let workers: Vec<_> = (0..jobs.unwrap_or(cores)).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })?;
    Ok(fates.into_inner().expect("no worker panics"))
}

fn run(scratch: &Path, filters: &[String]) -> Result<ExitCode> {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let list = fs::read_to_string(workspace.join(SURVIVORS)).context(SURVIVORS)?;
    let is_chosen = |name: &str| filters.is_empty() || filters.iter().any(|f| name.contains(f));
    let mut stale = explained(&list)?;
    stale.retain(|name| is_chosen(name));

    let (mut killed, mut listed, mut unexplained) = (0, 0, Vec::new());
    for Campaign { name, modules, tests } in CAMPAIGNS {
        let mut files = Vec::new();
        for module in modules {
            files.extend(sites::read_module(&workspace.join(schemata::SRC), module)?);
        }
        let sites = files.iter().flat_map(|file| &file.sites);
        if !sites.flat_map(|site| &site.mutants).any(|mutant| is_chosen(&mutant.name)) {
            continue;
        }
        let schemata = Schemata::new(&workspace, scratch, name, files)?;
        let judge = Judge::new(tests(&schemata)?, &scratch.join("reached"))?;
        let mutants: Vec<_> = schemata
            .mutants()
            .filter(|&(site, _, name)| {
                is_chosen(name) && (judge.reaches(site) || !schemata.may_be_constant(site))
            })
            .collect();
        let fates = fates(&judge, &mutants)?;
        for (_, _, name) in mutants {
            match fates[name] {
                Fate::Killed => killed += 1,
                _ if stale.remove(name) => listed += 1,
                fate => unexplained.push((fate, name.to_owned())),
            }
        }
    }
    if killed + listed + unexplained.len() + stale.len() == 0 {
        bail!("no mutant has such a name");
    }

    for (fate, name) in &unexplained {
        println!("{} {name}", if *fate == Fate::Survived { "SURVIVED " } else { "UNREACHED" });
    }
    for name in &stale {
        println!("STALE     {name}");
    }
    let (unexplained, stale) = (unexplained.len(), stale.len());
    println!("{killed} killed, {listed} explained, {unexplained} unexplained, {stale} stale");
    if unexplained + stale > 0 {
        println!("Add a test or, in {SURVIVORS}, a reason. Remove stale entries there.");
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> Result<ExitCode> {
    let mut arguments = env::args().skip(1);
    let scratch = arguments.next().context("usage: curtsig-mutants SCRATCH_FOLDER [FILTER]...")?;
    run(&PathBuf::from(scratch), &arguments.collect::<Vec<_>>())
}
