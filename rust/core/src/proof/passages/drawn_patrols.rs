//! The text form does not say how far an enemy goes, or whether it flies. So a patrol that follows from it may be changed.

use std::collections::{BTreeMap, VecDeque};

use super::Effort;
use crate::findings::Finding;
use crate::level::{Habitat, Level, Spawn};
use crate::movers::EnemyBounds;
use crate::proof::{Proof, Prover};
use crate::terrain::{Cell, Lineup};

/// The patrols that are tried, as the columns to the left and to the right of the spawn point.
const REACHES: [[i32; 2]; 9] =
    [[3, 3], [2, 2], [1, 1], [3, 1], [1, 3], [2, 0], [0, 2], [4, 0], [0, 4]];

/// A spawn point as the text form gives it.
struct Drawn {
    longest: Spawn,
    /// The readings of it that are still to be tried.
    readings: VecDeque<Spawn>,
    has_cramped_its_neighbours: bool,
}

impl Proof {
    /// Looks for the passages, and changes each drawn patrol that has none. It gives a finding for each danger that still has none.
    pub(crate) fn fit_patrols(&mut self, prover: &Prover, level: &mut Level) -> Vec<Finding> {
        let mut findings = self.find_passages(prover, level, Effort::Thorough).findings();
        let mut drawn = if findings.is_empty() { BTreeMap::new() } else { drawn_in(level) };
        loop {
            let mut has_changed = false;
            for cell in findings.iter().map(Finding::cell) {
                has_changed |= read_anew(level, cell, &mut drawn).is_some();
            }
            if !has_changed {
                return self.try_wider_bounds(prover, level, findings);
            }
            findings = self.find_passages(prover, level, Effort::Thorough).findings();
        }
    }

    /// The search tries only some ways, so it may miss one past an enemy and find one past a larger and faster enemy.
    /// Generation proves its ways for all of Foothold's enemies at once, and those hold for each of them.
    fn try_wider_bounds(
        &mut self,
        prover: &Prover,
        level: &mut Level,
        findings: Vec<Finding>,
    ) -> Vec<Finding> {
        let is_blocked =
            |spawn: &&Spawn| findings.iter().any(|finding| finding.cell() == spawn.cell);
        let widened = |spawn: &Spawn| {
            let lineup = level.lineup_of(spawn);
            let widest = EnemyBounds::of_shipped_enemies(spawn.habitat == Habitat::Air);
            let is_narrower = lineup.bounds.is_some_and(|own| own != widest && widest.covers(&own));
            let lineup = Lineup { bounds: Some(widest), ..lineup };
            (is_narrower && lineup.fault(spawn.patrol_width()).is_none())
                .then_some((*spawn, lineup))
        };
        let lineups: Vec<_> = level.spawns.iter().filter(is_blocked).filter_map(widened).collect();
        if lineups.is_empty() {
            return findings;
        }
        let mut wider = level.clone();
        lineups.into_iter().for_each(|(spawn, lineup)| wider.line_up(&spawn, lineup));
        if self.find_passages(prover, &wider, Effort::Thorough).blocked.is_empty() {
            *level = wider;
        }
        self.find_passages(prover, level, Effort::Thorough).findings()
    }
}

/// The spawn points that say no more than the text form can. The others are taken at their word.
fn drawn_in(level: &Level) -> BTreeMap<Cell, Drawn> {
    let safe: Vec<Cell> = level.safe_places().collect();
    let is_only_drawn = |spawn: &&Spawn| {
        level.grid.lineup_at(spawn.cell).is_none()
            && **spawn == Spawn::around(&level.grid, spawn.cell, &safe, |_| true)
    };
    let drawn = |spawn: &Spawn| {
        let readings = other_readings(level, spawn);
        (spawn.cell, Drawn { longest: *spawn, readings, has_cramped_its_neighbours: false })
    };
    level.spawns.iter().filter(is_only_drawn).map(drawn).collect()
}

/// Gives a spawn point its next reading. When all have failed, they are tried once more beside shorter neighbours.
fn read_anew(level: &mut Level, cell: Cell, drawn: &mut BTreeMap<Cell, Drawn>) -> Option<()> {
    let index = level.spawns.iter().position(|spawn| spawn.cell == cell)?;
    let own = drawn.get_mut(&cell)?;
    if own.readings.is_empty() && !own.has_cramped_its_neighbours {
        own.has_cramped_its_neighbours = true;
        own.readings = other_readings(level, &own.longest);
        for neighbour in level.spawns.iter_mut().take(index + 2).skip(index.saturating_sub(1)) {
            if drawn.get(&neighbour.cell).is_some_and(|drawn| drawn.longest == *neighbour) {
                *neighbour = walker(neighbour, [1, 1]);
            }
        }
    }
    level.spawns[index] = drawn.get_mut(&cell)?.readings.pop_front()?;
    Some(())
}

fn walker(longest: &Spawn, [left, right]: [i32; 2]) -> Spawn {
    Spawn {
        patrol_left: (longest.cell.x - left).max(longest.patrol_left),
        patrol_right: (longest.cell.x + right).min(longest.patrol_right),
        ..*longest
    }
}

/// Walkers with shorter patrols, and then flyers where those have room.
fn other_readings(level: &Level, longest: &Spawn) -> VecDeque<Spawn> {
    let flyer = |[left, right]: [i32; 2]| Spawn {
        patrol_left: longest.cell.x - left,
        patrol_right: longest.cell.x + right,
        habitat: Habitat::Air,
        ..*longest
    };
    let has_room = |flyer: &Spawn| {
        let is_open = |x: i32| {
            (0..level.grid.width()).contains(&x)
                && !level.grid.has_obstacle(x, flyer.cell.y - Spawn::HOVER_TILES - 1..flyer.cell.y)
        };
        (flyer.patrol_left..=flyer.patrol_right).all(is_open)
            && level.safe_places().all(|place| !flyer.threatens(place))
    };
    let walkers = REACHES.map(|reach| walker(longest, reach)).into_iter();
    let walkers = walkers.filter(|walker| walker != longest && walker.patrol_width() > 2);
    walkers.chain(REACHES.map(flyer).into_iter().filter(has_room)).collect()
}
