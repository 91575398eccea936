//! Checks that rooms lie apart and are walled, and that doors face each other.

use crate::dungeon::plan::FloorPlan;
use crate::dungeon::{Area, Door, DoorKind, DungeonConfig, RoomKind, View};
use crate::findings::Fault;
use crate::terrain::{Cell, Grid, TileKind};

/// The most keys, enemies and props of one room, each.
const MOST_THINGS: usize = 256;

pub(super) fn check(plan: &FloorPlan) -> Result<(), Fault> {
    let grid = &plan.level.grid;
    (0..plan.rooms.len()).try_for_each(|room| check_bounds(plan, room))?;
    plan.doors.iter().try_for_each(|door| check_place(plan, door))?;
    for pair in plan.doors.chunks(2) {
        let one = pair[0];
        let other = pair[1];
        if other.cells != one.cells.moved(one.side.step())
            || other.side != one.side.opposite()
            || other.kind != one.kind
        {
            return Err(Fault::at(
                one.cells.corner(),
                "a door does not face the next one in the list: give both the same kind, and cells that touch",
            ));
        }
    }

    // Solid is a room's wall, and Platform is what may be open.
    let mut claims = Grid::new(grid.width(), grid.height());
    for room in &plan.rooms {
        if !room.area.is_all(&claims, TileKind::Air) {
            return Err(Fault::at(room.area.corner(), "two rooms overlap: move one"));
        }
        room.area.fill(&mut claims, TileKind::Solid);
        room.inside.fill(&mut claims, TileKind::Platform);
    }
    plan.doors.iter().for_each(|door| plan.passage(door).fill(&mut claims, TileKind::Platform));
    let is_a_hole = |cell: &Cell| {
        !grid.kind_at(cell.x, cell.y).is_solid() && !claims.kind_at(cell.x, cell.y).is_one_way()
    };
    if let Some(hole) = Area::new(0, 0, grid.width(), grid.height()).cells().find(is_a_hole) {
        return Err(Fault::at(hole, "a wall has a hole that is no door: fill it"));
    }

    if plan.walker.view == View::TopDown
        && !grid.is_plain()
        && let Some((cell, _)) = grid.filled_cells().find(|(_, kind)| !kind.is_released())
    {
        return Err(Fault::at(cell, super::NOT_FOR_TOP_DOWN));
    }

    let count = |kind| plan.rooms.iter().filter(|room| room.kind == kind).count();
    if plan.rooms[0].kind != RoomKind::Start
        || count(RoomKind::Start) != 1
        || count(RoomKind::Boss) != 1
    {
        return Err(Fault::at(
            plan.rooms[0].area.corner(),
            "the rooms have the wrong kinds: make the first the only start, and one other the boss's",
        ));
    }
    Ok(())
}

fn check_bounds(plan: &FloorPlan, index: usize) -> Result<(), Fault> {
    let room = &plan.rooms[index];
    let grid = &plan.level.grid;
    let is_placed = Area::new(0, 0, grid.width(), grid.height()).encloses(room.area)
        && room.area.width.max(room.area.height) <= 2 * DungeonConfig::MAX_ROOM_TILES
        && room.area.grown(-1, -1).encloses(room.inside);
    if !is_placed || room.doors.is_empty() || room.doors.len() > 8 {
        return Err(Fault::at(
            room.area.corner(),
            "a room is out of shape: keep its area within the rows and its inside within that, and give it 1 to 8 doors",
        ));
    }
    if room.keys.len().max(room.posts.len()).max(room.props.len()) > MOST_THINGS {
        return Err(Fault::at(
            room.area.corner(),
            format!("a room has too many things: keep to {MOST_THINGS} of each kind"),
        ));
    }
    let patrols = room.posts.iter().flat_map(|post| {
        [post.cell.x, post.patrol[0], post.patrol[1]].map(|x| Cell::new(x, post.cell.y))
    });
    let mut things = super::stops(plan, index)
        .map(|stop| stop.1)
        .chain(patrols)
        .chain(room.props.iter().copied());
    things.find(|cell| !room.inside.contains(*cell)).map_or(Ok(()), |cell| {
        Err(Fault::at(cell, "something is outside its room: move it within the walls"))
    })
}

fn check_place(plan: &FloorPlan, door: &Door) -> Result<(), Fault> {
    let room = &plan.rooms[door.room];
    let fault = |reason| Err(Fault::at(door.cells.corner(), reason));
    let [depth, breadth] = if door.side.is_lateral() {
        [door.cells.width, door.cells.height]
    } else {
        [door.cells.height, door.cells.width]
    };
    let is_in_its_wall = room.area.encloses(door.cells)
        && depth == 1
        && !room.area.overlaps(door.cells.moved(door.side.step()))
        && room
            .inside
            .shared_with(plan.passage(door).moved(door.side.opposite().step()))
            .is_some_and(|mouth| mouth.width * mouth.height == breadth);
    if !is_in_its_wall {
        fault("a door is not in its room's wall: put it in the outermost cells of its side")
    } else if breadth < plan.walker.cells[usize::from(door.side.is_lateral())] {
        fault("a door is too narrow for the body: widen it")
    } else if !room.inside.contains(door.arrival)
        || !room.inside.encloses(plan.walker.standing_in(door.arrival))
    {
        fault("a door's arrival is not clear of it: move it into the room")
    } else if plan.walker.view == View::Side
        && door.kind != DoorKind::Plain
        && !door.side.is_lateral()
    {
        // A jump would hit it before a key could open it.
        fault("a door in a floor or a ceiling is locked or secret: make it plain")
    } else {
        Ok(())
    }
}
