//! Being thrown up by a spring. The spring decides when, so this has no part in a tick.

use super::{Ability, Motion, Movement, Tick, Tuning};
use crate::limits::{Field, added_fields};

/// Multiplies `jump_speed` for a profile that states no `spring_speed`.
const USUAL_SCALE: f64 = 1.5;

#[derive(Clone, Debug)]
pub(crate) struct Spring {
    /// Of a spring that states none of its own, in tiles a second.
    usual_speed: f64,
    scale: f64,
}

impl Ability for Spring {
    const ADDED_SETTINGS: &[Field<Movement>] = added_fields! {
        spring_speed: 1, 225, (0.0, "one and a half times jump_speed");
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        Self { usual_speed: movement.launch_speed(), scale: tuning.scale }
    }

    fn tick(&self, _: &mut Tick) {}
}

impl Spring {
    /// Letting go of the button does not cut the rise short.
    pub fn launch(&self, motion: &mut Motion, speed: Option<f64>) {
        motion.velocity.y = -speed.unwrap_or(self.usual_speed) * self.scale;
        motion.jump = Default::default();
        motion.come_to_rest();
    }
}

impl Movement {
    /// The upward speed that a spring gives, unless it states its own.
    pub fn launch_speed(&self) -> f64 {
        match self.added.spring_speed {
            0.0 => self.jump_speed * USUAL_SCALE,
            stated => stated,
        }
    }
}
