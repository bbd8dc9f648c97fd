//! Runs tests against mutants.

use std::collections::HashSet;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{fs, io, mem, ptr};

use anyhow::{Context, Result, ensure};

const GLANCE: Duration = Duration::from_millis(20);

#[derive(PartialEq)]
enum Outcome {
    Passed,
    Failed,
    OutOfTime,
}

/// A command that fails if it notices a mutant.
pub struct Test {
    pub program: PathBuf,
    pub arguments: Vec<String>,
}

/// The tests of a test program whose names `chosen` accepts.
pub fn tests_of(program: &Path, chosen: impl Fn(&str) -> bool) -> Result<Vec<Test>> {
    let listing = Command::new(program).args(["--list", "--format=terse"]).output()?;
    let names = str::from_utf8(&listing.stdout)?.lines();
    let test = |name: &str| Test {
        program: program.to_owned(),
        arguments: vec!["--exact".to_owned(), name.to_owned()],
    };
    let names = names.filter_map(|line| line.strip_suffix(": test"));
    Ok(names.filter(|name| chosen(name)).map(test).collect())
}

impl Test {
    /// How it ends within `limit`, and the time that it took. Both are of the CPU, so that a
    /// busy machine kills no mutant.
    fn run(&self, (name, value): (&str, &str), limit: Duration) -> Result<(Outcome, Duration)> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).env(name, value).env("RUST_BACKTRACE", "0");
        command.stdout(Stdio::null()).stderr(Stdio::null());
        // SAFETY: the closure makes only system calls, with pointers to its own variables.
        unsafe {
            command.pre_exec(move || {
                let mut timer: libc::itimerval = mem::zeroed();
                timer.it_value.tv_sec = limit.as_secs() as _;
                timer.it_value.tv_usec = limit.subsec_micros() as _;
                libc::setitimer(libc::ITIMER_PROF, &timer, ptr::null_mut());
                for (resource, most) in [(libc::RLIMIT_CORE, 0), (libc::RLIMIT_AS, 1 << 31)] {
                    libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most });
                }
                Ok(())
            })
        };
        let child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
        // SAFETY: zeros are a valid `rusage`, and the child is ours and not yet waited for.
        let (waited, status, usage) = unsafe {
            let (mut status, mut usage) = (0, mem::zeroed::<libc::rusage>());
            (libc::wait4(child.id() as _, &mut status, 0, &mut usage), status, usage)
        };
        ensure!(waited != -1, io::Error::last_os_error());
        let times = [usage.ru_utime, usage.ru_stime];
        let time = times.map(|time| Duration::new(time.tv_sec as _, time.tv_usec as u32 * 1000));
        let outcome = match ExitStatus::from_raw(status) {
            status if status.success() => Outcome::Passed,
            status if status.signal() == Some(libc::SIGPROF) => Outcome::OutOfTime,
            _ => Outcome::Failed,
        };
        Ok((outcome, time[0] + time[1]))
    }
}

struct Measured {
    test: Test,
    time: Duration,
    sites: HashSet<u16>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Killed,
    Survived,
    Unreached,
}

/// Tests that pass without mutants, the fastest first.
pub struct Judge(Vec<Measured>);

impl Judge {
    pub fn new(tests: Vec<Test>, log: &Path) -> Result<Self> {
        let logging = ("MUTANTS_REACHED", log.to_str().context("the path is not UTF-8")?);
        let mut measured = Vec::new();
        for test in tests {
            fs::write(log, [])?;
            let (outcome, time) = test.run(logging, Duration::from_secs(600))?;
            let Test { program, arguments } = &test;
            ensure!(
                outcome == Outcome::Passed,
                "fails with no mutant: {} {}",
                program.display(),
                arguments.join(" ")
            );
            let log = fs::read(log)?;
            let sites = log.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
            measured.push(Measured { test, time, sites });
        }
        measured.sort_by_key(|test| test.time);
        Ok(Self(measured))
    }

    pub fn reaches(&self, site: u16) -> bool {
        self.0.iter().any(|test| test.sites.contains(&site))
    }

    /// Runs the tests that reach the site until one fails. A test that kills one mutant is likely to
    /// kill its neighbours, so it goes first: `killer` remembers it.
    pub fn fate(&self, site: u16, variant: usize, killer: &mut usize) -> Result<Fate> {
        let mut order: Vec<_> =
            (0..self.0.len()).filter(|&i| self.0[i].sites.contains(&site)).collect();
        order.sort_by_key(|index| index != killer);
        let (mutant, mut unfinished) = (format!("{site},{variant}"), Vec::new());
        // Most mutants fail some test at once, so each test gets a glance before any runs to its end.
        for &index in &order {
            match self.0[index].test.run(("MUTANT", &mutant), GLANCE)?.0 {
                Outcome::Passed => {}
                Outcome::OutOfTime => unfinished.push(index),
                Outcome::Failed => {
                    *killer = index;
                    return Ok(Fate::Killed);
                }
            }
        }
        for index in unfinished {
            let Measured { test, time, .. } = &self.0[index];
            // A mutant that is on makes its site slow, and the limit is only for endless loops.
            let limit = 4 * *time + Duration::from_millis(200);
            if test.run(("MUTANT", &mutant), limit)?.0 != Outcome::Passed {
                *killer = index;
                return Ok(Fate::Killed);
            }
        }
        Ok(if order.is_empty() { Fate::Unreached } else { Fate::Survived })
    }
}
