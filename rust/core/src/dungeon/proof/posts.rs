//! Whether a spawn point suits its role.

use crate::dungeon::plan::{FloorPlan, RoomCutout};
use crate::dungeon::{Area, Post, Role, View};
use crate::findings::Fault;
use crate::level::Spawn;
use crate::terrain::Cell;

/// The least distance from an arrival point, in tiles: for any enemy, and for a ranged one.
const DISTANCES: [i32; 2] = [4, 6];
/// The clear cells in one direction that make a line of fire.
const LINE_OF_FIRE: i32 = 6;
/// The clear cells in a row, its own included, that a charger needs.
const CLEAR_RUN: i32 = 6;
const DIRECTIONS: [[i32; 2]; 8] =
    [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];

/// A post in a cell. In side view it patrols its floor, as far as that keeps clear of the arrival points.
pub(crate) fn post_at(
    plan: &FloorPlan,
    room: usize,
    cutout: &RoomCutout,
    cell: Cell,
    role: Role,
) -> Post {
    let arrivals: Vec<Cell> = plan.doors_of(room).map(|door| door.arrival).collect();
    let is_open = |cell| plan.walker.view == View::Side && is_walkable(plan, room, cutout, cell);
    let Spawn { patrol_left, patrol_right, .. } =
        Spawn::around(&plan.level.grid, cell, &arrivals, is_open);
    Post { cell, role, patrol: [patrol_left, patrol_right] }
}

/// Air within the walls, on a floor or a ramp that no hit takes away.
fn is_walkable(plan: &FloorPlan, room: usize, cutout: &RoomCutout, cell: Cell) -> bool {
    let floor = plan.level.grid.kind_at(cell.x, cell.y + 1);
    plan.rooms[room].inside.contains(cell)
        && cutout.get(cell).is_air()
        && (floor.is_floor() || floor.ramp_heights().is_some())
}

pub(crate) fn check(
    plan: &FloorPlan,
    room: usize,
    cutout: &RoomCutout,
    post: &Post,
) -> Result<(), Fault> {
    let cell = post.cell;
    let is_side = plan.walker.view == View::Side;
    let fault = |reason: String| {
        Err(Fault::at(cell, format!("the {} spawn point {reason}", post.role.name())))
    };
    let clear_cells = |[across, down]: [i32; 2]| {
        let is_clear = |n: &i32| {
            let next = Cell::new(cell.x + across * n, cell.y + down * n);
            // A slanted line passes between two cells at each step.
            Area::of(next).joined(Area::of(next).moved([-across, -down])).cells().all(|cell| {
                !cutout.get(cell).is_solid() && cutout.get(cell).ramp_heights().is_none()
            })
        };
        (1..=LINE_OF_FIRE.max(CLEAR_RUN)).take_while(is_clear).count() as i32
    };
    let least = DISTANCES[usize::from(post.role == Role::Ranged)];
    let is_near = |arrival: Cell| {
        let across = arrival.x - cell.x;
        let down = arrival.y - cell.y;
        across * across + down * down < least * least
            || (is_side && post.spawn().threatens_on(&plan.level.grid, arrival))
    };
    let run = || match is_side {
        true => post.spawn().patrol_width(),
        false => {
            1 + DIRECTIONS[..4]
                .chunks(2)
                .map(|ways| clear_cells(ways[0]) + clear_cells(ways[1]))
                .max()
                .unwrap_or(0)
        }
    };
    let has_floor = || {
        (post.patrol[0]..=post.patrol[1]).contains(&cell.x)
            && post.spawn().grounded(&plan.level.grid) == post.spawn()
            && post
                .spawn()
                .cells(&plan.level.grid)
                .all(|cell| is_walkable(plan, room, cutout, cell))
    };
    if !cutout.get(cell).is_air() || (is_side && !has_floor()) {
        fault("has no place to stand: move it to open floor".into())
    } else if plan.doors_of(room).any(|door| is_near(door.arrival)) {
        fault(format!("is too near a door: keep it {least} tiles from where the player arrives"))
    } else if post.role == Role::Ranged
        && DIRECTIONS[..if is_side { 2 } else { 8 }]
            .iter()
            .all(|way| clear_cells(*way) < LINE_OF_FIRE)
    {
        fault(format!("has no line of fire: clear {LINE_OF_FIRE} cells in a straight line from it"))
    } else if post.role == Role::Charge && run() < CLEAR_RUN {
        fault(format!("has no clear run: give it {CLEAR_RUN} cells of open floor in a row"))
    } else {
        Ok(())
    }
}
