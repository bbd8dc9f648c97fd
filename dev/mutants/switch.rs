//! The run-time switch of the mutated library. It is built as a crate of its own, with the one
//! unstable feature that lets a `const fn` call it.
//!
//! `MUTANT=SITE,VARIANT` turns one mutant on. `MUTANTS_REACHED=FILE` logs each site that runs.

#![feature(core_intrinsics, const_eval_select)]

use std::io::Write;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{env, fs::File};

/// The sites that are logged and known to be off, and so cost only a load.
static SETTLED: [AtomicBool; 1 << 16] = [const { AtomicBool::new(false) }; 1 << 16];

static MUTANT: LazyLock<Option<(u16, u8)>> = LazyLock::new(|| {
    let mutant = env::var("MUTANT").ok()?;
    let (site, variant) = mutant.split_once(',').unwrap();
    Some((site.parse().unwrap(), variant.parse().unwrap()))
});

static LOG: LazyLock<Option<File>> = LazyLock::new(|| {
    Some(File::options().append(true).open(env::var_os("MUTANTS_REACHED")?).unwrap())
});

/// The variant to run at `site`, or 0 for the original, which is what constants get.
#[inline(always)]
pub const fn pick(site: u16) -> u8 {
    const fn in_a_constant(_: u16) -> u8 {
        0
    }
    #[inline(always)]
    fn at_run_time(site: u16) -> u8 {
        if SETTLED[usize::from(site)].load(Relaxed) { 0 } else { look_up(site) }
    }
    core::intrinsics::const_eval_select((site,), in_a_constant, at_run_time)
}

#[cold]
fn look_up(site: u16) -> u8 {
    match *MUTANT {
        Some((chosen, variant)) if chosen == site => return variant,
        _ => SETTLED[usize::from(site)].store(true, Relaxed),
    }
    if let Some(mut log) = LOG.as_ref() {
        log.write_all(&site.to_le_bytes()).unwrap();
    }
    0
}
