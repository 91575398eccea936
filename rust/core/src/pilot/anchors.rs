//! Follows the route on ladders and springs. The pilot can't ask a controller whether it climbs or was thrown, so it goes by how the body moves.

use super::Observation;
use super::rehearsal::sliding_as;
use super::route::Follower;
use crate::blueprint::Blueprint;
use crate::controls::{Departure, Input};
use crate::proof::{Anchor, Flying, Ground, Ladder, Move};
use crate::terrain::Surroundings;

/// A spring throws a body within so many ticks of its touch.
const LATEST_THROW: i32 = 5;

/// What the pilot knows of the body's hold on a ladder or a spring.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Holds {
    /// A ledge of the ladder that the body holds on to.
    ladder: Option<usize>,
    /// The spring that it touched last, and for how many more ticks that may throw it.
    spring: Option<(usize, i32)>,
    was_on_a_spring: bool,
    /// The body's downward speed a tick ago.
    last_fall: f64,
    /// The ticks for which the body has hung at one height.
    hanging: i32,
}

impl Follower {
    /// What to press, if the body is on a ladder or a spring.
    pub(super) fn at_an_anchor(&mut self, map: &Blueprint, body: &Observation) -> Option<Input> {
        if map.proof().ledges.is_plain {
            return None;
        }
        let last_fall = std::mem::replace(&mut self.holds.last_fall, body.velocity.y);
        self.on_a_spring(map, body, last_fall).or_else(|| self.on_a_ladder(map, body, last_fall))
    }

    fn on_a_spring(
        &mut self,
        map: &Blueprint,
        body: &Observation,
        last_fall: f64,
    ) -> Option<Input> {
        let proof = map.proof();
        proof.ledges.launch_envelope.as_ref()?;
        let touches = |_: &usize| {
            let surroundings = Surroundings::of(&map.level().grid);
            sliding_as(map, &surroundings, body).spring().is_some()
        };
        let near = proof.ledges.anchor_at(Anchor::Spring, body.position);
        let touched = near.filter(touches);
        // A real capsule is a hair rounder than the simulated one, so it may be thrown before that touches.
        let is_aimed_at = |spring: &usize| {
            !self.jump_held && self.flying.as_ref().is_some_and(|flying| flying.step.to == *spring)
        };
        let expected = near.filter(is_aimed_at);
        let holds = &mut self.holds;
        if !std::mem::replace(&mut holds.was_on_a_spring, touched.is_some()) {
            holds.spring = touched.map(|spring| (spring, LATEST_THROW)).or(holds.spring);
        }
        let awaited = holds.spring.take();
        holds.spring =
            awaited.filter(|(_, left)| *left > 0).map(|(spring, left)| (spring, left - 1));
        let spring = awaited.map(|(spring, _)| spring).or(expected)?;

        let Some(Ground::Spring(ground)) = proof.ledges.ground_of(&proof.ledges[spring]) else {
            return None;
        };
        let speed = ground.speed.unwrap_or(proof.character.movement.launch_speed());
        let is_thrown = body.velocity.y < last_fall - 0.01 && body.velocity.y < -0.7 * speed;
        if !is_thrown {
            // It may come to stand on the floor under the spring first.
            return (awaited.is_some() && body.stands()).then(Input::default);
        }
        holds.spring = None;
        self.arrive_at(map, spring);
        self.begin(map, body, self.next_move(proof, spring)?)
    }

    fn on_a_ladder(
        &mut self,
        map: &Blueprint,
        body: &Observation,
        last_fall: f64,
    ) -> Option<Input> {
        let proof = map.proof();
        let climb_speed = proof.character.motor.abilities.climb.speed;
        let held = self.holds.ladder.take();
        if climb_speed == 0.0 || body.stands() {
            self.holds.hanging = 0;
            return None;
        }
        self.holds.hanging = if body.velocity.y == 0.0 { self.holds.hanging + 1 } else { 0 };
        let near = proof.ledges.anchor_at(Anchor::Ladder, body.position)?;
        // A jump also passes through the speed of a climb, but gravity then changes it from tick to tick.
        let gain = (body.velocity.y - last_fall) / proof.character.motor.dt;
        let flies = (0.2..4.0).contains(&(gain / proof.character.movement.gravity));
        let climbs = (body.velocity.y.abs() - climb_speed).abs() < 0.1 * climb_speed && !flies;
        let has_hold = match &self.flying {
            Some(Flying { step, .. }) => {
                let is_the_one = proof.ledges.are_joined(step.to, near);
                let goes_its_way = (body.velocity.y > 0.0) == step.ladder.descends;
                let surroundings = Surroundings::of(&map.level().grid);
                // The first tick of a jump may have the speed of a climb too.
                let takes_off = step.script.departure == Departure::Jump && last_fall == 0.0;
                is_the_one
                    && climbs
                    && !takes_off
                    && goes_its_way
                    && sliding_as(map, &surroundings, body).touches_a_ladder()
            }
            None => held.is_some() || self.holds.hanging > 1,
        };
        if !has_hold {
            return None;
        }
        self.arrive_at(map, near);
        let ledge = held.unwrap_or(near);
        let Some(Ground::Ladder(ladder)) = proof.ledges.ground_of(&proof.ledges[ledge]) else {
            return None;
        };
        let step = self.next_move(proof, ledge)?;
        match toward_the_takeoff(map, ladder, &step, body).or(self.jump_held.then(Input::default)) {
            Some(input) => {
                self.holds.ladder = Some(ledge);
                Some(input)
            }
            None => self.begin(map, body, step),
        }
    }

    fn arrive_at(&mut self, map: &Blueprint, ledge: usize) {
        let Some(Flying { step, .. }) = self.flying.take() else { return };
        if map.proof().ledges.are_joined(step.to, ledge) {
            self.complete(map.proof(), &step);
        } else {
            self.missed_moves += 1;
        }
    }

    fn begin(&mut self, map: &Blueprint, body: &Observation, step: Move) -> Option<Input> {
        self.flying = Some(Flying::mistimed(step, self.press_error));
        Some(self.in_flight(map, body))
    }
}

/// What a climber presses to get to the place where a move begins. None if it is there.
fn toward_the_takeoff(
    map: &Blueprint,
    ladder: &Ladder,
    step: &Move,
    body: &Observation,
) -> Option<Input> {
    let character = &map.proof().character;
    let across = ladder.x - body.position.x;
    let down = step.y - body.position.y;
    // A body that fell past the ladder at just the speed of a climb does not hold on to it yet.
    let is_falling = body.velocity.y > 1.2 * character.motor.abilities.climb.speed;
    if is_falling {
        Some(Input { up: true, ..Input::default() })
    } else if across.abs() > ladder.leeway && character.motor.abilities.climb.side_speed > 0.0 {
        Some(Input::toward(across.signum()))
    } else {
        let is_there = down.abs() <= 0.6 * character.rung_leeway();
        (!is_there).then(|| Input { up: down < 0.0, down: down > 0.0, ..Input::default() })
    }
}
