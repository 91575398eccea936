//! Sliding down a wall, and jumping off it.
//!
//! It does not widen the envelope, and proposes no scripts. A wall is a place to leave from, as a ledge is:
//! the search for dead ends begins a new envelope at each, and the proof plans its kicks by what the body touches.

use super::jump::Jump;
use super::{Ability, Movement, Tick, Tuning, WallJumpNeed};
use crate::limits::{Field, added_fields};

#[derive(Clone, Debug)]
pub(crate) struct Wall {
    /// Whether a wall does more than to stop the body.
    pub is_on: bool,
    /// The fastest fall and rise along a wall, in tiles a second. Infinity is no limit.
    slide_speed: f64,
    rise_speed: f64,
    slide_gravity_scale: f64,
    slide_needs_push: bool,
    /// How many air jumps a touch gives.
    refill: i32,
    kick: Option<Kick>,
}

/// The jump off a wall.
#[derive(Clone, Debug)]
struct Kick {
    jump: Jump,
    push: f64,
    needs: WallJumpNeed,
    lock_ticks: i16,
    steering: f64,
    brakes_when_locked: bool,
    coyote_ticks: i16,
    alternates: bool,
    yields_to_air_jumps: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct WallState {
    pub is_sliding: bool,
    pub has_just_jumped: bool,
    /// The side of the wall that can be jumped off, and for how many more ticks.
    side: i8,
    ticks_left: i16,
    /// The side of the last wall that was jumped off since a floor, or 0.
    last_side: i8,
    lock_ticks: i16,
}

impl Ability for Wall {
    const ADDED_SETTINGS: &[Field<Movement>] = added_fields! {
        wall_slide_speed: 0.1, 100, (0.0, "no limit");
        wall_slide_gravity_scale: 0, 1;
        wall_rise_speed: 0.1, 150, (0.0, "no limit");
        wall_jump_scale: 0.2, 2, (0.0, "no wall jump");
        wall_jump_push: 0, 100;
        wall_jump_lock_time: 0, 1;
        wall_jump_steering: 0, 1;
        wall_coyote_time: 0, 0.5;
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        let added = &movement.added;
        let kick = || Kick {
            jump: Jump::scaled(movement, tuning, added.wall_jump_scale),
            push: added.wall_jump_push * tuning.scale,
            needs: added.wall_jump_needs,
            lock_ticks: tuning.ticks_in(added.wall_jump_lock_time).min(i16::MAX.into()) as i16,
            steering: added.wall_jump_steering,
            brakes_when_locked: added.brakes_after_wall_jump,
            coyote_ticks: tuning.ticks_in(added.wall_coyote_time).min(30_000) as i16,
            alternates: added.wall_jump_alternates,
            yields_to_air_jumps: added.air_jump_comes_first,
        };
        Self {
            is_on: movement.notices_walls(),
            slide_speed: tuning.scaled_or_unlimited(added.wall_slide_speed),
            rise_speed: tuning.scaled_or_unlimited(added.wall_rise_speed),
            slide_gravity_scale: added.wall_slide_gravity_scale,
            slide_needs_push: added.wall_slide_needs_push,
            refill: if added.wall_refills_air_jumps { movement.air_jumps as i32 } else { 0 },
            kick: (added.wall_jump_scale > 0.0).then(kick),
        }
    }

    #[inline]
    fn tick(&self, tick: &mut Tick) {
        if self.is_on {
            self.act(tick);
        }
    }
}

impl Wall {
    pub fn has_a_jump(&self) -> bool {
        self.kick.is_some()
    }

    /// The height of a full wall jump. It is 0 if there is none.
    pub fn kick_height(&self) -> f64 {
        self.kick.as_ref().map_or(0.0, |kick| kick.jump.ascent(i32::MAX).height)
    }

    fn act(&self, tick: &mut Tick) {
        if tick.was_standing {
            tick.motion.wall = WallState::default();
            return;
        }
        let side = tick.senses.wall;
        let pushes = tick.input.direction * f64::from(side) > 0.0;
        let motion = &mut *tick.motion;
        let speed = &mut motion.velocity.y;
        let is_held = side != 0 && (pushes || !self.slide_needs_push) && !motion.dash.is_active;
        motion.wall.is_sliding = is_held && *speed > 0.0;
        if motion.wall.is_sliding {
            let spared = tick.fall_gain * (1.0 - self.slide_gravity_scale);
            *speed = (*speed - spared).clamp(0.0, self.slide_speed);
        } else if is_held {
            *speed = speed.max(-self.rise_speed);
        }
        if side != 0 {
            motion.air_jump.left = motion.air_jump.left.max(self.refill);
        }
        if let Some(kick) = &self.kick {
            kick.act(tick, pushes);
        }
    }
}

impl Kick {
    fn act(&self, tick: &mut Tick, pushes: bool) {
        let motion = &mut *tick.motion;
        let state = &mut motion.wall;
        let has_a_hold = match self.needs {
            WallJumpNeed::Contact => tick.senses.wall != 0,
            WallJumpNeed::Slide => state.is_sliding,
            WallJumpNeed::Push => pushes,
        };
        state.ticks_left = (state.ticks_left - 1).max(0);
        if has_a_hold {
            state.side = tick.senses.wall;
            state.ticks_left = self.coyote_ticks + 1;
        }
        let is_spent = self.alternates && state.side == state.last_side;
        let yields = self.yields_to_air_jumps && motion.air_jump.left > 0;
        state.has_just_jumped =
            state.ticks_left > 0 && !is_spent && !yields && motion.jump_buffer.take();
        if state.has_just_jumped {
            state.last_side = state.side;
            state.ticks_left = 0;
            state.is_sliding = false;
            state.lock_ticks = self.lock_ticks;
            motion.velocity.x = -f64::from(state.side) * self.push;
            self.jump.launch(motion);
        }
        if motion.wall.lock_ticks > 0 {
            motion.wall.lock_ticks -= 1;
            let coasts = tick.input.direction == 0.0 && !motion.wall.has_just_jumped;
            if !(self.brakes_when_locked && coasts) {
                tick.steering *= self.steering;
            }
        }
    }
}
