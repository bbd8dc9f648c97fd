//! Runs Linux programs on a CPU with AVX-512, emulated by Bochs.
//!
//! Every run boots a new machine with no disk and no network device. Its memory starts out holding
//! the kernel and a root file system, and its output leaves through serial ports.

mod kernel;
mod root;

use std::env;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use crate::host::{self, CommandExt};
use kernel::Kernel;

const MEMORY_MIB: usize = 512;
/// Where the kernel expects to be loaded.
const KERNEL_ADDRESS: usize = 16 << 20;
/// Beyond the kernel and its zeroed data.
const ROOT_ADDRESS: usize = 80 << 20;
/// Instructions in a second of the machine's time; about what Bochs executes in a real one.
const CLOCK_HZ: usize = 50_000_000;

/// Leaves ADOX out of the library, whose other code stays as it is.
pub const RUSTFLAGS: &str = "--cfg=curtsig_bochs";

const NOTES: &str = "\
Needs Debian's bochs, bochs-term, vgabios, binutils and lz4. The first run downloads a kernel and
BusyBox with apt-get, and unpacks them under target/.

Bochs 2.7 computes three things wrongly, so a program that uses them fails here and not on hardware:
  - ADOX gives the signed overflow, not the carry. With --cfg=curtsig_bochs, which `cpus` and
    `test-avx512` set, the library does without it;
  - VGF2P8AFFINEQB gives the complement of the right result;
  - KSHIFTLW and KSHIFTRW by 15 give zero.

The machine's random numbers are predictable: keys made in it are for tests only.";

/// Run an x86-64 Linux program on an emulated CPU with AVX-512 (Tiger Lake).
///
/// Standard input (unless it is a terminal), output and the exit status are forwarded, as are the
/// variables RUST_* and CURTSIG_*. The program sees copies of files, under their own paths: those
/// named by an argument or by --with, and the package that Cargo is testing. What it writes to
/// files is discarded.
#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Run {
    /// Bring this file or folder along
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
    /// Stop after this time, with exit status 124
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
    /// A program's path or a BusyBox command such as `sh`, then its arguments
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

impl Run {
    pub fn run(self) -> Result<ExitCode> {
        Command::new("bochs-bin").arg("--help").bytes()?;
        let kernel = Kernel::cached()?;
        let mut input = Vec::new();
        if !io::stdin().is_terminal() {
            io::stdin().read_to_end(&mut input)?;
        }
        let folder = tempfile::tempdir()?;
        let machine = folder.path();
        let root = root::archive(machine, &kernel.busybox, &self.command, &self.with, &input)?;
        assemble(machine, kernel, &root)?;
        boot(machine, self.timeout)
    }
}

/// Run `cargo test`, with every test program on the emulated CPU of `avx512`.
#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Test {
    /// Stop a test program after this time
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    timeout: u64,
    /// For `cargo test`, such as `-p curtsig --lib field`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<String>,
}

impl Test {
    pub fn run(self) -> Result<ExitCode> {
        // The runner is this very program: `cargo xtask` would itself be started through the runner.
        let runner = format!(
            "target.x86_64-unknown-linux-gnu.runner = [{:?}, 'avx512', '--timeout={}']",
            env::current_exe()?,
            self.timeout
        );
        let status = host::cargo()
            .args(["test", "--config", &runner])
            .args(self.args)
            .env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS)
            .stdin(Stdio::null())
            .status()?;
        Ok(u8::from(!status.success()).into())
    }
}

/// Writes the machine's memory image, its ROM and the emulator's settings.
fn assemble(machine: &Path, kernel: Kernel, root: &[u8]) -> Result<()> {
    // The archive, its unpacked files and the program must all fit.
    if root.len() > (MEMORY_MIB << 20) / 4 {
        bail!("the files to bring exceed {} MiB", MEMORY_MIB / 4);
    }
    let mut memory = kernel.image;
    memory.resize(ROOT_ADDRESS - KERNEL_ADDRESS, 0);
    memory.extend(root);
    fs::write(machine.join("memory"), memory)?;

    let symbols = [
        ("MEMORY_SIZE", MEMORY_MIB << 20),
        ("KERNEL_ADDRESS", KERNEL_ADDRESS),
        ("KERNEL_ENTRY", kernel.entry),
        ("ROOT_ADDRESS", ROOT_ADDRESS),
        ("ROOT_SIZE", root.len()),
    ];
    fs::write(machine.join("rom.s"), include_str!("rom.s"))?;
    fs::write(machine.join("cmdline"), kernel::command_line(CLOCK_HZ))?;
    Command::new("as")
        .args(symbols.map(|(name, value)| format!("--defsym={name}={value}")))
        .args("--32 rom.s -o rom.o".split(' '))
        .current_dir(machine)
        .bytes()?;
    Command::new("ld")
        .args("-m elf_i386 -Ttext 0xf0000 --oformat binary rom.o -o rom".split(' '))
        .current_dir(machine)
        .bytes()?;

    // The guest turns the machine off with a triple fault.
    let settings = format!(
        "cpu: model=tigerlake, ips={CLOCK_HZ}, reset_on_triple_fault=0
memory: guest={MEMORY_MIB}, host={MEMORY_MIB}
romimage: file=rom
optramimage1: file=memory, address={KERNEL_ADDRESS:#x}
clock: sync=none, time0=utc
com1: enabled=1, mode=file, dev=stderr
com2: enabled=1, mode=file, dev=stdout
com3: enabled=1, mode=file, dev=console
com4: enabled=1, mode=file, dev=status
pci: enabled=0
plugin_ctrl: speaker=0, parallel=0, gameport=0
sound: driver=dummy
display_library: term
info: action=ignore
error: action=ignore
panic: action=fatal
"
    );
    fs::write(machine.join("bochsrc"), settings)?;
    // Debian's Bochs starts in its debugger.
    Ok(fs::write(machine.join("debugger"), "continue\nquit\n")?)
}

/// Runs the machine, forwarding its output, and gives the program's exit status.
fn boot(machine: &Path, timeout: u64) -> Result<ExitCode> {
    let port = |name| File::create_new(machine.join(name));
    let (mut stdout, mut stderr, log) = (port("stdout")?, port("stderr")?, port("log")?);
    let start = Instant::now();
    // `timeout` ends the emulator even if this process is killed first.
    let mut bochs = Command::new("timeout")
        .args(["--foreground", "--signal=KILL", &timeout.to_string()])
        .args("bochs-bin -q -f bochsrc -rc debugger".split(' '))
        .current_dir(machine)
        .env("TERM", "dumb")
        .stdin(Stdio::null())
        .stdout(log.try_clone()?)
        .stderr(log)
        .spawn()
        .context("cannot start timeout")?;
    let mut running = true;
    while running {
        sleep(Duration::from_millis(50));
        running = bochs.try_wait()?.is_none();
        // A reader that has gone away is no reason to leave the emulator behind.
        let _ = io::copy(&mut stdout, &mut io::stdout()).and_then(|_| io::stdout().flush());
        let _ = io::copy(&mut stderr, &mut io::stderr());
    }

    let read = |name| fs::read_to_string(machine.join(name)).unwrap_or_default();
    if let Ok(status) = read("status").trim().parse::<u8>() {
        return Ok(status.into());
    }
    if start.elapsed().as_secs() >= timeout {
        eprintln!("xtask: stopped at the time limit of {timeout} s");
        return Ok(124.into());
    }
    bail!(
        "the emulated machine stopped before the program ended\n{}{}",
        read("log"),
        read("console")
    )
}
