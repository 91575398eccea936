//! Waits for a looping platform, rides it, and gets off. The pilot learns a platform's rhythm by watching it.

use super::route::{Follower, come_to_rest};
use super::{Observation, Progress};
use crate::blueprint::Blueprint;
use crate::controls::Input;
use crate::proof::{Flying, Hop, Move, PressError};
use crate::terrain::{LoopingPlatform, Point};

/// A platform that has come no farther than this since the last tick stands still, in tiles.
const STILL: f64 = 1e-5;
/// How far from a platform's top the feet of its rider may be seen, in tiles.
const ON_TOP: f64 = 0.35;
/// Where a path passes the same place twice, a second away from the expected time counts as so many tiles.
const TILES_PER_SECOND: f64 = 0.002;
/// A ride ends no more than so many seconds before its time. An earlier window belongs to the loop before.
const EARLIEST: f64 = 0.3;

/// What has been seen of one platform.
#[derive(Clone, Copy, Debug)]
struct Sighting {
    /// The middle of its top.
    top: Point,
    /// The time of its loop. It is not known until the platform has been seen to move.
    time: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rider {
    /// In the order of the map's platforms.
    sightings: Vec<Sighting>,
    /// The ride that is under way, and the seconds since its first jump began.
    ride: Option<(Move, f64)>,
    /// How many timed jumps it has made.
    jumps: i32,
}

impl Sighting {
    fn followed_by(self, top: Point, platform: &LoopingPlatform, seconds: f64) -> Self {
        let expected = self.time.map(|time| time + seconds);
        let moved = top - self.top;
        if moved.length() <= STILL {
            return Self { top, time: expected };
        }
        let time_of = |index: usize| index as f64 * platform.interval();
        let misfit = |index: &usize| {
            let ahead =
                expected.map_or(0.0, |time| (time_of(*index) - time).rem_euclid(platform.period));
            (platform.path[*index] - top).length()
                + TILES_PER_SECOND * ahead.min(platform.period - ahead)
        };
        let count = platform.path.len();
        let came_that_way = |index: &usize| {
            platform
                .step_from((index + count - 1) % count)
                .is_some_and(|step| step.dot(moved) > 0.0)
        };
        let best = (0..count).filter(came_that_way).min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
        Self { top, time: best.map(time_of).or(expected) }
    }
}

impl Rider {
    /// Takes note of where the middle of each platform's top is in this tick.
    pub fn see(&mut self, map: &Blueprint, tops: &[Point]) {
        let dt = map.proof().character.motor.dt;
        let platforms = map.level().grid.looping_platforms();
        if self.sightings.len() != tops.len() {
            self.sightings = tops.iter().map(|top| Sighting { top: *top, time: None }).collect();
        }
        for ((sighting, top), platform) in self.sightings.iter_mut().zip(tops).zip(platforms) {
            *sighting = sighting.followed_by(*top, platform, dt);
        }
        self.ride.iter_mut().for_each(|(_, seconds)| *seconds += dt);
    }

    pub fn forget_the_ride(&mut self) {
        self.ride = None;
    }

    /// The platform that a standing body is on.
    pub fn platform_under(&self, map: &Blueprint, body: &Observation) -> Option<usize> {
        let proof = map.proof();
        let carries = |(sighting, platform): (&Sighting, &LoopingPlatform)| {
            let from_its_top = body.position - sighting.top;
            from_its_top.y.abs() <= ON_TOP
                && from_its_top.x.abs() <= platform.size[0] / 2.0 + proof.character.hull.half_width
        };
        let mut platforms = self.sightings.iter().zip(map.level().grid.looping_platforms());
        platforms
            .position(carries)
            .filter(|_| proof.ledges.under_feet(body.position, 0.0).is_none())
    }

    /// Whether the moment for a jump has come. If so, the jump counts as made.
    fn is_due(&mut self, map: &Blueprint, hop: &Hop, error: PressError) -> bool {
        let dt = map.proof().character.motor.dt;
        let period = map.level().grid.looping_platforms()[hop.platform].period;
        let late = f64::from(PressError { move_number: -1 - self.jumps, ..error }.of(0)) * dt;
        let now = self.sightings.get(hop.platform).and_then(|sighting| sighting.time);
        // A platform that is animated in drawn frames may get on by more than a tick at once.
        let leeway = (1.5 * dt).max(1.5 / 60.0);
        let is_due =
            now.is_some_and(|now| (now - hop.best_time() - late).rem_euclid(period) <= leeway);
        self.jumps += i32::from(is_due);
        is_due
    }

    /// Whether a move may begin now. Only a ride has to wait.
    pub fn may_begin(&mut self, map: &Blueprint, step: &Move, error: PressError) -> bool {
        let Some(crossing) = map.proof().ledges.crossings.of(step) else { return true };
        let is_due = self.is_due(map, &crossing.on, error);
        self.ride = is_due.then_some((*step, 0.0));
        is_due
    }
}

impl Follower {
    /// The buttons for a body that stands on a looping platform.
    pub(super) fn on_a_platform(
        &mut self,
        map: &Blueprint,
        body: &Observation,
        platform: usize,
    ) -> Input {
        let proof = map.proof();
        let planned = self.rider.ride.and_then(|(step, seconds)| {
            let crossing = proof.ledges.crossings.of(&step)?;
            (crossing.off.platform == platform).then_some((crossing, seconds))
        });
        let has_missed = |flying: Flying| !flying.step.rides || planned.is_none();
        self.missed_moves += u32::from(self.flying.take().is_some_and(has_missed));
        let Some(hop) = planned.map(|(crossing, _)| &crossing.off).or(proof.way_off(platform))
        else {
            self.progress = Progress::Lost;
            return Input::default();
        };
        let middle = self.rider.sightings[platform].top.x;
        let step = Move {
            from: planned.map_or(usize::MAX, |(crossing, _)| crossing.step.from),
            window: hop.step.window.map(|x| middle + x),
            y: body.position.y,
            ..hop.step
        };
        if let Some(direction) = come_to_rest(&proof.character, &step, body, false) {
            return Input::toward(direction);
        }
        let has_ridden =
            planned.is_none_or(|(crossing, seconds)| seconds > crossing.seconds - EARLIEST);
        if self.jump_held || !has_ridden || !self.rider.is_due(map, hop, self.press_error) {
            return Input::default();
        }
        self.rider.forget_the_ride();
        self.flying = Some(Flying::mistimed(step, self.press_error));
        self.in_flight(map, body)
    }
}
