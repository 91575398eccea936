//! The cells of a map, and the two kinds of coordinate: whole cells and points in tiles.

use serde::{Deserialize, Serialize};

/// What a cell holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    /// Nothing.
    #[default]
    Air,
    /// Blocks from every side.
    Solid,
    /// A one-way platform: carries from above, lets through from below and from the sides.
    Platform,
    /// Hurts on touch and blocks nothing.
    Hazard,
}

impl Tile {
    /// Whether a body can stand on it.
    pub fn is_floor(self) -> bool {
        matches!(self, Self::Solid | Self::Platform)
    }
}

/// A cell's column and row. Cell (0, 0) is the top left one.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The middle of the cell's bottom edge, where the feet of a body that stands in it are.
    pub fn feet(self) -> Point {
        Point::new(f64::from(self.x) + 0.5, f64::from(self.y) + 1.0)
    }
}

impl std::ops::Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl std::ops::Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl std::ops::Neg for Cell {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "({}, {})", self.x, self.y)
    }
}

/// A position in tiles, or a velocity in tiles a second. A body's position is the middle of its feet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

/// The column or row that holds a coordinate. `f64::floor` is a library call on baseline x86-64.
pub(crate) fn cell_of(coordinate: f64) -> i32 {
    let truncated = coordinate as i32;
    truncated - i32::from(f64::from(truncated) > coordinate)
}

/// A rectangle of tiles. Its sides are endless walls; above and below it is air.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: i32,
    height: i32,
    /// Column after column, since stages are built and scanned from left to right.
    tiles: Vec<Tile>,
}

impl Grid {
    /// The longer side of the largest map. On 16 px tiles, 32-bit positions get too coarse for collision past it.
    pub const MAX_LENGTH: i32 = 30_000;
    /// Its shorter side.
    pub const MAX_BREADTH: i32 = 512;

    /// Whether a map can have so many columns and rows.
    pub fn can_be(width: f64, height: f64) -> bool {
        width.max(height) <= f64::from(Self::MAX_LENGTH)
            && width.min(height) <= f64::from(Self::MAX_BREADTH)
    }

    /// A grid of air.
    pub fn new(width: i32, height: i32) -> Self {
        let (width, height) = (width.max(0), height.max(0));
        Self { width, height, tiles: vec![Tile::Air; width as usize * height as usize] }
    }

    /// Some of another grid's columns, side by side.
    pub(crate) fn of_columns(other: &Self, columns: impl Iterator<Item = i32>) -> Self {
        let mut grid = Self::new(0, other.height);
        for x in columns {
            grid.tiles.extend_from_slice(other.column(x));
            grid.width += 1;
        }
        grid
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Whether the cell is one of the grid's.
    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }

    /// The tile in column `x` and row `y`, inside the grid or out.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Tile {
        if x < 0 || x >= self.width {
            Tile::Solid
        } else if y < 0 || y >= self.height {
            Tile::Air
        } else {
            self.tiles[self.index(x, y)]
        }
    }

    /// Sets a tile. Outside the grid it does nothing.
    pub fn set(&mut self, x: i32, y: i32, tile: Tile) {
        if self.contains(Cell::new(x, y)) {
            let index = self.index(x, y);
            self.tiles[index] = tile;
        }
    }

    /// Every cell that is not air, column after column.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        (0..self.width).flat_map(move |x| {
            let column = self.column(x).iter().zip(0..);
            column
                .filter(|(tile, _)| **tile != Tile::Air)
                .map(move |(tile, y)| (Cell::new(x, y), *tile))
        })
    }

    pub(crate) fn column(&self, x: i32) -> &[Tile] {
        &self.tiles[self.index(x, 0)..][..self.height as usize]
    }

    fn index(&self, x: i32, y: i32) -> usize {
        x as usize * self.height as usize + y as usize
    }
}
