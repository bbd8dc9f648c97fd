//! `sign` and `verify`.

use std::collections::HashMap;
use std::io::ErrorKind::NotFound;
use std::iter;
use std::path::{Path, PathBuf};

use curtsig_formats::{
    Error, ErrorKind, PublicKey, Purpose, RawMessage, RawSignature, RawStream, SecretKey, Signature,
};

use super::report::{self, Job, Success};
use crate::args::{Files, Sign, Verify};
use crate::digest::Contents;
use crate::failure::{Failure, Status};
use crate::input::{self, is_stream};
use crate::output::{self, Kind};
use crate::{keys, terminal};

pub fn sign(args: &Sign) -> Result<Status, Failure> {
    let files = &args.files;
    let comment = args.comment.as_deref().unwrap_or_default();
    Signature::check_comment(comment).map_err(Failure::new)?;
    let jobs = jobs(files, args.output.as_deref())?;
    let to_stdout = is_stream(&jobs[0].signature);
    if to_stdout && files.json {
        return Err(Failure::new(
            "--json needs standard output; name the signature's file with -o",
        ));
    }
    let key: SecretKey = keys::secret(&args.key, Purpose::Sign)?;

    let scheme = key.public_key().scheme();
    let could_be_older = |path: &Path| {
        let old = input::read_small(path)?;
        Ok(if files.raw {
            RawSignature::may_replace(scheme, &old)
        } else {
            Signature::may_replace(&old)
        })
    };
    let name = if files.raw { "a raw signature of this scheme" } else { "a signature alone" };
    let older = Kind { name, recognises: &could_be_older };
    report::run(files, &jobs, to_stdout, |job, progress| {
        let contents = Contents::open_to_sign(job.file, progress)?;
        if !to_stdout {
            output::check_apart(&job.signature, contents.file())?;
            // Checked again when it counts; this spares the wait for a large file.
            older.check(&job.signature)?;
        }
        let signature = if files.raw {
            let signature = match files.prehash {
                Some(hash) => key.sign_raw(RawMessage::Prehashed(hash, &contents.digest(hash)?)),
                None => key.sign_raw(RawMessage::Whole(&contents.whole()?)),
            };
            signature.map(|signature| signature.as_bytes().to_vec())
        } else {
            key.sign_digest(&contents.blake3()?, comment).map(|signed| signed.to_text().into())
        };
        let signature: Vec<u8> = signature.map_err(|error| Failure::at(job.file, error))?;
        // Bare bytes prove nothing about themselves. Only the name FILE.sig vouches for them.
        let is_same = |path: &Path| Ok(*input::read_small(path)? == signature);
        let same = Kind { name: "this very signature", recognises: &is_same };
        let kind = if files.raw && args.output.is_some() { same } else { older };
        match (to_stdout, files.raw) {
            (false, _) => output::replace(&job.signature, kind, &signature[..])?,
            (true, true) => progress.suspend(|| terminal::print_binary(&signature))?,
            (true, false) => progress.suspend(|| terminal::print(&signature))?,
        }
        Ok(Success::Signed { key: key.public_key() })
    })
}

pub fn verify(args: &Verify) -> Result<Status, Failure> {
    let files = &args.files;
    if args.signature.is_none() && files.paths.iter().any(|path| is_stream(path)) {
        return Err(Failure::new("name the signature of standard input with -s"));
    }
    let jobs = jobs(files, args.signature.as_deref())?;
    let keys = keys::trusted(&args.keys)?;

    report::run(files, &jobs, false, |job, progress| {
        if args.signature.is_none() {
            check_beside(files, job)?;
        }
        let contents = Contents::open(job.file, progress)?;
        let signature = input::read_small(&job.signature)?;
        let (index, comment) = if files.raw {
            (verify_raw(files, job, contents, &signature, &keys)?, String::new())
        } else {
            let failure = |error| Failure::of_verifying(job.file, error);
            let signature =
                Signature::parse(&signature).map_err(|error| Failure::at(&job.signature, error))?;
            let index = signature.find_signer(&keys).map_err(failure)?;
            let comment = keys[index].verify_digest(&contents.blake3()?, &signature);
            (index, comment.map_err(failure)?.to_owned())
        };
        let (argument, among_several) = (&args.keys.public_keys[index], keys.len() > 1);
        Ok(Success::Verified { key: &keys[index], argument, among_several, comment })
    })
}

/// A bare signature names no key, so this tries each, and gives the index of the one that fits.
fn verify_raw(
    files: &Files,
    job: &Job<'_>,
    contents: Contents<'_>,
    signature: &[u8],
    keys: &[PublicKey],
) -> Result<usize, Failure> {
    let parse = |key: &PublicKey| RawSignature::parse(key.scheme(), signature);
    if keys.iter().all(|key| parse(key).is_err()) {
        parse(&keys[0]).map_err(|error| Failure::at(&job.signature, error))?;
    }
    let errors: Vec<Error> = if let Some(hash) = files.prehash {
        let message = RawMessage::Prehashed(hash, &contents.digest(hash)?);
        keys.iter()
            .map(|key| key.verify_raw(message, &parse(key)?))
            .map_while(Result::err)
            .collect()
    } else {
        let mut streams: Vec<Result<RawStream, Error>> =
            keys.iter().map(|key| Ok(key.verify_raw_stream(&parse(key)?))).collect();
        contents.stream(&mut |piece| {
            streams.iter_mut().flatten().for_each(|stream| stream.update(piece));
        })?;
        streams.into_iter().map(|stream| stream?.finish()).map_while(Result::err).collect()
    };
    if errors.len() < keys.len() {
        return Ok(errors.len());
    }
    // A key that could check the signature has more to say than one that could not.
    let telling = errors.into_iter().min_by_key(|error| error.kind() != ErrorKind::BadSignature);
    Err(Failure::of_verifying(job.file, telling.expect("there is a key")))
}

/// Looks for a signature that the user did not name. Opening a named pipe, there or in the place
/// of a file that has no signature, would wait for a writer.
fn check_beside(files: &Files, job: &Job<'_>) -> Result<(), Failure> {
    job.file.metadata().map_err(|error| Failure::io(job.file, "open", error))?;
    match job.signature.metadata() {
        Ok(found) if found.is_file() => Ok(()),
        Ok(_) => Err(Failure::at(
            &job.signature,
            "is not a regular file; to read a pipe, name it with -s",
        )),
        Err(error) if error.kind() != NotFound => Err(Failure::io(&job.signature, "open", error)),
        Err(_) if job.file.extension().is_some_and(|found| found == extension(files)) => {
            Err(Failure::at(job.file, "name the signed file, not its signature"))
        }
        Err(_) => Err(Failure::at(&job.signature, "the signature file does not exist")),
    }
}

/// Pairs each file with the path of its signature. There is always a pair.
fn jobs<'a>(files: &'a Files, signature: Option<&Path>) -> Result<Vec<Job<'a>>, Failure> {
    if let Some(signature) = signature {
        return match &files.paths[..] {
            [file] => Ok(vec![Job { file, signature: signature.into() }]),
            _ => Err(Failure::new("with the path of a signature, name only one FILE")),
        };
    }
    if files.paths.len() > 1 && files.paths.iter().any(|path| is_stream(path)) {
        return Err(Failure::new("with - for standard input, name no other FILE"));
    }
    let job = |file: &'a PathBuf| match is_stream(file) {
        true => Job { file, signature: file.clone() },
        false => Job { file, signature: file.with_added_extension(extension(files)) },
    };
    // A pattern such as `*` also names the signatures, which are no files to sign or verify.
    let mut jobs: Vec<_> = files.paths.iter().map(job).collect();
    let named = jobs.iter().filter(|job| job.file != job.signature);
    let signed_by: HashMap<_, _> = named.map(|job| (job.signature.clone(), job.file)).collect();
    // If `a.sig` is passed over, nothing reads `a.sig.sig`, so that is a file like any other.
    let depth = |file| iter::successors(Some(file), |&file| signed_by.get(file).copied()).count();
    jobs.retain(|job| depth(job.file) % 2 == 1);
    Ok(jobs)
}

fn extension(files: &Files) -> &'static str {
    if files.raw { "sig" } else { "curtsig" }
}
