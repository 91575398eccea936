//! The pits and cliffs that a stage must have. At the default densities there are none, and the weights alone decide.

use crate::generation::beats::BEATS;
use crate::generation::fitting::{Need, StageSpec};
use crate::released::GenerationConfig;

/// At density 1 there is at least one for every so many tiles.
const PIT_EVERY: f64 = 20.0;
const CLIFF_EVERY: f64 = 36.0;

/// How many cliffs, towers and shafts are due in so many tiles.
pub(crate) fn cliffs_for(spec: &StageSpec, tiles: i32) -> i32 {
    let densities = [spec.config.cliff_density, GenerationConfig::default().cliff_density];
    due(spec, Need::Cliffs, densities, f64::from(tiles) / CLIFF_EVERY)
}

pub(crate) fn pits_for(spec: &StageSpec, tiles: i32) -> i32 {
    let densities = [spec.config.pit_density, GenerationConfig::default().pit_density];
    due(spec, Need::Pits, densities, f64::from(tiles) / PIT_EVERY)
}

/// The count grows from none at the default density to `most` at 1.
fn due(spec: &StageSpec, need: Need, [density, default]: [f64; 2], most: f64) -> i32 {
    let mut beats = BEATS.iter().zip(&spec.weights);
    let has_any = beats.any(|(beat, weight)| beat.needs.contains(&need) && *weight > 0.0);
    let share = (density - default).max(0.0) / (1.0 - default);
    if has_any { (share * most + 0.500_001) as i32 } else { 0 }
}
