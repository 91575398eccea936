//! A place that a move can end on and begin from.

use crate::terrain::{Cell, Point, cell_of};

/// What stops a body at the end of a ledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Open,
    Wall,
    Hazard,
    Spring,
    /// Nothing does, since the next ledge of its group begins there.
    Joined,
}

/// What holds a body on a ledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Anchor {
    Floor,
    /// The ledge is one place on it.
    Ladder,
    /// It holds a body for only a moment.
    Spring,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ledge {
    /// The row of its floor, which on square tiles is also the `y` of the feet.
    pub row: i32,
    /// The `y` of the feet at its two ends.
    pub heights: [f64; 2],
    /// The least and greatest `x` of the body's middle.
    pub span: [f64; 2],
    pub ends: [End; 2],
    /// The first and last column of its floor.
    pub columns: [i32; 2],
    pub has_one_way: bool,
    pub anchor: Anchor,
    /// The index of its [group](super::shaped_ground). A ledge among square tiles has none.
    pub group: Option<u32>,
}

impl Ledge {
    pub fn length(&self) -> f64 {
        self.span[1] - self.span[0]
    }

    /// The distance across to another ledge; 0 or less if one is above the other.
    pub fn gap_to(&self, other: &Self) -> f64 {
        (other.span[0] - self.span[1]).max(self.span[0] - other.span[1])
    }

    /// The span with `direction` as the positive axis: rear first, front last.
    pub fn along(&self, direction: f64) -> [f64; 2] {
        if direction > 0.0 { self.span } else { [-self.span[1], -self.span[0]] }
    }

    pub fn end(&self, direction: f64) -> End {
        self.ends[usize::from(direction > 0.0)]
    }

    /// About the least height that a move to another ledge gains.
    pub fn least_rise_to(&self, other: &Self) -> f64 {
        let within_reach = if other.anchor == Anchor::Floor { 0.0 } else { 0.75 };
        self.heights[0].min(self.heights[1]) - other.heights[0].max(other.heights[1]) - within_reach
    }

    /// Its point that is nearest to `x`. On a slope that bends, the `y` is only about right.
    pub fn point_nearest(&self, x: f64) -> Point {
        let x = x.clamp(self.span[0], self.span[1]);
        let [left, right] = self.heights;
        let share = if left == right { 0.0 } else { (x - self.span[0]) / self.length() };
        Point::new(x, left + (right - left) * share)
    }

    /// The air cell above its middle.
    pub fn middle_cell(&self) -> Cell {
        self.cell_nearest((self.columns[0] + self.columns[1] + 1) / 2)
    }

    /// The air cell above the ledge that is nearest to a column.
    pub fn cell_nearest(&self, x: i32) -> Cell {
        let x = x.clamp(self.columns[0], self.columns[1]);
        // On a slope a box stands on its corner, which is higher than the ground under its middle.
        Cell::new(x, cell_of(self.point_nearest(f64::from(x) + 0.5).y + 0.3) - 1)
    }
}
