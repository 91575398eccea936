//! Simulates one way in which a player may run a passage, and finds the departures that it is safe for.

use super::hurdle::{Course, Hurdle};
use super::passing::{BodyState, Leg, Passing};
use super::phases::Phases;
use super::physics::{AmongCells, Physics, slider_for};
use crate::abilities::Motion;
use crate::motion::SlidingBody;
use crate::proof::{Anchor, End, Ledge, Proof};
use crate::terrain::{Point, Surroundings, Sweep};

/// A passage is given up after so many seconds.
const LONGEST_SECONDS: f64 = 8.0;
/// How far from its stated height the ground is looked for, in tiles.
const GROUND_SLACK: f64 = 0.15;
/// A body that is pressed forward for so many seconds and gets nowhere stands at a wall.
const STUCK_SECONDS: f64 = 0.25;

/// An added jump lands at least so many tiles from an edge.
const LANDING_ROOM: f64 = 0.1;

/// How a player is off.
#[derive(Clone, Copy)]
pub(super) struct Imprecision {
    /// By how many ticks the presses of the even and of the odd legs are late.
    pub late: [i32; 2],
    /// Whether the character's jumps are shrunk by its safety margin.
    pub is_weak: bool,
}

#[derive(Clone)]
pub(super) struct Runner {
    pub imprecision: Imprecision,
    pub at: Point,
    pub motion: Motion,
    pub passing: Passing,
    /// The ledge that it stands on, or last stood on.
    pub ledge: usize,
    /// A digest of the ledges that it has come down on.
    pub trail: u64,
    /// The normal of its floor. It is None in the air.
    pub floor: Option<Point>,
    pub ticks: i32,
    /// The path of the feet in each leg's move, if it is wanted.
    pub arcs: Option<Vec<Vec<Point>>>,
}

impl Runner {
    /// At rest on a ledge. None if a body can't wait there.
    pub fn waiting(course: Course, ledge: usize, x: f64, imprecision: Imprecision) -> Option<Self> {
        let Proof { ledges, character, .. } = course.proof;
        let mut at = Point::new(x, ledges.y_at(&ledges[ledge], x));
        let mut floor = Point::new(0.0, -1.0);
        if ledges[ledge].group.is_some() {
            let surroundings = Surroundings::of(course.grid);
            let mut slider = slider_for(character, &surroundings);
            slider.place_on_the_ground(at, GROUND_SLACK);
            let stays =
                |normal: &Point| normal.x.abs() < 1e-6 || character.floor_rules.stops_on_slopes;
            floor = slider.floor.filter(stays)?;
            at = slider.at;
        }
        let (motion, passing) = Default::default();
        Some(Self {
            imprecision,
            at,
            motion,
            passing,
            ledge,
            trail: 0,
            floor: Some(floor),
            ticks: 0,
            arcs: None,
        })
    }

    pub fn state(&self) -> BodyState {
        let velocity = self.motion.velocity;
        BodyState { at: self.at, velocity, stands: self.floor.is_some() && velocity.y >= 0.0 }
    }

    /// Plays all of the legs, and then runs toward `heading` until it stands at the `x` of `until` or past it.
    /// None if it is hurt or stuck, if an engine might do otherwise, or if too few departures are left.
    pub fn run(
        &mut self,
        hurdle: Hurdle,
        legs: &[Leg],
        [heading, until]: [f64; 2],
        departures: &mut Phases,
    ) -> Option<()> {
        let course = hurdle.course;
        let character = &course.proof.character;
        let motor = if self.imprecision.is_weak { &character.weakened } else { &character.motor };
        if course.proof.ledges.is_plain {
            let sweep = Sweep::new(|x, y| course.grid.kind_at(x, y), character.hull, self.at);
            self.run_as(AmongCells { motor, sweep }, hurdle, legs, [heading, until], departures)
        } else {
            let surroundings = Surroundings::of(course.grid);
            let mut slider = slider_for(character, &surroundings);
            slider.place(self.at);
            slider.floor = self.floor;
            let body = SlidingBody { motor, slider, motion: self.motion };
            self.run_as(body, hurdle, legs, [heading, until], departures)
        }
    }

    fn run_as(
        &mut self,
        mut body: impl Physics,
        hurdle: Hurdle,
        legs: &[Leg],
        [heading, until]: [f64; 2],
        departures: &mut Phases,
    ) -> Option<()> {
        let course = hurdle.course;
        let character = &course.proof.character;
        let dt = character.motor.dt;
        let late = self.imprecision.late;
        let mut stuck_seconds = 0.0;
        loop {
            let before = self.state();
            self.passing.watch(&before);
            if before.stands
                && self.passing.done == legs.len()
                && (self.at.x - until) * heading >= 0.0
            {
                return Some(());
            }
            let must_let_go =
                before.stands && self.passing.flying.is_none() && self.passing.jump_held;
            let input = self.passing.input(character, legs, heading, &before, |leg| late[leg % 2]);
            if must_let_go
                && self.passing.done < legs.len()
                && !self.can_run_on(course, input.direction)
            {
                return None;
            }
            let motion_before = self.motion;
            body.tick(self, character, input)?;
            self.ticks += 1;
            if let Some(arcs) = self.arcs.as_mut().filter(|_| self.passing.flying.is_some()) {
                arcs.resize_with(self.passing.done + 1, || vec![before.at]);
                arcs[self.passing.done].push(self.at);
            }
            if self.state().stands && !before.stands {
                self.land(course)?;
            }
            let seconds = f64::from(self.ticks) * dt;
            stuck_seconds = if self.at == before.at { stuck_seconds + dt } else { 0.0 };
            let is_lost = self.at.y > f64::from(course.grid.height());
            if is_lost || seconds > LONGEST_SECONDS || stuck_seconds > STUCK_SECONDS {
                return None;
            }
            hurdle.spoil(departures, std::iter::once((self.at, self.ticks)));
            if departures.is_empty() || !hurdle.allows([self.at; 2]) {
                return None;
            }
            let Some(motor) = body.skips_with().filter(|_| self.arcs.is_none()) else { continue };
            if let Some(flying) = &self.passing.flying {
                if flying.tick == 1 && self.floor.is_none() {
                    self.skip_open_air(motor, hurdle, departures)?;
                    body.catch_up(self);
                }
            } else if before.stands
                && self.floor.is_some()
                && self.motion == motion_before
                && self.motion.velocity.x * input.direction > 0.0
                && let Some(x) = self.passing.runs_on_until(character, legs, until)
            {
                self.skip_level_floor(x, hurdle, departures)?;
                body.catch_up(self);
            }
        }
    }

    /// Whether there is floor for the tick in which it lets go of jump after a landing. A player may have landed a stride farther.
    fn can_run_on(&self, Course { proof, .. }: Course, direction: f64) -> bool {
        let ledge = proof.ledges.whole(&proof.ledges[self.ledge]);
        let farthest = self.at.x * direction + 2.0 * proof.character.motor.stride();
        direction == 0.0
            || ledge.end(direction) == End::Wall
            || farthest <= ledge.along(direction)[1]
    }

    fn land(&mut self, Course { proof, .. }: Course) -> Option<()> {
        let ledges = &proof.ledges;
        let ledge = ledges.under_feet(self.at, 1e-3)?;
        let flying = self.passing.flying.as_ref();
        // The route's own moves are proven for a whole range of take-offs, and the others only for some.
        if flying.is_none_or(|flying| flying.step.from == flying.step.to) {
            let Ledge { span, ends, .. } = ledges.whole(&ledges[ledge]);
            let room = [self.at.x - span[0], span[1] - self.at.x];
            let is_firm = (0..2).all(|side| ends[side] == End::Wall || room[side] >= LANDING_ROOM);
            // Where a body comes down that runs off an edge depends on the very tick in which it does so.
            (is_firm && (flying.is_some() || ledges.are_joined(ledge, self.ledge))).then_some(())?;
        }
        if !ledges.are_joined(ledge, self.ledge) {
            let first_of_its_group = ledges.joined_to(ledge).next()?;
            self.trail = self.trail.wrapping_mul(0x9e37_79b9) ^ (first_of_its_group as u64 + 1);
        }
        self.ledge = ledge;
        let can_go_on = ledges[ledge].anchor == Anchor::Floor
            && ledges.stops.at(ledge).is_none()
            && proof.has_way_out(ledge);
        (can_go_on && !self.motion.is_dashing()).then_some(())
    }
}
