//! Builds the harness in `dev/timing` in several ways, and runs its checks on each backend.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValuesParser;

use crate::cross::leaks;
use crate::cross::target::{SCHEMES, Target};
use crate::{firmware, host};

/// Valgrind hides ADX from CPUID. The cfg makes `declassify` tell valgrind.
const FLAGS: &str = "-Ctarget-feature=+adx\x1f--cfg=curtsig_valgrind";

const OPT_LEVELS: [&str; 3] = ["3", "s", "z"];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Check {
    /// No branch or address depends on a secret, by valgrind's tracking of undefined bits
    Valgrind,
    /// Different secrets give the same instructions and addresses
    Steps,
    /// Nothing that depends on a secret stays on the stack or in a register
    Stack,
    /// A fixed secret and random ones take the same time. It needs a quiet machine
    Dudect,
}

impl Check {
    fn backends(self) -> &'static [&'static str] {
        match self {
            Self::Valgrind => &["avx2", "portable"],
            Self::Steps => &["avx512", "avx2-vpclmul"],
            Self::Stack | Self::Dudect => &["avx512", "avx2-vpclmul", "avx2", "portable"],
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Tables {
    All,
    /// Only the 8 KB of `ladder-table`, which only qdsa25519 has
    Ladder,
    None,
}

/// Check the built code for leaks of secrets, through timing and in memory.
///
/// Needs x86-64 Linux, a CPU with ADX, and valgrind; or with --target, what `cross` or
/// `firmware` needs.
/// docs/security.md explains the checks.
#[derive(clap::Args)]
pub struct Timing {
    /// Only the operations whose name contains this, such as "agree in a batch"
    #[arg(default_value = "", hide_default_value = true)]
    filter: String,
    /// One build, as in a default release, and fewer secrets or samples
    #[arg(long)]
    quick: bool,
    #[arg(long, value_delimiter = ',', default_value = "valgrind,steps,stack")]
    check: Vec<Check>,
    /// These optimisation levels, in place of 3, s and z
    #[arg(long, value_delimiter = ',', value_parser = ["1", "2", "3", "s", "z"])]
    opt_level: Vec<String>,
    /// Only the builds with these tables
    #[arg(long, value_delimiter = ',')]
    tables: Vec<Tables>,
    /// Build only these schemes, which is much faster
    #[arg(long, value_delimiter = ',', value_parser = SCHEMES)]
    scheme: Vec<String>,
    /// Check these targets in an emulator, and not this machine
    #[arg(long, value_delimiter = ',', value_parser = target_names())]
    target: Vec<String>,
}

fn target_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Target::names().chain(firmware::Cpu::ALL.map(firmware::Cpu::name)))
}

impl Timing {
    pub fn run(self) -> Result<ExitCode> {
        let mut verdicts = Vec::new();
        if self.target.is_empty() {
            let is_x86_linux = cfg!(all(target_os = "linux", target_arch = "x86_64"));
            ensure!(is_x86_linux, "this needs x86-64 Linux");
            verdicts =
                self.each_build("x86-64", |level, features| self.on_host(level, features))?;
        }
        for name in &self.target {
            verdicts.extend(match Target::named(name) {
                Some(target) => {
                    self.each_build(name, |level, it| self.in_qemu(target, level, it))?
                }
                None => firmware::timing::run(
                    name,
                    &self.scheme,
                    &self.opt_level,
                    &self.filter,
                    self.quick,
                )?,
            });
        }
        let failures = verdicts.iter().filter(|&&passed| !passed).count();
        ensure!(failures == 0, "{failures} of {} checks failed", verdicts.len());
        Ok(ExitCode::SUCCESS)
    }

    /// Calls `check(opt-level, features)` for each chosen build, and collects the verdicts.
    fn each_build(
        &self,
        target: &str,
        check: impl Fn(&str, &str) -> Result<Vec<bool>>,
    ) -> Result<Vec<bool>> {
        let mut verdicts = Vec::new();
        for tables in chosen(&self.tables, &[Tables::All, Tables::None, Tables::Ladder], self.quick)
        {
            let Some(features) = self.features(tables) else { continue };
            for level in chosen(&self.opt_level, &OPT_LEVELS.map(String::from), self.quick) {
                println!("--- {target}, opt-level {level}, {features}");
                verdicts.extend(check(&level, &features)?);
            }
        }
        ensure!(!verdicts.is_empty(), "only qdsa25519 has a ladder table");
        Ok(verdicts)
    }

    fn on_host(&self, level: &str, features: &str) -> Result<Vec<bool>> {
        let (harness, mut verdicts) = (build(level, features)?, Vec::new());
        for &check in &self.check {
            for backend in check.backends() {
                verdicts.push(self.passes(&harness, check, backend)?);
            }
        }
        Ok(verdicts)
    }

    fn in_qemu(&self, target: &Target, level: &str, features: &str) -> Result<Vec<bool>> {
        let [steps, stack] = [Check::Steps, Check::Stack].map(|it| self.check.contains(&it));
        ensure!(steps || stack, "only the checks steps and stack run in an emulator");
        // As it stands, the release build has the library that `cross` builds.
        let options = if level == "3" { Vec::new() } else { opt_level_options(level).to_vec() };
        let program = &target.build("leaks", features, &options)?;
        let (filter, mut verdicts) = (&self.filter, Vec::new());
        for (target, backend) in target.variants(self.quick) {
            if steps {
                // All of them, in a number that a 32-bit guest can read.
                let secrets = if self.quick { 3 } else { u16::MAX.into() };
                let is_built_for_speed = level == "3";
                let steps =
                    leaks::Steps { target, program, backend, filter, secrets, is_built_for_speed };
                verdicts.push(steps.passes()?);
            }
            if stack {
                verdicts.push(leaks::stack(target, program, backend, filter)?);
            }
        }
        Ok(verdicts)
    }

    /// `None` if no chosen scheme has such tables.
    fn features(&self, tables: Tables) -> Option<String> {
        let is_chosen =
            |name: &&str| self.scheme.is_empty() || self.scheme.iter().any(|it| it == name);
        let schemes = SCHEMES.into_iter().filter(is_chosen).collect::<Vec<_>>().join(",");
        match tables {
            Tables::All => Some(format!("tables,{schemes}")),
            Tables::Ladder => is_chosen(&"qdsa25519").then(|| "ladder-table,qdsa25519".into()),
            Tables::None => Some(schemes),
        }
    }

    fn passes(&self, harness: &Path, check: Check, backend: &str) -> Result<bool> {
        let name = check.to_possible_value().expect("no check is hidden");
        // Even a clean run logs errors, for the planted leaks.
        let log = harness.with_file_name(format!("valgrind-{backend}.log"));
        let mut command = Command::new(harness);
        if check == Check::Valgrind {
            command = Command::new("valgrind");
            command.args(["--quiet", "--error-limit=no"]);
            command.arg(format!("--log-file={}", log.display())).arg(harness);
        }
        command
            .args([name.get_name(), backend, &self.filter])
            .args(self.quick.then_some("--quick"));
        let status = command.status().with_context(|| {
            format!("cannot start {:?}; is it installed?", command.get_program())
        })?;
        if status.code().is_none() {
            println!("FAILED  {}, {backend}: {status}", name.get_name());
        }
        if !status.success() && check == Check::Valgrind {
            print!("{}", std::fs::read_to_string(&log)?);
        }
        Ok(status.success())
    }
}

/// What was asked for; or else all, or for a quick run the first.
pub fn chosen<T: Clone>(asked: &[T], all: &[T], quick: bool) -> Vec<T> {
    match asked {
        [] if quick => all[..1].to_vec(),
        [] => all.to_vec(),
        _ => asked.to_vec(),
    }
}

/// The generic part of the library is compiled in the harness and the C library, so all get the level.
fn opt_level_options(level: &str) -> [String; 3] {
    ["curtsig", "curtsig-timing", "curtsig-timing-c"]
        .map(|package| host::opt_level_option("release", package, level))
}

fn build(level: &str, features: &str) -> Result<PathBuf> {
    let target = host::target_dir().join("timing");
    let status = host::cargo()
        .args(["build", "--quiet", "--release", "--locked", "--no-default-features"])
        .args(["--features", features])
        .args(opt_level_options(level))
        .arg("--target-dir")
        .arg(&target)
        .env("CARGO_ENCODED_RUSTFLAGS", FLAGS)
        .current_dir(host::workspace().join("dev/timing"))
        .status()?;
    ensure!(status.success(), "cannot build the harness");
    Ok(target.join("release/curtsig-timing"))
}
