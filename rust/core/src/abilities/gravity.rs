//! Falling, which every character does.

use super::envelope::Fall;
use super::{Ability, Envelope, Movement, Tick, Tuning};
use crate::limits::{Field, added_fields, fields};

#[derive(Clone, Debug)]
pub(crate) struct Gravity {
    pub(super) dt: f64,
    /// What one tick adds to the downward speed, on the way up and on the way down.
    pub(super) rise_gain: f64,
    fall_gain: f64,
    /// In tiles a second squared.
    while_rising: f64,
    fall: Fall,
    /// Multiplies gravity for the rest of a rise that was cut short.
    cut_scale: f64,
    apex: Apex,
}

/// The top of an arc, where gravity may be weaker.
#[derive(Clone, Copy, Debug)]
struct Apex {
    /// It lasts while the body rises or falls more slowly than this, in tiles a second.
    speed: f64,
    gravity_scale: f64,
    needs_jump: bool,
}

impl Ability for Gravity {
    const SETTINGS: &[Field<Movement>] = fields! {
        gravity: 0.5, 1000;
        fall_gravity_scale: 0.2, 10;
        max_fall_speed: 1, 500, (0.0, "no limit");
    };
    const ADDED_SETTINGS: &[Field<Movement>] = added_fields! {
        jump_cut_gravity_scale: 1, 20;
        apex_speed: 0, 50;
        apex_gravity_scale: 0.1, 1;
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        let while_rising = movement.gravity * tuning.scale;
        let fall = Fall {
            gravity: movement.gravity * movement.fall_gravity_scale * tuning.scale,
            top_speed: tuning.scaled_or_unlimited(movement.max_fall_speed),
        };
        let dt = tuning.dt;
        let added = &movement.added;
        Self {
            dt,
            rise_gain: while_rising * dt,
            fall_gain: fall.gravity * dt,
            while_rising,
            fall,
            cut_scale: added.jump_cut_gravity_scale,
            apex: Apex {
                speed: added.apex_speed * tuning.scale,
                gravity_scale: added.apex_gravity_scale,
                needs_jump: added.apex_needs_jump,
            },
        }
    }

    #[inline]
    fn tick(&self, tick: &mut Tick) {
        let speed = tick.motion.velocity.y;
        if tick.is_standing {
            tick.motion.velocity.y = 0.0;
        } else if !tick.is_weightless {
            let mut gain = if speed >= 0.0 {
                self.fall_gain
            } else if self.cut_scale > 1.0 && tick.motion.jump.is_released(tick.input) {
                self.rise_gain * self.cut_scale
            } else {
                self.rise_gain
            };
            if speed.abs() < self.apex.speed && (tick.input.jump || !self.apex.needs_jump) {
                gain *= self.apex.gravity_scale;
            }
            let faster = speed + gain;
            tick.fall_gain = gain;
            tick.motion.velocity.y =
                if faster < self.fall.top_speed { faster } else { self.fall.top_speed };
        }
    }

    fn widen(&self, envelope: &mut Envelope) {
        envelope.dt = self.dt;
        envelope.rising_gravity = self.while_rising;
        envelope.free_fall = self.fall;
        envelope.slowest_fall = self.fall;
        let Apex { speed, gravity_scale, .. } = self.apex;
        let slowing = if speed > 0.0 { 1.0 / gravity_scale - 1.0 } else { 0.0 };
        envelope.hang_ticks = ((speed / self.fall_gain + 1.0) * slowing).ceil() as i32;
        envelope.hang_height = speed * self.dt * slowing;
    }
}
