//! Walks along a surface that rises and falls. A body that runs over a crest or down a slope may leave the floor, and can't stop until it is back.

use super::Observation;
use super::rehearsal::sliding_as;
use crate::blueprint::Blueprint;
use crate::controls::Input;
use crate::proof::End;
use crate::terrain::{Surroundings, WallTouch};

/// The end of a surface is minded from so many seconds of running away, beyond the distance that braking takes.
const FORESIGHT: f64 = 1.5;

/// The way to a place on the surface of a ledge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    pub ledge: usize,
    pub x: f64,
}

impl Walk {
    /// What to press while the body is off the floor.
    pub fn during_a_hop(self, map: &Blueprint, body: &Observation) -> Input {
        let motor = &map.proof().character.motor;
        let direction = motor.steer(body.position.x, body.velocity.x, self.x, false);
        self.made_safe(map, body, Input::toward(direction))
    }

    /// The same input, or else braking if a hop after it would take the body off the surface.
    pub fn made_safe(self, map: &Blueprint, body: &Observation, input: Input) -> Input {
        let proof = map.proof();
        let motor = &proof.character.motor;
        let speed = body.velocity.x;
        let direction = if input.direction == 0.0 { speed.signum() } else { input.direction };
        if !self.may_hop_off(map, body, direction) || self.can_stop_after(map, body, input) {
            return input;
        }
        // A body at rest has to go on, since no step is shorter than this one.
        let is_at_rest = body.stands() && speed.abs() <= proof.character.resting_drift();
        if is_at_rest { input } else { Input::toward(motor.brake(speed, body.stands())) }
    }

    fn may_hop_off(self, map: &Blueprint, body: &Observation, direction: f64) -> bool {
        let proof = map.proof();
        let character = &proof.character;
        let whole = proof.ledges.whole(&proof.ledges[self.ledge]);
        let x = body.position.x * direction;
        let end = whole.along(direction)[1];
        let speed = character.outer_envelope.fastest().max(body.velocity.x.abs());
        let is_near = end - x < speed * FORESIGHT + character.motor.braking_distance(speed);
        // As far as the floor is firm, the way to a take-off has been proven as on level ground.
        let until = if self.x * direction > x { self.x } else { end * direction };
        let is_firm =
            || proof.ledges.firm_since(&whole, until, direction, character) * direction <= x;
        is_near && whole.end(direction) != End::Wall && !(body.stands() && is_firm())
    }

    fn can_stop_after(self, map: &Blueprint, body: &Observation, input: Input) -> bool {
        let ledges = &map.proof().ledges;
        let surroundings = Surroundings::of(&map.level().grid);
        let mut imagined = sliding_as(map, &surroundings, body);
        // A controller may answer a tick late.
        let stops = (0..2).all(|_| !imagined.tick(input, WallTouch::default()).hazard)
            && imagined.come_to_a_stop();
        let rest = ledges.under_feet(imagined.slider.at, 0.0);
        stops && rest.is_some_and(|rest| ledges.are_joined(rest, self.ledge))
    }
}
