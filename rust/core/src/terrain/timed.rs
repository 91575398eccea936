//! The platforms and hazards of a generated map that keep to a schedule, and that the route may need.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Cell, CellBox, Grid, LoopingPlatform, Point, TileKind};
use crate::movers::{Crumbling, Pulse, Shuttle};

/// What a timed thing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum TimedKind {
    /// Platforms that go to and fro, across or upright.
    Ferry,
    CrumblingPlatform,
    PulsingSpikes,
    FireJet,
    Crusher,
}

/// A box of cells with a schedule. Times are in milliseconds, so that a saved map has exactly the proven ones.
///
/// The cells in which a platform stands still are one-way platforms in the grid. They are not to be painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timed {
    /// What it is.
    pub kind: TimedKind,
    /// Its bottom left cell. For a ferry it is that of the first platform, where it begins.
    pub cell: Cell,
    /// The number of its columns and rows.
    pub size: [i32; 2],
    /// How long a ferry pauses at each end, a crumbling platform holds once it is stood on, and a hazard is harmless.
    pub calm_ms: i32,
    /// How long a ferry takes from end to end, a crumbling platform is gone, and a hazard hurts.
    pub busy_ms: i32,
    /// The columns and rows from a ferry's first stop to its second.
    #[serde(default)]
    pub travel: [i32; 2],
    /// How many more platforms a ferry has, and the columns from each to the next. Neighbours go in opposite directions.
    #[serde(default)]
    pub chain: [i32; 2],
}

/// A place where one of a ferry's platforms pauses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// The left one of its cells.
    pub cell: Cell,
    /// Which of the ferry's platforms it is.
    pub platform: i32,
    /// Whether the platform is there in the second of the two pauses of a round.
    pub is_second: bool,
}

impl TimedKind {
    /// All of them.
    pub const ALL: [Self; 5] =
        [Self::Ferry, Self::CrumblingPlatform, Self::PulsingSpikes, Self::FireJet, Self::Crusher];

    /// Whether it is a hazard, and not a platform.
    pub fn hurts(self) -> bool {
        !matches!(self, Self::Ferry | Self::CrumblingPlatform)
    }
}

/// To a twentieth of a second, which reads well in an Inspector.
fn rounded_up_to_ms(seconds: f64) -> i32 {
    (seconds * 20.0).ceil() as i32 * 50
}

impl Timed {
    /// The shortest and the longest time, in milliseconds.
    const TIMES: [i32; 2] = [50, 120_000];
    /// The most columns or rows of one, of its travel, and between two of its platforms.
    const LARGEST: i32 = 256;
    const MOST_PLATFORMS: i32 = 16;
    /// A ferry that moves faster is not trusted to carry a rider along. It is in tiles a second.
    const FASTEST: f64 = 8.0;

    /// What is wrong with its numbers, with the remedy.
    pub fn fault(&self) -> Option<String> {
        let Self { kind, size, calm_ms, busy_ms, travel, chain, .. } = *self;
        let ([shortest, longest], largest, most) =
            (Self::TIMES, Self::LARGEST, Self::MOST_PLATFORMS);
        let is_a_ferry = kind == TimedKind::Ferry;
        let has_sane_sizes = size.iter().all(|side| (1..=largest).contains(side))
            && travel.iter().all(|way| (-largest..=largest).contains(way))
            && (0..most).contains(&chain[0])
            && (0..=largest).contains(&chain[1]);
        if ![calm_ms, busy_ms].iter().all(|ms| (shortest..=longest).contains(ms)) {
            Some(format!(
                "has a time that is out of range: set calm_ms and busy_ms from {shortest} to {longest}"
            ))
        } else if !has_sane_sizes {
            Some(format!(
                "has a size that is out of range: keep its size and travel within {largest} cells, and its chain within {most} platforms"
            ))
        } else if is_a_ferry == (travel == [0; 2])
            || travel[0] < 0
            || (!is_a_ferry && chain != [0; 2])
        {
            Some("has the wrong travel: give only a ferry a travel and a chain, and let it go to the right, up or down".into())
        } else if Cell::from(travel).corner().length() / self.seconds()[1] > Self::FASTEST {
            Some(format!("moves faster than {} tiles a second: raise busy_ms", Self::FASTEST))
        } else {
            (!kind.hurts() && size[1] != 1)
                .then(|| "is a platform of more than 1 row: lower its size".into())
        }
    }

    /// One that stays where it is.
    pub(crate) fn fixed(kind: TimedKind, cell: Cell, size: [i32; 2], seconds: [f64; 2]) -> Self {
        let [calm_ms, busy_ms] = seconds.map(rounded_up_to_ms);
        Self { kind, cell, size, calm_ms, busy_ms, travel: [0; 2], chain: [0; 2] }
    }

    pub(crate) fn with_calm(self, seconds: f64) -> Self {
        Self { calm_ms: rounded_up_to_ms(seconds), ..self }
    }

    /// `calm_ms` and `busy_ms` in seconds.
    pub fn seconds(&self) -> [f64; 2] {
        [self.calm_ms, self.busy_ms].map(|ms| f64::from(ms) / 1000.0)
    }

    /// Its schedule as a hazard.
    pub fn pulse(&self) -> Pulse {
        let [calm_seconds, harm_seconds] = self.seconds();
        Pulse { calm_seconds, harm_seconds }
    }

    /// Its schedule as a ferry, whose way is 1 long.
    pub fn shuttle(&self) -> Shuttle {
        let [pause_seconds, trip] = self.seconds();
        Shuttle { travel: 1.0, speed: 1.0 / trip, pause_seconds }
    }

    /// Its schedule as a crumbling platform that nobody has stood on yet.
    pub fn crumbling(&self) -> Crumbling {
        let [hold_seconds, gone_seconds] = self.seconds();
        Crumbling { hold_seconds, gone_seconds, clock: None }
    }

    /// How many platforms a ferry has.
    pub fn platforms(&self) -> i32 {
        1 + self.chain[0]
    }

    /// The places where it is a platform that stands still. A hazard has none.
    pub fn stops(&self) -> impl Iterator<Item = Stop> + use<> {
        let Self { cell, travel, chain, kind, .. } = *self;
        let count = match kind {
            TimedKind::Ferry => 2 * self.platforms(),
            TimedKind::CrumblingPlatform => 1,
            _ => 0,
        };
        (0..count).map(move |index| {
            let [platform, end] = [index / 2, index % 2];
            let offset = Cell::new(platform * chain[1] + end * travel[0], end * travel[1]);
            Stop { cell: cell + offset, platform, is_second: (platform + end) % 2 == 1 }
        })
    }

    /// If a ferry stands still after `seconds`: whether that is its second pause, and how long it has lasted.
    pub fn pause_at(&self, seconds: f64) -> Option<(bool, f64)> {
        let [pause, trip] = self.seconds();
        let paused = seconds % (pause + trip);
        (paused <= pause).then_some((seconds % (2.0 * (pause + trip)) >= pause + trip, paused))
    }

    /// The middle of the top of each of its platforms after `seconds`.
    pub fn tops_at(&self, seconds: f64) -> impl Iterator<Item = Point> + use<> {
        let Self { cell, travel, chain, size, .. } = *self;
        let share = self.shuttle().offset_at(seconds).unwrap_or(0.0);
        (0..self.platforms()).map(move |platform| {
            let share = if platform % 2 == 0 { share } else { 1.0 - share };
            let right = f64::from(platform * chain[1]) + f64::from(size[0]) / 2.0;
            cell.corner() + Point::new(right, 0.0) + Cell::from(travel).corner() * share
        })
    }

    /// One of a ferry's platforms.
    pub(crate) fn as_looping(&self, platform: usize) -> LoopingPlatform {
        /// The points of its path for each second.
        const RATE: f64 = 10.0;
        let period = self.shuttle().period();
        let count = (period * RATE).ceil();
        let top_at = |index: i32| self.tops_at(f64::from(index) * period / count).nth(platform);
        let path = (0..count as i32).filter_map(top_at).collect();
        LoopingPlatform { size: [self.size[0].into(), 0.25], is_one_way: true, path, period }
    }

    /// The cells of its stops.
    pub fn platform_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.size[0];
        self.stops().flat_map(move |stop| (0..width).map(move |x| stop.cell + Cell::new(x, 0)))
    }

    /// All the columns that it passes through.
    pub fn columns(&self) -> Range<i32> {
        let left = self.cell.x + self.travel[0].min(0);
        left..self.cell.x + self.chain[0] * self.chain[1] + self.travel[0].max(0) + self.size[0]
    }

    /// All the rows that it passes through.
    pub fn rows(&self) -> Range<i32> {
        self.cell.y + 1 - self.size[1] + self.travel[1].min(0)
            ..self.cell.y + 1 + self.travel[1].max(0)
    }

    pub(crate) fn moved(self, by: Cell) -> Self {
        Self { cell: self.cell + by, ..self }
    }
}

impl Grid {
    /// Its timed things, from left to right.
    #[doc(hidden)]
    pub fn timed(&self) -> &[Timed] {
        &self.timed
    }

    /// Those that lie wholly within a box.
    pub(crate) fn timed_within(
        &self,
        (corner, [width, height]): CellBox,
    ) -> impl Iterator<Item = &Timed> {
        let first = self.timed.partition_point(|timed| timed.cell.x < corner.x);
        let near =
            self.timed[first..].iter().take_while(move |timed| timed.cell.x < corner.x + width);
        near.filter(move |timed| {
            timed.columns().end <= corner.x + width
                && (corner.y..corner.y + height).contains(&timed.cell.y)
        })
    }

    pub(crate) fn timed_mut(&mut self) -> &mut Vec<Timed> {
        &mut self.timed
    }

    /// Adds a timed thing that was read from a scene, where its stops are no tiles.
    #[doc(hidden)]
    pub fn add_timed_with_its_stops(&mut self, timed: Timed) {
        for Cell { x, y } in timed.platform_cells() {
            if self.kind_at(x, y).is_air() {
                self.put(x, y, TileKind::Platform);
            }
        }
        self.add_timed(timed);
    }

    /// Whether a cell is one in which a timed platform stands still.
    pub(crate) fn is_a_stop(&self, cell: Cell) -> bool {
        let widest = Timed::LARGEST * (Timed::MOST_PLATFORMS + 1);
        let first = self.timed.partition_point(|timed| timed.cell.x < cell.x - widest);
        let near = self.timed[first..].iter().take_while(|timed| timed.cell.x <= cell.x);
        near.filter(|timed| timed.columns().contains(&cell.x))
            .any(|timed| timed.platform_cells().any(|own| own == cell))
    }

    /// The cells are left as they are.
    pub(crate) fn add_timed(&mut self, timed: Timed) {
        let index = self.timed.partition_point(|other| other.cell <= timed.cell);
        self.timed.insert(index, timed);
    }
}
