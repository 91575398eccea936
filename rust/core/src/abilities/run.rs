//! Running, and steering in the air.

use super::{Ability, Demand, Envelope, Movement, Tick, Tuning};
use crate::controls::{Departure, Script};
use crate::limits::{Field, fields};

#[derive(Clone, Debug)]
pub(crate) struct Running {
    /// In tiles a second.
    pub top_speed: f64,
    /// Changes of horizontal speed in one tick. Infinity is instant.
    pub ground_gain: f64,
    pub ground_loss: f64,
    pub air_gain: f64,
}

impl Ability for Running {
    const SETTINGS: &[Field<Movement>] = fields! {
        run_speed: 0.5, 60;
        acceleration: 2, 5000, (0.0, "instant");
        deceleration: 2, 5000, (-1.0, "the same as acceleration"), (0.0, "instant");
        air_acceleration: 2, 5000, (-1.0, "the same as acceleration"), (0.0, "instant");
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        let in_a_tick = |rate: f64| {
            let rate = if rate < 0.0 { movement.acceleration } else { rate };
            tuning.scaled_or_unlimited(rate) * tuning.dt
        };
        Self {
            top_speed: movement.run_speed * tuning.scale,
            ground_gain: in_a_tick(movement.acceleration),
            ground_loss: in_a_tick(movement.deceleration),
            air_gain: in_a_tick(movement.air_acceleration),
        }
    }

    #[inline]
    fn tick(&self, tick: &mut Tick) {
        let speed = &mut tick.motion.velocity.x;
        *speed = self.next_speed(*speed, tick.input.direction, tick.is_standing);
    }

    fn widen(&self, envelope: &mut Envelope) {
        envelope.run_speed = self.top_speed;
    }

    /// Running off an edge takes no button.
    fn scripts(&self, _: &Envelope, demand: Demand) -> impl Iterator<Item = Script> {
        (demand.departure == Departure::Fall).then(|| Script::new(Departure::Fall)).into_iter()
    }
}

impl Running {
    #[inline]
    pub fn next_speed(&self, speed: f64, direction: f64, is_standing: bool) -> f64 {
        let gain = match (is_standing, direction == 0.0) {
            (false, _) => self.air_gain,
            (true, false) => self.ground_gain,
            (true, true) => self.ground_loss,
        };
        let wanted = direction * self.top_speed;
        if (wanted - speed).abs() <= gain { wanted } else { speed + gain.copysign(wanted - speed) }
    }
}
