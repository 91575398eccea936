//! Lifts are ladders and springs: what takes a character higher than its jump does. This finds out which a map may have.

use super::Reach;
use crate::abilities::Motion;
use crate::controls::{Input, Senses};
use crate::generation::sketch::Sketch;
use crate::proof::Character;
use crate::terrain::TileKind;

/// A spring that throws higher than this is not used, in tiles. The player would be out of sight of the ground for seconds.
const HIGHEST_THROW: f64 = 48.0;
/// The most rows by which a wall behind a spring is taller than the lowest that no jump gets onto.
const MOST_EXTRA_ROWS: i32 = 8;
/// The most columns between a spring and its wall.
pub(crate) const FARTHEST_SPRING: i32 = 3;

#[derive(Clone, Copy, Default)]
pub(crate) struct Lifts {
    pub has_ladders: bool,
    /// The columns between a ladder and its wall. A wide body needs some.
    pub ladder_from_wall: i32,
    /// The tallest wall that a spring gets onto. It is 0 if there are no springs, or a jump gets as high.
    pub spring_rise: i32,
    /// The columns between a spring and that wall.
    pub spring_from_wall: i32,
}

impl Lifts {
    /// Those that the character can use.
    pub fn measure(reach: &Reach) -> Self {
        let character = &reach.character;
        let added = &character.movement.added;
        let least = reach.unjumpable();
        let foot = reach.lip;
        let wall =
            |apart: i32, height: i32| Sketch::level(foot + 1 + apart).floor(reach.lip, height);
        let mut lifts = Self::default();
        if added.climb_speed > 0.0 {
            let holds = |apart: &i32| reach.holds(&wall(*apart, least).ladder(foot, [0, least]));
            let apart = (0..=character.cells_wide() / 2).find(holds);
            lifts.has_ladders = apart.is_some();
            lifts.ladder_from_wall = apart.unwrap_or(0);
        }
        if added.spring_speed > 0.0 && throw(character) <= HIGHEST_THROW {
            let heights = (least..least + reach.spring_lift.min(MOST_EXTRA_ROWS + 1)).rev();
            let mut walls =
                heights.flat_map(|height| (0..=FARTHEST_SPRING).map(move |apart| (height, apart)));
            let holds =
                |(height, apart): &(i32, i32)| reach.holds(&wall(*apart, *height).spring(foot, 0));
            (lifts.spring_rise, lifts.spring_from_wall) = walls.find(holds).unwrap_or_default();
        }
        lifts
    }

    /// Without those that the game has no tile or scene for.
    pub fn without(mut self, missing: &[TileKind]) -> Self {
        self.has_ladders &= !missing.iter().any(|kind| kind.is_ladder());
        if missing.contains(&TileKind::Spring) {
            self.spring_rise = 0;
        }
        self
    }
}

/// The rows by which a spring throws a character higher than its jump from the floor gets.
pub(super) fn spring_lift(character: &Character) -> i32 {
    // A body that falls onto a spring is thrown from the spring's top.
    (throw(character) + 0.5 - character.first_height()).ceil().max(0.0) as i32
}

/// The simulated height of a spring's throw. It stops counting a little above [`HIGHEST_THROW`].
fn throw(character: &Character) -> f64 {
    let motor = &character.motor;
    let mut motion = Motion::default();
    motor.launch(&mut motion, None);
    let mut height = 0.0;
    while motion.velocity.y < 0.0 && height <= HIGHEST_THROW {
        height -= motion.velocity.y * motor.dt;
        motor.step(&mut motion, Input::default(), Senses::default());
    }
    height
}
