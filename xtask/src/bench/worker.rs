//! Builds the programs in `dev/bench`, and talks to them (see its `harness`).

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::plan::{BESIDE, Kind, Operation};
use crate::host::{self, CommandExt};

pub struct Worker {
    pub name: String,
    process: Child,
    replies: Lines<BufReader<ChildStdout>>,
    /// Every case that the worker has, with its samples so far.
    samples: BTreeMap<String, Vec<f64>>,
}

/// Starts curtsig on each backend, fastest first, and the peers.
pub fn start_all() -> Result<(Vec<Worker>, Vec<Worker>)> {
    let default = build("default", "", &["bench-curtsig", "bench-crrl"])?;
    let native = build("native", "-Ctarget-cpu=native", &["bench-crrl", "bench-curve25519"])?;
    let curtsig = default.join("bench-curtsig");
    let backends = (Command::new(&curtsig).text()?.lines())
        .map(|backend| Worker::start(backend, Command::new(&curtsig).arg(backend)))
        .collect::<Result<_>>()?;
    let mut peers = vec![
        Worker::start("crrl native", &mut Command::new(native.join("bench-crrl")))?,
        Worker::start("crrl default", &mut Command::new(default.join("bench-crrl")))?,
    ];
    for library in BESIDE {
        let mut command = Command::new(native.join("bench-curve25519"));
        peers.push(Worker::start(library, command.arg(library))?);
    }
    Ok((backends, peers))
}

/// Each set of flags has a folder of its own, so that neither build undoes the other.
fn build(folder: &str, flags: &str, packages: &[&str]) -> Result<PathBuf> {
    let target = host::target_dir().join("bench").join(folder);
    host::build_release(&host::workspace().join("dev/bench"), &target, flags, packages)
}

impl Worker {
    fn start(name: &str, command: &mut Command) -> Result<Self> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut worker = Self {
            name: name.to_owned(),
            replies: BufReader::new(process.stdout.take().expect("piped")).lines(),
            process,
            samples: BTreeMap::new(),
        };
        loop {
            match worker.reply()? {
                end if end.is_empty() => return Ok(worker),
                case => worker.samples.insert(case, Vec::new()),
            };
        }
    }

    fn reply(&mut self) -> Result<String> {
        let stopped = || format!("the worker for {} stopped", self.name);
        Ok(self.replies.next().with_context(stopped)??)
    }

    /// The case that stands for an operation in this worker, if any does.
    pub fn case(&self, scheme: &str, operation: &Operation) -> Option<String> {
        ([operation.name].into_iter().chain(operation.instead))
            .map(|name| format!("{scheme} {name}"))
            .find(|case| self.samples.contains_key(case))
    }

    pub fn take_turn(&mut self, case: &str) -> Result<()> {
        writeln!(self.process.stdin.as_ref().expect("piped"), "{case}")?;
        let reply = self.reply()?;
        ensure!(!reply.is_empty(), "{} gave no sample for {case}", self.name);
        for sample in reply.split(' ') {
            self.samples.entry(case.to_owned()).or_default().push(sample.parse()?);
        }
        Ok(())
    }

    /// Nanoseconds an item, or bytes.
    pub fn result(&self, scheme: &str, operation: &Operation) -> Option<f64> {
        let mut samples = self.samples[&self.case(scheme, operation)?].clone();
        samples.sort_by(f64::total_cmp);
        // Noise only adds time, except that the quickest cold runs are those that were not cold.
        let divisor = if operation.kind == Kind::Cold { 2 } else { 20 };
        samples.get(samples.len() / divisor).copied()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.process.wait();
    }
}
