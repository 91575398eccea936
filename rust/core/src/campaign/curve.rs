//! How hard each stage of a campaign should measure.

use super::{Campaign, Entry, Settings};
use crate::error::Error;
use crate::generation::Generator;
use crate::rating;

/// A world rises by this many times the step from one world to the next. So a new world begins a little easier than the last one ended.
const RISE_IN_A_WORLD: f64 = 1.3;
/// The ordinary stages that each end of the curve is measured on, and their length.
const SAMPLES: i64 = 6;
const SAMPLE_TILES: i64 = 120;
/// A stage may miss the curve by this share of the least step within a world, and always by `LEAST_TOLERANCE`.
const TOLERANCE: f64 = 0.35;
const LEAST_TOLERANCE: f64 = 0.002;
/// The curve rises by at least this much from `difficulty` 0 to 1. The samples of a character with skills differ by less,
/// since the presses of a wall jump or a dash are as tight at any setting.
const LEAST_SLOPE: f64 = 0.11;

/// Converts between the setting `difficulty` and what is measured, for one character.
pub(super) struct Curve {
    /// The setting in the middle of the campaign, and what that measures.
    middle: [f64; 2],
    slope: f64,
    pub tolerance: f64,
}

impl Curve {
    pub async fn of(generator: &Generator, campaign: &Campaign) -> Result<Self, Error> {
        let Settings { mut config, movement, stock } =
            generator.with_features(campaign, &campaign.usual)?;
        config.base.length_tiles = SAMPLE_TILES;
        config.base.include_boss_room = false;
        let mut measures = [0.0; 2];
        for (measure, difficulty) in measures.iter_mut().zip(campaign.difficulties) {
            config.base.difficulty = difficulty;
            for seed in 0..SAMPLES {
                let map = generator.stage(&config, &movement, &stock, seed).await?;
                *measure += rating::difficulty(&generator.windows(&map)) / SAMPLES as f64;
            }
        }
        let [first, last] = campaign.difficulties;
        let slope = ((measures[1] - measures[0]) / (last - first).max(0.01)).max(LEAST_SLOPE);
        let entries = &campaign.entries;
        let steps = (1..entries.len())
            .filter(|index| entries[*index].world == entries[index - 1].world)
            .map(|index| share_at(entries, index) - share_at(entries, index - 1));
        let least_step = steps.fold(1.0 / entries.len().max(1) as f64 * 2.0, f64::min);
        let tolerance = (TOLERANCE * least_step * slope * (last - first)).max(LEAST_TOLERANCE);
        Ok(Self {
            middle: [first.midpoint(last), measures[0].midpoint(measures[1])],
            slope,
            tolerance,
        })
    }

    pub fn measure_at(&self, setting: f64) -> f64 {
        self.middle[1] + self.slope * (setting - self.middle[0])
    }

    /// The change of the setting that changes the measure by so much.
    pub fn setting_for(&self, change: f64) -> f64 {
        change / self.slope
    }
}

/// From 0 for the first entry to 1 for the last.
pub(super) fn share_at(entries: &[Entry], index: usize) -> f64 {
    let worlds: Vec<&[Entry]> = entries.chunk_by(|a, b| a.world == b.world).collect();
    let heights: Vec<f64> = worlds
        .iter()
        .enumerate()
        .flat_map(|(number, world)| {
            let last = world.len() - 1;
            // A world of one stage lies where the middle of a longer one would.
            let within = move |stage| if last == 0 { 0.5 } else { stage as f64 / last as f64 };
            (0..=last).map(move |stage| number as f64 + RISE_IN_A_WORLD * within(stage))
        })
        .collect();
    match (heights.first(), heights.get(index), heights.last()) {
        (Some(first), Some(own), Some(last)) if last > first => (own - first) / (last - first),
        _ => 0.0,
    }
}
