//! Finds the tiles that some levels have for their ladders and springs.

use std::collections::{BTreeMap, BTreeSet};

use foothold_core::Cell;
use foothold_core::look::LayerTile;

use super::Tiles;
use crate::catalog::Slot;

impl Tiles {
    /// The commonest tile for the ladder, for its top if that differs, and for the spring.
    pub(super) fn fixtures(&self) -> Vec<(Slot, LayerTile)> {
        let mut seen: BTreeMap<Slot, Vec<LayerTile>> = BTreeMap::new();
        for level in &self.levels {
            let cells: Vec<(Cell, Slot, LayerTile)> = level
                .cells
                .iter()
                .filter_map(|(cell, facts)| {
                    Some((*cell, self.fixture_of(*facts)?, self.facts[*facts].tile))
                })
                .collect();
            let taken: BTreeSet<(Cell, Slot)> =
                cells.iter().map(|(cell, slot, _)| (*cell, *slot)).collect();
            for (cell, slot, tile) in cells {
                let goes_on = |y: i32| taken.contains(&(cell + Cell::new(0, y), slot));
                let is_a_top = slot == Slot::Ladder && goes_on(1) && !goes_on(-1);
                seen.entry(if is_a_top { Slot::LadderTop } else { slot }).or_default().push(tile);
            }
        }
        let mut found: Vec<(Slot, LayerTile)> =
            seen.into_iter().filter_map(|(slot, tiles)| Some((slot, commonest(tiles)?))).collect();
        found.dedup_by_key(|(_, tile)| *tile);
        found
    }
}

pub(super) fn commonest<T: Ord + Copy>(mut values: Vec<T>) -> Option<T> {
    values.sort_unstable();
    values.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0])
}
