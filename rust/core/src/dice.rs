//! Random numbers that are the same on every platform, in one stream for each step.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::terrain::Cell;

/// A step of generation. The numbers are part of what a seed means.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Hills = 1,
    SetPieces = 2,
    Fillers = 3,
    Spawns = 4,
    Spikes = 5,
    Gimmicks = 6,
    Checkpoints = 7,
    Movers = 8,
    FallingTraps = 9,
    Collectibles = 10,
    Props = 11,
    Visitors = 12,
    Outline = 13,
    Kinds = 14,
    Graph = 15,
    Keys = 16,
    Rooms = 17,
    FitTest = 18,
    Arena = 19,
    Timed = 20,
    Relief = 21,
    Lessons = 22,
}

#[derive(Clone)]
pub(crate) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u32, stream: Stream, attempt: u32) -> Self {
        let key = u64::from(seed) | (stream as u64) << 32 | u64::from(attempt) << 40;
        Self(Pcg32::seed_from_u64(key))
    }

    /// Dice of their own for a part of the work, so that its rolls can be repeated.
    pub fn split(&mut self) -> Self {
        Self(Pcg32::seed_from_u64(self.0.random()))
    }

    /// A number from `low` to `high`, both included; `low` if there is none.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        self.0.random_range(low..=high.max(low))
    }

    /// A number from 0 up to 1.
    pub fn share(&mut self) -> f64 {
        self.0.random()
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.share() < probability
    }

    /// An index into a list of `count` items. Samples of `usize` would differ between platforms.
    pub fn index(&mut self, count: usize) -> usize {
        self.between(0, count as i32 - 1) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.index(last + 1)));
    }

    /// The index of one of the weights, in proportion to them. None if all are zero.
    pub fn weighted(&mut self, weights: &[f64]) -> Option<usize> {
        pick_weighted(weights.iter().copied(), self.share())
    }
}

/// The index that a `roll` from 0 up to 1 lands on. None if no weight is above zero.
pub(crate) fn pick_weighted(
    weights: impl Iterator<Item = f64> + Clone,
    roll: f64,
) -> Option<usize> {
    let usable = weights.enumerate().filter(|(_, weight)| *weight > 0.0);
    let mut left = roll * usable.clone().map(|(_, weight)| weight).sum::<f64>();
    let mut picked = None;
    for (index, weight) in usable {
        picked = Some(index);
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    picked
}

/// The index of one of the weights, in proportion to them. The same seed and cell always give the
/// same one. None if no weight is above zero.
pub fn pick_for(
    weights: impl Iterator<Item = f64> + Clone,
    seed: u32,
    cell: Cell,
) -> Option<usize> {
    pick_weighted(weights, cell_roll(seed, cell.x, cell.y))
}

/// A roll from 0 up to 1 that depends only on its arguments, in whatever order cells are visited.
pub(crate) fn cell_roll(seed: u32, x: i32, y: i32) -> f64 {
    let place = u64::from(x as u32) << 32 | u64::from(y as u32);
    (mixed(place ^ u64::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15)) >> 11) as f64
        / (1u64 << 53) as f64
}

/// The SplitMix64 finaliser.
pub(crate) fn mixed(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
