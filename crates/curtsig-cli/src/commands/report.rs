//! Working through many files, with a line for each.

use std::path::{Path, PathBuf};

use curtsig_formats::PublicKey;

use crate::args::Files;
use crate::failure::{Failure, Status};
use crate::parallel::Pool;
use crate::progress::Progress;
use crate::terminal::{self, escaped, hide_secrets, printable};
use crate::{input, json};

pub struct Job<'a> {
    pub file: &'a Path,
    pub signature: PathBuf,
}

pub enum Success<'a> {
    Signed { key: &'a PublicKey },
    Verified { key: &'a PublicKey, argument: &'a Path, among_several: bool, comment: String },
}

/// Does every job, whatever becomes of the others, and gives the worst status.
pub fn run<'a>(
    files: &Files,
    jobs: &[Job<'_>],
    stdout_is_taken: bool,
    work: impl Fn(&Job<'_>, &Progress) -> Result<Success<'a>, Failure> + Sync,
) -> Result<Status, Failure> {
    let pool = Pool::start(&files.threads)?;
    let len = |job: &Job<'_>| job.file.metadata().ok().filter(|found| found.is_file());
    let total = || jobs.iter().map(|job| Some(len(job)?.len())).sum();
    let progress = Progress::new(!files.quiet, total);

    let mut worst = Status::Good;
    let report = |(job, outcome): (&Job<'_>, Result<Success<'_>, Failure>)| {
        let status = outcome.as_ref().map_or_else(Failure::status, |_| Status::Good);
        worst = worst.max(status);
        // The status must tell about every file, so a closed pipe stops nothing.
        progress.suspend(|| match outcome {
            _ if files.json => terminal::tell(json_line(job, &outcome)),
            Ok(_) if files.quiet || stdout_is_taken => Ok(()),
            Ok(success) => terminal::tell(line(job, &success) + "\n"),
            Err(failure) => {
                failure.report();
                Ok(())
            }
        })
    };
    pool.in_order(jobs.iter(), usize::MAX, |job| (job, work(job, &progress)), report)?;
    Ok(worst)
}

/// Nothing here is hidden: real files and signed comments are no secrets, though a hash in base64
/// looks like one.
fn line(job: &Job<'_>, success: &Success<'_>) -> String {
    let shown = |path: &Path| escaped(path.as_os_str().as_encoded_bytes());
    let file = if input::is_stream(job.file) { input::name(job.file) } else { shown(job.file) };
    match success {
        Success::Signed { key } => {
            let signature = shown(&job.signature);
            format!("{file}: signed by {} key {}, in {signature}", key.scheme(), key.id())
        }
        Success::Verified { key, argument, among_several, comment } => {
            let mut line = format!("{file}: good signature by {} key {}", key.scheme(), key.id());
            if *among_several {
                line += &format!(" ({})", shown(argument));
            }
            if !comment.is_empty() {
                line += &format!(", comment: {}", escaped(comment.as_bytes()));
            }
            line
        }
    }
}

fn json_line(job: &Job<'_>, outcome: &Result<Success<'_>, Failure>) -> String {
    let text = |path: &Path| match outcome.is_ok() || path.exists() {
        true => path.to_string_lossy().into_owned(),
        false => hide_secrets(&path.to_string_lossy()),
    };
    let mut fields = vec![("file", text(job.file)), ("signature", text(&job.signature))];
    let signer = |status: &str, key: &PublicKey| {
        let (scheme, id) = (key.scheme().to_string(), key.id().to_string());
        [("status", status.to_owned()), ("scheme", scheme), ("key_id", id)]
    };
    match outcome {
        Ok(Success::Signed { key }) => fields.extend(signer("signed", key)),
        Ok(Success::Verified { key, argument, comment, .. }) => {
            fields.extend(signer("good", key));
            fields.extend([("key", text(argument)), ("comment", comment.clone())]);
        }
        Err(failure) => {
            let status = if failure.status() == Status::BadSignature { "bad" } else { "error" };
            fields.extend([("status", status.into()), ("error", printable(failure.message()))]);
        }
    }
    json::line(&fields)
}
