//! A flight among slopes and other shapes, or from or to a ladder or a spring.
//!
//! A slope turns a body's place into its height, so these bodies can't be followed as a range that shares one height.
//! They are simulated one by one, from take-offs so near each other that the bodies' clearances leave no gap.

use super::flight::{
    DEEPEST_CATCH, Fixed, Flight, Flyer, NEAR_A_WALL, NOWHERE, ONE_WAY_CATCH, joined, levels_off,
    takes_too_long,
};
use super::moves::LadderPlan;
use super::{Anchor, CLEARANCE, Character, Flying, PressError};
use crate::abilities::{Climb, Motion};
use crate::controls::{Departure, Input, Script, Senses};
use crate::motion::SlidingBody;
use crate::terrain::{Point, Slider, Surroundings, Touches, WallTouch};

/// The take-offs from a spring are this far apart, in tiles. They are spread over its whole width.
const SPRING_SPACING: f64 = 0.08;

/// The most speeds that are tried at each take-off.
const MOST_SPEEDS: i32 = 5;

/// How far from its stated height the ground is looked for.
const GROUND_SLACK: f64 = 0.15;

/// All that it depends on, but for the character and the cells. Places count from the flight's origin.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ShapedFlight {
    /// Its `row` is the lowest that it may end on.
    pub flight: Flight,
    pub from: Anchor,
    pub to: Anchor,
    /// On a floor, both are the `y` at the least `x`. On a ladder or a spring, they are the least and the greatest `y`.
    pub y: [Fixed; 2],
    /// The speed that the spring which it begins on states.
    pub launch: Option<Fixed>,
    pub ladder: LadderPlan,
    pub walk: Option<Walk>,
}

/// How a fall begins that walks to its edge.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Walk {
    pub goes_left: bool,
    /// Before this `x` and above this `y`, a floor is the one that it began on.
    pub edge: Fixed,
    pub lowest: Fixed,
    pub max_speed: Fixed,
}

/// How all of its bodies came to an end.
#[derive(Clone, Debug)]
pub(super) struct Arrivals {
    /// Where each arrived. On a floor, where each came to rest too.
    pub places: Vec<Point>,
    /// Of the first body.
    pub ticks: i32,
    pub deepest: f64,
    /// The least and greatest `x` at which one jumps off a wall.
    pub kicks: [f64; 2],
    /// Whether one met a wall or a ceiling.
    pub touchy: bool,
}

struct Trials<'a> {
    shaped: &'a ShapedFlight,
    character: &'a Character,
    body: SlidingBody<'a>,
    arrivals: Arrivals,
    path: Option<&'a mut Vec<Point>>,
    /// Controllers differ in ways that no profile tells. A heavy one loses a climb's speed at the top of a ladder,
    /// and has gravity on the floor too, so that it begins to fall a tick sooner. Every second body is such a one.
    is_heavy: bool,
}

impl ShapedFlight {
    /// None if any of its bodies is hurt, or does not end on the kind of anchor that it is meant for.
    /// A [traced](Flyer::Traced) flight adds its points to `path`.
    pub fn simulate<'a>(
        &'a self,
        character: &'a Character,
        surroundings: &'a Surroundings<'a>,
        path: &'a mut Vec<Point>,
    ) -> Option<Arrivals> {
        let flyer = self.flight.flyer;
        let is_weakened = matches!(flyer, Flyer::Weakened { .. });
        let motor = if is_weakened { &character.weakened } else { &character.motor };
        let exact = character.body_among(surroundings);
        let padded = character.body().padded(CLEARANCE);
        let slider = Slider::new(surroundings, padded, character.floor_rules);
        let mut trials = Trials {
            shaped: self,
            character,
            body: SlidingBody { motor, slider, motion: Motion::default() },
            arrivals: Arrivals {
                places: Vec::new(),
                ticks: 0,
                deepest: f64::MIN,
                kicks: NOWHERE,
                touchy: false,
            },
            is_heavy: false,
            path: (flyer == Flyer::Traced).then_some(path),
        };
        trials.fly_all()?;
        // The padded body turns aside sooner at a corner, and is thrown sooner by a spring.
        let may_differ = trials.arrivals.touchy || self.to != Anchor::Floor || self.walk.is_some();
        if flyer == Flyer::Anyone && may_differ {
            trials.body = exact;
            trials.fly_all()?;
        }
        (!trials.arrivals.places.is_empty()).then_some(trials.arrivals)
    }
}

/// From one number to another, with both of them, and with steps of no more than `spacing`.
fn spread([first, last]: [f64; 2], spacing: f64) -> impl Iterator<Item = f64> + Clone {
    let steps = ((last - first) / spacing - 1e-9).ceil().max(0.0) as i32;
    (0..=steps).map(move |step| first + (last - first) * f64::from(step) / f64::from(steps.max(1)))
}

impl Trials<'_> {
    fn fly_all(&mut self) -> Option<()> {
        let ShapedFlight { flight, from, .. } = *self.shaped;
        let is_anyone = flight.flyer == Flyer::Anyone;
        let slip = if is_anyone { self.character.slip } else { 0 };
        let scripts: Vec<Script> = match is_anyone {
            true => flight.script.slipped_in_every_way(slip).collect(),
            false => vec![flight.script],
        };
        let forgets_its_speed = from != Anchor::Floor && self.body.motor.turns_at_once_in_air();
        let speeds = if forgets_its_speed { [0.0; 2] } else { flight.speed.map(Fixed::tiles) };
        let speed_step = (self.body.motor.run().top_speed / 4.0)
            .max((speeds[1] - speeds[0]) / f64::from(MOST_SPEEDS - 1));
        let spacing = if from == Anchor::Spring { SPRING_SPACING } else { 2.0 * CLEARANCE };
        let mut heights = self.shaped.y.map(Fixed::tiles);

        let mut number = 0;
        for x in spread(flight.x.map(Fixed::tiles), spacing) {
            for y in spread(heights, if from == Anchor::Ladder { 0.05 } else { 1.0 }) {
                let Some(start) = self.take_off_place(Point::new(x, y))? else { continue };
                if from == Anchor::Floor {
                    heights = [start.y; 2];
                }
                for speed in spread(speeds, speed_step) {
                    // The first two scripts are the latest and the earliest. The others take turns.
                    let (extremes, others) = scripts.split_at(scripts.len().min(2));
                    let in_turn = others.get(number % others.len().max(1));
                    for script in extremes.iter().chain(in_turn) {
                        self.is_heavy = number % 2 == 1;
                        let error =
                            PressError { seed: number as u32, move_number: 0, most_ticks: slip };
                        let delays = if is_anyone { 0 } else { flight.delay }..=flight.delay;
                        for delay in delays.step_by(flight.delay.max(1) as usize) {
                            self.fly(start, speed, delay, self.flying(*script, error))?;
                        }
                    }
                    number += 1;
                }
            }
        }
        Some(())
    }

    fn flying(&self, script: Script, error: PressError) -> Flying {
        let mut step = self.shaped.flight.under_way().step;
        step.script = script;
        step.ladder = self.shaped.ladder;
        Flying::with_late_kicks(step, error)
    }

    /// Where a body near a place takes off from. The outer None is a failure, and the inner one a place where no body can be.
    fn take_off_place(&mut self, near: Point) -> Option<Option<Point>> {
        let slider = &mut self.body.slider;
        match self.shaped.from {
            Anchor::Floor => {
                let stands =
                    slider.place_on_the_ground(near, GROUND_SLACK) && !slider.is_obstructed();
                stands.then_some(Some(slider.at))
            }
            Anchor::Ladder => {
                slider.place(near);
                (!slider.is_obstructed()).then_some(Some(near))
            }
            Anchor::Spring => {
                // The ground may be higher at one side of the spring.
                let top = self.shaped.y[0].tiles().min(near.y - 1.0);
                slider.place(Point::new(near.x, top));
                slider.lower(near.y - top);
                Some((!slider.is_obstructed()).then_some(slider.at))
            }
        }
    }

    fn take_off(&mut self, start: Point, speed: f64) {
        let body = &mut self.body;
        body.motion = Motion::running(speed);
        body.slider.place(start);
        match self.shaped.from {
            Anchor::Floor => {
                body.slider.place_on_the_ground(start, CLEARANCE);
            }
            Anchor::Ladder => Climb::hold_on(&mut body.motion),
            Anchor::Spring => {
                body.motor.launch(&mut body.motion, self.shaped.launch.map(Fixed::tiles))
            }
        }
    }

    fn fly(&mut self, start: Point, speed: f64, delay: i32, planned: Flying) -> Option<()> {
        self.take_off(start, speed);
        let motor = self.body.motor;
        let mut flying = planned.clone();
        let mut is_on_its_spring = self.shaped.from == Anchor::Spring;
        let mut has_let_go = self.shaped.from != Anchor::Ladder;
        let mut ticks = 0;
        loop {
            let wall = self.body.wall();
            let input = match self.walking() {
                Some(input) => {
                    flying = planned.clone();
                    input
                }
                None => {
                    let input =
                        flying.input(motor, self.body.slider.at, self.body.motion.velocity, wall);
                    Input {
                        direction: if flying.tick <= delay { 0.0 } else { input.direction },
                        ..input
                    }
                }
            };
            self.advance(input, wall, &flying)?;
            if self.is_heavy && flying.tick == 0 && !self.body.stands() {
                let gain = self.character.movement.gravity
                    * self.character.movement.fall_gravity_scale
                    * motor.dt;
                self.body.motion.velocity.y += gain;
            }
            ticks += 1;

            let Self { body, shaped, .. } = &*self;
            let is_on_a_spring = body.spring().is_some();
            // Within a spring's reach, a body that has come in from the side may not touch it yet.
            is_on_its_spring &= is_on_a_spring || ticks < 3;
            has_let_go |= !body.motion.is_climbing();
            let is_still_leaving =
                flying.step.script.departure == Departure::Dash && flying.goes_straight();
            let anchor = if is_on_a_spring && !is_on_its_spring {
                Some(Anchor::Spring)
            } else if body.motion.is_climbing() && has_let_go && shaped.to == Anchor::Ladder {
                Some(Anchor::Ladder)
            } else {
                (body.stands() && self.walking().is_none() && !is_still_leaving)
                    .then_some(Anchor::Floor)
            };
            if let Some(anchor) = anchor {
                if self.arrivals.places.is_empty() {
                    self.arrivals.ticks = ticks;
                }
                let has_kicked = flying.step.walls.is_none() || flying.kicks.count > 0;
                return (anchor == self.shaped.to && has_kicked).then(|| self.arrive(anchor))?;
            }
            let is_stuck = takes_too_long(&flying, motor)
                || (flying.tick == 0 && f64::from(ticks) * motor.dt > 5.0);
            // A body that still has a press to come may fall far, and a fast one looks at more and more cells in each tick.
            let rescue = self.character.outer_envelope.peak_height();
            let is_too_deep =
                body.slider.at.y > f64::from(shaped.flight.row.max(0)) + rescue + DEEPEST_CATCH;
            if is_stuck
                || is_too_deep
                || shaped.flight.has_fallen_past(body.slider.at.y, &body.motion, &flying)
            {
                return None;
            }
        }
    }

    /// What it presses, if it is still walking to its edge.
    fn walking(&self) -> Option<Input> {
        let Walk { goes_left, edge, lowest, max_speed } =
            self.shaped.walk.filter(|_| self.body.stands())?;
        let direction = if goes_left { -1.0 } else { 1.0 };
        let speed = self.body.motion.velocity.x;
        let at = self.body.slider.at;
        ((edge.tiles() - at.x) * direction > 0.0 && at.y < lowest.tiles())
            .then(|| Input::toward(self.body.motor.walk(speed, direction, max_speed.tiles())))
    }

    /// Plays one tick. None if the body is hurt, or an engine might do something else.
    fn advance(&mut self, input: Input, wall: WallTouch, flying: &Flying) -> Option<()> {
        let body = &mut self.body;
        if self.is_heavy && body.motion.is_climbing() && !body.touches_a_ladder() {
            body.motion.velocity.y = body.motion.velocity.y.max(0.0);
        }
        let x = body.slider.at.x;
        let (touches, is_sure) = tick_as_planned(body, self.character, input, wall, flying);
        let at = body.slider.at;
        self.path.iter_mut().for_each(|path| path.push(at));
        self.arrivals.deepest = self.arrivals.deepest.max(at.y);
        self.arrivals.touchy |= touches.wall || touches.ceiling;
        if flying.has_just_kicked() {
            self.arrivals.kicks = joined(self.arrivals.kicks, [x; 2]);
        }
        is_sure.then_some(())
    }

    fn arrive(&mut self, anchor: Anchor) -> Option<()> {
        let body = &mut self.body;
        let is_safe = match anchor {
            Anchor::Floor => {
                self.arrivals.places.push(body.slider.at);
                !body.motion.is_dashing() && body.come_to_a_stop()
            }
            // The moves from a spring are proven up to the speed of a run.
            Anchor::Spring => {
                body.motion.velocity.x.abs() <= self.character.motor.run().top_speed + 1e-6
            }
            Anchor::Ladder => self.move_to_the_middle(),
        };
        self.arrivals.places.push(self.body.slider.at);
        is_safe.then_some(())
    }

    /// Tells whether a climber gets to the middle of its ladder.
    fn move_to_the_middle(&mut self) -> bool {
        let body = &mut self.body;
        let middle = self.shaped.flight.target.tiles();
        loop {
            let off = middle - body.slider.at.x;
            if off.abs() <= self.character.ladder_leeway() {
                return body.touches_a_ladder();
            }
            let is_hurt = body.tick(Input::toward(off.signum()), WallTouch::default()).hazard;
            let gets_nearer = (middle - body.slider.at.x).abs() < off.abs() - 1e-6;
            if is_hurt || !gets_nearer || !body.motion.is_climbing() {
                return false;
            }
        }
    }
}

/// Plays one tick of a flight. It also tells whether the body is unhurt, and an engine is sure to have done the same.
#[inline]
pub(super) fn tick_as_planned(
    body: &mut SlidingBody,
    character: &Character,
    input: Input,
    wall: WallTouch,
    flying: &Flying,
) -> (Touches, bool) {
    let was_rising = body.motion.velocity.y < 0.0;
    let senses = if body.stands() { Senses::ON_SOLID_GROUND } else { Senses::IN_THE_AIR };
    let was_climbing = body.motion.is_climbing();
    let may_kick =
        input.jump && !senses.on_floor && !was_climbing && body.motor.abilities.wall.has_a_jump();
    let is_near_a_wall =
        may_kick && !body.motion.jump_was_held && body.slider.wall_touch(NEAR_A_WALL).side != 0;

    let before = body.slider.at;
    let touches = body.tick(input, wall);
    let is_as_planned = if flying.has_just_kicked() {
        body.motion.wall_jumps()
    } else {
        !body.motion.wall_jumps() && !is_near_a_wall
    };
    // A climber's feet get above the top of a ladder however slowly it climbs.
    let least_clearance =
        if flying.step.script.departure == Departure::Climb { -0.002 } else { CLEARANCE };
    let is_in_the_air = !body.motion.is_climbing() && !body.stands();
    let levels_off_at_a_platform = is_in_the_air
        && levels_off(was_rising, &body.motion, senses)
        && body.slider.is_level_with_a_platform([-least_clearance, ONE_WAY_CATCH]);
    let grazes_a_platform = levels_off_at_a_platform
        || (is_in_the_air && body.slider.has_entered_a_platform(before, ONE_WAY_CATCH));
    let clings = touches.wall && touches.ceiling && character.must_not_cling(flying);
    let is_in_doubt = touches.wedge || grazes_a_platform || clings;
    (touches, is_as_planned && !touches.hazard && !is_in_doubt)
}
