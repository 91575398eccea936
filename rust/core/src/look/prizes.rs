//! Places collectibles for a game that is won only with all of them.

use crate::blueprint::Blueprint;
use crate::grid::Cell;

/// The cells of about `count` collectibles, the last of them at the goal.
///
/// The route walks through each, so one run along it gathers them all. A detour is proven to reach its prize
/// and then the goal, but it may lead past another prize with no way back.
pub fn cells_on_the_route(map: &Blueprint, count: usize) -> Vec<Cell> {
    let (level, proof) = (map.level(), map.proof());
    let mut walked: Vec<Cell> = Vec::new();
    let mut from = proof.start();
    let takeoffs =
        proof.route().map(|step| (proof.arc(&level.grid, step).first().copied(), step.landing));
    for (takeoff, landing) in takeoffs.chain([(Some(proof.goal()), proof.goal())]) {
        let to = takeoff.unwrap_or(from);
        // The middle of a walk is passed however early or late its two ends are.
        let cell = Cell::new(((from.x + to.x) / 2.0).floor() as i32, from.y.round() as i32 - 1);
        let has_floor = level.grid.get(cell.x, cell.y + 1).is_floor();
        if has_floor
            && (from.x - to.x).abs() >= 1.5
            && cell != level.goal
            && (cell.x - level.start.x).abs() > 2
        {
            walked.push(cell);
        }
        from = landing;
    }
    let count = count.saturating_sub(1).min(walked.len());
    let spread = (0..count).map(|index| walked[(2 * index + 1) * walked.len() / (2 * count)]);
    spread.chain([level.goal]).collect()
}
