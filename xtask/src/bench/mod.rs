//! Times curtsig and its peers in separate programs that take turns.

mod plan;
mod report;
mod worker;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use plan::{BESIDE, BESIDE_SCHEME, OPERATIONS, Operation, SCHEMES, Scheme};

const TIME_FOR_A_CASE: Duration = Duration::from_millis(600);
const LONGEST_RUN: Duration = Duration::from_secs(120);
const FEWEST_ROUNDS: usize = 5;

/// Time curtsig, built with default flags, against its peers, and print Markdown tables.
#[derive(clap::Args)]
pub struct Bench {
    /// Keep the rows whose scheme and operation contain all these words, as in `gls254 batch`
    filter: Vec<String>,
    /// Measure for this long, instead of a time that suits the number of rows
    #[arg(long)]
    seconds: Option<u64>,
}

impl Bench {
    pub fn run(self) -> Result<ExitCode> {
        let tables: Vec<_> = (SCHEMES.iter())
            .map(|scheme| (scheme, self.rows(scheme)))
            .filter(|(_, rows)| !rows.is_empty())
            .collect();
        ensure!(!tables.is_empty(), "no row matches {:?}", self.filter.join(" "));
        let (mut workers, peers) = worker::start_all()?;
        let backends = workers.len();
        workers.extend(peers);

        // Within a round, the times that make up a ratio are taken one after the other.
        let mut round = Vec::new();
        for (scheme, rows) in &tables {
            for operation in rows {
                for (index, worker) in workers.iter().enumerate() {
                    let name = match &*worker.name {
                        _ if index < backends => scheme.name,
                        peer if BESIDE.contains(&peer) => BESIDE_SCHEME,
                        _ => scheme.peer_scheme,
                    };
                    round.extend(worker.case(name, operation).map(|case| (index, case)));
                }
            }
        }
        let suitable = LONGEST_RUN.min(TIME_FOR_A_CASE * round.len() as u32);
        let time = self.seconds.map_or(suitable, Duration::from_secs);
        eprintln!("Measuring for {} s", time.as_secs());
        let (start, mut rounds) = (Instant::now(), 0);
        while rounds < FEWEST_ROUNDS || start.elapsed() < time {
            for (index, case) in &round {
                workers[*index].take_turn(case)?;
            }
            rounds += 1;
        }

        let (backends, peers) = workers.split_at(backends);
        report::print_method(rounds);
        for (scheme, rows) in &tables {
            report::print_scheme(scheme, rows, backends, peers);
        }
        for backend in backends.iter().filter(|it| SCHEMES[0].has_targets_for(&it.name)) {
            report::print_summary(&tables, backend, peers);
        }
        Ok(ExitCode::SUCCESS)
    }

    fn rows(&self, scheme: &Scheme) -> Vec<&'static Operation> {
        let matches = |operation: &&Operation| {
            let row = format!("{} {}", scheme.name, operation.name);
            let mut words = self.filter.iter().flat_map(|words| words.split_whitespace());
            words.all(|word| row.contains(word))
        };
        OPERATIONS.iter().filter(matches).collect()
    }
}
