//! The ways to look for a leak.

#[cfg(target_arch = "x86_64")]
pub mod dudect;
pub mod stack;
#[cfg(target_arch = "x86_64")]
pub mod steps;
#[cfg(target_arch = "x86_64")]
pub mod valgrind;

use std::process::ExitCode;

use crate::cases::Case;

pub trait Check {
    fn applies_to(&self, case: &Case) -> bool {
        case.kind.is_traced()
    }

    /// Describes a leak, if it finds one.
    fn find_leak(&mut self, case: &Case) -> Option<String>;

    /// How much was examined, to follow the number of operations.
    fn extent(&self) -> String {
        String::new()
    }
}

/// The check must find each planted leak, and none in the cases.
pub fn judge(mut check: impl Check, cases: &[Case], planted: Vec<Case>) -> Result<String, String> {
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

pub fn report(check: &str, backend: &str, outcome: Result<String, String>) -> ExitCode {
    match &outcome {
        Ok(summary) => println!("ok      {check}, {backend}: {summary}"),
        Err(error) => println!("FAILED  {check}, {backend}: {error}"),
    }
    u8::from(outcome.is_err()).into()
}
