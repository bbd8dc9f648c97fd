//! The targets with an operating system, and how to build and run programs for them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::host;
use crate::trace::{Emulation, Listing};

pub const SCHEMES: [&str; 7] =
    ["gls254", "jq255e", "jq255s", "do255e", "do255s", "qdsa25519", "qdsa-kummer"];

pub struct Target {
    pub name: &'static str,
    pub triple: &'static str,
    /// The prefix of GCC and the binutils.
    pub tools: &'static str,
    /// Beyond the target's own.
    pub features: &'static [&'static str],
    pub qemu: &'static str,
    /// A CPU with all that the library can use.
    pub cpu: &'static str,
    /// The fastest first.
    pub backends: &'static [&'static str],
    /// The compiler flags that give crrl its best code, where we compare with it.
    pub crrl_flags: Option<&'static [&'static str]>,
    pub divisions: &'static [&'static str],
}

pub const AARCH64: Target = Target {
    name: "aarch64",
    triple: "aarch64-unknown-linux-gnu",
    tools: "aarch64-linux-gnu",
    features: &[],
    qemu: "qemu-aarch64",
    // SVE would only slow down the C library's `memcpy`.
    cpu: "max,sve=off,sme=off,pauth=off",
    backends: &["neon", "portable"],
    crrl_flags: Some(&["-Ctarget-feature=+aes"]),
    divisions: &["udiv", "sdiv"],
};

/// It would fault on the instructions for DIT.
const AARCH64_WITHOUT_DIT: Target = Target { cpu: "cortex-a53", ..AARCH64 };

const RISCV64: Target = Target {
    name: "riscv64",
    triple: "riscv64gc-unknown-linux-gnu",
    tools: "riscv64-linux-gnu",
    features: &[],
    qemu: "qemu-riscv64",
    cpu: "rv64,zbc=false",
    backends: &["portable"],
    // Here crrl runs fewer instructions with 64-bit limbs than with its default of 51 bits.
    crrl_flags: Some(&[r#"--cfg=feature="gf255_m64""#]),
    divisions: &["div", "divu", "divw", "divuw", "rem", "remu", "remw", "remuw"],
};

const ARMV7: Target = Target {
    name: "armv7",
    triple: "armv7-unknown-linux-gnueabihf",
    tools: "arm-linux-gnueabihf",
    features: &[],
    qemu: "qemu-arm",
    cpu: "cortex-a9",
    backends: &["portable"],
    crrl_flags: None,
    divisions: &["udiv", "sdiv"],
};

pub const TARGETS: [Target; 6] = [
    AARCH64,
    RISCV64,
    Target { name: "riscv64-zbc", features: &["+zbc"], cpu: "rv64,zbc=true", ..RISCV64 },
    ARMV7,
    // For the padded products.
    Target {
        name: "armv5",
        triple: "armv5te-unknown-linux-gnueabi",
        tools: "arm-linux-gnueabi",
        cpu: "arm926",
        ..ARMV7
    },
    Target {
        name: "s390x",
        triple: "s390x-unknown-linux-gnu",
        tools: "s390x-linux-gnu",
        features: &[],
        qemu: "qemu-s390x",
        cpu: "qemu",
        backends: &["portable"],
        crrl_flags: None,
        divisions: &["d", "dr", "dl", "dlr", "dlg", "dlgr", "dsg", "dsgr", "dsgf", "dsgfr"],
    },
];

impl Target {
    pub fn names() -> impl Iterator<Item = &'static str> {
        TARGETS.iter().map(|target| target.name)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }

    pub fn is_aarch64(&self) -> bool {
        self.name == "aarch64"
    }

    pub fn has_dit(&self) -> bool {
        self.cpu == AARCH64.cpu
    }

    /// The target with each CPU on which the library takes another way, and each backend there. A
    /// `quick` sample has each of those CPUs and each backend once.
    pub fn variants(&self, quick: bool) -> Vec<(&Self, &'static str)> {
        let cpus = [self].into_iter().chain(self.is_aarch64().then_some(&AARCH64_WITHOUT_DIT));
        let backends = self.backends.iter().copied();
        match quick {
            true => cpus.zip(backends).collect(),
            false => cpus.flat_map(|cpu| backends.clone().map(move |it| (cpu, it))).collect(),
        }
    }

    /// How a report names a variant.
    pub fn label(&self, backend: &str) -> String {
        match (self.is_aarch64(), self.has_dit()) {
            (false, _) => backend.into(),
            (true, true) => format!("{backend} with DIT"),
            (true, false) => format!("{backend} without DIT"),
        }
    }

    pub fn program(&self, name: &str) -> PathBuf {
        self.folder().join(self.triple).join("release").join(name)
    }

    fn folder(&self) -> PathBuf {
        host::target_dir().join("cross").join(self.name)
    }

    /// A command of Cargo for this target. Its programs are static, so that a listing has all their
    /// code.
    pub fn cargo(&self, command: &str) -> Command {
        let features = [&["+crt-static"], self.features].concat().join(",");
        let (triple, tools) = (self.triple, self.tools);
        let mut flags = vec![format!("-Ctarget-feature={features}")];
        flags.extend(triple.starts_with("riscv").then(|| host::NO_OUTLINER.into()));
        let mut cargo = Command::new(host::workspace().join("scripts/cargo-for"));
        cargo
            .args([triple, "std", command, "--quiet", "--release"])
            .arg(format!("--config=target.{triple}.linker='{tools}-gcc'"))
            .arg(format!("--config=target.{triple}.runner='{} -cpu {}'", self.qemu, self.cpu))
            .arg("--target-dir")
            .arg(self.folder())
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            .current_dir(host::workspace());
        cargo
    }

    /// Builds a program of `dev/cross`. `options` are for Cargo.
    pub fn build(&self, program: &str, features: &str, options: &[String]) -> Result<PathBuf> {
        let mut cargo = self.cargo("build");
        cargo.args(["--manifest-path=dev/cross/Cargo.toml", "--no-default-features"]);
        cargo.args(["--locked", "--bin", program, "--features", features]).args(options);
        with_flags(&mut cargo, "crrl", self.crrl_flags.unwrap_or_default());
        let status = cargo.status().context("cannot start scripts/cargo-for")?;
        ensure!(status.success(), "cannot build for {}, which needs {}-gcc", self.name, self.tools);
        Ok(self.program(program))
    }

    /// `program`, to be run with no record.
    pub fn command(&self, program: &Path) -> Command {
        let mut qemu = Command::new(self.qemu);
        qemu.args(["-cpu", self.cpu]).arg(program);
        qemu
    }

    pub fn emulation(&self, program: &Path, arguments: &[&str]) -> Emulation {
        let first = ["-cpu".into(), self.cpu.into(), OsString::from(program)];
        Emulation::qemu(self.qemu, first.into_iter().chain(arguments.iter().map(Into::into)))
    }

    pub fn listing(&self, program: &Path) -> Result<Listing> {
        Listing::new(&format!("{}-objdump", self.tools), program)
    }
}

/// Gives compiler flags to one package, which stable Cargo has no way to do.
pub fn with_flags(cargo: &mut Command, package: &str, flags: &[&str]) {
    cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zprofile-rustflags");
    cargo.arg(format!("--config=profile.release.package.{package}.rustflags={flags:?}"));
}
