//! Every operation that touches a secret, through the public API. All checks share these.

#[cfg_attr(not(feature = "default"), allow(unused_imports, unused_macros))]
mod c;
#[cfg(any(
    feature = "gls254",
    feature = "jq255e",
    feature = "jq255s",
    feature = "do255e",
    feature = "do255s"
))]
mod groups;
pub mod planted;
#[cfg(any(feature = "qdsa25519", feature = "qdsa-kummer"))]
mod qdsa;

use std::hint::black_box;
use std::ops::Range;

use crate::secret::Secret;

const MESSAGE: &[u8] = &[7; 32];

/// Gives [`MESSAGE`] to `sign_from`.
fn read_message(offset: u64, buffer: &mut [u8]) -> Result<usize, curtsig::Error> {
    let rest = &MESSAGE[offset as usize..];
    buffer[..rest.len()].copy_from_slice(rest);
    Ok(rest.len())
}

/// Enough for a full vector and a rest, on every backend.
const BATCH: usize = 9;
/// Enough to be signed a row of the table at a time, with a rest.
const LONG_BATCH: usize = 17;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Takes constant time, and wipes the stack.
    Keyed,
    /// Takes constant time.
    Arithmetic,
    /// Uses the heap, or branches on a public key. Only valgrind can tell that from a leak.
    Irregular,
    /// A function of the C library. It wipes the stack, and its arithmetic is that of a `Keyed` case.
    FromC,
}

impl Kind {
    /// Whether its instructions and addresses are compared for different secrets.
    pub fn is_traced(self) -> bool {
        matches!(self, Self::Keyed | Self::Arithmetic)
    }
}

pub struct Case {
    pub name: String,
    pub kind: Kind,
    /// Makes its inputs from the secret, and then calls [`Probe::watch`] once.
    body: fn(&Secret, &mut Probe<'_>),
}

/// Calls an operation once, under observation.
pub type Observer<'a> = &'a mut dyn FnMut(&mut dyn FnMut());

/// What an operation gave its caller, and so need not wipe.
#[derive(Default)]
pub struct Given {
    /// The addresses of the returned value.
    pub place: Range<usize>,
    /// Results that may have been moved through the caller's frame.
    pub bytes: Vec<u8>,
}

impl Case {
    pub fn run(&self, secret: &Secret, observer: Observer<'_>) -> Given {
        let mut probe = Probe { observer, given: Given::default() };
        (self.body)(black_box(secret), &mut probe);
        probe.given
    }
}

pub struct Probe<'a> {
    observer: Observer<'a>,
    given: Given,
}

impl Probe<'_> {
    fn watch<R>(&mut self, operation: impl FnOnce() -> R) {
        let mut operation = Some(operation);
        (self.observer)(&mut || {
            if let Some(operation) = operation.take() {
                let result = operation();
                let start = black_box(&raw const result).addr();
                self.given.place = start..start + size_of::<R>();
            }
        });
    }

    /// Names a public result, of which moves may leave copies.
    fn gave(&mut self, bytes: impl AsRef<[u8]>) {
        self.given.bytes = bytes.as_ref().to_vec();
    }

    /// Watches an iterator of up to [`LONG_BATCH`] items being read.
    fn watch_batch<I: Iterator>(
        &mut self,
        batch: impl FnOnce() -> I,
        bytes: fn(&I::Item) -> &[u8],
    ) {
        let mut items = [[0; 64]; LONG_BATCH];
        self.watch(|| {
            for (copy, item) in items.iter_mut().zip(batch()) {
                copy[..bytes(&item).len()].copy_from_slice(bytes(&item));
            }
        });
        self.gave(items.as_flattened());
    }
}

/// Collects the cases of one scheme.
struct Cases<'a>(&'a mut Vec<Case>, &'static str);

impl Cases<'_> {
    fn add(&mut self, kind: Kind, name: &str, body: fn(&Secret, &mut Probe<'_>)) {
        self.0.push(Case { name: format!("{} {name}", self.1), kind, body });
    }
}

pub fn all() -> Vec<Case> {
    let mut all = Vec::new();
    #[cfg(feature = "gls254")]
    groups::gls254(&mut all);
    #[cfg(feature = "jq255e")]
    groups::add::<curtsig::jq255e::Jq255e>(&mut all);
    #[cfg(feature = "jq255s")]
    groups::add::<curtsig::jq255s::Jq255s>(&mut all);
    #[cfg(feature = "do255e")]
    groups::do255e(&mut all);
    #[cfg(feature = "do255s")]
    groups::do255s(&mut all);
    #[cfg(feature = "qdsa25519")]
    qdsa::qdsa25519(&mut all);
    #[cfg(feature = "qdsa-kummer")]
    qdsa::add::<curtsig::qdsa_kummer::Kummer>(&mut all);
    c::add(&mut all);
    all
}
