//! The rolling ground that open beats stand on: Perlin noise, smoothed.

use noise::{NoiseFn, Perlin};

use crate::dice::{Dice, Stream};
use crate::generation::attempt::Attempt;
use crate::generation::fitting::StageSpec;

/// Perlin noise is 0 at whole coordinates and repeats every 256 units. A slanted line avoids both.
const SLANT: f64 = 0.173;
/// Along a line the noise mostly stays within ±0.65; this stretches it to the amplitude.
const STRETCH: f64 = 1.5;

/// The hills' height in each of `length_tiles` columns. Each level lasts for at least a footing,
/// so there is no peak or valley too narrow to stand in, and no step is too tall to climb.
pub(crate) fn heights(spec: &StageSpec, attempt: Attempt) -> Vec<i32> {
    let StageSpec { config, reach, .. } = spec;
    // A character that steers poorly can fail on a mix of steps that it manages one by one.
    let footing = reach.footing + reach.footing * (attempt.failures() / 2);
    let step = if attempt.failures() < 2 { reach.step } else { 1 };
    let mut dice = Dice::new(attempt.seed, Stream::Hills, 0);
    let noise = Perlin::new(dice.between(0, i32::MAX) as u32);
    let origin = [dice.share() * 256.0, dice.share() * 256.0];
    let wanted = |x: i64| {
        let along = x as f64 * config.terrain_frequency;
        let value = noise.get([origin[0] + along, origin[1] + along * SLANT]) * STRETCH;
        (value.clamp(-1.0, 1.0) * config.terrain_amplitude).round() as i32
    };
    let least_linger = (attempt.number as i32).min(3);
    let mut height = wanted(0);
    let mut held = 0;
    let mut lingers = 0;
    let next = |x| {
        if held >= footing + lingers {
            // Looking at the middle of the coming level keeps the hills from lagging behind the noise.
            let change = (wanted(x + i64::from(footing / 2)) - height).clamp(-step, step);
            if change != 0 {
                // Some levels are long enough for a patrol.
                height += change;
                held = 0;
                lingers = dice.between(least_linger, 3);
            }
        }
        held += 1;
        height
    };
    (0..=config.length_tiles).map(next).collect()
}
