//! A rectangle of cells.

use serde::{Deserialize, Serialize};

use crate::terrain::{Cell, Grid, Point, TileKind};

/// A rectangle of cells. In JSON it is `[x, y, width, height]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[i32; 4]", into = "[i32; 4]")]
pub struct Area {
    /// Its first column.
    pub x: i32,
    /// Its first row.
    pub y: i32,
    /// The number of its columns.
    pub width: i32,
    /// The number of its rows.
    pub height: i32,
}

impl Area {
    /// From its first column and row, and its size.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// One cell.
    pub const fn of(cell: Cell) -> Self {
        Self::new(cell.x, cell.y, 1, 1)
    }

    /// The column after its last.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The row after its last.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// Its top left cell.
    pub fn corner(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    /// Its middle.
    pub fn middle(self) -> Point {
        Point::new(f64::from(self.x + self.right()) / 2.0, f64::from(self.y + self.bottom()) / 2.0)
    }

    /// Whether the cell is one of its own.
    pub fn contains(self, cell: Cell) -> bool {
        (self.x..self.right()).contains(&cell.x) && (self.y..self.bottom()).contains(&cell.y)
    }

    /// Whether another has cells, and all of them are its own. The other may hold any numbers.
    pub fn encloses(self, other: Self) -> bool {
        self.contains(other.corner())
            && (1..=self.right() - other.x).contains(&other.width)
            && (1..=self.bottom() - other.y).contains(&other.height)
    }

    /// The cells that both have, if there are any.
    pub fn shared_with(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }

    /// Whether both have a cell.
    pub fn overlaps(self, other: Self) -> bool {
        self.shared_with(other).is_some()
    }

    /// The least one that encloses both.
    pub fn joined(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// With so many more columns and rows on each side.
    pub fn grown(self, across: i32, upright: i32) -> Self {
        Self::new(
            self.x - across,
            self.y - upright,
            self.width + 2 * across,
            self.height + 2 * upright,
        )
    }

    /// So many columns to the right, and rows down.
    pub fn moved(self, [across, down]: [i32; 2]) -> Self {
        Self { x: self.x + across, y: self.y + down, ..self }
    }

    /// Its cells, column after column.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.x..self.right())
            .flat_map(move |x| (self.y..self.bottom()).map(move |y| Cell::new(x, y)))
    }

    /// Its image within `geometry`: from left to right, and from top to bottom, if asked.
    pub(super) fn flipped(self, geometry: Self, [across, upright]: [bool; 2]) -> Self {
        Self {
            x: if across { geometry.x + geometry.right() - self.right() } else { self.x },
            y: if upright { geometry.y + geometry.bottom() - self.bottom() } else { self.y },
            ..self
        }
    }

    pub(super) fn fill(self, grid: &mut Grid, tile: TileKind) {
        self.cells().for_each(|cell| grid.put(cell.x, cell.y, tile));
    }

    pub(super) fn is_all(self, grid: &Grid, tile: TileKind) -> bool {
        self.cells().all(|cell| grid.kind_at(cell.x, cell.y) == tile)
    }
}

impl From<[i32; 4]> for Area {
    fn from([x, y, width, height]: [i32; 4]) -> Self {
        Self { x, y, width, height }
    }
}

impl From<Area> for [i32; 4] {
    fn from(area: Area) -> Self {
        [area.x, area.y, area.width, area.height]
    }
}
