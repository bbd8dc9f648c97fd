//! Checks curtsig's built code for leaks of secrets, on x86-64 Linux. `cargo xtask timing` builds
//! and runs this; `docs/security.md` tells what each check shows.
//!
//! Usage: `curtsig-timing CHECK BACKEND [--quick] [FILTER]`

#![cfg_attr(not(feature = "gls254"), allow(dead_code))]

mod cases;
mod checks;
mod machine;
mod secret;
mod stepper;

use std::process::ExitCode;

use curtsig::Backend;

use cases::{Case, planted};
use checks::{Check, dudect::Dudect, stack::Stack, steps::Steps, valgrind::Valgrind};

fn main() -> ExitCode {
    let mut args: Vec<String> = std::env::args().skip(1).collect();
    let quick = args.extract_if(.., |arg| arg == "--quick").count() > 0;
    let [check, backend, filter @ ..] = &args[..] else {
        eprintln!("usage: curtsig-timing valgrind|steps|stack|dudect BACKEND [--quick] [FILTER]");
        return ExitCode::FAILURE;
    };
    let outcome = run(check, backend, quick, filter.first().map_or("", String::as_str));
    match &outcome {
        Ok(summary) => println!("ok      {check}, {backend}: {summary}"),
        Err(error) => println!("FAILED  {check}, {backend}: {error}"),
    }
    u8::from(outcome.is_err()).into()
}

fn run(check: &str, backend: &str, quick: bool, filter: &str) -> Result<String, String> {
    let backend = backend.parse::<Backend>().map_err(|error| error.to_string())?;
    if let Err(error) = backend.force() {
        return Ok(format!("SKIPPED, since {error}"));
    }
    let mut cases = cases::all();
    cases.retain(|case| case.name.contains(filter));
    match check {
        "valgrind" => judge(Valgrind::new(&cases)?, &cases, planted::in_time()),
        "steps" => judge(Steps::new(quick), &cases, planted::in_traces()),
        "stack" => judge(Stack::new(), &cases, planted::in_memory()),
        "dudect" => judge(Dudect::new(quick), &cases, planted::in_time()),
        _ => Err("no such check".into()),
    }
}

/// The check must find each planted leak, and none in the cases.
fn judge(mut check: impl Check, cases: &[Case], planted: Vec<Case>) -> Result<String, String> {
    if let Some(case) = planted.iter().find(|case| check.find_leak(case).is_none()) {
        return Err(format!("it misses a planted leak: {}", case.name));
    }
    let cases: Vec<_> = cases.iter().filter(|case| check.applies_to(case)).collect();
    let mut leaks = 0;
    for case in &cases {
        if let Some(leak) = check.find_leak(case) {
            println!("        {}: {leak}", case.name);
            leaks += 1;
        }
    }
    match (leaks, cases.len()) {
        (_, 0) => Err("no operation matches".into()),
        (0, all) => {
            Ok(format!("{all} operations{}; {} planted leaks found", check.extent(), planted.len()))
        }
        (leaks, all) => Err(format!("{leaks} of {all} operations leak")),
    }
}
