//! Takes the proof's way to the goal from wherever the body stands.

use super::anchors::Holds;
use super::clocks::Clocks;
use super::passing::Passer;
use super::rehearsal::sliding_as;
use super::riding::Rider;
use super::slopes::Walk;
use super::{Observation, Progress};
use crate::abilities::AbilitySet;
use crate::blueprint::Blueprint;
use crate::controls::{Departure, Input};
use crate::level::Marker;
use crate::motion::Motor;
use crate::proof::{
    Approach, CLEARANCE, Character, End, Flying, Ledge, Move, PressError, Proof, Ride,
};
use crate::terrain::{Hull, Point, Surroundings, WallTouch};

#[derive(Clone, Debug, Default)]
pub(super) struct Follower {
    pub(super) flying: Option<Flying>,
    pub(super) holds: Holds,
    pub(super) rider: Rider,
    pub(super) passer: Passer,
    pub(super) clocks: Clocks,
    /// The ledge whose move has got its moment, so that it no longer waits for a stop.
    pub(super) cleared_for: Option<usize>,
    /// Where it is going, if it is on its way along a slope.
    walk: Option<Walk>,
    /// Whether the body has turned at the end of its run-up.
    charging: bool,
    /// Where the body stood a tick ago, which tells when a moving platform pauses.
    last_x: f64,
    /// On a moving platform, whether the platform last moved to the left.
    came_left: Option<bool>,
    /// Whether the body has begun to get off a moving platform.
    alighting: bool,
    /// The body's speed a tick ago, if it was then left to coast on the floor.
    coasted_from: Option<f64>,
    /// The ticks since the body was last in a move with a dash, or since anything was known of it.
    pub(super) ticks_since_a_dash: i32,
    /// Whether the body has not yet slowed down to a run since it landed.
    is_slowing_down: bool,
    /// Whether it has made the move of the proof's errand.
    has_fetched: bool,
    pub press_error: PressError,
    pub jump_held: bool,
    pub progress: Progress,
    pub missed_moves: u32,
}

/// How near to the goal counts as there, in tiles.
const ARRIVED: f64 = 0.3;
/// How near to it the body is left to come to rest.
const AT_REST: f64 = 0.05;
/// How near to a wall counts as touching it, in tiles. An engine keeps a margin around a body.
const AT_A_WALL: f64 = 0.04;
/// A controller may leave the floor so many ticks after the press, as when it goes from state to state.
const LATEST_ANSWER: i32 = 3;

/// The moving platform that a standing body is on.
pub(super) fn ride_under<'a>(proof: &'a Proof, body: &Observation) -> Option<&'a Ride> {
    let Point { x, y } = body.position;
    let reach = proof.character.hull.half_width + 0.1;
    let carries = |ride: &&Ride| {
        let columns = ride.track.columns();
        ride.track.cell.y == y.round() as i32
            && (f64::from(columns.start) - reach..f64::from(columns.end) + reach).contains(&x)
    };
    proof.rides.iter().find(carries)
}

/// Whether a capsule stands behind the rear end of the ledge that its next move leaves.
fn is_short_of(character: &Character, ledge: &Ledge, step: &Move, x: f64) -> bool {
    let behind = ledge.along(step.direction)[0] - x * step.direction;
    character.body().radius > 0.0 && ledge.end(-step.direction) == End::Open && behind > CLEARANCE
}

impl Follower {
    /// Forgets the move under way, for when the body was moved or knocked off its course.
    pub fn plan_again(&mut self) {
        self.flying = None;
        self.holds = Holds::default();
        self.rider.forget_the_ride();
        self.passer.give_up();
        self.cleared_for = None;
        self.walk = None;
        self.charging = false;
        self.ticks_since_a_dash = 0;
        self.progress = Progress::Underway;
    }

    /// The buttons to hold for the coming tick.
    pub fn input(&mut self, map: &Blueprint, body: &Observation) -> Input {
        self.progress = Progress::Underway;
        self.ticks_since_a_dash = self.ticks_since_a_dash.saturating_add(1);
        if let Some(input) = self.during_a_passage(map, body) {
            self.jump_held = input.jump;
            return input;
        }
        let at_an_anchor = self.at_an_anchor(map, body);
        let has_a_floor = body.stands() && !self.is_leaving_the_floor(body);
        let input = if let Some(input) = at_an_anchor {
            self.walk = None;
            input
        } else if let Some(platform) =
            has_a_floor.then(|| self.rider.platform_under(map, body)).flatten()
        {
            self.walk = None;
            self.on_a_platform(map, body, platform)
        } else if has_a_floor && self.is_on_a_moving_ferry(map, body) {
            self.flying = None;
            self.cleared_for = None;
            Input::default()
        } else if has_a_floor {
            let input = self.on_floor(map, body);
            let walk = self.walk.filter(|_| self.flying.is_none() && !self.passer.is_under_way());
            let safe = walk.map_or(input, |walk| walk.made_safe(map, body, input));
            self.charging &= safe == input;
            safe
        } else {
            // A run-up that a hop has broken has to be judged again.
            self.charging &= self.walk.is_none();
            self.in_flight(map, body)
        };
        self.jump_held = input.jump;
        input
    }

    /// Takes note of where it is going, if its ledge is not level.
    pub(super) fn walk_to(&mut self, proof: &Proof, ledge: usize, x: f64) {
        self.walk = proof.ledges[ledge].group.map(|_| Walk { ledge, x });
    }

    fn is_on_an_errand(&self, proof: &Proof) -> bool {
        proof.errand.is_some() && !self.has_fetched
    }

    pub(super) fn next_move(&self, proof: &Proof, ledge: usize) -> Option<Move> {
        if self.is_on_an_errand(proof) {
            proof.next_on_the_errand(ledge)
        } else {
            proof.next[ledge]
        }
    }

    /// Takes note of a move that has ended where it should.
    pub(super) fn complete(&mut self, proof: &Proof, step: &Move) {
        self.has_fetched |=
            proof.errand.as_ref().is_some_and(|errand| errand.fetch.from == step.from);
    }

    /// Whether the move has begun, though the body still stands where it began.
    fn is_leaving_the_floor(&self, body: &Observation) -> bool {
        self.flying.as_ref().is_some_and(|flying| {
            let is_on_its_way = match flying.step.script.departure {
                Departure::Jump => flying.tick <= LATEST_ANSWER,
                Departure::Dash => flying.goes_straight(),
                Departure::Climb => flying.step.ladder.grabs && flying.tick <= LATEST_ANSWER,
                Departure::Spring => flying.tick <= 1,
                Departure::Fall | Departure::Drop => false,
            };
            flying.tick > 0 && is_on_its_way && (body.position.y - flying.step.y).abs() <= 0.5
        })
    }

    pub(super) fn in_flight(&mut self, map: &Blueprint, body: &Observation) -> Input {
        let Some(flying) = &mut self.flying else {
            return self.walk.map(|walk| walk.during_a_hop(map, body)).unwrap_or_default();
        };
        let character = map.proof().character.during(&flying.step);
        if flying.goes_straight() {
            self.ticks_since_a_dash = 0;
        }
        let touch = |_| {
            if !map.proof().ledges.is_plain {
                let surroundings = Surroundings::of(&map.level().grid);
                return sliding_as(map, &surroundings, body).slider.wall_touch(AT_A_WALL);
            }
            let [width, height] = character.movement.body_size;
            let hull = Hull { half_width: width / 2.0, height, grip: 0.0 };
            WallTouch::find(|x, y| map.level().grid.kind_at(x, y), hull, body.position, AT_A_WALL)
        };
        let wall = flying.step.walls.map(touch).unwrap_or_default();
        flying.input(&character.motor, body.position, body.velocity, wall)
    }

    /// Whether the last buttons began a jump or a drop that has to be timed.
    pub fn has_just_taken_off(&self) -> bool {
        self.flying.as_ref().is_some_and(|flying| {
            let is_timed = !matches!(flying.step.approach, Approach::Resting | Approach::Thrown);
            flying.tick == 1 && flying.step.script.departure != Departure::Fall && is_timed
        })
    }

    /// Begins the move under way from its first tick, wherever the body is.
    pub fn take_off_now(&mut self, map: &Blueprint, body: &Observation) -> Input {
        let Some(flying) = &mut self.flying else { return Input::default() };
        flying.tick = 0;
        self.jump_held = true;
        self.in_flight(map, body)
    }

    fn on_floor(&mut self, map: &Blueprint, body: &Observation) -> Input {
        let proof = map.proof();
        let motor = &proof.character.motor;
        let ledges = &proof.ledges;
        let x = body.position.x;
        let ledge = ledges.under_feet(body.position, proof.character.hull.half_width + 0.1);
        let is_on = |other: usize| ledge.is_some_and(|ledge| ledges.are_joined(ledge, other));
        self.walk = None;
        if let Some(flying) = self.flying.take_if(|flying| flying.tick > 0) {
            let still_on_the_edge = matches!(flying.step.approach, Approach::Walking { .. })
                && (body.position.y - flying.step.y).abs()
                    <= if flying.step.is_shaped { 1.5 } else { 0.5 };
            if is_on(flying.step.to) && !flying.step.rides {
                self.complete(proof, &flying.step);
            } else if !still_on_the_edge {
                self.missed_moves += 1;
            }
            self.charging = false;
            self.is_slowing_down = true;
            self.cleared_for.take_if(|_| !still_on_the_edge);
        }
        self.is_slowing_down &= body.velocity.x.abs() > motor.run().top_speed * 1.05;
        let run = |direction| Input::toward(direction);
        let coasted_from = self.coasted_from.take();
        let ride = if ledge.is_none() { ride_under(proof, body) } else { None };
        let moved = x - std::mem::replace(&mut self.last_x, x);
        let is_still = moved.abs() < 1e-4;
        let came_left =
            self.came_left.is_some_and(|before| if is_still { before } else { moved < 0.0 });
        self.came_left = ride.map(|_| came_left);
        let is_parked = |ride: &Ride| {
            // On a short track, the platform's near edge at one end is where its far edge is at the other.
            let far_end = f64::from(ride.track.columns().end - Marker::MOVER_TILES);
            let is_sure = came_left || x < far_end - proof.character.hull.half_width - 0.1;
            is_still && is_sure && x <= ride.parked.span[1] + 0.1
        };
        self.alighting = ride.is_some_and(|ride| self.alighting || is_parked(ride));
        let way_on =
            ledge.map(|ledge| (ledges.whole(&ledges[ledge]), self.next_move(proof, ledge)));
        let step = way_on.and_then(|(_, step)| step);
        let waiting = ledge.and_then(|ledge| self.before_a_passage(map, body, ledge));
        if let Some(input) = waiting.or_else(|| self.before_a_stop(map, body, &step?)) {
            self.flying = None;
            self.charging = false;
            return input;
        }
        match way_on.or(ride.map(|ride| (ride.parked, Some(ride.exit)))) {
            Some(_) if ride.is_some() && !self.alighting => run(0.0),
            Some(_) if is_on(proof.goal_ledge) && !self.is_on_an_errand(proof) => {
                ledge.into_iter().for_each(|ledge| self.walk_to(proof, ledge, proof.goal().x));
                let distance = proof.goal().x - x;
                if distance.abs() <= ARRIVED.max(motor.stride()) {
                    self.progress = Progress::Arrived;
                }
                // A body that brakes best by steering would otherwise swing around the goal for ever.
                let coasts_there =
                    (distance - motor.coasting_distance(body.velocity.x)).abs() <= AT_REST;
                run(if coasts_there { 0.0 } else { run_to(motor, body, proof.goal().x) })
            }
            // A capsule in the notch between two ledges is on neither, and has no room for a run-up yet.
            Some((ref ledge, Some(step))) if is_short_of(&proof.character, ledge, &step, x) => {
                run(step.direction)
            }
            Some((ref floor, Some(step))) => {
                ledge.into_iter().for_each(|ledge| self.walk_to(proof, ledge, step.takeoff().x));
                let ledge = floor;
                let character = proof.character.during(&step);
                let motor = &character.motor;
                let brake = motor.head(body.velocity.x, -body.velocity.x.signum());
                let is_cooling_down = step.skills().has(AbilitySet::DASH)
                    && self.ticks_since_a_dash <= motor.abilities.dash.cooldown_ticks;
                if is_cooling_down {
                    // It waits where it is, since the way back may lead to a danger.
                    let [left, right] = ledge.span;
                    let inset = ((right - left) / 2.0).min(1.0);
                    return run(run_to(motor, body, x.min(right - inset).max(left + inset)));
                }
                let direction = match self.approach(character, ledge, &step, body) {
                    Some(0.0) if self.flying.is_none() => {
                        self.coasted_from = Some(body.velocity.x);
                        let slides = |before| slides_off(motor, ledge, body, before);
                        if coasted_from.is_some_and(slides) {
                            -body.velocity.x.signum()
                        } else {
                            0.0
                        }
                    }
                    Some(direction) => direction,
                    // A jump needs a fresh press.
                    None if self.jump_held => brake,
                    None if !self.rider.may_begin(map, &step, self.press_error) => 0.0,
                    None => {
                        self.flying = Some(Flying::mistimed(step, self.press_error));
                        return self.in_flight(map, body);
                    }
                };
                Input { sprint: step.sprints, ..run(direction) }
            }
            _ => {
                self.progress = Progress::Lost;
                Input::default()
            }
        }
    }

    /// The direction to press on the way to a take-off, or None when the moment has come.
    fn approach(
        &mut self,
        character: &Character,
        ledge: &Ledge,
        step: &Move,
        body: &Observation,
    ) -> Option<f64> {
        let motor = &character.motor;
        let window = character.window;
        let x = body.position.x;
        let speed = body.velocity.x;
        let distance = step.takeoff().x - x;
        let anywhere = ledge.length() < window;
        match step.approach {
            Approach::Passing => {
                let is_there =
                    anywhere || distance.abs() <= (window / 6.0).max(motor.stride() * 0.51);
                (!is_there).then(|| motor.head(speed, distance.signum()))
            }
            Approach::Standing { max_speed } => {
                let is_there =
                    (anywhere || distance.abs() <= window / 3.0) && speed.abs() <= max_speed;
                // It coasts the last part. A body that reacts faster than its profile says would otherwise overshoot again and again.
                let coasts_there =
                    (distance - motor.coasting_distance(speed)).abs() <= window / 4.0;
                (!is_there).then(|| {
                    if coasts_there { 0.0 } else { motor.steer(x, speed, step.takeoff().x, true) }
                })
            }
            Approach::Running { from, min_speed } => {
                let along = speed * step.direction;
                let room = distance * step.direction;
                // It may have landed from a dash or a sprint. The move is proven up to the top speed.
                if self.is_slowing_down && along > motor.run().top_speed * 1.05 {
                    self.charging = false;
                    return Some(motor.head(speed, -step.direction));
                }
                // After a whole run-up, a body that eases into its speed is a little short of it. The margin covers that.
                let margin = 1.0 - character.movement.safety_margin;
                let spare = match self.charging {
                    true if would_overrun(motor, ledge, body, step.direction) => margin,
                    true => margin / 2.0,
                    false => 0.0,
                };
                let is_at_the_edge = room <= motor.stride() / 2.0;
                let is_fast_enough =
                    along >= min_speed * if is_at_the_edge { 1.0 - spare } else { 1.0 } - 1e-3;
                // A body that lands past the take-off goes back if it can stop, since a late press would miss the window.
                let can_stop = (x + motor.braking_distance(speed)) * step.direction
                    <= ledge.along(step.direction)[1];
                let latest = if can_stop && !self.charging {
                    (window / 6.0).max(motor.stride() / 2.0)
                } else {
                    window / 3.0
                };
                if is_fast_enough && (-latest..=motor.stride() / 2.0).contains(&room) {
                    return None;
                }
                let needed = motor.ramp(min_speed, motor.run().ground_gain)
                    - motor.ramp(along.max(0.0), motor.run().ground_gain);
                let behind = (x - from) * step.direction + motor.braking_distance(along.min(0.0));
                // With a long stride it may be that near to the run-up's start, and still past the take-off.
                let must_turn = behind <= if room > 0.0 { motor.stride() } else { 0.0 }
                    || would_overrun(motor, ledge, body, -step.direction);
                let has_room = room > 0.0 && (is_fast_enough || room > needed + motor.stride());
                self.charging = (self.charging && room > -window / 3.0) || has_room || must_turn;
                Some(
                    motor.head(speed, if self.charging { step.direction } else { -step.direction }),
                )
            }
            Approach::Resting | Approach::Thrown => {
                let is_all_window = ledge.length() <= (step.window[1] - step.window[0]).abs();
                come_to_rest(character, step, body, is_all_window)
            }
            Approach::Walking { max_speed } => {
                // On a slope the body may leave the floor long before the edge, which is not yet the fall.
                let last_stretch = ledge.along(step.direction)[1] - window;
                let begins = ledge.group.is_none()
                    || x * step.direction >= last_stretch.min(step.window[0] * step.direction);
                self.flying = begins.then(|| Flying::mistimed(*step, self.press_error));
                let next = motor.next_speed(speed, step.direction, true) * step.direction;
                // Far from the edge there is still time to slow down.
                let has_time =
                    distance * step.direction > motor.braking_distance(next) + 3.0 * motor.stride();
                Some(motor.walk(speed, step.direction, if has_time { f64::MAX } else { max_speed }))
            }
        }
    }
}

/// The direction to press to come to rest in a move's take-off window, or None for a body that has.
pub(super) fn come_to_rest(
    character: &Character,
    step: &Move,
    body: &Observation,
    is_anywhere_good: bool,
) -> Option<f64> {
    let is_at_rest = body.velocity.x.abs() <= character.resting_drift();
    let leeway = (step.window[1] - step.window[0]).abs() / 2.0;
    rest_near(character, step.takeoff().x, leeway, body)
        .filter(|_| !(is_anywhere_good && is_at_rest))
}

/// The direction to press to come to rest within `leeway` of an `x`, or None for a body that has.
pub(super) fn rest_near(
    character: &Character,
    target: f64,
    leeway: f64,
    body: &Observation,
) -> Option<f64> {
    let motor = &character.motor;
    let (x, speed) = (body.position.x, body.velocity.x);
    let distance = target - x;
    let comes_to_rest_there = (distance - motor.coasting_distance(speed)).abs() <= 0.92 * leeway;
    (distance.abs() > leeway || speed.abs() > character.resting_drift())
        .then(|| if comes_to_rest_there { 0.0 } else { motor.steer(x, speed, target, true) })
}

/// Whether one more tick toward `direction` would leave the body unable to stop before a drop or a hazard.
fn would_overrun(motor: &Motor, ledge: &Ledge, body: &Observation, direction: f64) -> bool {
    let speed = motor.next_speed(body.velocity.x, direction, true);
    let rest = body.position.x + speed * motor.dt + motor.braking_distance(speed);
    ledge.end(direction) != End::Wall && rest * direction > ledge.along(direction)[1]
}

/// Whether a body that coasts from the speed `before` slows less than its profile says, as one that eases does, and would leave the ledge.
fn slides_off(motor: &Motor, ledge: &Ledge, body: &Observation, before: f64) -> bool {
    let speed = body.velocity.x;
    let direction = body.velocity.x.signum();
    let lost = (before - speed) * direction;
    let expected = |direction| (before - motor.next_speed(before, direction, true)).abs();
    let eases = speed != 0.0 && lost > 0.0 && lost < 0.9 * expected(0.0).min(expected(-direction));
    // A loss that shrinks with the speed takes twice as far as an even one.
    let rest = body.position.x + 2.0 * motor.ramp(speed, lost);
    eases && ledge.end(direction) != End::Wall && rest * direction > ledge.along(direction)[1]
}

/// Runs toward `target`, and brakes in time to stay near it.
fn run_to(motor: &Motor, body: &Observation, target: f64) -> f64 {
    let speed = body.velocity.x;
    let left_over = target - body.position.x - motor.braking_distance(speed);
    if left_over.abs() <= motor.stride() / 2.0 && motor.stops_soonest_by_coasting() {
        0.0
    } else {
        motor.head(speed, left_over.signum())
    }
}
