//! Places collectibles for a game that is won only with all of them.

use crate::blueprint::Blueprint;
use crate::level::Level;
use crate::terrain::Cell;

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
            let cell = Cell::new(x.floor() as i32, from.y.round() as i32 - 1);
            let is_clear =
                cell != level.goal && (cell.x - level.start.x).abs() > 2 && !walked.contains(&cell);
            if is_clear && level.grid.kind_at(cell.x, cell.y + 1).is_floor() {
                walked.push(cell);
            }
        }
        from = landing;
    }
    // The route leads from each to the later ones, so those can be fetched if it can.
    walked.split_off(walked.partition_point(|cell| leading_to(map, *cell).is_none()))
}

/// The same cells with another goal, if that can be reached from wherever the player gets to.
pub fn leading_to(map: &Blueprint, goal: Cell) -> Option<Blueprint> {
    Blueprint::from_level_for(
        Level::new(map.level().grid.clone(), map.level().start, goal),
        map.movement(),
    )
    .ok()
}
