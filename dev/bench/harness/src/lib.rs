//! What the workers share: inputs, timing, and the conversation with `cargo xtask bench`.
//!
//! A worker prints its cases as lines `SCHEME OPERATION`, then an empty line. After that it answers
//! each such line with a line of samples: nanoseconds an item, or bytes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{fs, io};

/// The number of distinct keys and messages, and the size of a batch.
pub const ITEMS: usize = 256;
/// The terms of a multi-scalar multiplication.
pub const MANY_POINTS: usize = 1024;

/// Short, so that many runs escape interrupts and busy neighbours.
const RUN: Duration = Duration::from_micros(200);
/// Even a slow run averages over several inputs, or a low quantile would pick the easy ones.
const FEWEST_CALLS: usize = 8;
/// How long a worker goes on before the next has its turn.
const TURN: Duration = Duration::from_micros(1500);

/// Makes a list of `ITEMS` inputs, which lasts as long as the worker.
pub fn each<T>(make: impl FnMut(usize) -> T) -> &'static [T] {
    (0..ITEMS).map(make).collect::<Vec<_>>().leak()
}

/// The same in every worker, and valid scalars in every group: they are below 2^252.
pub fn secrets() -> &'static [[u8; 32]] {
    let mut random = fastrand::Rng::with_seed(1);
    each(|_| std::array::from_fn(|i| random.u8(..) & if i == 31 { 0x0f } else { 0xff }))
}

pub fn messages() -> &'static [[u8; 32]] {
    let mut random = fastrand::Rng::with_seed(2);
    each(|_| std::array::from_fn(|_| random.u8(..)))
}

/// The index of another item, to pair with item `i`.
pub fn other(i: usize) -> usize {
    i ^ 1
}

/// Consumes a batch's results, so that they are computed.
pub fn drain<T>(results: impl Iterator<Item = T>) {
    results.for_each(|result| _ = black_box(result));
}

/// The cases of a worker, each a function that takes one turn and gives its samples.
#[derive(Default)]
pub struct Worker(BTreeMap<String, Box<dyn FnMut() -> Vec<f64>>>);

impl Worker {
    pub fn scheme(&mut self, name: &'static str) -> Cases<'_> {
        Cases { worker: self, scheme: name }
    }

    pub fn serve(mut self) {
        self.0.keys().for_each(|case| println!("{case}"));
        println!();
        for case in io::stdin().lines().map_while(Result::ok) {
            let turn = self.0.get_mut(&case).expect("a listed case");
            let samples: Vec<_> = turn().iter().map(f64::to_string).collect();
            println!("{}", samples.join(" "));
        }
    }
}

/// Adds the operations of one scheme to a worker.
pub struct Cases<'a> {
    worker: &'a mut Worker,
    scheme: &'static str,
}

impl Cases<'_> {
    /// Times `call(i)`, with `i` going round all items.
    pub fn single<T>(&mut self, operation: &str, call: impl Fn(usize) -> T + 'static) {
        let mut indices = (0..ITEMS).cycle();
        self.runs(operation, 1, FEWEST_CALLS, move || {
            black_box(call(black_box(indices.next().unwrap())));
        });
    }

    /// Times a call that handles all items.
    pub fn batch<T>(&mut self, operation: &str, call: impl Fn() -> T + 'static) {
        self.runs(operation, ITEMS, 1, move || _ = black_box(call()));
    }

    /// Times a long call as one item.
    pub fn whole<T>(&mut self, operation: &str, call: impl Fn() -> T + 'static) {
        self.runs(operation, 1, 1, move || _ = black_box(call()));
    }

    /// Times one call after other data has filled the caches.
    pub fn cold<T>(&mut self, operation: &str, call: impl Fn(usize) -> T + 'static) {
        let mut indices = (0..ITEMS).cycle();
        self.add(operation, move || {
            let i = indices.next().unwrap();
            evict_caches();
            // The clock is not what should be cold.
            black_box(Instant::now());
            let start = Instant::now();
            black_box(call(black_box(i)));
            vec![start.elapsed().as_nanos() as f64]
        });
    }

    pub fn size(&mut self, operation: &str, bytes: usize) {
        self.add(operation, move || vec![bytes as f64]);
    }

    fn runs(
        &mut self,
        operation: &str,
        items: usize,
        fewest: usize,
        mut call: impl FnMut() + 'static,
    ) {
        let mut calls = fewest;
        self.add(operation, move || {
            let turn = Instant::now();
            let mut samples = Vec::new();
            while samples.is_empty() || turn.elapsed() < TURN {
                let start = Instant::now();
                (0..calls).for_each(|_| call());
                let a_call = start.elapsed().as_nanos().max(1) as f64 / calls as f64;
                samples.push(a_call / items as f64);
                calls = fewest.max((RUN.as_nanos() as f64 / a_call) as usize);
            }
            // The first run warmed the caches, unless it was long enough for that not to matter.
            if samples.len() > 1 {
                samples.remove(0);
            }
            samples
        });
    }

    fn add(&mut self, operation: &str, turn: impl FnMut() -> Vec<f64> + 'static) {
        let case = format!("{} {operation}", self.scheme);
        self.worker.0.insert(case, Box::new(turn));
    }
}

/// Writes to every line of a buffer twice the size of the last-level cache.
fn evict_caches() {
    thread_local!(static BUFFER: RefCell<Vec<u8>> = vec![0; 2 * last_level_cache()].into());
    BUFFER.with_borrow_mut(|buffer| {
        for byte in buffer.iter_mut().step_by(64) {
            *byte = byte.wrapping_add(1);
        }
        black_box(buffer);
    });
}

/// In bytes; 32 MiB where the system does not tell.
fn last_level_cache() -> usize {
    let size = fs::read_to_string("/sys/devices/system/cpu/cpu0/cache/index3/size");
    let kib = size.ok().and_then(|size| size.trim().strip_suffix('K')?.parse().ok());
    1024 * kib.unwrap_or(32 * 1024)
}
