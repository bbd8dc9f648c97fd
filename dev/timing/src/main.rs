//! The checks on x86-64 Linux. `cargo xtask timing` builds and runs this.
//!
//! Usage: `curtsig-timing CHECK BACKEND [--quick] [FILTER]`

use std::process::ExitCode;

use curtsig::Backend;
use curtsig_timing::cases::{self, planted};
use curtsig_timing::checks::{dudect::Dudect, stack::Stack, steps::Steps, valgrind::Valgrind};
use curtsig_timing::checks::{judge, report};

fn main() -> ExitCode {
    let mut args: Vec<String> = std::env::args().skip(1).collect();
    let quick = args.extract_if(.., |arg| arg == "--quick").count() > 0;
    let [check, backend, filter @ ..] = &args[..] else {
        eprintln!("usage: curtsig-timing valgrind|steps|stack|dudect BACKEND [--quick] [FILTER]");
        return ExitCode::FAILURE;
    };
    let outcome = run(check, backend, quick, filter.first().map_or("", String::as_str));
    report(check, backend, outcome)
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
        "stack" => judge(Stack::default(), &cases, planted::in_memory()),
        "dudect" => judge(Dudect::new(quick), &cases, planted::in_time()),
        _ => Err("no such check".into()),
    }
}
