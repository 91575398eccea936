//! Places collectibles for a game that is won only with all of them.

use crate::blueprint::Blueprint;
use crate::level::Level;
use crate::terrain::{Cell, Grid, Point};

/// The cells of `count` collectibles, the last of them at the goal. Some share a cell if the route is too short for all.
///
/// The route walks through each, so one run along it gathers them all. None lies before a point of no return:
/// each is proven as the goal is, so a player who has left one behind can fetch it from anywhere.
pub fn cells_on_the_route(map: &Blueprint, count: usize) -> Vec<Cell> {
    let goal = map.level().goal;
    let before_the_goal = count.saturating_sub(1);
    let mut cells = cells_to_return_to(map, 4.0);
    if cells.len() < before_the_goal {
        cells = cells_to_return_to(map, 1.0);
    }
    let spread = (0..before_the_goal).map(|index| {
        let place = (2 * index + 1) * cells.len() / (2 * before_the_goal);
        cells.get(place).copied().unwrap_or(goal)
    });
    spread.chain([goal]).collect()
}

/// Cells that the route walks through after its last point of no return, about `spacing` tiles apart.
fn cells_to_return_to(map: &Blueprint, spacing: f64) -> Vec<Cell> {
    let level = map.level();
    let proof = map.proof();
    let mut walked: Vec<Cell> = Vec::new();
    let mut from = proof.start();
    let ends = proof.route().map(|step| (step.takeoff(), step.landing));
    for (to, landing) in ends.chain([(proof.goal(), proof.goal())]) {
        // The middle of a walk is passed however early or late its two ends are.
        let parts = ((from.x - to.x).abs() / spacing).max(2.0) as i32;
        for part in (1..parts).filter(|_| (from.x - to.x).abs() >= 1.5) {
            let x = from.x + (to.x - from.x) * f64::from(part) / f64::from(parts);
            let cell = cell_walked_to(&level.grid, from, x.floor() as i32);
            let is_clear =
                cell != level.goal && (cell.x - level.start.x).abs() > 2 && !walked.contains(&cell);
            let [own, below] = [0, 1].map(|down| level.grid.kind_at(cell.x, cell.y + down));
            if is_clear && below.is_floor() && !own.is_solid() && !own.is_shaped() {
                walked.push(cell);
            }
        }
        from = landing;
    }
    // The route leads from each to the later ones, so those can be fetched if it can.
    walked.split_off(walked.partition_point(|cell| leading_to(map, *cell).is_none()))
}

/// The cell in a column that a walk from some feet passes. Over ramps it is in another row than those.
fn cell_walked_to(grid: &Grid, feet: Point, column: i32) -> Cell {
    let level = Cell::new(column, feet.y.round() as i32 - 1);
    let direction = if f64::from(column) < feet.x { -1 } else { 1 };
    // A body rests on its corner, so its middle may be beside the floor or well above a ramp.
    let columns = [0, direction].map(|step| feet.x.floor() as i32 + step);
    let mut near = columns.into_iter().flat_map(|x| [0, -1, 1].map(|y| Cell::new(x, level.y + y)));
    let stands = |cell: &Cell| {
        let below = grid.kind_at(cell.x, cell.y + 1);
        grid.kind_at(cell.x, cell.y).is_air()
            && (below.ramp_heights().is_some() || (below.is_floor() && cell.y == level.y))
    };
    let walked = near.find(stands).and_then(|first| {
        let steps = (column - first.x).unsigned_abs() as usize;
        std::iter::once(first).chain(grid.walk(first, direction)).nth(steps)
    });
    walked.filter(|cell| cell.x == column).unwrap_or(level)
}

/// The same cells with another goal, if that can be reached from wherever the player gets to.
pub fn leading_to(map: &Blueprint, goal: Cell) -> Option<Blueprint> {
    Blueprint::from_level_for(
        Level::new(map.level().grid.clone(), map.level().start, goal),
        map.movement(),
    )
    .ok()
}
