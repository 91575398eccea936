//! A stone that hangs over a floor, shakes when someone comes under it, drops, and rises again.

/// In tiles a second squared.
const GRAVITY: f64 = 60.0;
/// In tiles a second.
const RISE_SPEED: f64 = 3.0;
const REST_SECONDS: f64 = 0.6;
/// What it waits for beyond the time to run past it, and the least that it waits, in seconds.
const SPARE_WARNING: f64 = 0.2;
const LEAST_WARNING: f64 = 0.5;

/// Where a falling trap is in its round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum TrapPhase {
    #[default]
    Hanging,
    Shaking,
    Falling,
    Resting,
    Rising,
}

/// The schedule of a falling trap, and how far along it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct FallingTrap {
    /// How far the stone drops, in tiles.
    pub drop: f64,
    /// How long it shakes before that.
    pub warning_seconds: f64,
    /// What it is doing.
    pub phase: TrapPhase,
    /// The seconds since that began.
    pub clock: f64,
}

impl FallingTrap {
    /// The warning that is fair to a player who needs so many seconds to run past.
    pub(crate) fn fair_warning(seconds_to_pass: f64) -> f64 {
        (seconds_to_pass + SPARE_WARNING).max(LEAST_WARNING)
    }

    /// Moves it on by a tick of `seconds`, and gives the phase that began in that tick, if one did.
    pub fn advance(
        &mut self,
        seconds: f64,
        is_someone_under: impl FnOnce() -> bool,
    ) -> Option<TrapPhase> {
        self.clock += seconds;
        self.phase = match self.phase {
            TrapPhase::Hanging if is_someone_under() => TrapPhase::Shaking,
            TrapPhase::Shaking if self.clock >= self.warning_seconds => TrapPhase::Falling,
            TrapPhase::Falling if self.lift() <= 0.0 => TrapPhase::Resting,
            TrapPhase::Resting if self.clock >= REST_SECONDS => TrapPhase::Rising,
            TrapPhase::Rising if self.lift() >= self.drop => TrapPhase::Hanging,
            _ => return None,
        };
        self.clock = 0.0;
        Some(self.phase)
    }

    /// How far above the floor the stone's bottom is, in tiles.
    pub fn lift(&self) -> f64 {
        match self.phase {
            TrapPhase::Hanging | TrapPhase::Shaking => self.drop,
            TrapPhase::Falling => (self.drop - GRAVITY * self.clock * self.clock / 2.0).max(0.0),
            TrapPhase::Resting => 0.0,
            TrapPhase::Rising => (RISE_SPEED * self.clock).min(self.drop),
        }
    }
}
