//! A passage under way. The proof and the bot both get their buttons from it.

use crate::controls::{Departure, Input};
use crate::proof::{Approach, Character, Flying, Move};
use crate::terrain::{Point, WallTouch};

/// A controller may leave the floor so many ticks after the press, as when it goes from state to state.
const LATEST_ANSWER: i32 = 3;

/// A run along a floor, and the move that ends it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    /// 1 to run to the right, or -1 to the left.
    pub heading: f64,
    pub step: Move,
    pub pause: Pause,
}

/// Whether the body is at rest before a take-off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pause {
    /// It takes off as it passes the place.
    None,
    /// It stops there first.
    AtTheTakeoff,
    /// It takes off from where it has waited, so the departure is the only press to be timed.
    BeforeTheDeparture,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Passing {
    /// How many legs it has finished.
    pub done: usize,
    /// It is boxed, since the search for a passage copies many that stand on a floor.
    pub flying: Option<Box<Flying>>,
    /// For how many ticks it has stood at a take-off.
    stood: i32,
    pub jump_held: bool,
}

/// What a player sees of the body.
#[derive(Clone, Copy)]
pub(crate) struct BodyState {
    pub at: Point,
    pub velocity: Point,
    pub stands: bool,
}

impl Passing {
    /// Takes note of a landing. Call it before each [`input`](Self::input).
    pub fn watch(&mut self, body: &BodyState) {
        let has_landed = |flying: &mut Box<Flying>| {
            let is_where_it_left = (body.at.y - flying.step.y).abs() <= 0.1;
            body.stands && (flying.tick > LATEST_ANSWER || !is_where_it_left)
        };
        if self.flying.take_if(has_landed).is_some() {
            self.done += 1;
        }
    }

    /// The buttons for the coming tick. After the last leg it runs toward `heading`.
    /// `late` gives the ticks by which the presses of a leg are late.
    pub fn input(
        &mut self,
        character: &Character,
        legs: &[Leg],
        heading: f64,
        body: &BodyState,
        late: impl Fn(usize) -> i32,
    ) -> Input {
        let input = match legs.get(self.done) {
            Some(leg) if self.flying.is_none() => {
                let late = late(self.done);
                self.approach(character.during(&leg.step), leg, body, late).unwrap_or_else(|| {
                    let script = leg.step.script.slipped(|_| late);
                    self.flying =
                        Some(Flying::new(Move { script, y: body.at.y, ..leg.step }).into());
                    self.stood = 0;
                    Input::default()
                })
            }
            _ => Input::toward(heading),
        };
        let input = self.flying.as_mut().map_or(input, |flying| {
            let motor = &character.during(&flying.step).motor;
            flying.input(motor, body.at, body.velocity, WallTouch::default())
        });
        self.jump_held = input.jump;
        input
    }

    /// An `x` up to which a body on a floor only holds its direction, however late its presses are. The passage ends at `exit`.
    pub fn runs_on_until(&self, character: &Character, legs: &[Leg], exit: f64) -> Option<f64> {
        let Some(Leg { heading, step, pause }) = legs.get(self.done) else { return Some(exit) };
        let is_a_plain_run =
            *pause == Pause::None && step.script.departure != Departure::Fall && !step.sprints;
        is_a_plain_run.then(|| step.takeoff().x - heading * character.window)
    }

    /// The buttons on the way to a take-off, or None when the moment has come.
    fn approach(
        &mut self,
        character: &Character,
        Leg { heading, step, pause }: &Leg,
        body: &BodyState,
        late: i32,
    ) -> Option<Input> {
        let motor = &character.motor;
        let speed = body.velocity.x;
        let run = |direction| Some(Input { sprint: step.sprints, ..Input::toward(direction) });
        let distance = step.takeoff().x - body.at.x;
        if let (Departure::Fall, Approach::Walking { max_speed }) =
            (step.script.departure, step.approach)
        {
            let is_over_the_edge = !body.stands && distance * step.direction < character.window;
            let has_time = distance * step.direction
                > motor.braking_distance(motor.run().top_speed) + 3.0 * motor.stride();
            let limit = if has_time { f64::MAX } else { max_speed };
            return run(motor.walk(speed, step.direction, limit)).filter(|_| !is_over_the_edge);
        }
        let may_press = body.stands && !self.jump_held;
        match pause {
            Pause::BeforeTheDeparture => run(0.0).filter(|_| !may_press),
            Pause::AtTheTakeoff => {
                let is_there =
                    distance.abs() <= (character.window / 3.0).max(character.standing_leeway());
                if !(may_press && is_there && speed.abs() <= character.resting_drift()) {
                    let coasts_there =
                        (distance - motor.coasting_distance(speed)).abs() <= character.window / 4.0;
                    let steered = motor.steer(body.at.x, speed, step.takeoff().x, body.stands);
                    return run(if coasts_there { 0.0 } else { steered });
                }
                self.stood += 1;
                run(0.0).filter(|_| self.stood <= late)
            }
            Pause::None => {
                // The earliest and the latest take-off are the two ends of the window.
                let each_tick = (character.window - motor.stride()) / f64::from(2 * character.slip);
                let room = distance * heading + f64::from(late) * each_tick;
                let is_there = room <= motor.stride() / 2.0;
                run(motor.head(speed, *heading)).filter(|_| !(may_press && is_there))
            }
        }
    }
}
