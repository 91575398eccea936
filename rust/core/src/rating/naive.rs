//! A player who does not think: a yardstick for whether a stage asks for anything.

use crate::blueprint::Blueprint;
use crate::controls::Input;
use crate::pilot::Body;
use crate::terrain::{TileKind, cell_of};

/// It gives up when it has got no farther for this long, in seconds.
const PATIENCE: f64 = 20.0;

/// Whether a bot that holds right, and makes a full jump at each wall, edge and hazard, gets to the goal.
/// It takes its air jumps as it falls back to the height that it left. There are no enemies.
pub fn naive_bot_finishes(map: &Blueprint) -> bool {
    let grid = &map.level().grid;
    let proof = map.proof();
    let motor = &proof.character.motor;
    let hull = proof.character.hull;
    // It jumps early enough to rise above spikes.
    let to_rise = motor.run().top_speed * 1.5 / map.profile().jump_speed + 2.0 * motor.stride();
    let mut body = Body::standing(proof.start(), 0.0);
    let mut farthest = body.at.x;
    let mut idle = 0.0;
    let mut left_from = body.at.y;
    let mut is_blocked = false;
    let mut air_jumps = 0;
    while idle < PATIENCE {
        let at = body.at;
        let row = body.at.y.round() as i32;
        if at.x >= proof.goal().x - 0.5 && !map.climbs {
            return true;
        }
        let ahead = cell_of(at.x + hull.half_width + 2.0 * motor.stride());
        let heel = cell_of(at.x - hull.grip + 2.0 * motor.stride());
        let meets = |test: fn(TileKind) -> bool, x: i32| {
            (cell_of(at.y - hull.height)..row).any(|y| test(grid.kind_at(x, y)))
        };
        let jump = if body.on_floor {
            left_from = at.y;
            // What a ramp leads up to is no wall, and what it leads down from no edge.
            let has_a_ramp =
                |x: i32| (row - 1..=row).any(|y| grid.kind_at(x, y).ramp_heights().is_some());
            let is_on_a_ramp = (heel..=ahead).any(has_a_ramp);
            is_blocked = meets(TileKind::is_solid, ahead) && !is_on_a_ramp;
            air_jumps = map.proof().character.envelope.launch_count() - 1;
            let is_at_edge = !is_on_a_ramp
                && ![heel, ahead].into_iter().any(|x| grid.kind_at(x, row).is_floor());
            (is_blocked
                || is_at_edge
                || meets(TileKind::hurts, cell_of(at.x + hull.half_width + to_rise)))
                && !body.motion.jump_was_held
        } else {
            let is_due = body.motion.velocity.y > 0.0
                && (at.y >= left_from - 0.5 || (is_blocked && meets(TileKind::is_solid, ahead)));
            let lets_go = is_due && air_jumps > 0 && body.motion.jump_was_held;
            air_jumps -= usize::from(lets_go);
            !lets_go
        };
        if body.tick(map, Input::toward(1.0).with_jump(jump)) {
            return false;
        }
        (farthest, idle) =
            if body.at.x > farthest + 0.1 { (body.at.x, 0.0) } else { (farthest, idle + motor.dt) };
    }
    false
}
