//! The bot's mind, without an engine. It watches the body and its enemies, and only presses buttons.

mod anchors;
mod clocks;
mod dodge;
mod enemies;
mod fight;
mod foe;
mod foresight;
#[cfg(test)]
mod ground_tests;
mod leaps;
mod passing;
mod rehearsal;
mod riding;
mod route;
mod slopes;
mod stops;
mod threat;
mod timed_world;
mod timing;
mod vantage;

#[doc(hidden)]
pub use clocks::TimedSighting;
#[doc(hidden)]
pub use foe::Foe;
pub use leaps::{Leap, leaps_from};
pub(crate) use rehearsal::Body;
pub use rehearsal::Rehearsal;
#[doc(hidden)]
pub use rehearsal::simulated_path;
pub use threat::Threat;

use std::sync::Arc;

use crate::blueprint::Blueprint;
use crate::controls::Input;
use crate::released::Buttons;
use crate::terrain::Point;
use dodge::Dodger;
use timing::Mistiming;

/// An enemy is looked out for from so many tiles beyond a jump.
const NEAR_AN_ENEMY: f64 = 6.0;

/// What the pilot can see of the body before a tick, in tiles.
#[derive(Clone, Copy, Debug)]
pub struct Observation {
    /// The middle of the feet.
    pub position: Point,
    /// In tiles a second.
    pub velocity: Point,
    /// Whether the body stands on something.
    pub on_floor: bool,
}

/// How the pilot is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    /// Running or in the air.
    #[default]
    Underway,
    /// Standing at the goal.
    Arrived,
    /// Standing somewhere that the proof has no way from.
    Lost,
}

impl Observation {
    /// An engine may report a floor while the body rises through a one-way tile.
    fn stands(&self) -> bool {
        self.on_floor && self.velocity.y >= 0.0
    }
}

/// Plays a map from wherever the body is. It takes the proven way past each enemy that has one, and does its best with the others.
#[derive(Clone, Debug, Default)]
pub struct Pilot {
    player: Dodger,
    mistiming: Mistiming,
    /// The way to a place above a tall boss, once it has been looked for. It is followed while that boss lives.
    vantage: Option<Option<Arc<Blueprint>>>,
    improvised_ticks: u32,
}

impl Pilot {
    /// The buttons to hold for the coming tick.
    pub fn buttons(&mut self, map: &Blueprint, body: &Observation, threats: &[Threat]) -> Buttons {
        let foes: Vec<Foe> = threats.iter().copied().map(Foe::from).collect();
        self.input(map, body, &foes).into()
    }

    /// [`buttons`](Self::buttons) with every input.
    #[doc(hidden)]
    pub fn input(&mut self, map: &Blueprint, body: &Observation, foes: &[Foe]) -> Input {
        let vantage = if vantage::has_a_tall_boss(map, body, foes) {
            self.vantage
                .get_or_insert_with(|| vantage::way_above_the_boss(map).map(Arc::new))
                .clone()
        } else {
            self.vantage = None;
            None
        };
        let map = vantage.as_deref().unwrap_or(map);
        let is_carried = route::ride_under(map.proof(), body).is_some()
            || self.player.follower.rider.platform_under(map, body).is_some()
            || self.player.follower.is_on_a_moving_ferry(map, body);
        if body.stands() && !is_carried && self.must_improvise(map, body, foes) {
            self.player.follower.passer.forget_the_enemies();
            self.player.look_ahead(map, body, foes);
            self.improvised_ticks += 1;
        }
        self.mistiming.input(&mut self.player, map, body)
    }

    /// Whether a standing body is near an enemy that the proof has no way past, or is off the ways that it has.
    fn must_improvise(&mut self, map: &Blueprint, body: &Observation, foes: &[Foe]) -> bool {
        let passer = &mut self.player.follower.passer;
        let uncovered = passer.see_enemies(map, foes);
        if foes.is_empty() || passer.is_under_way() {
            return false;
        }
        let proof = map.proof();
        let reach = proof.character.movement.max_distance() + NEAR_AN_ENEMY;
        let is_near = |foe: &Foe| {
            let [left, right] = foe.threat.patrol;
            let Point { x, y } = foe.threat.position;
            (left.min(x) - reach..right.max(x) + reach).contains(&body.position.x)
                && (y - body.position.y).abs() < reach
        };
        let ledge = proof.ledges.under_feet(body.position, proof.character.hull.half_width + 0.1);
        let is_on_a_way = |ledge: usize| map.passages().is_on_a_way(proof, ledge, body.position);
        uncovered.into_iter().any(|foe| foe.threat.is_boss || is_near(foe))
            || (foes.iter().any(is_near) && !ledge.is_some_and(is_on_a_way))
    }

    /// Shows it the map's ferries, crumbling platforms and timed hazards. Call it before each tick's input.
    #[doc(hidden)]
    pub fn see_timed(&mut self, sightings: Vec<TimedSighting>) {
        self.player.follower.clocks.0 = sightings;
    }

    /// In how many ticks it has had to look out for enemies, because no proven way led past them.
    #[doc(hidden)]
    pub fn improvised_ticks(&self) -> u32 {
        self.improvised_ticks
    }

    /// Shows it the middle of the top of each of the map's looping platforms. Call it before each tick's input.
    #[doc(hidden)]
    pub fn see_platforms(&mut self, map: &Blueprint, tops: &[Point]) {
        self.player.follower.rider.see(map, tops);
    }

    /// From now on each take-off, air jump, dash and wall jump comes up to so many seconds early or late. The map's seed decides which.
    pub fn set_timing_error(&mut self, seconds: f64) {
        self.mistiming.seconds = seconds;
    }

    /// How the pilot is getting on.
    pub fn progress(&self) -> Progress {
        self.player.follower.progress
    }

    /// How many moves ended on another ledge than the proof said. Only interference should cause one.
    pub fn missed_moves(&self) -> u32 {
        self.player.follower.missed_moves
    }

    /// Forgets the move under way, for when the body was moved or knocked off its course.
    pub fn plan_again(&mut self) {
        self.player.begin(None);
        self.mistiming.forget();
    }
}
