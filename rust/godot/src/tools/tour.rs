//! How the `play` command gets through a level with no goal: it fetches each collectible.

use std::sync::Arc;

use foothold_core::{Blueprint, Cell};

/// A player who has come within so many tiles of a collectible may have picked it up.
const PICK_UP_REACH: i32 = 2;

pub struct Tour {
    /// The route to each collectible in turn, and then the one back to the start.
    errands: Vec<Arc<Blueprint>>,
    /// The collectibles that the player has not been near.
    unvisited: Vec<Cell>,
}

impl Tour {
    /// Each errand leads to the nearest collectible that is left. None if one has no proven way.
    pub fn of(map: &Blueprint, collectibles: Vec<Cell>) -> Option<Self> {
        let mut left = collectibles.clone();
        let mut place = map.level().start;
        let mut errands = Vec::new();
        while let Some(nearest) = (0..left.len()).min_by_key(|index| apart(left[*index], place)) {
            place = left.swap_remove(nearest);
            errands.push(Arc::new(map.fetching(place)?));
        }
        errands.push(Arc::new(map.clone()));
        Some(Self { errands, unvisited: collectibles })
    }

    pub fn errands(&self) -> Vec<Arc<Blueprint>> {
        self.errands.clone()
    }

    /// Whether the player has been near every collectible, now that it is in a cell. A game that
    /// ends the level after that has been won.
    pub fn is_complete_after(&mut self, place: Cell) -> bool {
        self.unvisited.retain(|cell| apart(*cell, place) > PICK_UP_REACH);
        self.unvisited.is_empty()
    }
}

fn apart(one: Cell, other: Cell) -> i32 {
    (one.x - other.x).abs().max((one.y - other.y).abs())
}
