//! The library on emulated microcontrollers. docs/embedded.md explains the methods.

mod abi;
mod boot;
mod cmake;
mod cpu;
mod cycles;
mod driver;
mod figures;
mod goals;
mod interrupts;
mod measure;
mod pairs;
mod profile;
mod published;
mod questions;
mod script;
mod secrets;
mod stack;
pub mod timing;
mod vectors;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::ValueEnum;
pub use cpu::Cpu;
use measure::Operation;

use crate::host;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Check {
    /// Cycles, stack and flash are within reach of the published figures
    Figures,
    /// The conformance vectors pass, also from unaligned buffers
    Vectors,
    /// The assembly never uses r9
    Abi,
    /// Each kernel agrees with plain Rust, on awkward operands
    Kernels,
    /// The bootloaders start a signed image, and no other
    Boot,
    /// CMake tells the CPU from the C compiler's flags
    Cmake,
    /// An operation with a key wipes the stack that it used, and little more
    Stack,
    /// The frozen key pairs load quickly, and sign
    Pairs,
    /// On AVR, random keys come out as on the host, with a timer interrupt on
    Interrupts,
}

/// Run the C library on emulated microcontrollers, and measure it.
///
/// Needs QEMU, simavr and GCC for each CPU: see docs/embedded.md.
#[derive(clap::Args)]
pub struct Firmware {
    #[command(flatten)]
    selection: Selection,
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "figures,vectors,abi,kernels,boot,stack,pairs,interrupts,cmake"
    )]
    check: Vec<Check>,
    /// Only a sample of the vectors
    #[arg(long)]
    quick: bool,
    /// The levels of optimisation at which the vectors and the stack are checked
    #[arg(long, value_delimiter = ',', default_value = "s")]
    opt_level: Vec<String>,
    /// Run the vectors in a build without LTO, as Cargo makes by default
    #[arg(long)]
    no_lto: bool,
    /// More features of the C library, such as `tables`, for the same two checks
    #[arg(long, value_delimiter = ',')]
    features: Vec<String>,
    /// Also measure Ed25519 from ed25519-dalek and salty
    #[arg(long)]
    peers: bool,
    /// The `curtsig` program that signs the image. Without this, one is built
    #[arg(long, value_name = "PATH")]
    command: Option<PathBuf>,
    /// Show where the cycles and the stack of these operations go, and check only the figures
    #[arg(long, value_delimiter = ',')]
    profile: Vec<Operation>,
}

#[derive(clap::Args)]
pub struct Selection {
    /// Only these CPUs
    #[arg(long, value_delimiter = ',')]
    pub cpu: Vec<Cpu>,
    /// Only these schemes
    #[arg(long, value_delimiter = ',', value_parser = cpu::SCHEMES)]
    pub scheme: Vec<String>,
}

impl Selection {
    fn cpus(&self) -> impl Iterator<Item = Cpu> {
        let is_chosen = |cpu: &Cpu| self.cpu.iter().any(|&it| cpu.is_chosen_by(it));
        Cpu::ALL.into_iter().filter(move |cpu| self.cpu.is_empty() || is_chosen(cpu))
    }

    /// The chosen CPUs, each with every set of features to test.
    fn builds(&self) -> impl Iterator<Item = (Cpu, &'static str)> {
        let all = self.cpus().flat_map(|cpu| published::builds(cpu).map(move |it| (cpu, it)));
        all.filter(|&(cpu, features)| self.has(cpu, cpu::scheme_of(features)))
    }

    fn has(&self, cpu: Cpu, scheme: &str) -> bool {
        let is_chosen = self.scheme.is_empty() || self.scheme.iter().any(|it| it == scheme);
        is_chosen && cpu.has(scheme) && self.cpus().any(|it| it == cpu)
    }
}

impl Firmware {
    pub fn run(self) -> Result<ExitCode> {
        let checks = if self.profile.is_empty() { &self.check[..] } else { &[Check::Figures] };
        let mut failures = Vec::new();
        for check in checks {
            failures.extend(match check {
                Check::Figures => self.figures()?,
                Check::Vectors => self.vectors()?,
                Check::Abi => abi::check(&self.selection)?,
                Check::Cmake => cmake::check(&self.selection)?,
                Check::Kernels => compare_kernels(&self.selection)?,
                Check::Boot => boot::check(&self.selection, self.command.as_deref(), self.quick)?,
                Check::Pairs => pairs::check(&self.selection)?,
                Check::Interrupts => interrupts::check(&self.selection, self.quick)?,
                Check::Stack => {
                    stack::check(&self.selection, &self.opt_level, &self.features, self.quick)?
                }
            });
        }
        ensure!(failures.is_empty(), "these checks failed:\n{}", failures.join("\n"));
        Ok(ExitCode::SUCCESS)
    }

    fn vectors(&self) -> Result<Vec<String>> {
        let mut failures = Vec::new();
        for level in &self.opt_level {
            let (more, has_lto) = (&self.features, !self.no_lto);
            failures.extend(vectors::check(&self.selection, level, more, has_lto, self.quick)?);
        }
        Ok(failures)
    }

    fn figures(&self) -> Result<Vec<String>> {
        let mut tables = figures::Tables::default();
        tables.add_ours(&self.selection, &self.profile)?;
        if self.peers {
            tables.add_peers(&self.selection, &self.profile)?;
        }
        tables.add_ratios()?;
        tables.print();
        Ok(tables.failures)
    }
}

/// Runs `firmware/kernels`, and gives the failures.
fn compare_kernels(selection: &Selection) -> Result<Vec<String>> {
    let mut failures = Vec::new();
    for cpu in selection.cpus() {
        let library =
            cpu.static_library(&host::workspace().join("firmware/kernels"), "all", &[])?;
        let program = cpu.link("kernels", &[], Some(&library))?;
        match cpu.emulate(&program)?.output() {
            Ok(output) => println!("ok      {}: {}", String::from_utf8_lossy(&output), cpu.name()),
            Err(error) => failures.push(format!("{}: {error:#}", cpu.name())),
        }
    }
    Ok(failures)
}
