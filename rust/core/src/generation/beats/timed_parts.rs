//! What the timed beats share.

use super::BeatContext;
use crate::generation::fitting::Need;
use crate::generation::sketch::Sketch;
use crate::terrain::{Cell, Timed, TimedKind};

/// In tiles a second.
const FERRY_SPEED: f64 = 3.5;
/// How long a crumbling platform is gone, in seconds.
const GONE_SECONDS: f64 = 1.5;
/// Platforms stand still for so long until the route is known. They are then given the time that it needs.
const UNTIL_RETIMED: f64 = 60.0;

impl BeatContext<'_> {
    /// The empty columns between a timed platform and its neighbour. They are few, since the moment is what is hard.
    pub fn timed_gap(&self) -> i32 {
        self.spec.reach.character.cells_wide() + i32::from(self.spec.reach.gap > 3)
    }

    /// Adds columns for timed platforms to cross at `height`: a pit, or else spikes far enough below.
    pub fn abyss(&self, sketch: Sketch, width: i32, height: i32) -> Sketch {
        self.chasm(sketch, width, height - 2 + i32::from(self.spec.has(Need::Spikes)))
    }

    /// The width of a timed platform.
    pub fn deck(&mut self) -> i32 {
        self.landing(3, 2).max(2)
    }

    /// A ferry whose first platform begins in column `x`, with its top at `height`. `rise` counts upward.
    pub fn ferry(&self, [x, height]: [i32; 2], width: i32, [across, rise]: [i32; 2]) -> Timed {
        let trip = f64::from(across.max(rise)) / FERRY_SPEED;
        let at_rest = Timed::fixed(
            TimedKind::Ferry,
            Cell::new(x, -height),
            [width, 1],
            [UNTIL_RETIMED, trip],
        );
        Timed { travel: [across, -rise], ..at_rest }
    }

    pub fn crumbling_platform(&self, [x, height]: [i32; 2], width: i32) -> Timed {
        let seconds = [UNTIL_RETIMED, GONE_SECONDS];
        Timed::fixed(TimedKind::CrumblingPlatform, Cell::new(x, -height), [width, 1], seconds)
    }

    /// Adds level ground with a hazard on it, and a place to wait after that. Each gets a round of another length.
    pub fn pulsing(&mut self, sketch: Sketch, kind: TimedKind, size: [i32; 2]) -> Sketch {
        let reach = &self.spec.reach;
        let calm =
            reach.calm_for_a_run_across(size[0], self.difficulty) + 0.2 * f64::from(self.tried);
        let harm = 0.8 + 0.1 * f64::from(self.dice.between(0, 6));
        let hazard = Timed::fixed(kind, Cell::new(sketch.width(), -1), size, [calm, harm]);
        sketch.floor(size[0] + reach.footing, 0).with_timed(hazard)
    }

    /// How many of a beat's hazards stand in a row.
    pub fn hazards_in_a_row(&mut self) -> i32 {
        if self.is_cramped { 1 } else { self.ask(1, 3) }
    }
}
