//! Checks curtsig's built code for leaks of secrets; `docs/security.md` tells what each check
//! shows. This package's program runs them on x86-64, and `dev/cross` on other targets.

#![cfg_attr(not(feature = "gls254"), allow(dead_code))]

pub mod cases;
pub mod checks;
mod machine;
pub mod secret;
#[cfg(target_arch = "x86_64")]
mod stepper;
