//! Fits settings to recordings, by trying values of one setting after another.

use super::recording::{Axis, Recording};
use crate::abilities::Movement;

/// A range is tried at so many places, and then again around the best, so many times.
const PLACES: i32 = 16;
const ZOOMS: usize = 5;
/// How often each of several settings is tried again at most, since one depends on another.
const PASSES: usize = 12;
/// A more elaborate profile is taken only if it lowers the error by so many tiles, and by this share of it.
const LEAST_GAIN: f64 = 0.03;
const LEAST_SHARE: f64 = 0.2;
/// An error of fewer tiles than this may come from the rounding of the engine's positions.
const ROUNDING: f64 = 1e-4;

pub(super) enum Values {
    Between(f64, f64),
    /// Of those that fit equally well, the first is taken.
    Among(Vec<f64>),
}

/// A setting, and the values to try for it.
pub(super) struct Knob {
    pub set: fn(&mut Movement, f64),
    pub values: Values,
}

/// Names a setting by its path from the movement, with a range, a list of values, or `flag`.
macro_rules! knob {
    ($($path:ident).+, flag) => {
        $crate::measure::tuning::Knob {
            set: |movement, value| movement.$($path).+ = value > 0.0,
            values: $crate::measure::tuning::Values::Among(vec![0.0, 1.0]),
        }
    };
    ($($path:ident).+, among $values:expr) => {
        $crate::measure::tuning::Knob {
            set: |movement, value| movement.$($path).+ = value as _,
            values: $crate::measure::tuning::Values::Among($values.into_iter().collect()),
        }
    };
    ($($path:ident).+, $low:expr, $high:expr) => {
        $crate::measure::tuning::Knob {
            set: |movement, value| movement.$($path).+ = value,
            values: $crate::measure::tuning::Values::Between($low, $high),
        }
    };
}

pub(super) use knob;

/// The recordings that some settings are fitted to.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub recordings: &'a [Recording],
    pub axes: &'a [Axis],
}

impl<'a> Evidence<'a> {
    pub fn across(recordings: &'a [Recording]) -> Self {
        Self { recordings, axes: &[Axis::Across] }
    }

    pub fn down(recordings: &'a [Recording]) -> Self {
        Self { recordings, axes: &[Axis::Down] }
    }

    pub fn of(recordings: &'a [Recording]) -> Self {
        Self { recordings, axes: Axis::BOTH }
    }

    pub fn error(self, movement: &Movement) -> f64 {
        self.recordings.iter().map(|recording| recording.error(movement, self.axes)).sum()
    }

    /// The best that the knobs make of a movement.
    pub fn tuned(self, mut movement: Movement, knobs: &[Knob]) -> Movement {
        for _ in 0..if knobs.len() > 1 { PASSES } else { 1 } {
            let before = self.error(&movement);
            for knob in knobs {
                self.turn(knob, &mut movement);
            }
            if self.error(&movement) > 0.98 * before {
                break;
            }
        }
        movement
    }

    /// Takes another movement if that fits clearly better.
    pub fn prefer(self, movement: &mut Movement, other: Movement) {
        let error = self.error(movement);
        if error - self.error(&other) > LEAST_GAIN + LEAST_SHARE * error {
            *movement = other;
        }
    }

    /// The same, but it also takes one that removes nearly all of a small error. Such a movement is the controller's own rule.
    pub fn prefer_the_exact(self, movement: &mut Movement, other: Movement) {
        let error = self.error(movement);
        if error > ROUNDING && self.error(&other) < error / 10.0 {
            *movement = other;
        } else {
            self.prefer(movement, other);
        }
    }

    /// Turns the knobs, if that makes a clear difference.
    pub fn improve(self, movement: &mut Movement, knobs: &[Knob]) {
        if self.error(movement) > LEAST_GAIN {
            self.prefer(movement, self.tuned(movement.clone(), knobs));
        }
    }

    fn turn(self, knob: &Knob, movement: &mut Movement) {
        let error_with = |value: f64| {
            let mut tried = movement.clone();
            (knob.set)(&mut tried, value);
            (self.error(&tried), value)
        };
        let best_of = |values: &mut dyn Iterator<Item = f64>| {
            values
                .map(error_with)
                .reduce(|best, other| if other.0 < best.0 - 1e-9 { other } else { best })
        };
        let best = match knob.values {
            Values::Among(ref values) => best_of(&mut values.iter().copied()),
            Values::Between(low, high) => {
                // The places lie closer together at the low end, where a small step makes a large difference.
                let value_at = |share: f64| low + (high - low) * share * share;
                let mut shares = [0.0, 1.0];
                let zoom = |_| {
                    let step = (shares[1] - shares[0]) / f64::from(PLACES);
                    let places = (0..=PLACES).map(|place| shares[0] + step * f64::from(place));
                    let best = best_of(&mut places.map(value_at))?;
                    let share = ((best.1 - low) / (high - low)).sqrt();
                    shares = [(share - step).max(0.0), (share + step).min(1.0)];
                    Some(best)
                };
                (0..ZOOMS).filter_map(zoom).reduce(|_, closer| closer)
            }
        };
        if let Some((_, value)) = best.filter(|(error, _)| *error < self.error(movement) - 1e-9) {
            (knob.set)(movement, value);
        }
    }
}
