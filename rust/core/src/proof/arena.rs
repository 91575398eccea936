//! Checks that a boss's room keeps the guarantee while its gate is shut.

use super::ledges::ALL_ROWS;
use super::{Character, Proof, Prover};
use crate::findings::{Finding, Thing};
use crate::level::{Level, Marker, MarkerKind, Spawn};
use crate::settings::{cells_for, rows_above_the_floor};
use crate::terrain::{Cell, TileKind};

/// What is inside an arena's gate, as a level of its own from `start` to the goal. Its left side stands for the gate.
fn inside(level: &Level, arena: &Marker, start: Cell) -> Level {
    let corner = Cell::new(arena.cell.x + 1, 0);
    Level::new(level.grid.columns_from(corner.x), start - corner, level.goal - corner)
}

impl Proof {
    pub(super) fn unfair_arenas(&self, prover: &Prover, level: &Level) -> Vec<Finding> {
        let is_fair = |arena: &Marker| {
            let gate = arena.cell.x;
            level.safe_places().all(|cell| cell.x < gate)
                && level.goal.x > gate
                && level.boss.is_some_and(|boss| {
                    boss.cell.x.min(boss.patrol_left) > gate
                        && self.holds_when_shut(prover, level, arena, boss.cell)
                })
        };
        level
            .marked(MarkerKind::Arena)
            .filter(|arena| !is_fair(arena))
            .map(|arena| Finding::InTheWay(Thing::Arena, arena.cell))
            .collect()
    }

    /// Whether the player gets from anywhere in the room to the boss, and from there to the goal.
    fn holds_when_shut(&self, prover: &Prover, level: &Level, arena: &Marker, boss: Cell) -> bool {
        if self.is_one_floor(arena, boss) {
            return true;
        }
        let mut room = inside(level, arena, boss);
        let leads_to_the_goal = prover.has_a_route(&room, &self.character);
        room.goal = room.start;
        leads_to_the_goal
            && prover
                .survey(&room, &self.character)
                .is_ok_and(|room| room.dead_ends().next().is_none())
    }

    /// Whether all that is right of an arena's gate is one floor, with the boss and the goal on it.
    pub(crate) fn is_one_floor(&self, arena: &Marker, boss: Cell) -> bool {
        let is_the_goals = |ledge: usize| self.ledges.are_joined(ledge, self.goal_ledge);
        let mut ledges = self.ledges.between([f64::from(arena.cell.x), f64::MAX], ALL_ROWS);
        self.ledges.under(boss).is_some_and(is_the_goals)
            && ledges.all(|(ledge, _)| is_the_goals(ledge))
    }

    /// Whether `spawn` is the boss's, and the player can get from the gate to the goal above a boss of `size`.
    pub(crate) fn leads_over_the_boss(&self, level: &Level, spawn: &Spawn, size: [f64; 2]) -> bool {
        let is_the_boss = level.boss.is_some_and(|boss| boss.cell == spawn.cell);
        level.marked(MarkerKind::Arena).next().filter(|_| is_the_boss).is_some_and(|arena| {
            let room = inside(level, arena, arena.cell + Cell::new(1, 0));
            let spawn = spawn.moved(Cell::new(-arena.cell.x - 1, 0));
            Prover::default().leads_over(room, &self.character, &spawn, size)
        })
    }
}

impl Prover {
    /// Whether an enemy of `size` fits a level patrol, and the level has a route that keeps clear of it wherever it is.
    pub fn leads_over(
        &self,
        mut level: Level,
        character: &Character,
        spawn: &Spawn,
        size: [f64; 2],
    ) -> bool {
        let floor = spawn.cell.y + 1;
        let rows = floor - rows_above_the_floor(spawn.habitat, size)..floor;
        let columns = spawn.patrol_left..=spawn.patrol_right;
        let fits = rows.start >= 0
            && spawn.patrol_width() >= cells_for(size)[0] + 2
            && !columns.clone().any(|x| level.grid.has_obstacle(x, rows.clone()));
        fits && {
            columns.for_each(|x| level.grid.fill(x, rows.clone(), TileKind::Hazard));
            self.has_a_route(&level, character)
        }
    }
}
