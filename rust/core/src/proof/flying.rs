//! A move under way. The proof and the bot both get their buttons from it.

use super::Move;
use super::moves::{LadderPlan, WallPlan};
use crate::controls::{Departure, Input};
use crate::dice::cell_roll;
use crate::motion::Motor;
use crate::terrain::{Point, WallTouch};

/// Jump is held for at least so many ticks after a wall jump, since a controller may answer a tick or two late.
const LEAST_KICK_TICKS: i32 = 4;
/// After so many seconds of sliding, even a wall that only the toes touch is jumped off.
const PATIENCE: f64 = 0.3;

/// Up is held within this distance of the ladder that a move is meant for, in tiles.
const NEAR_A_LADDER: f64 = 1.0;
/// Within this distance of its middle, a body of any width touches it.
const AT_A_LADDER: f64 = 0.3;

#[derive(Clone, Debug)]
pub(crate) struct Flying {
    pub step: Move,
    pub tick: i32,
    pub kicks: Kicks,
    error: PressError,
}

/// How far a move has got with its walls.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Kicks {
    /// The wall jumps so far, and the tick of the last.
    pub count: i32,
    pub last_tick: i32,
    /// The direction to hold since then. None steers for the landing.
    pub heading: Option<f64>,
    holds_jump: bool,
    /// For how many ticks the body has slid down its present wall, and in how many of those it had a hold on it.
    sliding: i32,
    pub waited: i32,
}

/// Makes the presses after a take-off early or late, as a person's are.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PressError {
    pub seed: u32,
    /// Tells one move from another.
    pub move_number: i32,
    pub most_ticks: i32,
}

impl PressError {
    /// The ticks by which a move's press is late. Its take-off is press 0.
    pub fn of(self, press: i32) -> i32 {
        let roll = cell_roll(self.seed, self.move_number, -2 - press);
        (roll * f64::from(2 * self.most_ticks + 1)) as i32 - self.most_ticks
    }
}

impl Flying {
    pub fn new(step: Move) -> Self {
        Self { step, tick: 0, kicks: Kicks::default(), error: PressError::default() }
    }

    pub fn mistimed(mut step: Move, error: PressError) -> Self {
        step.script = step.script.slipped(|index| error.of(1 + index as i32));
        Self::with_late_kicks(step, error)
    }

    /// Only its wall jumps are early or late.
    pub fn with_late_kicks(step: Move, error: PressError) -> Self {
        Self { error, ..Self::new(step) }
    }

    /// The `x` that it steers for now.
    pub fn target(&self) -> f64 {
        self.step.detour.map_or(self.step.target, |detour| detour.x)
    }

    /// Whether the coming tick holds the move's direction, wherever the body is.
    #[inline]
    pub fn goes_straight(&self) -> bool {
        self.step.script.goes_straight_at(self.tick)
    }

    /// Whether the last input was the press of a wall jump.
    pub fn has_just_kicked(&self) -> bool {
        self.kicks.count > 0 && self.kicks.last_tick == self.tick
    }

    #[inline(always)]
    pub fn input(&mut self, motor: &Motor, at: Point, velocity: Point, wall: WallTouch) -> Input {
        let goes_straight = self.goes_straight();
        let step = &mut self.step;
        step.detour.take_if(|detour| {
            if detour.rising { at.y <= detour.until_y } else { at.y > detour.until_y }
        });
        let mut input = Input { sprint: step.sprints, ..step.script.input_at(self.tick) };
        self.tick += 1;
        input.direction = if goes_straight {
            self.step.direction
        } else {
            motor.steer(at.x, velocity.x, self.target(), false)
        };
        if self.step.ladder != LadderPlan::default() {
            return self.with_ladders(input, at);
        }
        match self.step.walls {
            Some(plan) if !goes_straight => {
                self.among_walls(plan, input, motor, [at, velocity], wall)
            }
            _ => input,
        }
    }

    /// `input` is what it would be with no ladder.
    fn with_ladders(&self, input: Input, at: Point) -> Input {
        let LadderPlan { climbs_first, leans, descends, grabs } = self.step.ladder;
        if self.step.detour.is_some() {
            return if climbs_first { Input { up: true, ..Input::default() } } else { input };
        }
        let across = self.step.target - at.x;
        // A body that stands at a ladder only has to take hold of it.
        let is_there = self.step.script.departure == Departure::Climb && across.abs() < AT_A_LADDER;
        let reaches_for_it = grabs && across.abs() <= NEAR_A_LADDER;
        // A body that braked as it took hold would climb straight off the ladder's side again.
        let would_climb_off =
            reaches_for_it && across.abs() >= AT_A_LADDER && input.direction * across < 0.0;
        let lets_go = (is_there && (grabs || descends)) || would_climb_off;
        Input {
            direction: if lets_go { 0.0 } else { input.direction },
            up: leans || reaches_for_it,
            down: descends,
            ..input
        }
    }

    /// `input` is what it would be with no wall.
    fn among_walls(
        &mut self,
        plan: WallPlan,
        mut input: Input,
        motor: &Motor,
        [at, velocity]: [Point; 2],
        wall: WallTouch,
    ) -> Input {
        let kicks = &mut self.kicks;
        let is_first_leg = kicks.count == 0;
        let heading = if is_first_leg { Some(self.step.direction) } else { kicks.heading };
        let last_press = kicks.last_tick.max(self.step.script.last_press_tick() + 1);
        let is_falling = velocity.y >= 0.0 && self.tick >= last_press + LEAST_KICK_TICKS;
        kicks.holds_jump &= !is_falling;
        input.direction = heading.unwrap_or(input.direction);
        if !is_first_leg {
            input.jump = kicks.holds_jump;
        }

        let side = f64::from(wall.side);
        let is_in_the_way = side * heading.unwrap_or(self.step.target - at.x) > 0.0;
        if !(is_falling && is_in_the_way) {
            kicks.sliding = 0;
            kicks.waited = 0;
            return input;
        }
        kicks.sliding += 1;
        let has_a_hold = wall.is_firm || f64::from(kicks.sliding) * motor.dt > PATIENCE;
        kicks.waited += i32::from(has_a_hold || kicks.waited > 0);
        // The numbers of the script's own presses are lower.
        let error = self.error.of(16 + kicks.count);
        let jump = kicks.waited > (plan.wait + error).max(1);
        if jump {
            let onward = if plan.alternates { -side } else { side };
            *kicks = Kicks {
                count: kicks.count + 1,
                last_tick: self.tick,
                heading: (at.y > plan.exit_y).then_some(onward),
                holds_jump: true,
                ..Kicks::default()
            };
        }
        Input { direction: side, jump, sprint: input.sprint, ..Input::default() }
    }
}
