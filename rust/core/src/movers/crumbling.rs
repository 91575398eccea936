//! A platform that gives way soon after it is stood on, and then comes back.

/// The schedule of a crumbling platform, and how far along it is.
#[derive(Clone, Copy, Debug)]
pub struct Crumbling {
    /// How long it holds once someone has stood on it.
    pub hold_seconds: f64,
    /// How long it is gone after that.
    pub gone_seconds: f64,
    /// The seconds since someone stood on it. None while it is whole.
    pub clock: Option<f64>,
}

impl Crumbling {
    /// Moves it on by a tick of `seconds`.
    pub fn advance(&mut self, seconds: f64, is_stood_on: impl FnOnce() -> bool) {
        self.clock = match self.clock {
            Some(clock) => {
                Some(clock + seconds).filter(|clock| *clock < self.hold_seconds + self.gone_seconds)
            }
            None => is_stood_on().then_some(0.0),
        };
    }

    /// Whether a body would fall through it.
    pub fn is_gone(&self) -> bool {
        self.clock.is_some_and(|clock| clock >= self.hold_seconds)
    }
}
