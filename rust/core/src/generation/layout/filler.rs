//! Draws the open ground between a stage's ideas, beat by beat.

use super::pacing::pace_at;
use crate::dice::Dice;
use crate::generation::beats;
use crate::generation::beats::{BEATS, BeatContext, BeatRole, FALLBACK, REST};
use crate::generation::fitting::{Need, StageSpec};
use crate::generation::sketch::{PlacedBeat, Sketch, Zone};

/// About the width of a beat of open ground.
pub(crate) const TYPICAL_WIDTH: i32 = 10;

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
    pub fn beat(&mut self, x: i32, room: i32) -> PlacedBeat {
        let spec = self.spec;
        let typical = f64::from(TYPICAL_WIDTH);
        let (_, density) = pace_at(&spec.config, x);
        let wants_platforms =
            density > 0.0 && (density >= 1.0 || self.dice.chance(density + self.owed / typical));
        let mut context = BeatContext {
            hills: self.hills,
            ..BeatContext::at(spec, &mut self.dice, x, self.ease, room)
        };
        let drawn = [wants_platforms, false].into_iter().find_map(|has_platforms| {
            let weight = |kind: usize| {
                let suits = BEATS[kind].role == BeatRole::Open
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
}
