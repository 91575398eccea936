//! The bot's mind, without an engine. It watches the body and its enemies, and only presses buttons.

mod anchors;
mod dodge;
mod foe;
#[cfg(test)]
mod ground_tests;
mod leaps;
mod rehearsal;
mod riding;
mod route;
mod slopes;
mod threat;
mod timing;
mod vantage;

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

/// Plays a map from wherever the body is. The route is proven; getting past enemies is a best effort.
#[derive(Clone, Debug, Default)]
pub struct Pilot {
    player: Dodger,
    mistiming: Mistiming,
    /// The way to a place above a tall boss, once it has been looked for. It is followed while that boss lives.
    vantage: Option<Option<Arc<Blueprint>>>,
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
        let is_carried = || {
            route::ride_under(map.proof(), body).is_some()
                || self.player.follower.rider.platform_under(map, body).is_some()
        };
        if body.stands() && !foes.is_empty() && !is_carried() {
            self.player.look_ahead(map, body, foes);
        }
        self.mistiming.input(&mut self.player, map, body)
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
