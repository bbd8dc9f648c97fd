//! Runs a program in an emulator, and follows what it does in each region: from a call of its
//! function `trace_start` to the next of `trace_stop`. `dev/emulation` is the emulators' side.

mod listing;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
pub use listing::{Instruction, Listing};

use crate::host::{self, CommandExt};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Only simavr knows the cycles; QEMU gives zero.
    Instruction {
        address: u64,
        cycles: u8,
    },
    Load(u64),
    Store(u64),
}

impl Event {
    fn instruction(self) -> Option<u64> {
        if let Self::Instruction { address, .. } = self { Some(address) } else { None }
    }
}

/// Two regions are equal if they ran the same instructions on the same addresses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub instructions: u64,
    pub code_hash: u64,
    pub data_hash: u64,
    /// The end of what `trace_start` wrote to the stack, or zero if it wrote nothing.
    pub stack_top: u64,
    /// The lowest address of the stack that was touched.
    pub stack_lowest: u64,
    /// Where `trace_start` was loaded.
    pub marker: u64,
}

/// The regions for which every event is wanted, which is several times slower.
#[derive(Clone, Copy)]
pub enum Detail<'a> {
    Regions(&'a [usize]),
    All,
}

impl Detail<'_> {
    fn options(self) -> Vec<String> {
        match self {
            Self::Regions(regions) => regions.iter().map(|it| format!("events={it}")).collect(),
            Self::All => vec!["events=all".to_owned()],
        }
    }
}

pub struct Trace {
    pub regions: Vec<Region>,
    /// The program's standard output.
    pub output: Vec<u8>,
}

/// Where two regions part.
pub struct Difference {
    /// The last instruction that both ran: the branch or the access at fault.
    pub address: u64,
    pub is_branch: bool,
}

/// An emulator, a program for it, and the program's standard input.
pub struct Emulation {
    emulator: OsString,
    is_qemu: bool,
    arguments: Vec<OsString>,
    pub input: Vec<u8>,
    /// Ends a run that hangs, as firmware does after a panic.
    cpu_seconds: u32,
}

impl Emulation {
    pub fn qemu(name: &str, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        let cpu_seconds = if name.starts_with("qemu-system") { 120 } else { 900 };
        Self { emulator: name.into(), is_qemu: true, arguments, input: Vec::new(), cpu_seconds }
    }

    pub fn simavr(firmware: &Path) -> Result<Self> {
        let emulator = compile("simavr_host", &["-lsimavr", "-lelf"])?.into();
        Ok(Self {
            emulator,
            is_qemu: false,
            arguments: vec![firmware.into()],
            input: Vec::new(),
            cpu_seconds: 300,
        })
    }

    /// Gives only the program's output. QEMU is far faster so.
    pub fn output(&self) -> Result<Vec<u8>> {
        Ok(self.launch(Vec::new(), |_, _| ())?.output)
    }

    /// As `output`, in QEMU, but fails if a region has an access that is not aligned.
    pub fn aligned_output(&self) -> Result<Vec<u8>> {
        Ok(self.record(vec!["aligned=on".into()], |_, _| ())?.output)
    }

    /// The same in simavr, which is then faster but does not see the stack overflow.
    pub fn unrecorded_output(&self) -> Result<Vec<u8>> {
        Ok(self.launch(vec!["record=none".into()], |_, _| ())?.output)
    }

    pub fn trace(&self) -> Result<Trace> {
        self.follow(Detail::Regions(&[]), |_, _| ())
    }

    /// Also gives `observe` each event of some regions, with the region's index.
    pub fn follow(&self, detail: Detail, observe: impl FnMut(usize, Event)) -> Result<Trace> {
        self.record(detail.options(), observe)
    }

    /// The same but faster, since it may leave out the instructions to which no jump leads.
    pub fn follow_jumps(&self, detail: Detail, observe: impl FnMut(usize, Event)) -> Result<Trace> {
        let mut options = detail.options();
        options.extend(self.is_qemu.then(|| "steps=off".into()));
        self.record(options, observe)
    }

    fn record(&self, mut options: Vec<String>, observe: impl FnMut(usize, Event)) -> Result<Trace> {
        if self.is_qemu {
            let plugin = compile("qemu_plugin", &["-shared", "-fPIC"])?;
            options.insert(0, plugin.display().to_string());
            options = vec!["-plugin".into(), options.join(",")];
        }
        self.launch(options, observe)
    }

    /// `None` if the two regions have the same events.
    pub fn first_difference(&self, regions: [usize; 2]) -> Result<Option<Difference>> {
        let earlier = regions[0].min(regions[1]);
        let (mut expected, mut position) = (Vec::new(), 0);
        let (mut address, mut found) = (0, None);
        self.follow(Detail::Regions(&regions), |region, event| {
            if region == earlier {
                expected.push(event);
            } else if found.is_none() {
                let other = expected.get(position).copied();
                // With exact cycles, the branch itself differs already.
                if let Some(next) = event.instruction()
                    && other.and_then(Event::instruction) == Some(next)
                {
                    address = next;
                }
                if other != Some(event) {
                    let is_branch =
                        [Some(event), other].iter().flatten().all(|it| it.instruction().is_some());
                    found = Some(Difference { address, is_branch });
                }
                position += 1;
            }
        })?;
        let is_shorter = position < expected.len();
        Ok(found.or(is_shorter.then_some(Difference { address, is_branch: true })))
    }

    fn launch(&self, options: Vec<String>, observe: impl FnMut(usize, Event)) -> Result<Trace> {
        let folder = tempfile::tempdir()?;
        let [input, output, errors] = ["in", "out", "errors"].map(|it| folder.path().join(it));
        fs::write(&input, &self.input)?;
        let mut child = Command::new("sh")
            .args(["-c", &format!(r#"ulimit -t {}; exec "$@" 3>&1 >"$0""#, self.cpu_seconds)])
            .args([output.as_os_str(), &self.emulator])
            .args(options)
            .args(&self.arguments)
            .stdin(File::open(input)?)
            .stdout(Stdio::piped())
            .stderr(File::create(&errors)?)
            .spawn()?;
        let regions = read_record(child.stdout.take().expect("it is piped"), observe);
        let status = child.wait()?;
        let output = fs::read(output)?;
        ensure!(
            status.success(),
            "{} {} failed ({status})\n{}{}",
            self.emulator.display(),
            self.arguments.join(" ".as_ref()).display(),
            String::from_utf8_lossy(&fs::read(errors)?),
            last_lines(&output)
        );
        Ok(Trace { regions: regions?, output })
    }
}

/// Nothing, unless the output is text.
fn last_lines(output: &[u8]) -> String {
    let text = str::from_utf8(output).ok().filter(|text| !text.contains('\0'));
    let lines: Vec<&str> = text.unwrap_or_default().lines().collect();
    lines[lines.len().saturating_sub(20)..].join("\n")
}

/// `dev/emulation/recorder.h` describes the format.
fn read_record(record: impl Read, mut observe: impl FnMut(usize, Event)) -> Result<Vec<Region>> {
    fn next_word(record: &mut impl Read) -> Result<u64> {
        let mut word = [0; 8];
        record.read_exact(&mut word).context("the emulator's record is cut short")?;
        Ok(u64::from_ne_bytes(word))
    }

    let mut record = BufReader::with_capacity(1 << 16, record);
    let mut regions = Vec::new();
    while !record.fill_buf()?.is_empty() {
        let word = next_word(&mut record)?;
        let ([kind, cycles, ..], address) = (word.to_be_bytes(), word & ((1 << 48) - 1));
        match kind {
            0 => observe(regions.len(), Event::Instruction { address, cycles }),
            1 => observe(regions.len(), Event::Load(address)),
            2 => observe(regions.len(), Event::Store(address)),
            3 => regions.push(Region {
                instructions: next_word(&mut record)?,
                code_hash: next_word(&mut record)?,
                data_hash: next_word(&mut record)?,
                stack_top: next_word(&mut record)?,
                stack_lowest: next_word(&mut record)?,
                marker: address,
            }),
            _ => bail!("the emulator's record has an unknown event, {word:#x}"),
        }
    }
    Ok(regions)
}

/// Builds a program of `dev/emulation`, once in a run.
fn compile(name: &'static str, flags: &[&str]) -> Result<PathBuf> {
    static BUILT: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let folder = host::target_dir().join("emulation");
    let mut built = BUILT.lock().expect("no holder panics");
    if !built.contains(&name) {
        fs::create_dir_all(&folder)?;
        // Another run may be using the old file.
        let fresh = folder.join(format!("{name}.{}", std::process::id()));
        Command::new("cc")
            // The emulators dictate the parameters of their callbacks.
            .args(["-O2", "-Wall", "-Wextra", "-Werror", "-Wno-unused-parameter", "-o"])
            .args([&fresh, &host::workspace().join(format!("dev/emulation/{name}.c"))])
            .args(flags)
            .bytes()?;
        fs::rename(fresh, folder.join(name))?;
        built.push(name);
    }
    Ok(folder.join(name))
}
