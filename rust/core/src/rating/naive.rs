//! A player who does not think: a yardstick for whether a stage asks for anything.

use crate::blueprint::Blueprint;
use crate::grid::{Tile, cell_of};
use crate::motion::Buttons;
use crate::pilot::Body;

/// It gives up when it has got no farther for this long, in seconds.
const PATIENCE: f64 = 20.0;

/// Whether a bot that holds right, and makes a full jump at each wall, edge and hazard, gets to the goal.
/// It takes its air jumps as it falls back to the height that it left. There are no enemies.
pub fn naive_bot_finishes(map: &Blueprint) -> bool {
    let (grid, proof) = (&map.level().grid, map.proof());
    let (motor, hull) = (&proof.character.motor, proof.character.hull);
    // It jumps early enough to rise above spikes.
    let to_rise = motor.run_speed * 1.5 / map.profile().jump_speed + 2.0 * motor.stride();
    let mut body = Body::standing(proof.start(), 0.0);
    let (mut farthest, mut idle, mut left_from, mut is_blocked) =
        (body.at.x, 0.0, body.at.y, false);
    let mut air_jumps = 0;
    while idle < PATIENCE {
        let (at, row) = (body.at, body.at.y.round() as i32);
        if at.x >= proof.goal().x - 0.5 && !map.climbs {
            return true;
        }
        let (ahead, heel) = (
            cell_of(at.x + hull.half_width + 2.0 * motor.stride()),
            cell_of(at.x - hull.grip + 2.0 * motor.stride()),
        );
        let meets = |wanted: Tile, x: i32| {
            (cell_of(at.y - hull.height)..row).any(|y| grid.get(x, y) == wanted)
        };
        let jump = if body.on_floor {
            (left_from, is_blocked, air_jumps) =
                (at.y, meets(Tile::Solid, ahead), map.profile().air_jumps);
            let is_at_edge = ![heel, ahead].into_iter().any(|x| grid.get(x, row).is_floor());
            (is_blocked
                || is_at_edge
                || meets(Tile::Hazard, cell_of(at.x + hull.half_width + to_rise)))
                && !body.motion.jump_was_held
        } else {
            let is_due = body.motion.velocity.y > 0.0
                && (at.y >= left_from - 0.5 || (is_blocked && meets(Tile::Solid, ahead)));
            let lets_go = is_due && air_jumps > 0 && body.motion.jump_was_held;
            air_jumps -= i64::from(lets_go);
            !lets_go
        };
        if body.tick(map, Buttons { direction: 1.0, jump, down: false }) {
            return false;
        }
        (farthest, idle) =
            if body.at.x > farthest + 0.1 { (body.at.x, 0.0) } else { (farthest, idle + motor.dt) };
    }
    false
}
