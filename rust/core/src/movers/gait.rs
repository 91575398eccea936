//! The ways in which enemies move. Each repeats, so that a player, and the bot, can learn it.

/// How far a flying enemy strays above and below its height, in tiles.
pub const SWAY_TILES: f64 = 0.25;
/// How high a hopping enemy gets, in tiles.
pub const HOP_TILES: f64 = 0.4;

/// A rhythm of movement along a patrol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gait {
    /// At one speed.
    #[default]
    Steady,
    /// A trot, and then a dash.
    Lunge,
    /// A step, and then a rest.
    Shamble,
    /// In leaps, with a crouch between them.
    Hop,
    /// Up and down in quick waves.
    Flutter,
    /// In long swells that slow to a halt.
    Drift,
    /// In bursts, with a step back after each.
    Scuttle,
}

impl Gait {
    /// Every gait, in the order of the numbers that saved scenes hold.
    pub const ALL: [Self; 7] = [
        Self::Steady,
        Self::Lunge,
        Self::Shamble,
        Self::Hop,
        Self::Flutter,
        Self::Drift,
        Self::Scuttle,
    ];

    /// What its speed is multiplied by after `seconds`.
    pub fn pace(self, seconds: f64) -> f64 {
        match (self, self.phase(seconds)) {
            (Self::Lunge, ..0.75) => 0.7,
            (Self::Lunge, _) => 1.9,
            (Self::Shamble, phase) => 0.1 + 1.8 * swell(phase),
            (Self::Hop, ..0.5) => 2.0,
            (Self::Drift, phase) => 2.0 * swell(phase),
            (Self::Scuttle, ..0.4) => 2.75,
            (Self::Scuttle, 0.6..0.7) => -1.0,
            (Self::Hop | Self::Scuttle, _) => 0.0,
            (Self::Steady | Self::Flutter, _) => 1.0,
        }
    }

    /// How far above its floor or its hovering height it is after `seconds`, in tiles.
    pub fn lift(self, seconds: f64) -> f64 {
        match (self, self.phase(seconds)) {
            (Self::Hop, phase @ ..0.5) => HOP_TILES * 16.0 * phase * (0.5 - phase),
            (Self::Flutter | Self::Drift, phase) => {
                SWAY_TILES * (2.0 * swell((phase + 0.25) % 1.0) - 1.0)
            }
            _ => 0.0,
        }
    }

    /// At a speed of 1: its top speed, the most tiles that it gets ahead of its mean speed or behind it, and its longest step back.
    pub(super) fn extremes(self) -> [f64; 3] {
        match self {
            Self::Steady | Self::Flutter => [1.0, 0.0, 0.0],
            Self::Lunge => [1.9, 0.675, 0.0],
            Self::Shamble => [1.9, 0.425, 0.0],
            Self::Hop => [2.0, 0.5, 0.0],
            Self::Drift => [2.0, 0.94, 0.0],
            Self::Scuttle => [2.75, 1.05, 0.15],
        }
    }

    /// The most that [`lift`](Self::lift) gives.
    pub(super) fn greatest_lift(self) -> f64 {
        match self {
            Self::Hop => HOP_TILES,
            Self::Flutter | Self::Drift => SWAY_TILES,
            _ => 0.0,
        }
    }

    /// How far it is through its rhythm, from 0 up to 1.
    fn phase(self, seconds: f64) -> f64 {
        let period = match self {
            Self::Steady | Self::Hop | Self::Flutter => 1.0,
            Self::Shamble | Self::Scuttle => 1.5,
            Self::Lunge | Self::Drift => 3.0,
        };
        seconds / period % 1.0
    }
}

/// Goes smoothly from 0 to 1 and back as `phase` goes from 0 to 1.
fn swell(phase: f64) -> f64 {
    let there = 1.0 - (2.0 * phase - 1.0).abs();
    there * there * (3.0 - 2.0 * there)
}
