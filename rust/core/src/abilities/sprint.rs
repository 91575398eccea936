//! Sprinting: while its button is held, the run has a higher top speed.

use super::{Ability, Envelope, Movement, Tick, Tuning};
use crate::limits::{Field, added_fields};

/// It proposes no scripts. The proof tries the ordinary ones for a character that [always sprints](Movement::sprinting).
#[derive(Clone, Debug)]
pub(crate) struct Sprint {
    /// In tiles a second. It is 0 for a character that can't sprint.
    speed: f64,
}

impl Ability for Sprint {
    const ADDED_SETTINGS: &[Field<Movement>] = added_fields! {
        sprint_speed: 0.5, 60, (0.0, "no sprint");
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        Self { speed: movement.added.sprint_speed * tuning.scale }
    }

    #[inline]
    fn tick(&self, tick: &mut Tick) {
        tick.is_sprinting = tick.input.sprint && self.speed > 0.0;
    }

    fn widen(&self, envelope: &mut Envelope) {
        envelope.add_speed(self.speed);
    }
}
