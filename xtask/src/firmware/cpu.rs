//! The emulated CPUs, and how programs are built for them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::host::{self, CommandExt};
use crate::trace::Emulation;

pub const SCHEMES: [&str; 7] =
    ["jq255e", "jq255s", "gls254", "do255e", "do255s", "qdsa25519", "qdsa-kummer"];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Cpu {
    /// Cortex-M0 and M0+
    M0,
    /// Cortex-M4 with its floating-point registers
    M4,
    /// ATmega2560, for qDSA alone
    Avr,
}

impl Cpu {
    pub const ALL: [Self; 3] = [Self::M4, Self::M0, Self::Avr];

    pub fn name(self) -> &'static str {
        match self {
            Self::M0 => "m0",
            Self::M4 => "m4",
            Self::Avr => "avr",
        }
    }

    pub fn has(self, scheme: &str) -> bool {
        self != Self::Avr || is_qdsa(scheme)
    }

    /// The size of a pointer, and of an `int`.
    pub fn word_size(self) -> usize {
        if self == Self::Avr { 2 } else { 4 }
    }

    pub fn rust_target(self) -> &'static str {
        match self {
            Self::M0 => "thumbv6m-none-eabi",
            Self::M4 => "thumbv7em-none-eabihf",
            Self::Avr => "avr-none",
        }
    }

    /// The name of one of GNU's tools.
    pub fn tool(self, name: &str) -> String {
        format!("{}-{name}", if self == Self::Avr { "avr" } else { "arm-none-eabi" })
    }

    /// As it is in the names of source files.
    pub fn family(self) -> &'static str {
        if self == Self::Avr { "avr" } else { "cortex_m" }
    }

    /// In the `firmware` profile of the package's workspace. All share one folder, so that `core` is
    /// built once.
    pub fn cargo(self, command: &str, package: &Path) -> Result<Command> {
        let mut cargo = Command::new(host::workspace().join("scripts/cargo-for"));
        cargo
            .args([
                self.rust_target(),
                "core",
                command,
                "--quiet",
                "--locked",
                "--profile=firmware",
            ])
            .arg("--target-dir")
            .arg(folder()?)
            .env("CARGO_ENCODED_RUSTFLAGS", if self == Self::Avr { AVR_RUSTFLAGS } else { "" })
            .current_dir(package)
            .stderr(Stdio::inherit());
        Ok(cargo)
    }

    /// `options` are for `cargo rustc`.
    pub fn static_library(
        self,
        package: &Path,
        features: &str,
        options: &[&str],
    ) -> Result<PathBuf> {
        // Cargo keeps each set of features, but only the last under the library's name.
        let target = folder()?;
        let lock = File::create(target.join("lock"))?;
        lock.lock()?;
        let output = self
            .cargo("rustc", package)?
            .args(["--lib", "--crate-type=staticlib", "--no-default-features"])
            .args(["--message-format=json-render-diagnostics", "--features", features])
            .args(options)
            .text()?;
        let built = output.split('"').rfind(|text| text.ends_with(".a")).map(Path::new);
        let Some((built, Some(name))) = built.map(|path| (path, path.file_stem())) else {
            anyhow::bail!("Cargo made no static library of {}", package.display());
        };
        let variant = options.last().and_then(|option| option.rsplit('=').next());
        let variant =
            variant.map(|value| format!("-{}", value.trim_matches('"'))).unwrap_or_default();
        let kept = target.join(format!("{}-{}-{features}{variant}.a", name.display(), self.name()));
        fs::copy(built, &kept)?;
        Ok(kept)
    }

    /// Compiles and links for the board. Paths are relative to `firmware/`.
    pub fn link(self, name: &str, arguments: &[String], library: Option<&Path>) -> Result<PathBuf> {
        let program = folder()?.join(format!("{}-{name}.elf", self.name()));
        let cortex_m =
            ["-mthumb", "-nostartfiles", "-Tboard/cortex_m.ld", "-Wl,-z,noexecstack", "-ffixed-r9"];
        let mut gcc = Command::new(self.tool("gcc"));
        match self {
            Self::M0 => gcc.arg("-mcpu=cortex-m0plus").args(cortex_m),
            Self::M4 => gcc.args(["-mcpu=cortex-m4", "-mfloat-abi=hard"]).args(cortex_m),
            Self::Avr => gcc.arg("-mmcu=atmega2560"),
        };
        gcc.args(["-std=c11", "-Os", "-Wall", "-Wextra", "-Werror", "-fno-jump-tables"])
            .args(["-ffunction-sections", "-Wl,--gc-sections", "-Iboard"])
            .args(["-I../bindings/c/include", &format!("board/{}.c", self.family())])
            .args(arguments)
            .args(library)
            .arg("-o")
            .arg(&program)
            .current_dir(sources())
            .bytes()?;
        Ok(program)
    }

    pub fn emulate(self, program: &Path) -> Result<Emulation> {
        self.emulate_with(program, &[])
    }

    /// `options` are for QEMU.
    pub fn emulate_with(self, program: &Path, options: &[&str]) -> Result<Emulation> {
        let machine: &[&str] = match self {
            Self::M0 => &["-M", "microbit", "-global", "nrf51-soc.sram-size=131072"],
            Self::M4 => &["-M", "mps2-an386"],
            Self::Avr => return Emulation::simavr(program),
        };
        let plain = ["-display", "none", "-monitor", "none", "-serial", "none", "-semihosting"];
        let program = program.display().to_string();
        let arguments = [machine, &plain, options, &["-kernel", &program]].concat();
        Ok(Emulation::qemu("qemu-system-arm", arguments))
    }

    pub fn size(self, program: &Path) -> Result<Size> {
        let table = Command::new(self.tool("size")).arg(program).text()?;
        let numbers: Vec<u64> = table.split_whitespace().flat_map(str::parse).collect();
        ensure!(numbers.len() >= 3, "cannot read these sizes:\n{table}");
        let (text, data, bss) = (numbers[0], numbers[1], numbers[2]);
        Ok(Size { flash: text + data, ram: data + bss })
    }
}

const AVR_RUSTFLAGS: &str = "-Ctarget-cpu=atmega2560";

/// In bytes.
#[derive(Clone, Copy)]
pub struct Size {
    pub flash: u64,
    /// Without the stack.
    pub ram: u64,
}

/// The first of a list of features.
pub fn scheme_of(features: &str) -> &str {
    features.split(',').next().unwrap_or_default()
}

pub fn is_qdsa(scheme: &str) -> bool {
    scheme.starts_with("qdsa")
}

pub fn sources() -> PathBuf {
    host::workspace().join("firmware")
}

/// Where all that is built goes.
pub fn folder() -> Result<PathBuf> {
    let folder = host::target_dir().join("firmware");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

pub fn signature_size(scheme: &str) -> usize {
    if scheme.starts_with("jq255") || scheme == "gls254" { 48 } else { 64 }
}
