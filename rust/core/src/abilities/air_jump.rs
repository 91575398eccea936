//! Jumps in mid-air. A floor or a bounce off an enemy gives them back.

use super::jump::Jump;
use super::{Ability, Demand, Envelope, Motion, Movement, Tick, Tuning};
use crate::controls::Script;
use crate::limits::{Field, added_fields, fields};

/// How far the body falls before each air jump, as shares of the depth that carries farthest. The easiest to time is first.
const DEPTH_SHARES: [f64; 4] = [0.25, 1.0, 0.6, 0.0];

#[derive(Clone, Debug)]
pub(crate) struct AirJump {
    count: i32,
    jump: Jump,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct AirJumpState {
    pub left: i32,
}

impl Ability for AirJump {
    const SETTINGS: &[Field<Movement>] = fields! {
        air_jumps: 0, 4;
        air_jump_scale: 0.2, 2;
    };
    const ADDED_SETTINGS: &[Field<Movement>] = added_fields! {
        air_jump_boost: 1, 4;
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        let mut jump = Jump::scaled(movement, tuning, movement.air_jump_scale);
        jump.boost = movement.added.air_jump_boost;
        Self { count: movement.air_jumps as i32, jump }
    }

    #[inline]
    fn tick(&self, tick: &mut Tick) {
        if tick.was_standing {
            self.refill(tick.motion);
        }
        // Only a fresh press counts. A remembered one waits for the floor.
        let motion = &mut *tick.motion;
        if tick.is_jump_just_pressed && motion.air_jump.left > 0 && motion.jump_buffer.take() {
            motion.air_jump.left -= 1;
            self.jump.launch(motion);
        }
    }

    fn widen(&self, envelope: &mut Envelope) {
        for _ in 0..self.count {
            envelope.add_launch(self.jump.ascent(i32::MAX));
            envelope.add_speed(self.jump.boosted_speed());
        }
    }

    /// With one air jump, then with two, and so on.
    fn scripts(&self, envelope: &Envelope, demand: Demand) -> impl Iterator<Item = Script> {
        (2..=1 + self.count as usize).flat_map(move |launches| {
            let with_depth =
                move |share| envelope.full_jumps(launches, share, envelope.free_fall, demand);
            DEPTH_SHARES.into_iter().filter_map(with_depth)
        })
    }
}

impl AirJump {
    /// Whether it multiplies the horizontal speed.
    pub fn boosts(&self) -> bool {
        self.count > 0 && self.jump.depends_on_speed()
    }

    #[inline]
    pub fn refill(&self, motion: &mut Motion) {
        motion.air_jump.left = self.count;
    }
}
