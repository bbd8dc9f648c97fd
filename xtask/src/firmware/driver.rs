//! `firmware/driver`, linked with some functions of a library.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::cpu::{Cpu, Size, scheme_of, sources};
use crate::host::{self, CommandExt};
use crate::trace::Listing;

const RUST_PREFIX: &str = "calls_";

/// What Cargo gives a program that has not tuned its profile.
const UNTUNED: [&str; 2] =
    ["--config=profile.firmware.lto=false", "--config=profile.firmware.codegen-units=16"];

/// A static library with the C interface of one scheme.
pub struct Library {
    pub cpu: Cpu,
    pub path: PathBuf,
    /// What the names of the scheme's functions start with.
    pub prefix: String,
    pub link_options: &'static [&'static str],
}

impl Library {
    /// `features` start with the scheme, and `options` are for `cargo rustc`.
    pub fn curtsig(cpu: Cpu, features: &str, options: &[&str]) -> Result<Self> {
        let path = cpu.static_library(&host::workspace().join("bindings/c"), features, options)?;
        let scheme = scheme_of(features);
        let prefix = format!("curtsig_{}_", scheme.replace('-', "_"));
        Ok(Self { cpu, path, prefix, link_options: &[] })
    }

    /// The same at a level of optimisation, with LTO or without.
    pub fn at_level(cpu: Cpu, features: &str, level: &str, has_lto: bool) -> Result<Self> {
        // That of the profile shares its build with the other checks.
        if level == "s" && has_lto {
            return Self::curtsig(cpu, features, &[]);
        }
        let [library, c] = level_options(level, "curtsig-c");
        let untuned = if has_lto { &[][..] } else { &UNTUNED };
        Self::curtsig(cpu, features, &[untuned, &[&library, &c]].concat())
    }

    /// The builds whose stack and timing are checked, at a level of optimisation: the C library, and
    /// then `firmware/calls`. A quick run has that only on the M4.
    pub fn with_secrets(cpu: Cpu, features: &str, level: &str, quick: bool) -> Result<Vec<Self>> {
        let mut builds = vec![Self::at_level(cpu, features, level, true)?];
        if !quick || cpu == Cpu::M4 {
            let [library, calls] = level_options(level, "calls");
            let options = [&UNTUNED[..], &[&library, &calls]].concat();
            let path = cpu.static_library(&sources().join("calls"), features, &options)?;
            builds.push(Self { cpu, path, prefix: RUST_PREFIX.into(), link_options: &[] });
        }
        Ok(builds)
    }

    pub fn is_from_rust(&self) -> bool {
        self.prefix == RUST_PREFIX
    }

    /// Names a build in a report.
    pub fn title(&self, features: &str, level: &str) -> String {
        let language = if self.is_from_rust() { "Rust" } else { "C" };
        format!("{}, {features}, opt-level {level}, from {language}", self.cpu.name())
    }

    /// The names, without the prefix, of all the scheme's functions.
    pub fn functions(&self) -> Result<Vec<String>> {
        let names = symbols(self.cpu, &self.path)?.into_keys();
        let mut names: Vec<String> =
            names.filter_map(|name| name.strip_prefix(&self.prefix).map(Into::into)).collect();
        names.sort();
        Ok(names)
    }
}

/// Cargo's options that build the library, and a package that calls it, at this level.
fn level_options(level: &str, caller: &str) -> [String; 2] {
    ["curtsig", caller].map(|package| host::opt_level_option("firmware", package, level))
}

pub struct Symbol {
    pub address: u64,
    pub size: u64,
}

pub struct Driver {
    pub cpu: Cpu,
    pub program: PathBuf,
    pub symbols: HashMap<String, Symbol>,
    prefix: String,
}

impl Driver {
    /// Keeps only what these functions need. `purpose` goes into the file's name.
    pub fn link(library: &Library, purpose: &str, functions: &[impl AsRef<str>]) -> Result<Self> {
        let Library { cpu, path, prefix, link_options } = library;
        let mut arguments = ["driver/driver.c", "driver/planted.c"].map(String::from).to_vec();
        arguments.push(format!("driver/call_{}.S", cpu.family().name()));
        arguments.extend(link_options.iter().copied().map(String::from));
        let kept = functions.iter().map(|name| format!("{prefix}{}", name.as_ref()));
        let mut kept: Vec<String> = kept.chain(OWN_SYMBOLS.map(String::from)).collect();
        if *cpu == Cpu::Rv32i {
            arguments.push("driver/factors_rv32i.c".into());
            kept.extend(PLANTED_FACTORS.map(String::from));
        }
        arguments.extend(kept.iter().map(|name| format!("-Wl,--require-defined={name}")));
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let program = cpu.link(
            &format!("{}-{purpose}", stem.replace(&format!("-{}-", cpu.name()), "-")),
            &arguments,
            Some(path),
        )?;
        Ok(Self { cpu: *cpu, symbols: symbols(*cpu, &program)?, program, prefix: prefix.clone() })
    }

    /// What the library adds to the driver, with the parts of libc and libgcc that it needs.
    pub fn added_size(&self, library: &Library) -> Result<Size> {
        let bare = Self::link(library, "bare", &[] as &[&str])?;
        let (with, without) = (self.cpu.size(&self.program)?, self.cpu.size(&bare.program)?);
        Ok(Size { flash: with.flash - without.flash, ram: with.ram - without.ram })
    }

    /// Of the library, without the prefix, or else of the driver.
    pub fn symbol(&self, name: &str) -> Result<&Symbol> {
        let symbol = self.symbols.get(&format!("{}{name}", self.prefix));
        symbol.or(self.symbols.get(name)).with_context(|| format!("{name} is not linked"))
    }

    /// On AVR the stack grows towards the variables. On a Cortex-M they lie above it, and
    /// only flash lies below.
    pub fn stack_floor(&self) -> u64 {
        self.symbols.get("__bss_end").map_or(0x2000_0000, |end| end.address & 0xffff)
    }

    pub fn listing(&self) -> Result<Listing> {
        Listing::new(&self.cpu.tool("objdump"), &self.program)
    }
}

/// What only scripts refer to.
const OWN_SYMBOLS: [&str; 13] = [
    "state",
    "verifying_key",
    "buffers",
    "fixed_random",
    "planted_branch",
    "planted_index",
    "planted_division",
    "planted_product",
    "planted_word_access",
    "planted_clobber",
    "planted_copy",
    "planted_deep_copy",
    "planted_wipe_to",
];

/// Each gives a secret to RV32I's routine for products.
pub const PLANTED_FACTORS: [&str; 2] = ["planted_left_factor", "planted_right_factor"];

fn symbols(cpu: Cpu, file: &Path) -> Result<HashMap<String, Symbol>> {
    let mut nm = Command::new(cpu.tool("nm"));
    let table = nm.args(["--format=sysv", "--defined-only", "--demangle"]).arg(file).text()?;
    let parse = |line: &str| {
        let fields: Vec<&str> = line.split('|').map(str::trim).collect();
        let hex = |index: usize| u64::from_str_radix(fields.get(index)?, 16).ok();
        Some((fields[0].to_owned(), Symbol { address: hex(1)?, size: hex(4).unwrap_or(0) }))
    };
    Ok(table.lines().filter_map(parse).collect())
}
