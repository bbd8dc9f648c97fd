//! The benchmark's results as Markdown.

use std::fs;

use super::plan::{
    BESIDE, BESIDE_SCHEME, HEADLINES, Kind, MULTISCALAR_TARGET, OPERATIONS, Operation, Scheme,
};
use super::worker::Worker;

/// A heading, then a cell for each row.
type Column = Vec<String>;

pub fn print_method(rounds: usize) {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    println!(
        "{}, one thread. Microseconds an item: the 5th percentile of short runs in {rounds} \
         alternating rounds (cold caches: the median).\n\
         256 keys and 32-byte messages; batches of 256; multiscalar sums of 1,024 points, timed whole.\n\
         Batch signing, batch agreement and \
         prepared verification have one own or prepared key, unless the row says otherwise.\n\
         A peer that has no batch or prepared form is timed one at a time.",
        model.map_or("Unknown CPU", |(_, name)| name)
    );
}

pub fn print_scheme(scheme: &Scheme, rows: &[&Operation], backends: &[Worker], peers: &[Worker]) {
    // Not every scheme has every operation.
    let mut rows = rows.to_vec();
    rows.retain(|row| backends[0].case(scheme.name, row).is_some());
    let rows = &rows[..];
    let peer = |name: &str| peers.iter().find(|peer| peer.name == name).expect("a started peer");
    let mut columns = vec![column(scheme.name, rows, |row| Some(row.name.to_owned()))];
    let mut shown_peer = None;
    for (rank, backend) in backends.iter().enumerate() {
        let peer = peer(scheme.peer_of(&backend.name));
        let theirs = |row: &Operation| peer.result(scheme.peer_scheme, row);
        let ours = |row: &Operation| backend.result(scheme.name, row);
        if shown_peer.replace(&peer.name) != Some(&peer.name) {
            columns.push(column(&peer.name, rows, |row| theirs(row).map(microseconds)));
        }
        columns.push(column(&backend.name, rows, |row| {
            Some(match row.kind {
                Kind::Bytes => format!("{:.1} KiB", ours(row)? / 1024.0),
                _ => with_ratio(ours(row)?, theirs(row).zip(ours(row))),
            })
        }));

        let ratio = |row: &Operation| Some(theirs(row)? / ours(row)?);
        columns.push(column("target", rows, |row| {
            if row.kind == Kind::Bytes && rank == 0 {
                let limit = scheme.prepared_key_kib;
                return Some(format!("{limit} KiB {}", verdict(ours(row)? <= 1024.0 * limit)));
            }
            let target = scheme.target(&backend.name, row)?;
            Some(format!("{target}× {}", verdict(ratio(row)? >= target)))
        }));
    }
    println!("\nIn brackets, times faster than the nearest peer to the left.\n");
    print_table(columns);
    print_beside(scheme, rows, &backends[0], BESIDE.map(peer));
}

/// The headline operations of all schemes, on one backend.
pub fn print_summary(tables: &[(&Scheme, Vec<&Operation>)], backend: &Worker, peers: &[Worker]) {
    let halves = OPERATIONS[..HEADLINES].chunks(HEADLINES / 2);
    for (operations, heading) in halves.zip(["One at a time", "An item of a batch"]) {
        let names = tables.iter().map(|(scheme, _)| scheme.name);
        let mut columns = vec![[heading].into_iter().chain(names).map(String::from).collect()];
        for operation in operations {
            let cell = |scheme: &Scheme| {
                let peer = peers.iter().find(|it| it.name == scheme.peer_of(&backend.name))?;
                let ours = backend.result(scheme.name, operation)?;
                let theirs = peer.result(scheme.peer_scheme, operation)?;
                let missed =
                    scheme.target(&backend.name, operation).filter(|&it| theirs / ours < it);
                let note = missed.map(|target| format!(", MISSED {target}×")).unwrap_or_default();
                Some(with_ratio(ours, Some((theirs, ours))) + &note)
            };
            let cells = tables.iter().map(|(scheme, _)| cell(scheme).unwrap_or_default());
            columns.push([operation.name.to_owned()].into_iter().chain(cells).collect());
        }
        println!("\nSummary for `{}`:\n", backend.name);
        print_table(columns);
    }
}

fn print_beside(scheme: &Scheme, rows: &[&Operation], fastest: &Worker, peers: [&Worker; 2]) {
    let mut rows = rows.to_vec();
    rows.retain(|row| peers.iter().any(|peer| peer.case(BESIDE_SCHEME, row).is_some()));
    if rows.is_empty() {
        return;
    }
    let ours = |row: &Operation| fastest.result(scheme.name, row);
    let mut columns = vec![
        column(scheme.name, &rows, |row| Some(row.name.to_owned())),
        column(&fastest.name, &rows, |row| ours(row).map(microseconds)),
    ];
    for peer in peers {
        columns.push(column(&peer.name, &rows, |row| {
            let theirs = peer.result(BESIDE_SCHEME, row)?;
            Some(with_ratio(theirs, Some(theirs).zip(ours(row))))
        }));
    }
    let (schemes, target) = MULTISCALAR_TARGET;
    columns.push(column("target", &rows, |row| {
        let ratio = peers[1].result(BESIDE_SCHEME, row)? / ours(row)?;
        let applies = schemes.contains(&scheme.name) && row.name.starts_with("multiscalar");
        applies.then(|| format!("{target}× {}", verdict(ratio >= target)))
    }));
    println!(
        "\nEd25519, X25519 and ristretto255, built for this CPU. In brackets, times that curtsig is faster.\n"
    );
    print_table(columns);
}

fn column(
    heading: &str,
    rows: &[&Operation],
    cell: impl Fn(&Operation) -> Option<String>,
) -> Column {
    let cells = rows.iter().map(|row| cell(row).unwrap_or_default());
    [heading.to_owned()].into_iter().chain(cells).collect()
}

/// Leaves out the columns that a filter has emptied.
fn print_table(mut columns: Vec<Column>) {
    columns.retain(|column| column[1..].iter().any(|cell| !cell.is_empty()));
    for column in &mut columns {
        let width = column.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        column.insert(1, "-".repeat(width));
        column.iter_mut().for_each(|cell| *cell = format!("{cell:width$}"));
    }
    for line in 0..columns[0].len() {
        let cells: Vec<_> = columns.iter().map(|column| &*column[line]).collect();
        println!("| {} |", cells.join(" | "));
    }
}

fn with_ratio(nanoseconds: f64, theirs_and_ours: Option<(f64, f64)>) -> String {
    let time = microseconds(nanoseconds);
    match theirs_and_ours {
        Some((theirs, ours)) => format!("{time} ({}×)", three_digits(theirs / ours)),
        None => time,
    }
}

fn microseconds(nanoseconds: f64) -> String {
    three_digits(nanoseconds / 1000.0)
}

fn three_digits(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}
