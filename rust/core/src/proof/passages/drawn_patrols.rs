//! The text form does not say how far an enemy goes, or whether it flies. So a patrol that follows from it may be changed.

use std::collections::BTreeMap;

use super::Effort;
use crate::findings::Finding;
use crate::level::{Habitat, Level, Spawn};
use crate::proof::{Proof, Prover};
use crate::terrain::Cell;

impl Proof {
    /// Looks for the passages, and changes each drawn patrol that has none. It gives a finding for each danger that still has none.
    pub(crate) fn fit_patrols(&mut self, prover: &Prover, level: &mut Level) -> Vec<Finding> {
        let mut readings: BTreeMap<Cell, std::vec::IntoIter<Spawn>> = BTreeMap::new();
        loop {
            let findings = self.find_passages(prover, level, Effort::Thorough).findings();
            let mut has_changed = false;
            for cell in findings.iter().map(Finding::cell) {
                let Some(index) = level.spawns.iter().position(|spawn| spawn.cell == cell) else {
                    continue;
                };
                let patrols = readings.entry(cell).or_insert_with(|| {
                    let spawn = &level.spawns[index];
                    if is_only_drawn(level, spawn) {
                        other_readings(level, spawn)
                    } else {
                        Vec::new()
                    }
                    .into_iter()
                });
                if let Some(patrol) = patrols.next() {
                    level.spawns[index] = patrol;
                    has_changed = true;
                }
            }
            if !has_changed {
                return findings;
            }
        }
    }
}

/// Walkers with shorter patrols, and then flyers where those have room.
fn other_readings(level: &Level, spawn: &Spawn) -> Vec<Spawn> {
    const REACHES: [[i32; 2]; 6] = [[3, 3], [1, 1], [1, 3], [3, 1], [2, 2], [4, 5]];
    let x = spawn.cell.x;
    let flyer = |[left, right]: [i32; 2]| Spawn {
        patrol_left: x - left,
        patrol_right: x + right,
        habitat: Habitat::Air,
        ..*spawn
    };
    let has_room = |flyer: &Spawn| {
        let is_open = |x: i32| {
            (0..level.grid.width()).contains(&x)
                && !level.grid.has_obstacle(x, flyer.cell.y - Spawn::HOVER_TILES - 1..flyer.cell.y)
        };
        (flyer.patrol_left..=flyer.patrol_right).all(is_open)
            && level.safe_places().all(|place| !flyer.threatens(place))
    };
    let walker = |[left, right]: [i32; 2]| Spawn {
        patrol_left: (x - left).max(spawn.patrol_left),
        patrol_right: (x + right).min(spawn.patrol_right),
        ..*spawn
    };
    spawn
        .shorter_patrols()
        .into_iter()
        .chain([[0, 2], [2, 0]].map(walker).into_iter().filter(|walker| walker.patrol_width() > 2))
        .chain(REACHES.map(flyer).into_iter().filter(has_room))
        .collect()
}

/// Whether a spawn point is as the text form gives it. One that says more is taken at its word.
fn is_only_drawn(level: &Level, spawn: &Spawn) -> bool {
    let safe: Vec<Cell> = level.safe_places().collect();
    level.grid.lineup_at(spawn.cell).is_none()
        && *spawn == Spawn::around(&level.grid, spawn.cell, &safe, |_| true)
}
