//! Marks the boss's room on the level floor at the end of a stage.

use crate::level::{Habitat, Level, Marker, MarkerKind, Spawn};
use crate::terrain::{Cell, TileKind};

/// The level columns up to the goal: a forecourt, the gate and the boss's floor.
pub(crate) const TILES: i32 = 24;
/// The columns from the gate to the goal, and to the boss's patrol.
const GATE_TO_GOAL: i32 = 19;
const GATE_TO_PATROL: i32 = 7;
/// How far before the gate the checkpoint stands.
const FORECOURT: i32 = 3;

/// The cell of that checkpoint, if the level has an arena.
pub(crate) fn forecourt(level: &Level) -> Option<Cell> {
    level.marked(MarkerKind::Arena).next().map(|arena| arena.cell - Cell::new(FORECOURT, 0))
}

pub(crate) fn mark(level: &mut Level) {
    let Cell { x: goal, y } = level.goal;
    let gate = goal - GATE_TO_GOAL;
    // A ceiling is made level, so that the gate closes the whole room.
    let columns = gate..level.grid.width();
    let ceiling = columns
        .clone()
        .map(|x| (0..y).take_while(|y| level.grid.kind_at(x, *y).is_solid()).count() as i32)
        .max()
        .unwrap_or(0);
    columns.for_each(|x| (0..ceiling).for_each(|y| level.grid.put(x, y, TileKind::Solid)));
    let size = [level.grid.width() - gate, y + 1 - ceiling];
    level.markers.push(Marker { kind: MarkerKind::Arena, cell: Cell::new(gate, y), size });
    level.boss = Some(Spawn {
        cell: Cell::new(goal - 5, y),
        patrol_left: gate + GATE_TO_PATROL,
        patrol_right: goal - 2,
        habitat: Habitat::Ledge,
    });
}
