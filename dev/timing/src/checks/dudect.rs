//! The test of "Dude, is my code constant time?": times an operation with a fixed secret and with
//! random ones, in random order, and compares the two with Welch's t-test.

use std::arch::x86_64::{_mm_lfence, _rdtsc};
use std::hint::{black_box, select_unpredictable};
use std::time::{Duration, Instant};

use super::Check;
use crate::cases::Case;
use crate::secret::Secret;

/// Above this |t| there is a leak beyond reasonable doubt.
const THRESHOLD: f64 = 10.0;

/// The shares of the fastest samples that are compared. The slow ones are mostly interruptions.
const CROPS: [f64; 4] = [0.5, 0.75, 0.9, 0.99];

struct Sample {
    is_fixed: bool,
    cycles: u64,
}

fn now() -> u64 {
    // SAFETY: every x86-64 CPU has these.
    unsafe {
        _mm_lfence();
        let cycles = _rdtsc();
        _mm_lfence();
        cycles
    }
}

fn welch(samples: &[Sample]) -> f64 {
    let [(mean_a, error_a), (mean_b, error_b)] = [true, false].map(|class| {
        let times = || samples.iter().filter(|it| it.is_fixed == class).map(|it| it.cycles as f64);
        let count = times().count() as f64;
        let mean = times().sum::<f64>() / count;
        (mean, times().map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0) / count)
    });
    (mean_a - mean_b).abs() / (error_a + error_b).sqrt()
}

pub struct Dudect {
    time_per_case: Duration,
    draws: u64,
    /// Among the cases that passed.
    largest_t: f64,
}

impl Dudect {
    pub fn new(quick: bool) -> Self {
        let time_per_case = Duration::from_millis(if quick { 200 } else { 2000 });
        Self { time_per_case, draws: 0, largest_t: 0.0 }
    }

    fn sample(&mut self, case: &Case) -> Sample {
        self.draws += 2;
        let is_fixed = Secret::pseudorandom(self.draws).bytes[0] & 1 == 1;
        // Both classes are prepared by the same instructions, at the same addresses.
        let mut secret = Secret::pseudorandom(self.draws + 1);
        let keep = black_box(select_unpredictable(is_fixed, 0, 0xFF));
        for (byte, fixed) in secret.bytes.iter_mut().zip(Secret::ONE.bytes) {
            *byte = *byte & keep | fixed & !keep;
        }
        let mut cycles = 0;
        case.run(&secret, &mut |operation| {
            let start = now();
            operation();
            cycles = now() - start;
        });
        Sample { is_fixed, cycles }
    }
}

impl Check for Dudect {
    fn find_leak(&mut self, case: &Case) -> Option<String> {
        let (start, mut samples) = (Instant::now(), Vec::new());
        while start.elapsed() < self.time_per_case || samples.len() < 1000 {
            samples.push(self.sample(case));
        }
        samples.sort_by_key(|sample| sample.cycles);
        let cropped = CROPS.map(|share| welch(&samples[..(share * samples.len() as f64) as usize]));
        let t = cropped.into_iter().fold(0.0, f64::max);
        if t > THRESHOLD {
            return Some(format!("|t| = {t:.1} over {} samples", samples.len()));
        }
        self.largest_t = self.largest_t.max(t);
        None
    }

    fn extent(&self) -> String {
        format!(", {} samples, largest |t| {:.1}", self.draws / 2, self.largest_t)
    }
}
