//! Running, and steering in the air.

use super::rate::{EASED_CRUISE, Rate};
use super::{Ability, Demand, Envelope, Movement, Tick, Tuning};
use crate::controls::{Departure, Script};
use crate::limits::{Field, added_fields, fields};

/// How the horizontal speed changes, on the floor or in the air.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traction {
    /// With a direction held.
    pub speeding: Rate,
    /// With a direction held against the way that the body is going.
    pub turning: Rate,
    /// With none held.
    pub coasting: Rate,
}

#[derive(Clone, Debug)]
pub(crate) struct Running {
    /// In tiles a second.
    pub top_speed: f64,
    /// The speed that a whole run-up is sure to give.
    pub cruise_speed: f64,
    sprint_speed: f64,
    pub ground: Traction,
    pub air: Traction,
    /// The even changes of speed in one tick that run-ups and landings are planned with. Infinity is instant.
    pub ground_gain: f64,
    pub air_gain: f64,
    keeps_extra_speed: bool,
    pub floor_grip_on_takeoff: bool,
    /// Whether one even rate does all in the air, and one turns and speeds up on the floor. That is quicker to work out.
    pub is_even: bool,
}

impl Ability for Running {
    const SETTINGS: &[Field<Movement>] = fields! {
        run_speed: 0.5, 60;
        acceleration: 2, 5000, (0.0, "instant");
        deceleration: 2, 5000, (-1.0, "the same as acceleration"), (0.0, "instant");
        air_acceleration: 2, 5000, (-1.0, "the same as acceleration"), (0.0, "instant");
    };
    const ADDED_SETTINGS: &[Field<Movement>] = added_fields! {
        turn_acceleration: 2, 5000, (-1.0, "the same as acceleration"), (0.0, "instant");
        air_turn_acceleration: 2, 5000, (-1.0, "the same as air_acceleration"), (0.0, "instant");
        air_deceleration: 0.1, 5000, (-1.0, "the same as air_acceleration"), (0.0, "instant");
        easing: 0.01, 1, (0.0, "an even acceleration");
        stop_easing: 0.01, 1, (0.0, "an even deceleration");
        air_easing: 0.01, 1, (0.0, "an even acceleration");
        air_stop_easing: 0.001, 1, (0.0, "an even deceleration");
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        let added = &movement.added;
        let rate = |share: f64, even: f64, otherwise: Rate| {
            if share > 0.0 {
                Rate::Eased(share)
            } else if even < 0.0 {
                otherwise
            } else {
                Rate::Even(tuning.scaled_or_unlimited(even) * tuning.dt)
            }
        };
        let speeding = rate(added.easing, movement.acceleration, Rate::INSTANT);
        let ground = Traction {
            speeding,
            turning: rate(0.0, added.turn_acceleration, speeding),
            coasting: rate(added.stop_easing, movement.deceleration, speeding),
        };
        let steering = rate(added.air_easing, movement.air_acceleration, speeding);
        let braking = rate(added.air_stop_easing, added.air_deceleration, steering);
        let air = Traction {
            speeding: steering,
            turning: rate(0.0, added.air_turn_acceleration, steering),
            coasting: if added.brakes_in_air { braking } else { Rate::Even(0.0) },
        };
        let top_speed = movement.run_speed * tuning.scale;
        let eases = |rate: Rate| matches!(rate, Rate::Eased(_));
        Self {
            top_speed,
            cruise_speed: top_speed * if eases(speeding) { EASED_CRUISE } else { 1.0 },
            sprint_speed: added.sprint_speed * tuning.scale,
            ground,
            air,
            ground_gain: speeding.even_gain(top_speed),
            air_gain: steering.even_gain(top_speed),
            keeps_extra_speed: added.keeps_extra_speed,
            floor_grip_on_takeoff: added.floor_grip_on_takeoff,
            is_even: ![speeding, ground.coasting, steering].into_iter().any(eases)
                && ground.turning == speeding
                && [air.turning, air.coasting] == [steering; 2]
                && added.keeps_extra_speed,
        }
    }

    #[inline]
    fn tick(&self, tick: &mut Tick) {
        let top_speed = if tick.is_sprinting { self.sprint_speed } else { self.top_speed };
        let speed = &mut tick.motion.velocity.x;
        let has_grip = tick.is_standing || (self.floor_grip_on_takeoff && tick.was_standing);
        let next = self.toward(top_speed, *speed, tick.input.direction, has_grip);
        *speed = if tick.steering == 1.0 { next } else { *speed + (next - *speed) * tick.steering };
    }

    fn widen(&self, envelope: &mut Envelope) {
        envelope.run_speed = self.top_speed;
        envelope.add_speed(self.top_speed);
    }

    /// Running off an edge takes no button.
    fn scripts(&self, _: &Envelope, demand: Demand) -> impl Iterator<Item = Script> {
        (demand.departure == Departure::Fall).then(|| Script::new(Departure::Fall)).into_iter()
    }
}

impl Running {
    #[inline]
    pub fn traction(&self, is_standing: bool) -> &Traction {
        if is_standing { &self.ground } else { &self.air }
    }

    #[inline]
    pub fn next_speed(&self, speed: f64, direction: f64, is_standing: bool) -> f64 {
        self.toward(self.top_speed, speed, direction, is_standing)
    }

    /// Whether one tick gives it the speed that is wanted, from any other.
    pub fn forgets_its_speed(&self, is_standing: bool) -> bool {
        let top_speed = self.top_speed;
        [1.0, 0.0].into_iter().all(|direction| {
            [-top_speed, top_speed].map(|speed| self.next_speed(speed, direction, is_standing))
                == [direction * top_speed; 2]
        })
    }

    #[inline(always)]
    fn toward(&self, top_speed: f64, speed: f64, direction: f64, is_standing: bool) -> f64 {
        let traction = self.traction(is_standing);
        let wanted = direction * top_speed;
        if direction == 0.0 {
            return traction.coasting.step(speed, wanted);
        } else if self.is_even {
            return traction.speeding.step(speed, wanted);
        }
        let next = if speed * direction < 0.0 {
            // A turn ends no faster than a start from rest does.
            let turned = traction.turning.step(speed, wanted);
            let started = traction.speeding.step(0.0, wanted);
            if (turned - started) * direction > 0.0 { started } else { turned }
        } else {
            traction.speeding.step(speed, wanted)
        };
        if self.keeps_extra_speed { next } else { next.clamp(-top_speed, top_speed) }
    }
}
