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
    /// Cortex-M3
    M3,
    /// Cortex-M4 with its floating-point registers
    M4,
    /// Cortex-M33, in a build with no flags and then as m33-dsp
    M33,
    /// Cortex-M33 with its DSP extension and its floating-point registers
    M33Dsp,
    /// RV32IMC
    Rv32,
    /// RV32I, which has no multiplier
    Rv32i,
    /// ATmega2560, for qDSA alone
    Avr,
}

/// The CPUs that share their tools, their board and their calling convention.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    CortexM,
    RiscV,
    Avr,
}

impl Family {
    /// As it is in the names of source files.
    pub fn name(self) -> &'static str {
        match self {
            Self::CortexM => "cortex_m",
            Self::RiscV => "riscv",
            Self::Avr => "avr",
        }
    }
}

/// The options in each text have spaces between them.
struct Description {
    name: &'static str,
    family: Family,
    rust_target: &'static str,
    rustflags: &'static str,
    gcc: &'static str,
    qemu: &'static str,
}

const PLAIN: &str = "-display none -monitor none -serial none -semihosting";

impl Cpu {
    pub const ALL: [Self; 8] =
        [Self::M4, Self::M0, Self::M3, Self::M33, Self::M33Dsp, Self::Rv32, Self::Rv32i, Self::Avr];

    fn description(self) -> Description {
        match self {
            Self::M0 => Description {
                name: "m0",
                family: Family::CortexM,
                rust_target: "thumbv6m-none-eabi",
                rustflags: "",
                gcc: "-mcpu=cortex-m0plus",
                qemu: "-M microbit -global nrf51-soc.sram-size=131072 -global nrf51-soc.flash-size=1048576",
            },
            Self::M3 => Description {
                name: "m3",
                rust_target: "thumbv7m-none-eabi",
                gcc: "-mcpu=cortex-m3",
                qemu: "-M mps2-an385",
                ..Self::M0.description()
            },
            Self::M4 => Description {
                name: "m4",
                rust_target: "thumbv7em-none-eabihf",
                gcc: "-mcpu=cortex-m4 -mfloat-abi=hard",
                qemu: "-M mps2-an386",
                ..Self::M0.description()
            },
            // This board's M33 has neither the DSP extension nor floating point, unless told.
            Self::M33 => Description {
                name: "m33",
                rust_target: "thumbv8m.main-none-eabi",
                gcc: "-mcpu=cortex-m33+nodsp+nofp",
                qemu: "-M mps2-an521",
                ..Self::M0.description()
            },
            Self::M33Dsp => Description {
                name: "m33-dsp",
                rust_target: "thumbv8m.main-none-eabihf",
                rustflags: "-Ctarget-cpu=cortex-m33",
                gcc: "-mcpu=cortex-m33 -mfloat-abi=hard",
                qemu: "-M mps2-an521 -global sse-200.CPU0_DSP=on -global sse-200.CPU0_FPU=on",
                ..Self::M0.description()
            },
            // No board: only memory, from address zero to beyond where a Cortex-M has its RAM.
            Self::Rv32 => Description {
                name: "rv32",
                family: Family::RiscV,
                rust_target: "riscv32imc-unknown-none-elf",
                rustflags: "",
                gcc: "-march=rv32imc -mabi=ilp32 -ffreestanding",
                qemu: "-M none -m 513M -cpu rv32,a=off,f=off,d=off",
            },
            Self::Rv32i => Description {
                name: "rv32i",
                rust_target: "riscv32i-unknown-none-elf",
                gcc: "-march=rv32i -mabi=ilp32 -ffreestanding",
                qemu: "-M none -m 513M -cpu rv32,a=off,f=off,d=off,m=off,c=off",
                ..Self::Rv32.description()
            },
            Self::Avr => Description {
                name: "avr",
                family: Family::Avr,
                rust_target: "avr-none",
                rustflags: "-Ctarget-cpu=atmega2560",
                gcc: "-mmcu=atmega2560",
                qemu: "",
            },
        }
    }

    pub fn name(self) -> &'static str {
        self.description().name
    }

    pub fn family(self) -> Family {
        self.description().family
    }

    /// Whether the name of `chosen` on the command line stands for this one too.
    pub fn is_chosen_by(self, chosen: Self) -> bool {
        self == chosen || (self, chosen) == (Self::M33Dsp, Self::M33)
    }

    pub fn has(self, scheme: &str) -> bool {
        self != Self::Avr || is_qdsa(scheme)
    }

    /// The size of a pointer, and of an `int`.
    pub fn word_size(self) -> usize {
        if self == Self::Avr { 2 } else { 4 }
    }

    pub fn rust_target(self) -> &'static str {
        self.description().rust_target
    }

    /// With spaces between them.
    pub fn gcc_options(self) -> &'static str {
        self.description().gcc
    }

    /// The name of one of GNU's tools.
    pub fn tool(self, name: &str) -> String {
        match self.family() {
            Family::CortexM => format!("arm-none-eabi-{name}"),
            Family::RiscV => format!("riscv64-unknown-elf-{name}"),
            Family::Avr => format!("avr-{name}"),
        }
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
            .env("CARGO_ENCODED_RUSTFLAGS", self.description().rustflags)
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
        let mut cargo = self.cargo("rustc", package)?;
        let is_level_z = options.iter().any(|it| it.ends_with(r#"opt-level="z""#));
        if is_level_z && self.family() == Family::RiscV {
            cargo.env("CARGO_ENCODED_RUSTFLAGS", host::NO_OUTLINER);
        }
        let output = cargo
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
        let bare = "-nostartfiles -Tboard/cortex_m.ld -Wl,-z,noexecstack";
        let family = match self.family() {
            Family::CortexM => format!("{bare} -mthumb -ffixed-r9"),
            Family::RiscV => format!("{bare} -nostdlib"),
            Family::Avr => String::new(),
        };
        let mut gcc = Command::new(self.tool("gcc"));
        gcc.args(self.gcc_options().split(' ')).args(family.split_whitespace());
        gcc.args(["-std=c11", "-Os", "-Wall", "-Wextra", "-Werror", "-fno-jump-tables"])
            .args(["-ffunction-sections", "-Wl,--gc-sections", "-Iboard"])
            .args(["-I../bindings/c/include", &format!("board/{}.c", self.family().name())])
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
        let path = program.display().to_string();
        let (qemu, load) = match self.family() {
            Family::CortexM => ("qemu-system-arm", ["-kernel".into(), path]),
            Family::RiscV => {
                // QEMU's way to quote the commas between features.
                let path = path.replace(',', ",,");
                ("qemu-system-riscv32", ["-device".into(), format!("loader,file={path},cpu-num=0")])
            }
            Family::Avr => return Emulation::simavr(program),
        };
        let mut words = format!("{} {PLAIN}", self.description().qemu);
        if matches!(self, Self::M33 | Self::M33Dsp) {
            words += &start_by_hand(program)?;
        }
        let words = words.split(' ').chain(options.iter().copied()).map(String::from);
        Ok(Emulation::qemu(qemu, words.chain(load)))
    }

    pub fn size(self, program: &Path) -> Result<Size> {
        let table = Command::new(self.tool("size")).arg(program).text()?;
        let numbers: Vec<u64> = table.split_whitespace().flat_map(str::parse).collect();
        ensure!(numbers.len() >= 3, "cannot read these sizes:\n{table}");
        let (text, data, bss) = (numbers[0], numbers[1], numbers[2]);
        Ok(Size { flash: text + data, ram: data + bss })
    }
}

/// The M33's board reads its vector table from a mirror of address zero, before the program is there.
/// These options give it the stack of `cortex_m.ld`, and the entry point in the ELF header.
fn start_by_hand(program: &Path) -> Result<String> {
    let entry = u32::from_le_bytes(fs::read(program)?[24..28].try_into()?);
    let stack = "-device loader,addr=0x10000000,data=0x20018000,data-len=4";
    Ok(format!(" {stack} -device loader,addr={entry},cpu-num=0"))
}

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
