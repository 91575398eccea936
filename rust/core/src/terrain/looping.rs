//! The platforms of a hand-made level that go round the same path for ever.

use std::collections::BTreeMap;

use super::{Cell, Grid, Point, bounds, cell_of};

/// A platform that moves faster than this is not trusted to carry a rider along. It is in tiles a second.
const FASTEST: f64 = 16.0;
/// One that gets farther than this between two points of its path is put there at once, as at the end of an open path.
const LONGEST_SWEEP: f64 = 1.0;

/// A level box that moves without turning. Lengths are in tiles.
#[derive(Clone, Debug, PartialEq)]
pub struct LoopingPlatform {
    /// Its width and thickness.
    pub size: [f64; 2],
    /// Whether it stops only a body that comes down on it.
    pub is_one_way: bool,
    /// The middle of its top at even times through one loop. It is not empty, and its first point follows its last.
    pub path: Vec<Point>,
    /// The seconds that a loop takes.
    pub period: f64,
}

/// All of a grid's looping platforms.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Loops {
    pub platforms: Vec<LoopingPlatform>,
    /// Once their tracks have been made hazards in the grid, the grid as it was before.
    pub open: Option<Grid>,
}

/// No place is NaN.
impl Eq for Loops {}

impl LoopingPlatform {
    /// The seconds from one point of the path to the next.
    pub(crate) fn interval(&self) -> f64 {
        self.period / self.path.len() as f64
    }

    /// The point of the path that it has last passed at a time, which may lie in any loop.
    pub(crate) fn index_at(&self, time: f64) -> usize {
        (time.rem_euclid(self.period) / self.interval()) as usize % self.path.len()
    }

    /// The way from a point of the path to the next. None if it goes too fast for a rider.
    pub(crate) fn step_from(&self, index: usize) -> Option<Point> {
        let step = self.path[(index + 1) % self.path.len()] - self.path[index];
        (step.length() <= FASTEST * self.interval()).then_some(step)
    }

    /// The same for a platform that is only fast, and so still passes all that lies between. It is zero if it wraps around.
    fn sweep_from(&self, index: usize) -> Point {
        let step = self.path[(index + 1) % self.path.len()] - self.path[index];
        if step.length() <= LONGEST_SWEEP { step } else { Point::default() }
    }

    /// Where the middle of its top is at a time.
    pub(crate) fn at(&self, time: f64) -> Point {
        let index = self.index_at(time);
        let share = (time.rem_euclid(self.period) / self.interval()).fract();
        self.path[index] + self.step_from(index).unwrap_or_default() * share
    }

    pub(crate) fn velocity_at(&self, time: f64) -> Point {
        self.step_from(self.index_at(time)).unwrap_or_default() * (1.0 / self.interval())
    }

    /// Its **track**, which is all that it passes through: for each cell, the box around what it covers there.
    pub fn track(&self) -> BTreeMap<Cell, [Point; 2]> {
        const HAIR: f64 = 1e-3;
        let [width, thickness] = self.size;
        let mut track: BTreeMap<Cell, [Point; 2]> = BTreeMap::new();
        for (index, from) in self.path.iter().enumerate() {
            let [low, high] = bounds(&[*from, *from + self.sweep_from(index)]);
            let low = low - Point::new(width / 2.0, 0.0);
            let high = high + Point::new(width / 2.0, thickness);
            for x in cell_of(low.x + HAIR)..=cell_of(high.x - HAIR) {
                for y in cell_of(low.y + HAIR)..=cell_of(high.y - HAIR) {
                    let corner = Cell::new(x, y).corner();
                    let within = [low, high].map(|Point { x, y }| {
                        Point::new(
                            x.clamp(corner.x, corner.x + 1.0),
                            y.clamp(corner.y, corner.y + 1.0),
                        )
                    });
                    let known = track.entry(Cell::new(x, y)).or_insert(within);
                    *known = bounds(&[known[0], known[1], within[0], within[1]]);
                }
            }
        }
        track
    }

    /// For each row, the first and last column of a fixed floor that gets a player at least as far as the platform can.
    /// That includes the speed which the platform adds to a jump of `air_seconds` under `gravity`.
    pub(crate) fn generous_floors(
        &self,
        air_seconds: f64,
        gravity: f64,
    ) -> BTreeMap<i32, [i32; 2]> {
        let mut floors: BTreeMap<i32, [i32; 2]> = BTreeMap::new();
        for (index, top) in self.path.iter().enumerate() {
            let velocity = self.sweep_from(index) * (1.0 / self.interval());
            let extra_seconds = 2.0 * (-velocity.y).max(0.0) / gravity;
            let thrown = velocity * (air_seconds + extra_seconds);
            let half_width = self.size[0] / 2.0;
            let first = cell_of(top.x - half_width + thrown.x.min(0.0));
            let last = -cell_of(-(top.x + half_width + thrown.x.max(0.0))) - 1;
            for row in cell_of(top.y + thrown.y.min(0.0))..=-cell_of(-top.y) {
                let known = floors.entry(row).or_insert([first, last]);
                *known = [known[0].min(first), known[1].max(last)];
            }
        }
        floors
    }

    /// The same with its path counted from another origin.
    pub fn counted_from(&self, origin: Point) -> Self {
        Self { path: self.path.iter().map(|at| *at - origin).collect(), ..*self }
    }
}
