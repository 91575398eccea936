//! Draws the open ground between a stage's ideas, beat by beat.

use super::pacing::pace_at;
use crate::dice::Dice;
use crate::generation::beats;
use crate::generation::beats::{BEATS, BeatContext, BeatRole, FALLBACK, Lacks, REST, TRAIL};
use crate::generation::fitting::{Need, StageSpec};
use crate::generation::sketch::{PlacedBeat, Sketch, Zone};
use crate::released::GenerationConfig;

/// About the width of a beat of open ground.
pub(crate) const TYPICAL_WIDTH: i32 = 10;

/// The share of the open beats that are level, for each unit of `gimmick_density` above its default.
const LEVEL_SHARE: f64 = 1.25;

pub(crate) struct Filler<'a> {
    pub spec: &'a StageSpec,
    pub dice: Dice,
    pub ease: f64,
    pub hills: &'a [i32],
    /// How many more columns should have had platforms so far, by the densities. It makes the next beat likelier to have some.
    pub owed: f64,
}

impl Filler<'_> {
    /// A beat of at most `room` columns.
    pub fn beat(&mut self, x: i32, room: i32, heading: i32, lacks: Lacks) -> PlacedBeat {
        let spec = self.spec;
        if let Some(width) = self.level_width(room) {
            let name = if beats::weight_of(REST.name, spec) > 0.0 { REST.name } else { FALLBACK };
            return PlacedBeat::new(name, None, x, Sketch::level(width), Zone::Open);
        }
        let typical = f64::from(TYPICAL_WIDTH);
        let (_, density) = pace_at(&spec.config, x);
        let wants_platforms =
            density > 0.0 && (density >= 1.0 || self.dice.chance(density + self.owed / typical));
        let mut context = BeatContext {
            hills: self.hills,
            heading,
            lacks,
            ..BeatContext::at(spec, &mut self.dice, x, self.ease, room)
        };
        // Only a trail has gaps, and only hills have steps that can become ramps.
        let needs_hills =
            spec.config.slope_density > 0.0 && context.dice.chance(spec.config.slope_density / 3.0);
        let needs_air = !needs_hills
            && lacks.air > TYPICAL_WIDTH / 2
            && beats::weight_of(TRAIL.name, spec) > 0.0;
        let trail = needs_air
            .then(|| (TRAIL.draw)(&mut context))
            .flatten()
            .map(|sketch| (TRAIL.name, sketch));
        let drawn = trail.or_else(|| {
            [wants_platforms, false].into_iter().find_map(|has_platforms| {
                let weight = |kind: usize| {
                    let suits = !(needs_hills && BEATS[kind].name == TRAIL.name)
                        && BEATS[kind].role == BeatRole::Open
                        && BEATS[kind].needs.contains(&Need::Platforms) == has_platforms;
                    if suits { spec.weights[kind] } else { 0.0 }
                };
                let mut weights: Vec<f64> = (0..BEATS.len()).map(weight).collect();
                loop {
                    let kind = context.dice.weighted(&weights)?;
                    match (BEATS[kind].draw)(&mut context).filter(|sketch| sketch.width() <= room) {
                        Some(sketch) => return Some((BEATS[kind].name, sketch)),
                        None => weights[kind] = 0.0,
                    }
                }
            })
        });
        let (name, sketch) = drawn.unwrap_or_else(|| {
            let has_hills = beats::weight_of(FALLBACK, spec) > 0.0;
            let width = room.min(TYPICAL_WIDTH);
            if has_hills {
                (FALLBACK, context.rolling(width))
            } else {
                (REST.name, Sketch::level(width))
            }
        });
        let share = if sketch.platforms.is_empty() { 0.0 } else { 1.0 };
        self.owed =
            (self.owed + (density - share) * f64::from(sketch.width())).clamp(-typical, typical);
        self.hills = &self.hills[sketch.rolled.min(self.hills.len() - 1)..];
        PlacedBeat::new(name, None, x, sketch, Zone::Open)
    }

    /// The width of the next beat if it is level, since more obstacles than usual need a run-up.
    fn level_width(&mut self, room: i32) -> Option<i32> {
        let StageSpec { config, reach, .. } = self.spec;

        let excess = config.gimmick_density - GenerationConfig::default().gimmick_density;
        let is_due =
            excess > 0.0 && config.style.has_obstacles && self.dice.chance(LEVEL_SHARE * excess);
        let around = reach.room_around([2, 1]).filter(|_| is_due)?;
        Some(2 * around + self.dice.between(3, 5)).filter(|width| *width <= room)
    }
}
