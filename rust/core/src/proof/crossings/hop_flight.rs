//! Simulates a jump onto a looping platform or off it, for each way in which a player may make it.

use super::hop_search::HopSearch;
use crate::controls::{Input, Script};
use crate::motion::{Motor, SlidingBody};
use crate::proof::flight::ONE_WAY_CATCH;
use crate::proof::shaped_flight::tick_as_planned;
use crate::proof::{CLEARANCE, Flying, Move};
use crate::terrain::{Point, Slider};

/// A flight is given up after so many seconds.
const LONGEST_SECONDS: f64 = 4.0;
/// How far from its stated height the ground is looked for, in tiles.
const GROUND_SLACK: f64 = 0.15;

/// Which way a hop goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    On,
    Off,
}

/// One way to make a jump.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    motor: &'a Motor,
    script: Script,
    /// Within the move's take-off window.
    x: f64,
    /// The ticks by which the direction is pressed after the jump.
    delay: i32,
    /// What the engine adds to the body's velocity as it leaves the platform.
    carried: Point,
}

/// How a body meets the platform in one tick.
enum Contact {
    Clear,
    Lands,
    /// It is stopped or turned aside, or it may be.
    Collides,
}

impl HopSearch<'_> {
    /// The path of a jump that begins at a time of the loop, and the most seconds that it takes. None if any attempt fails.
    pub(super) fn fly_all(&self, way: Way, step: &Move, time: f64) -> Option<(Vec<Point>, f64)> {
        let character = self.character;
        let plain = Attempt {
            motor: &character.motor,
            script: step.script,
            x: step.takeoff().x,
            delay: 0,
            carried: Point::default(),
        };
        let arc = self.fly(way, step, time, plain)?;
        let mut ticks = arc.len();
        for carried in self.carried_velocities(way, time) {
            let weakened = Attempt { motor: &character.weakened, carried, ..plain };
            let scripts = step.script.slipped_in_every_way(character.slip);
            let imprecise = scripts.flat_map(|script| {
                let starts = step.window.map(|x| [(x, 0), (x, character.slip)]);
                let starts = starts.into_iter().flatten();
                starts.map(move |(x, delay)| Attempt { script, x, delay, carried, ..plain })
            });
            for attempt in std::iter::once(weakened).chain(imprecise) {
                ticks = ticks.max(self.fly(way, step, time, attempt)?.len());
            }
        }
        Some((arc, ticks as f64 * character.motor.dt))
    }

    /// Godot adds the platform's velocity by default. A game may switch that off, or its script may overwrite either part.
    fn carried_velocities(&self, way: Way, time: f64) -> Vec<Point> {
        let Point { x, y } =
            if way == Way::Off { self.deck.platform.velocity_at(time) } else { Point::default() };
        let parts = |speed: f64| [0.0, speed].into_iter().take(1 + usize::from(speed.abs() > 0.01));
        parts(x).flat_map(|x| parts(y).map(move |y| Point::new(x, y))).collect()
    }

    fn fly(&self, way: Way, step: &Move, mut time: f64, attempt: Attempt) -> Option<Vec<Point>> {
        let character = self.character;
        let platform = self.deck.platform;
        let motor = attempt.motor;
        let padded = character.body().padded(CLEARANCE);
        let slider = Slider::new(self.surroundings, padded, character.floor_rules);
        let mut body = SlidingBody { motor, slider, motion: Default::default() };
        match way {
            Way::On => self.stand_on_the_ledge(&mut body, step, attempt.x)?,
            Way::Off => {
                body.slider.place(platform.at(time) + Point::new(attempt.x, 0.0));
                body.slider.floor = Some(Point::new(0.0, -1.0));
            }
        }
        let mut flying = Flying::new(Move { script: attempt.script, ..*step });
        let mut path = Vec::new();
        while f64::from(flying.tick) * motor.dt < LONGEST_SECONDS {
            let before = body.slider.at - platform.at(time);
            let wall = body.wall();
            let mut input: Input = flying.input(motor, body.slider.at, body.motion.velocity, wall);
            if flying.tick <= attempt.delay {
                input.direction = 0.0;
            }
            let (_, is_sure) = tick_as_planned(&mut body, character, input, wall, &flying);
            if flying.tick == 1 {
                body.motion.velocity = body.motion.velocity + attempt.carried;
            }
            time += motor.dt;
            let at = body.slider.at;
            path.push(at);
            let is_lost = at.y > self.lowest(step) && body.motion.velocity.y > 0.0;
            if !is_sure
                || is_lost
                || body.spring().is_some()
                || self.deck.meets_another_track(at, padded)
            {
                return None;
            }
            match self.contact(&body, before, at - platform.at(time)) {
                Contact::Clear if body.stands() => {
                    return (way == Way::Off && self.comes_to_rest_on(body, step.to))
                        .then_some(path);
                }
                Contact::Clear => {}
                Contact::Lands => {
                    let can_ride = way == Way::On && self.deck.is_clear_during([time; 2]);
                    return can_ride.then_some(path);
                }
                Contact::Collides => return None,
            }
        }
        None
    }

    /// None if a body can't wait there.
    fn stand_on_the_ledge(&self, body: &mut SlidingBody, step: &Move, x: f64) -> Option<()> {
        let y = self.ledges.y_at(&self.ledges[step.from], x);
        let stands = body.slider.place_on_the_ground(Point::new(x, y), GROUND_SLACK);
        let is_level = body.slider.floor.is_some_and(|normal| normal.x.abs() < 1e-6);
        let stays = is_level || self.character.floor_rules.stops_on_slopes;
        (stands && stays && !body.slider.is_obstructed()).then_some(())
    }

    /// A falling body that is below this `y` has missed its landing.
    fn lowest(&self, step: &Move) -> f64 {
        step.landing.y.max(step.y) + self.character.peak_height() + 2.0
    }

    /// The places are those of the feet before and after a tick, from the middle of the platform's top.
    fn contact(&self, body: &SlidingBody, before: Point, after: Point) -> Contact {
        let hull = self.character.hull;
        let platform = self.deck.platform;
        let [width, thickness] = platform.size;
        let is_beside = before.x.abs().min(after.x.abs()) >= width / 2.0 + hull.half_width;
        if is_beside || after.y <= 0.0 || after.y.min(before.y) - hull.height > thickness {
            return Contact::Clear;
        }
        let velocity = body.motion.velocity;
        if before.y <= 0.0 {
            let rest = after.x + body.motor.braking_distance(velocity.x);
            let is_safe = after.x.abs().max(rest.abs()) <= self.deck.room;
            let lands = is_safe && velocity.y > 0.0 && !body.motion.is_dashing();
            return if lands { Contact::Lands } else { Contact::Collides };
        }
        let rises_through = velocity.y < 0.0 && after.y < before.y;
        let is_too_low_to_be_caught = after.y > thickness + ONE_WAY_CATCH;
        if platform.is_one_way && (rises_through || is_too_low_to_be_caught) {
            Contact::Clear
        } else {
            Contact::Collides
        }
    }

    fn comes_to_rest_on(&self, mut body: SlidingBody, ledge: usize) -> bool {
        let is_on_it = |feet: Point| {
            let under = self.ledges.under_feet(feet, 1e-3);
            under.is_some_and(|under| self.ledges.are_joined(under, ledge))
        };
        is_on_it(body.slider.at)
            && !body.motion.is_dashing()
            && body.come_to_a_stop()
            && is_on_it(body.slider.at)
    }
}
