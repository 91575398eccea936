//! Chooses edge and corner tiles from a cell's neighbours, with one table look-up a cell.

pub mod guess;

use crate::dice::{cell_roll, pick_weighted};
use crate::released::Tile;
use crate::terrain::{Cell, Grid, TileKind};

/// The neighbours of a cell, one bit each, clockwise from the top. Even bits are sides, odd bits corners.
pub type Neighbours = u8;

/// The offset of each neighbour, in the order of the bits.
pub const OFFSETS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The bit of the neighbour above.
pub const UP: Neighbours = 1 << 0;
/// The bit of the neighbour to the right.
pub const RIGHT: Neighbours = 1 << 2;
/// The bit of the neighbour below.
pub const DOWN: Neighbours = 1 << 4;
/// The bit of the neighbour to the left.
pub const LEFT: Neighbours = 1 << 6;
/// The bits of the four sides.
pub const SIDES: Neighbours = UP | RIGHT | DOWN | LEFT;
/// The bits of the four corners.
pub const CORNERS: Neighbours = !SIDES;

/// Drops each corner that lacks one of its two sides. That leaves the 47 patterns of a full terrain.
pub fn without_loose_corners(neighbours: Neighbours) -> Neighbours {
    neighbours & (SIDES | (neighbours.rotate_left(1) & neighbours.rotate_right(1)))
}

/// Which of a cell's neighbours hold the same tile. The ground goes on past every edge of the map.
pub fn neighbours_of(grid: &Grid, cell: Cell, tile: Tile) -> Neighbours {
    neighbours_of_kind(grid, cell, tile.into())
}

/// [`neighbours_of`] for every kind of tile. The ground also joins the ramps that lean on it.
#[doc(hidden)]
pub fn neighbours_of_kind(grid: &Grid, cell: Cell, kind: TileKind) -> Neighbours {
    let is_same = |(dx, dy): (i32, i32)| {
        let (x, y) = (cell.x + dx, cell.y + dy);
        if kind.is_solid() {
            let other = grid.kind_at(x.clamp(0, grid.width() - 1), y.clamp(0, grid.height() - 1));
            other == kind || (other.is_shaped() && joins_the_ground(other, dx, dy))
        } else {
            grid.kind_at(x, y) == kind
        }
    };
    OFFSETS
        .into_iter()
        .enumerate()
        .fold(0, |bits, (bit, offset)| bits | u8::from(is_same(offset)) << bit)
}

/// Whether a ramp at an offset from a solid cell covers the side or the corner at which they meet.
fn joins_the_ground(kind: TileKind, dx: i32, dy: i32) -> bool {
    kind.ramp_heights()
        .is_some_and(|heights| dy < 0 || (dx != 0 && heights[usize::from(dx < 0)] == 1.0))
}

/// A tile of the caller's, and the neighbours that it was drawn for.
#[derive(Clone, Copy, Debug)]
pub struct Piece<T> {
    /// Whatever identifies the tile to the caller.
    pub tile: T,
    /// The neighbours that it joins.
    pub joins: Neighbours,
    /// Its share among the pieces that fit equally well.
    pub weight: f64,
}

/// The best pieces for each pattern of neighbours.
#[derive(Clone, Debug)]
pub struct Lookup<T> {
    best: Vec<Vec<Piece<T>>>,
}

impl<T: Copy> Lookup<T> {
    /// Matches the pieces on the bits in `compared`. A pattern with no piece of its own gets the
    /// nearest one. None if no piece has any weight.
    pub fn new(pieces: &[Piece<T>], compared: Neighbours) -> Option<Self> {
        let usable = || pieces.iter().filter(|piece| piece.weight > 0.0);
        usable().next()?;
        let best_for = |pattern: Neighbours| {
            if pattern != without_loose_corners(pattern) {
                return Vec::new();
            }
            let mismatch = |piece: &Piece<T>| {
                let wrong = (piece.joins ^ pattern) & compared;
                // A wrong top is seen most, since feet stand on it, and a wrong corner least.
                (wrong & UP).count_ones() * 16
                    + (wrong & SIDES).count_ones() * 5
                    + (wrong & CORNERS).count_ones()
            };
            let least = usable().map(mismatch).min();
            usable().filter(|piece| Some(mismatch(piece)) == least).copied().collect()
        };
        Some(Self { best: (0..=Neighbours::MAX).map(best_for).collect() })
    }

    /// The tile for a cell. The same seed and cell always give the same variant.
    pub fn pick(&self, neighbours: Neighbours, seed: u32, cell: Cell) -> T {
        let pieces = &self.best[usize::from(without_loose_corners(neighbours))];
        let variant = match pieces.len() {
            1 => None,
            _ => pick_weighted(
                pieces.iter().map(|piece| piece.weight),
                cell_roll(seed, cell.x, cell.y),
            ),
        };
        pieces[variant.unwrap_or(0)].tile
    }
}
