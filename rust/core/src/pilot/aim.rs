//! Checks a move from where it really begins, which may lie between the take-offs that the proof tried.

use super::Observation;
use super::rehearsal::Body;
use crate::blueprint::Blueprint;
use crate::motion::Buttons;
use crate::proof::{Flying, Move};

/// How far the aim may be moved, in tiles.
const SHIFTS: [f64; 9] = [0.0, -0.2, 0.2, -0.5, 0.5, -1.0, 1.0, -2.0, 2.0];

/// If the move would miss, it steers a little differently or times its air jumps so that it does not.
/// It gives the buttons for the move's first tick.
pub(super) fn begin(flying: &mut Flying, map: &Blueprint, seen: &Observation) -> Buttons {
    let (step, slip) = (flying.step, map.proof().character.slip());
    let slips = [0, -1, 1, -slip, slip, -2 * slip, 2 * slip]
        .into_iter()
        .take(if step.air_jumps() > 0 { 7 } else { 1 });
    let detours = || SHIFTS.into_iter().take(if step.detour.is_some() { SHIFTS.len() } else { 1 });
    let mut ways = slips.flat_map(|slip| {
        SHIFTS
            .into_iter()
            .flat_map(move |aim| detours().map(move |detour| step.adjusted(aim, detour, slip)))
    });
    *flying = Flying::new(ways.find(|way| lands(*way, map, seen)).unwrap_or(step));
    flying.buttons(&map.proof().character.motor, seen.position, seen.velocity.x)
}

fn lands(step: Move, map: &Blueprint, seen: &Observation) -> bool {
    let (proof, mut flying) = (map.proof(), Flying::new(step));
    let mut body = Body { on_floor: seen.stands(), ..Body::standing(seen.position, 0.0) };
    body.motion.velocity = seen.velocity;
    if body.on_floor {
        body.at.y = body.at.y.round();
    }
    loop {
        let buttons = flying.buttons(&proof.character.motor, body.at, body.motion.velocity.x);
        if body.tick(map, buttons) {
            return false;
        } else if body.on_floor {
            let reach = proof.character.hull.half_width;
            return proof.ledges.nearest(body.at.x, body.at.y.round() as i32, reach)
                == Some(step.to);
        }
    }
}
