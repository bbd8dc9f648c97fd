//! `leaks BACKEND stack FILTER` looks for secrets left in memory.
//!
//! `leaks BACKEND SECRETS FILTER` runs each operation as a region for so many secrets, and then
//! prints its name. The planted leaks come first.

use std::process::ExitCode;

use curtsig_timing::cases::{self, Case, planted};
use curtsig_timing::checks::{self, stack::Stack};
use curtsig_timing::secret::Secret;

fn main() -> ExitCode {
    let [task, filter] = &curtsig_cross::start()[..] else {
        panic!("usage: leaks BACKEND stack|SECRETS FILTER");
    };
    let mut cases = cases::all();
    cases.retain(|case| case.name.contains(filter));
    if task == "stack" {
        let outcome = checks::judge(Stack::default(), &cases, planted::in_memory());
        return checks::report(task, curtsig::Backend::active().name(), outcome);
    }
    let mut secrets = Secret::ordinary_and_extreme();
    secrets.truncate(task.parse().expect("a number of secrets"));
    for case in planted::in_traces().iter().chain(&cases) {
        if case.kind.is_traced() {
            // Whatever is set up on first use would make the first trace differ.
            case.run(&secrets[0], &mut |operation| operation());
            secrets.iter().for_each(|secret| trace(case, secret));
            println!("{}", case.name);
        }
    }
    ExitCode::SUCCESS
}

/// Not inlined, so that the case has its inputs at the same addresses on every call.
#[inline(never)]
fn trace(case: &Case, secret: &Secret) {
    case.run(&{ *secret }, &mut |operation| curtsig_cross::traced(operation));
}
