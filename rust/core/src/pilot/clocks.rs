//! What a player can tell of the timed things of a map by watching them.

use crate::blueprint::Blueprint;
use crate::terrain::{Cell, TimedKind};

/// One timed thing as it is seen in a tick.
#[derive(Clone, Copy, Debug)]
pub struct TimedSighting {
    /// The cell that its map has it in.
    pub cell: Cell,
    /// The seconds since its first round began. For a crumbling platform they count from when it was stood on, and are None while it is whole.
    pub seconds: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Clocks(pub Vec<TimedSighting>);

impl Clocks {
    /// The seconds of one of the map's timed things, if it can be seen and is under way.
    pub fn seconds_of(&self, map: &Blueprint, index: usize) -> Option<f64> {
        let cell = map.level().grid.timed()[index].cell;
        self.0.iter().find(|sighting| sighting.cell == cell)?.seconds
    }

    /// How far a ferry or a hazard is through its round, from 0 up to 1.
    pub fn phase_of(&self, map: &Blueprint, index: usize) -> Option<f64> {
        let timed = &map.level().grid.timed()[index];
        let period = match timed.kind {
            TimedKind::Ferry => timed.shuttle().period(),
            _ => timed.pulse().period(),
        };
        Some((self.seconds_of(map, index)? / period).rem_euclid(1.0))
    }
}
