//! Gliding: while jump is held, the body falls no faster than a set speed.

use super::{Ability, Demand, Envelope, Movement, Tick, Tuning};
use crate::controls::Script;
use crate::limits::{Field, added_fields};

#[derive(Clone, Debug)]
pub(crate) struct Glide {
    /// In tiles a second. It is infinite for a character that can't glide.
    fall_speed: f64,
}

impl Ability for Glide {
    const ADDED_SETTINGS: &[Field<Movement>] = added_fields! {
        glide_fall_speed: 1, 100, (0.0, "no glide");
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        Self { fall_speed: tuning.scaled_or_unlimited(movement.added.glide_fall_speed) }
    }

    #[inline]
    fn tick(&self, tick: &mut Tick) {
        if tick.input.jump && tick.motion.velocity.y > self.fall_speed {
            tick.motion.velocity.y = self.fall_speed;
        }
    }

    fn widen(&self, envelope: &mut Envelope) {
        envelope.slowest_fall.top_speed = envelope.slowest_fall.top_speed.min(self.fall_speed);
    }

    /// Full jumps with the button held until the landing: first one alone, and then with each air jump at the top of the last.
    fn scripts(&self, envelope: &Envelope, demand: Demand) -> impl Iterator<Item = Script> {
        let most_launches = if self.fall_speed.is_finite() { envelope.launch_count() } else { 0 };
        let jumps =
            move |launches| envelope.full_jumps(launches, 0.0, envelope.slowest_fall, demand);
        (1..=most_launches).filter_map(jumps).map(Script::held_to_the_end)
    }
}
