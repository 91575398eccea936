//! How quickly a horizontal speed approaches the one that is wanted.

/// An eased speed that is this near to the wanted one has got there, in tiles a second.
const CLOSE_ENOUGH: f64 = 1e-3;
/// The share of its top speed at which a body that eases counts as running at full speed.
pub(super) const EASED_CRUISE: f64 = 0.97;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rate {
    /// By so much in each tick. Infinity is at once, and 0 is never.
    Even(f64),
    /// By this share of what is missing, in each tick.
    Eased(f64),
}

impl Rate {
    pub const INSTANT: Self = Self::Even(f64::INFINITY);

    /// The speed one tick later. A greater `speed` never gives a lesser one, which the proof of a range of speeds relies on.
    #[inline]
    pub fn step(self, speed: f64, wanted: f64) -> f64 {
        let missing = wanted - speed;
        match self {
            Self::Even(gain) if missing.abs() <= gain => wanted,
            Self::Even(gain) => speed + gain.copysign(missing),
            Self::Eased(_) if missing.abs() <= CLOSE_ENOUGH => wanted,
            Self::Eased(share) => speed + missing * share,
        }
    }

    /// The distance in which it takes `speed` away, with the speed's sign. It pulls toward the speed `back` the other way.
    #[inline]
    pub fn stopping_distance(self, speed: f64, back: f64, dt: f64) -> f64 {
        match self {
            _ if speed == 0.0 => 0.0,
            Self::Even(gain) => speed * speed.abs() * dt / (2.0 * gain),
            // This is exact where `back` is 0, and a little too long otherwise.
            Self::Eased(share) => {
                speed * speed.abs() * dt * (1.0 - share) / (share * (speed.abs() + 2.0 * back))
            }
        }
    }

    /// The even gain that takes the same distance to get from rest to full speed. It is never ahead on the way.
    pub fn even_gain(self, top_speed: f64) -> f64 {
        if let Self::Even(gain) = self {
            return gain;
        }
        let cruise = top_speed * EASED_CRUISE;
        let speeds = std::iter::successors(Some(0.0), |speed| {
            (*speed < cruise).then(|| self.step(*speed, top_speed))
        });
        cruise * cruise / (2.0 * speeds.sum::<f64>())
    }
}
