//! Seeds.

use std::hash::{BuildHasher, RandomState};

use crate::dice::cell_roll;
use crate::error::Error;

/// The greatest seed. It survives JSON readers that hold numbers as floats.
pub const MAX_SEED: i64 = i32::MAX as i64;

/// A seed that is different each time.
pub fn random_seed() -> i64 {
    (RandomState::new().hash_one(()) >> 33) as i64
}

/// The seed of one level of a run. The first level has the run's own.
pub fn level_seed(run_seed: i64, level: u32) -> i64 {
    if level == 0 {
        run_seed
    } else {
        (cell_roll(run_seed as u32, level as i32, -1) * MAX_SEED as f64) as i64
    }
}

pub(crate) fn checked_seed(seed: i64) -> Result<u32, Error> {
    if (0..=MAX_SEED).contains(&seed) {
        Ok(seed as u32)
    } else {
        Err(Error::setting(format!(
            "seed ({seed}) is out of range: use a whole number from 0 to {MAX_SEED}"
        )))
    }
}
