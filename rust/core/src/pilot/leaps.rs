//! The jumps that a player can make from one cell, for a designer to look at. They use no safety margin.

use super::Body;
use crate::abilities::AbilitySet;
use crate::blueprint::Blueprint;
use crate::controls::Input;
use crate::terrain::{Cell, Point};

/// One simulated jump.
#[derive(Clone, Debug)]
pub struct Leap {
    /// The path of the feet, one point a tick.
    pub arc: Vec<Point>,
    /// The cell that it comes to stand in. None if it ends in a pit or a hazard.
    pub landing: Option<Cell>,
}

/// The longest jump to each side, and one to every other cell that a jump gets to. Empty if nobody can stand in `cell`.
pub fn leaps_from(map: &Blueprint, cell: Cell) -> Vec<Leap> {
    let proof = map.proof();
    let motor = &map.proof().character.motor;
    let Some(ledge) = proof.ledges.under(cell) else { return Vec::new() };
    let from = proof.ledges.standing_point(ledge, cell);
    let ledge = proof.ledges.whole(&proof.ledges[ledge]);
    let farthest = (2.0 * map.profile().max_distance()) as i32 + 2;
    let mut leaps: Vec<Leap> = Vec::new();
    for (direction, run_up) in [(-1.0, ledge.span[1] - from.x), (1.0, from.x - ledge.span[0])] {
        let speeds = (0..=8).rev().map(|eighths| motor.run().top_speed * f64::from(eighths) / 8.0);
        let speed = direction
            * speeds
                .into_iter()
                .find(|speed| motor.ramp(*speed, motor.run().ground_gain) <= run_up)
                .unwrap_or(0.0);
        for (distance, is_late) in
            (0..=farthest).rev().flat_map(|distance| [(distance, true), (distance, false)])
        {
            let speed =
                if f64::from(distance) > motor.braking_distance(speed.abs()) { speed } else { 0.0 };
            let leap = leap(
                map,
                Body::standing(from, speed),
                cell.feet().x + direction * f64::from(distance),
                is_late,
                AbilitySet::NONE,
            );
            let is_new = leap.landing.is_some_and(|landing| landing != cell)
                && leaps.iter().all(|known| known.landing != leap.landing);
            if is_new || (distance == farthest && is_late) {
                leaps.push(leap);
            }
        }
    }
    for leap in skilled_leaps(map, from) {
        if leap.landing != Some(cell) && leaps.iter().all(|known| known.landing != leap.landing) {
            leaps.push(leap);
        }
    }
    leaps
}

/// Leaps to each side with the character's skills, the longest first.
fn skilled_leaps(map: &Blueprint, from: Point) -> Vec<Leap> {
    let character = &map.proof().character;
    let skills = character.movement.abilities().among(AbilitySet::SKILLS);
    let farthest = character.outer_envelope.farthest(0.0).unwrap_or(0.0) as i32;
    let sets = [skills.without(AbilitySet::WALL_JUMP), skills.among(AbilitySet::WALL_JUMP)];
    let mut leaps = Vec::new();
    for skills in sets.into_iter().filter(|skills| !skills.is_empty()) {
        for (direction, distance) in [-1.0, 1.0]
            .into_iter()
            .flat_map(|direction| (1..=farthest).rev().map(move |distance| (direction, distance)))
        {
            let body = Body::standing(from, direction * character.motor.run().top_speed);
            leaps.push(leap(map, body, from.x + direction * f64::from(distance), false, skills));
        }
    }
    leaps.retain(|leap| leap.landing.is_some());
    leaps
}

/// Air jumps come at each peak, or, if `is_late`, back at the height of the take-off.
/// Of the `skills`, the dash comes at the last peak, and a wall jump whenever the body slides.
fn leap(map: &Blueprint, mut body: Body, target: f64, is_late: bool, skills: AbilitySet) -> Leap {
    const MOST_KICKS: i32 = 12;
    /// A body may cling to a wall or bounce on a spring for ever.
    const MOST_TICKS: usize = 4000;
    let mut kicks = if skills.has(AbilitySet::WALL_JUMP) { MOST_KICKS } else { 0 };
    let motor = &map.proof().character.motor;
    let level = body.at.y;
    let mut arc = vec![body.at];
    let mut air_jumps = map.proof().character.envelope.launch_count() - 1;
    loop {
        let lets_go = air_jumps > 0
            && body.motion.velocity.y > 0.0
            && body.motion.jump_was_held
            && (!is_late || body.at.y >= level - 0.3);
        air_jumps -= usize::from(lets_go);
        let direction = motor.steer(body.at.x, body.motion.velocity.x, target, false);
        let is_about_to_kick = kicks > 0 && body.motion.is_sliding() && body.motion.jump_was_held;
        kicks -= i32::from(is_about_to_kick);
        let input = Input {
            dash: skills.has(AbilitySet::DASH)
                && air_jumps == 0
                && !lets_go
                && body.motion.velocity.y > 0.0,
            sprint: skills.has(AbilitySet::SPRINT),
            ..Input::toward(direction).with_jump(!lets_go && !is_about_to_kick)
        };
        let dies = body.tick(map, input) || arc.len() > MOST_TICKS;
        arc.push(body.at);
        if dies || body.on_floor {
            let ledges = &map.proof().ledges;
            let ledge = ledges.under_feet(body.at, map.profile().body_size[0]).filter(|_| !dies);
            return Leap {
                arc,
                landing: ledge.map(|ledge| ledges[ledge].cell_nearest(body.at.x as i32)),
            };
        }
    }
}
