//! Checks that one default build picks the right backend, and works, on old and new x86-64 CPUs.

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::avx512;
use crate::host::{self, CommandExt};

/// QEMU's models and Bochs's, each with the backend that it must get.
const CPUS: [(&str, &str); 4] =
    [("Nehalem", "portable"), ("Westmere", "portable"), ("Haswell", "avx2"), (BOCHS_CPU, "avx512")];
const BOCHS_CPU: &str = "tigerlake";

/// Run the default release builds of the conformance driver and the command on emulated CPUs, and
/// check that no intrinsic in the library became a call.
///
/// With `tigerlake`, the build lacks the products that use ADX, which that emulator gets wrong and
/// the other CPUs do not have.
///
/// Needs Debian's qemu-user and binutils, and what `avx512` needs.
#[derive(clap::Args)]
pub struct Cpus {
    /// Only these CPUs
    #[arg(value_name = "CPU", value_parser = CPUS.map(|(cpu, _)| cpu))]
    only: Vec<String>,
    /// On tigerlake, whose emulator is slow, only every seventh vector in batches and with tables
    #[arg(long)]
    quick: bool,
}

impl Cpus {
    pub fn run(self) -> Result<ExitCode> {
        let is_chosen = |cpu| self.only.is_empty() || self.only.iter().any(|name| name == cpu);
        let (target, flags) = match is_chosen(BOCHS_CPU) {
            true => (host::target_dir().join("bochs"), avx512::RUSTFLAGS),
            false => (host::target_dir(), ""),
        };
        // One build serves both. All that the command gains by it is `Backend::force`, unused.
        let packages = ["curtsig-conformance", "curtsig-cli"];
        let folder = host::build_release(host::workspace(), &target, flags, &packages)?;
        let (driver, command) = (folder.join("curtsig-conformance"), folder.join("curtsig"));
        let mut passed = report("intrinsics are inlined", || check_inlining(&driver));
        for (cpu, backend) in CPUS {
            if is_chosen(cpu) {
                passed &= report(&format!("{cpu} runs {backend}"), || {
                    check_cpu(cpu, backend, &driver, &command, self.quick)
                });
            }
        }
        Ok(u8::from(!passed).into())
    }
}

fn report(claim: &str, check: impl FnOnce() -> Result<()>) -> bool {
    let start = Instant::now();
    let result = check();
    match &result {
        Ok(()) => println!("ok: {claim} ({} s)", start.elapsed().as_secs()),
        Err(error) => println!("FAILED: {claim}: {error:#}"),
    }
    result.is_ok()
}

fn check_cpu(cpu: &str, backend: &str, driver: &Path, command: &Path, quick: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let vectors = host::workspace().join("dev/conformance/vectors");
    // Made on this CPU, for the emulated one to verify.
    let native =
        |args: &str| Command::new(command).args(args.split(' ')).current_dir(&folder).bytes();
    fs::copy(driver, folder.path().join("native-file"))?;
    native("keygen --scheme gls254 native")?;
    native("sign -k native.key native-file")?;

    let (mut shell, emulator);
    if cpu == BOCHS_CPU {
        // The whole script runs in one boot.
        (shell, emulator) = (Command::new(env::current_exe()?), String::new());
        shell.args(["avx512", "--timeout=3600", "--with=.", "--with"]).arg(&vectors).arg("sh");
    } else {
        (shell, emulator) = (Command::new("sh"), format!("qemu-x86_64 -cpu {cpu},check=off"));
    }
    fs::write(folder.path().join("cpus.sh"), include_str!("cpus.sh"))?;
    let status = shell
        .args(["cpus.sh", &emulator, backend])
        .args([driver, command, &vectors])
        .arg(if quick && cpu == BOCHS_CPU { "7" } else { "1" })
        .current_dir(&folder)
        .stdin(Stdio::null())
        .status()?;
    ensure!(status.success(), "{status}");
    Ok(())
}

/// An intrinsic stays out of line if its caller lacks the target feature. The code is then still
/// right, but many times slower.
///
/// The driver has all of the library, and unlike the command no other crate with intrinsics.
fn check_inlining(driver: &Path) -> Result<()> {
    let planted = planted_call()?;
    ensure!(!planted.is_empty(), "the check misses a planted call");
    let calls = intrinsics_in(driver)?;
    ensure!(calls.is_empty(), "{} calls\n  {}", driver.display(), calls.join("\n  "));
    Ok(())
}

/// The intrinsics that have code of their own in a program, apart from those that detect the CPU.
fn intrinsics_in(program: &Path) -> Result<Vec<String>> {
    let symbols = Command::new("nm").args(["--demangle", "--just-symbols"]).arg(program).text()?;
    ensure!(symbols.contains("core::"), "{} has no symbols", program.display());
    let mut names: Vec<_> = (symbols.lines())
        .filter(|name| name.starts_with("core::core_arch::"))
        .filter(|name| !name.contains("xgetbv") && !name.contains("cpuid"))
        .map(str::to_owned)
        .collect();
    names.dedup();
    Ok(names)
}

/// What the check finds in a program that uses an intrinsic without its feature.
fn planted_call() -> Result<Vec<String>> {
    let folder = tempfile::tempdir()?;
    let source = "use std::{arch::x86_64::*, hint::black_box};
        fn main() { unsafe {
            let x = black_box(_mm_setzero_si128());
            black_box(_mm_clmulepi64_si128::<0>(x, x));
        } }";
    fs::write(folder.path().join("planted.rs"), source)?;
    Command::new("rustc").args(["-O", "planted.rs"]).current_dir(&folder).bytes()?;
    intrinsics_in(&folder.path().join("planted"))
}
