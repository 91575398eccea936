//! The boss's room at the end of a stage.
//!
//! The gate, the boss and the goal always have the same places on one level floor. What stands around them varies.

mod furniture;
mod gallery;

pub(crate) use gallery::Gallery;

use crate::dice::{Dice, Stream};
use crate::generation::attempt::Attempt;
use crate::generation::fitting::StageSpec;
use crate::generation::sketch::Sketch;
use crate::level::{Habitat, Level, Marker, MarkerKind, Spawn};
use crate::terrain::{Cell, TileKind};

/// The name of its beat.
pub(crate) const NAME: &str = "boss_room";
/// The level columns up to the goal: a forecourt, the gate and the boss's floor.
pub(crate) const TILES: i32 = 24;
/// The columns of the goal and of the boss's patrol. They count from the first one inside the gate.
const GOAL: i32 = 18;
const PATROL: [i32; 2] = [6, 16];
/// How far before the gate the checkpoint stands.
const FORECOURT: i32 = 3;
/// The most columns after the goal that get furniture.
const BEHIND_THE_GOAL: i32 = 4;
/// The highest platform of a room. It is still in view during the fight, and within the rows of a run.
const HIGHEST: i32 = 12;

/// The cell of that checkpoint, if the level has an arena.
pub(crate) fn forecourt(level: &Level) -> Option<Cell> {
    level.marked(MarkerKind::Arena).next().map(|arena| arena.cell - Cell::new(FORECOURT, 0))
}

/// Where a room is built, in the columns of its beat.
pub(crate) struct Site {
    pub goal: i32,
    /// The columns after the goal.
    pub margin: i32,
    /// The greatest height at which there is room to stand.
    pub highest: i32,
}

/// Puts the platforms, steps and spikes of a room on `floor`, which is level at height 0.
pub(crate) fn furnished(
    mut floor: Sketch,
    site: Site,
    spec: &StageSpec,
    attempt: Attempt,
) -> Sketch {
    let width = GOAL + 1 + site.margin.min(BEHIND_THE_GOAL);
    let highest = site.highest.min(HIGHEST);
    let room = match &spec.gallery {
        Some(gallery) => Some(gallery.clone()),
        None if attempt.has_obstacles() => {
            furniture::draw(spec, &mut attempt.dice(Stream::Arena), width, highest)
        }
        None => None,
    };
    if let Some(room) = room {
        floor.overlay(&room, site.goal - GOAL, 0);
    }
    floor
}

/// The same by itself, with no platform above the height `highest`. None if nothing but a bare floor holds.
pub(crate) fn inside(spec: &StageSpec, dice: &mut Dice, highest: i32) -> Option<Sketch> {
    furniture::draw(spec, dice, GOAL + 1 + BEHIND_THE_GOAL, highest)
}

/// The boss's spawn point, in a room whose first column inside the gate is at `first`.
fn boss_in(first: Cell) -> Spawn {
    Spawn {
        cell: first + Cell::new(GOAL - 6, 0),
        patrol_left: first.x + PATROL[0],
        patrol_right: first.x + PATROL[1],
        habitat: Habitat::Ledge,
    }
}

pub(crate) fn mark(level: &mut Level) {
    let first = level.goal - Cell::new(GOAL, 0);
    let Cell { x: gate, y } = first - Cell::new(1, 0);
    // A ceiling is made level at its highest, so that the gate ends at it and every platform keeps its headroom.
    let grid = &mut level.grid;
    let columns = gate..grid.width();
    let rock_in = |x| (0..y).take_while(|y| grid.kind_at(x, *y).is_solid()).count() as i32;
    let depths: Vec<i32> = columns.clone().map(rock_in).collect();
    let ceiling = depths.iter().copied().min().unwrap_or(0);
    for (x, depth) in columns.zip(depths) {
        grid.fill(x, ceiling..depth, TileKind::Air);
    }
    let size = [grid.width() - gate, y + 1 - ceiling];
    level.markers.push(Marker { kind: MarkerKind::Arena, cell: Cell::new(gate, y), size });
    level.boss = Some(boss_in(first));
}
