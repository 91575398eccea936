//! Draws the open ground between a stage's ideas, beat by beat.

use super::Brief;
use super::beats::{BEATS, FALLBACK, Need, Role};
use super::layout::{Placed, Zone};
use super::pacing::pace_at;
use super::site::Site;
use super::sketch::Sketch;
use crate::dice::Dice;

/// About the width of a beat of open ground.
pub(super) const TYPICAL_WIDTH: i32 = 10;

pub(super) struct Filler<'a> {
    pub brief: &'a Brief,
    pub dice: Dice,
    pub ease: f64,
    pub hills: &'a [i32],
    /// The columns of platforms that the densities so far are short of.
    pub owed: f64,
}

impl Filler<'_> {
    /// A beat of at most `room` columns.
    pub fn beat(&mut self, x: i32, room: i32) -> Placed {
        let (brief, typical) = (self.brief, f64::from(TYPICAL_WIDTH));
        let (_, density) = pace_at(&brief.config, x);
        let wants_platforms =
            density > 0.0 && (density >= 1.0 || self.dice.chance(density + self.owed / typical));
        let mut site =
            Site { hills: self.hills, ..Site::at(brief, &mut self.dice, x, self.ease, room) };
        let drawn = [wants_platforms, false].into_iter().find_map(|has_platforms| {
            let weight = |kind: usize| {
                let suits = BEATS[kind].role == Role::Open
                    && BEATS[kind].needs.contains(&Need::Platforms) == has_platforms;
                if suits { brief.weights[kind] } else { 0.0 }
            };
            let mut weights: Vec<f64> = (0..BEATS.len()).map(weight).collect();
            loop {
                let kind = site.dice.weighted(&weights)?;
                match (BEATS[kind].draw)(&mut site).filter(|sketch| sketch.width() <= room) {
                    Some(sketch) => return Some((BEATS[kind].name, sketch)),
                    None => weights[kind] = 0.0,
                }
            }
        });
        let (name, sketch) = drawn.unwrap_or_else(|| {
            let has_hills = BEATS
                .iter()
                .zip(&brief.weights)
                .any(|(beat, weight)| beat.name == FALLBACK && *weight > 0.0);
            let width = room.min(TYPICAL_WIDTH);
            if has_hills {
                (FALLBACK, site.rolling(width))
            } else {
                (super::beats::REST.name, Sketch::level(width))
            }
        });
        let share = if sketch.platforms.is_empty() { 0.0 } else { 1.0 };
        self.owed =
            (self.owed + (density - share) * f64::from(sketch.width())).clamp(-typical, typical);
        self.hills = &self.hills[sketch.rolled.min(self.hills.len() - 1)..];
        Placed::new(name, None, x, sketch, Zone::Open)
    }
}
