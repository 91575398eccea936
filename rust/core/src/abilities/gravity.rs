//! Falling, which every character does.

use super::envelope::Fall;
use super::{Ability, Envelope, Movement, Tick, Tuning};
use crate::limits::{Field, fields};

#[derive(Clone, Debug)]
pub(crate) struct Gravity {
    pub(super) dt: f64,
    /// What one tick adds to the downward speed, on the way up and on the way down.
    pub(super) rise_gain: f64,
    fall_gain: f64,
    /// In tiles a second squared.
    while_rising: f64,
    fall: Fall,
}

impl Ability for Gravity {
    const SETTINGS: &[Field<Movement>] = fields! {
        gravity: 0.5, 1000;
        fall_gravity_scale: 0.2, 10;
        max_fall_speed: 1, 500, (0.0, "no limit");
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        let while_rising = movement.gravity * tuning.scale;
        let fall = Fall {
            gravity: movement.gravity * movement.fall_gravity_scale * tuning.scale,
            top_speed: tuning.scaled_or_unlimited(movement.max_fall_speed),
        };
        let dt = tuning.dt;
        Self { dt, rise_gain: while_rising * dt, fall_gain: fall.gravity * dt, while_rising, fall }
    }

    #[inline]
    fn tick(&self, tick: &mut Tick) {
        let speed = &mut tick.motion.velocity.y;
        if tick.is_standing {
            *speed = 0.0;
        } else {
            let faster = *speed + if *speed < 0.0 { self.rise_gain } else { self.fall_gain };
            *speed = if faster < self.fall.top_speed { faster } else { self.fall.top_speed };
        }
    }

    fn widen(&self, envelope: &mut Envelope) {
        envelope.dt = self.dt;
        envelope.rising_gravity = self.while_rising;
        envelope.free_fall = self.fall;
        envelope.slowest_fall = self.fall;
    }
}
