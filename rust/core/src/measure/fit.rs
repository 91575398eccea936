//! From recorded speeds to a profile's figures.

use super::rig::held;
use crate::abilities::Motion;
use crate::motion::Motor;
use crate::released::{Footing, JumpProfile};

/// The even rate that loses as much ground on its way through `change` as the body did, or 0 for at once.
/// `shortfalls` are how far each tick's speed was from the final one.
pub(super) fn rate(change: f64, shortfalls: impl Iterator<Item = f64>, dt: f64) -> f64 {
    let lost = shortfalls.filter(|short| *short > change * 0.002).sum::<f64>() * dt;
    let lost_at = |rate: f64| {
        (1..)
            .map(|tick| change - rate * dt * f64::from(tick))
            .take_while(|short| *short > 0.0)
            .sum::<f64>()
            * dt
    };
    if lost < change * dt * 0.02 { 0.0 } else { solve([0.5, 5000.0], |rate| -lost_at(rate), -lost) }
}

/// The speed that some speeds level off at. It is a mean, since one may go up and down around its limit from tick to tick.
pub(super) fn final_speed(speeds: impl DoubleEndedIterator<Item = f64>) -> f64 {
    const TICKS: usize = 12;
    speeds.rev().take(TICKS).sum::<f64>() / TICKS as f64
}

/// The first value and the step of the straight line through the values, if they lie on one.
pub(super) fn line(values: &[f64]) -> Option<(f64, f64)> {
    let (first, last) = values.first().zip(values.last()).filter(|_| values.len() >= 3)?;
    let step = (last - first) / (values.len() - 1) as f64;
    values
        .iter()
        .zip(0..)
        .all(|(value, index)| (value - first - step * f64::from(index)).abs() < step.abs() * 0.2)
        .then_some((*first, step))
}

/// Where a rising function gets to `wanted`.
pub(super) fn solve(
    [mut low, mut high]: [f64; 2],
    function: impl Fn(f64) -> f64,
    wanted: f64,
) -> f64 {
    for _ in 0..40 {
        let middle = f64::midpoint(low, high);
        *if function(middle) < wanted { &mut low } else { &mut high } = middle;
    }
    f64::midpoint(low, high)
}

/// The height of a profile's jump, and its ticks in the air, with the button held for so many.
pub(super) fn simulated(profile: &JumpProfile, held_for: usize) -> (f64, usize) {
    let motor = Motor::new(profile);
    let mut motion = Motion::default();
    let mut height = 0.0;
    let mut peak = 0.0f64;
    let mut ticks = 0;
    while ticks == 0 || (height > 0.0 && ticks < 10_000) {
        motor.tick(
            &mut motion,
            held(0.0, ticks < held_for),
            if ticks == 0 { Footing::Solid } else { Footing::Air },
        );
        height -= motion.velocity.y * motor.dt;
        peak = peak.max(height);
        ticks += 1;
    }
    (peak, ticks)
}
