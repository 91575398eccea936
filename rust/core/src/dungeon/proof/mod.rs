//! The check of a dungeon's finished cells. Its work grows with the number of rooms, since each part looks at one or two.

mod keys;
pub(super) mod posts;
pub(super) mod side;
mod structure;
pub(super) mod top_down;

use super::plan::FloorPlan;
use super::{Area, RoomKind, View};
use crate::findings::Fault;
use crate::proof::Prover;
use crate::terrain::{Cell, TileKind};

pub(super) const NOT_FOR_TOP_DOWN: &str =
    "a top-down room has a ramp, a ladder or a spring: remove it";

/// Everything, for a plan that may hold any numbers.
pub(super) fn check_all(prover: &Prover, plan: &FloorPlan) -> Result<(), Fault> {
    check_whole(plan)?;
    (0..plan.rooms.len()).try_for_each(|room| check_room(prover, plan, room))?;
    (0..plan.doors.len()).try_for_each(|door| check_crossing(prover, plan, door))
}

/// What no single room shows: where they lie, how they are joined, and the keys.
pub(super) fn check_whole(plan: &FloorPlan) -> Result<(), Fault> {
    structure::check(plan)?;
    keys::check(plan)
}

/// One room with its doors shut.
pub(super) fn check_room(prover: &Prover, plan: &FloorPlan, room: usize) -> Result<(), Fault> {
    check_obstacles(plan, room)?;
    match plan.walker.view {
        View::Side => side::check_room(prover, plan, room)?,
        View::TopDown => top_down::check_room(plan, room)?,
    }
    let cutout = plan.cutout(room, None, TileKind::Solid, true);
    plan.rooms[room].posts.iter().try_for_each(|post| posts::check(plan, room, &cutout, post))
}

/// The way through a door. Seen from above, two clear aprons that face each other are one.
pub(super) fn check_crossing(prover: &Prover, plan: &FloorPlan, door: usize) -> Result<(), Fault> {
    if plan.walker.view == View::Side { side::check_crossing(prover, plan, door) } else { Ok(()) }
}

fn check_obstacles(plan: &FloorPlan, room: usize) -> Result<(), Fault> {
    let room = &plan.rooms[room];
    let mut is_taken = vec![false; (room.inside.width * room.inside.height) as usize];
    for obstacle in &room.obstacles {
        if !room.inside.encloses(*obstacle) {
            return Err(Fault::at(
                obstacle.corner(),
                "an obstacle is not within the walls: move it, and give it a size",
            ));
        }
        for cell in obstacle.cells() {
            let index = (cell.x - room.inside.x) * room.inside.height + cell.y - room.inside.y;
            if std::mem::replace(&mut is_taken[index as usize], true) {
                return Err(Fault::at(cell, "two obstacles overlap: move or remove one"));
            } else if !Area::of(cell).is_all(&plan.level.grid, TileKind::Air) {
                return Err(Fault::at(
                    cell,
                    "an obstacle overlaps a tile: move it, or clear the tile",
                ));
            }
        }
    }
    Ok(())
}

/// The places of a room, apart from the doors, that the player has to get to and away from.
fn stops(plan: &FloorPlan, room: usize) -> impl Iterator<Item = (&'static str, Cell)> {
    let room = &plan.rooms[room];
    let start = (room.kind == RoomKind::Start).then_some(("the start", plan.level.start));
    let goal = (room.kind == RoomKind::Boss).then_some(("the goal", plan.level.goal));
    room.keys
        .iter()
        .map(|cell| ("a key", *cell))
        .chain(start)
        .chain(goal)
        .chain([("the reward", room.reward)])
}
