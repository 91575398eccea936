//! Which way to press to get somewhere. The proof steers by the same rule as the bot.

use super::Motor;

/// Right, none and left.
pub(crate) const DIRECTIONS: [f64; 3] = [1.0, 0.0, -1.0];

/// The three ways for a body in the air to go on.
#[derive(Clone, Copy)]
pub(crate) struct Choices {
    /// Its speed after a tick with each of the [`DIRECTIONS`].
    pub next_speeds: [f64; 3],
    /// [`Motor::steer`] presses right before the first of these places, and left past the second.
    /// A greater speed never moves either to the right.
    pub borders: [f64; 2],
}

impl Motor {
    /// The horizontal speed after one more tick with a direction held.
    #[inline]
    pub(crate) fn next_speed(&self, speed: f64, direction: f64, is_standing: bool) -> f64 {
        self.run().next_speed(speed, direction, is_standing)
    }

    /// The distance run in one tick at top speed.
    pub(crate) fn stride(&self) -> f64 {
        self.run().top_speed * self.dt
    }

    /// Whether the speed before a jump makes no difference to it.
    pub(crate) fn turns_at_once_in_air(&self) -> bool {
        self.turns_at_once_in_air
    }

    /// Whether a body on the floor always either stands or runs at its top speed.
    pub(crate) fn has_no_speeds_in_between(&self) -> bool {
        self.run().forgets_its_speed(true)
    }

    /// The distance over which `gain` a tick builds up or takes away `speed`, with the speed's sign.
    pub(crate) fn ramp(&self, speed: f64, gain: f64) -> f64 {
        speed * speed.abs() * self.dt / (2.0 * gain)
    }

    /// The distance that it takes to get from rest to full speed.
    pub(crate) fn run_up(&self) -> f64 {
        self.ramp(self.run().cruise_speed, self.run().ground_gain)
    }

    /// How far a body slides on the floor with no direction held.
    pub(crate) fn coasting_distance(&self, speed: f64) -> f64 {
        self.run().ground.coasting.stopping_distance(speed, 0.0, self.dt)
    }

    /// How far a body goes on with the opposite direction held.
    #[inline]
    pub(crate) fn turning_distance(&self, speed: f64, is_standing: bool) -> f64 {
        let turning = self.run().traction(is_standing).turning;
        turning.stopping_distance(speed, self.run().top_speed, self.dt)
    }

    /// How far a body slides on the floor when it brakes as hard as it can.
    pub(crate) fn braking_distance(&self, speed: f64) -> f64 {
        let coasting = self.coasting_distance(speed.abs());
        coasting.min(self.turning_distance(speed.abs(), true)).copysign(speed)
    }

    /// Whether no direction stops a running body at least as soon as the opposite one does.
    pub(crate) fn stops_soonest_by_coasting(&self) -> bool {
        let speed = self.run().top_speed;
        self.coasting_distance(speed) <= self.turning_distance(speed, true)
    }

    /// The direction to press on the floor to head toward `direction` soonest.
    pub(crate) fn head(&self, speed: f64, direction: f64) -> f64 {
        // A body that eases to a stop never quite gets there.
        let letting_go_brakes_harder = speed * direction < -0.05 * self.run().top_speed
            && self.coasting_distance(speed.abs()) < self.turning_distance(speed.abs(), true);
        if letting_go_brakes_harder { 0.0 } else { direction }
    }

    /// The direction to press to stop soonest.
    pub(crate) fn brake(&self, speed: f64, is_standing: bool) -> f64 {
        let coasts = speed == 0.0
            || if is_standing {
                self.stops_soonest_by_coasting()
            } else {
                let [against, none] =
                    [-speed.signum(), 0.0].map(|way| self.next_speed(speed, way, false));
                none.abs() <= against.abs()
            };
        if coasts { 0.0 } else { -speed.signum() }
    }

    /// The direction to press on the floor to go toward `direction` at no more than `max_speed`.
    pub(crate) fn walk(&self, speed: f64, direction: f64, max_speed: f64) -> f64 {
        if self.next_speed(speed, direction, true) * direction <= max_speed + 1e-6 {
            self.head(speed, direction)
        } else if speed * direction > max_speed {
            self.head(speed, -direction)
        } else {
            0.0
        }
    }

    /// What a body in the air can do in the next tick to get to `target`.
    #[inline]
    pub(crate) fn choices(&self, speed: f64, target: f64) -> Choices {
        let next_speeds = DIRECTIONS.map(|direction| self.next_speed(speed, direction, false));
        let [right, none, left] =
            next_speeds.map(|next| next * self.dt + self.turning_distance(next, false));
        let none = none.min(right).max(left);
        let borders = [target - f64::midpoint(right, none), target - f64::midpoint(none, left)];
        Choices { next_speeds, borders }
    }

    /// The direction to press so that the body comes to rest as near `target` as it can.
    #[inline]
    pub(crate) fn steer(&self, x: f64, speed: f64, target: f64, grounded: bool) -> f64 {
        let run = self.run();
        if !grounded && !run.is_even {
            let [first, second] = self.choices(speed, target).borders;
            return f64::from(i8::from(x < first) - i8::from(x > second));
        }
        let distance = target - x;
        let toward = 1f64.copysign(distance);
        if run.air_gain == f64::INFINITY && !grounded {
            return if distance.abs() * 2.0 > self.stride() { toward } else { 0.0 };
        }
        // Most ticks of most flights are at full speed and far from the target.
        let cruises = !grounded && speed == toward * run.top_speed;
        if cruises && distance.abs() > self.stride() + self.ramp(run.top_speed, run.air_gain) {
            return toward;
        }
        let miss = |direction: f64| {
            let next = self.next_speed(speed, direction, grounded);
            let stopping =
                if grounded { self.coasting_distance(next) } else { self.ramp(next, run.air_gain) };
            (distance - next * self.dt - stopping).abs()
        };
        let mut best = 0.0;
        let mut least = miss(0.0);
        for direction in [toward, -toward] {
            let missed = miss(direction);
            if missed < least - 1e-9 {
                best = direction;
                least = missed;
            }
        }
        best
    }
}
