//! The cells of a map.

use std::ops::Range;
use std::sync::Arc;

use super::{
    Cell, IrregularCells, Lineup, LoopingPlatform, Loops, Material, Part, TileKind, Timed,
};
use crate::released::Tile;

/// A rectangle of tiles. Its sides are endless walls; above and below it is air.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: i32,
    height: i32,
    /// Column after column, since stages are built and scanned from left to right.
    tiles: Vec<TileKind>,
    /// The parts of its irregular cells. Only a hand-made level has any.
    irregular: Option<Arc<IrregularCells>>,
    /// The same goes for looping platforms.
    loops: Option<Arc<Loops>>,
    /// What the released [`Level`](crate::Level) has no field for, in the order of their cells.
    pub(super) lineups: Vec<Lineup>,
    pub(super) timed: Vec<Timed>,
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
        let width = width.max(0);
        let height = height.max(0);
        Self {
            width,
            height,
            tiles: vec![TileKind::Air; width as usize * height as usize],
            irregular: None,
            loops: None,
            lineups: Vec::new(),
            timed: Vec::new(),
        }
    }

    /// Its columns from `first` on, with the shapes of their irregular cells.
    pub(crate) fn columns_from(&self, first: i32) -> Self {
        let mut part = Self::of_columns(self, first..self.width);
        let cells = part.filled_cells().filter(|(_, kind)| *kind == TileKind::Irregular);
        for cell in cells.map(|(cell, _)| cell).collect::<Vec<_>>() {
            part.put_parts(cell, self.parts_at(first + cell.x, cell.y).to_vec());
        }
        part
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
        self.kind_at(x, y).into()
    }

    /// Sets a tile. Outside the grid it does nothing.
    pub fn set(&mut self, x: i32, y: i32, tile: Tile) {
        self.put(x, y, tile.into());
    }

    /// Every cell that is not air, column after column.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        self.filled_cells().map(|(cell, kind)| (cell, kind.into()))
    }

    /// [`get`](Self::get) for every kind of tile.
    #[doc(hidden)]
    #[inline]
    pub fn kind_at(&self, x: i32, y: i32) -> TileKind {
        if x < 0 || x >= self.width {
            TileKind::Solid
        } else if y < 0 || y >= self.height {
            TileKind::Air
        } else {
            self.tiles[self.index(x, y)]
        }
    }

    /// [`set`](Self::set) for every kind of tile.
    #[doc(hidden)]
    pub fn put(&mut self, x: i32, y: i32, tile: TileKind) {
        if self.contains(Cell::new(x, y)) {
            let index = self.index(x, y);
            self.tiles[index] = tile;
        }
    }

    /// All that a body can meet in a cell.
    #[doc(hidden)]
    #[inline]
    pub fn parts_at(&self, x: i32, y: i32) -> &[Part] {
        match (self.kind_at(x, y), &self.irregular) {
            (TileKind::Air, _) => &[],
            (TileKind::Irregular, Some(cells)) => cells.parts_at(Cell::new(x, y)),
            (kind, _) => kind.parts(),
        }
    }

    /// Whether a cell has something solid that is as tall as the cell, and no ramp.
    pub(crate) fn has_a_wall(&self, x: i32, y: i32) -> bool {
        let is_a_wall = |part: &Part| {
            part.material == Material::Solid && part.bounds[1].y - part.bounds[0].y > 0.99
        };
        let kind = self.kind_at(x, y);
        kind.is_solid()
            || (kind == TileKind::Irregular && self.parts_at(x, y).iter().any(is_a_wall))
    }

    /// A number that is the same for two irregular cells only if their parts are.
    pub(crate) fn digest_at(&self, cell: Cell) -> u64 {
        self.irregular.as_ref().map_or(0, |cells| cells.digest_at(cell))
    }

    /// Makes a cell an irregular one.
    pub(crate) fn put_parts(&mut self, cell: Cell, parts: Vec<Part>) {
        self.put(cell.x, cell.y, TileKind::Irregular);
        Arc::make_mut(self.irregular.get_or_insert_default()).insert(cell, parts);
    }

    /// The platforms that move through it.
    pub(crate) fn looping_platforms(&self) -> &[LoopingPlatform] {
        self.loops.as_ref().map_or(&[], |loops| &loops.platforms)
    }

    /// Sets the platforms that move through it.
    #[doc(hidden)]
    pub fn set_looping_platforms(&mut self, platforms: Vec<LoopingPlatform>) {
        self.set_loops(Loops { platforms, open: None });
    }

    pub(crate) fn set_loops(&mut self, loops: Loops) {
        self.loops = (!loops.platforms.is_empty()).then(|| Arc::new(loops));
    }

    /// If the tracks of its platforms have been made hazards, the grid without those.
    pub(crate) fn without_barred_tracks(&self) -> Option<&Self> {
        self.loops.as_ref()?.open.as_ref()
    }

    /// Whether it has only the kinds of tile that release 0.1.0 has: no ramp, ladder, spring or irregular cell.
    #[doc(hidden)]
    pub fn is_plain(&self) -> bool {
        // The released kinds are the first four, so this is one quick pass over the bytes.
        self.tiles.iter().fold(0, |all, kind| all | *kind as u8) <= TileKind::Hazard as u8
    }

    /// [`put`](Self::put) for some rows of a column.
    pub(crate) fn fill(&mut self, x: i32, rows: Range<i32>, tile: TileKind) {
        let [top, end] = [rows.start.max(0), rows.end.min(self.height)];
        if (0..self.width).contains(&x) && top < end {
            let first = self.index(x, top);
            self.tiles[first..][..(end - top) as usize].fill(tile);
        }
    }

    /// [`filled`](Self::filled) for every kind of tile.
    #[doc(hidden)]
    pub fn filled_cells(&self) -> impl Iterator<Item = (Cell, TileKind)> + '_ {
        (0..self.width).flat_map(move |x| {
            let column = self.column(x).iter().zip(0..);
            column.filter(|(tile, _)| !tile.is_air()).map(move |(tile, y)| (Cell::new(x, y), *tile))
        })
    }

    pub(crate) fn column(&self, x: i32) -> &[TileKind] {
        &self.tiles[self.index(x, 0)..][..self.height as usize]
    }

    /// A column from the top down, as the rows of each stretch of one kind. Air is left out.
    pub(crate) fn runs(&self, x: i32) -> impl Iterator<Item = (Range<i32>, TileKind)> {
        let column = self.column(x);
        let mut y = 0;
        std::iter::from_fn(move || {
            let top = y + leading(&column[y..], TileKind::Air);
            let kind = *column.get(top)?;
            y = top + leading(&column[top..], kind);
            Some((top as i32..y as i32, kind))
        })
    }

    /// All columns from left to right, with equal neighbours together. A scan needs to look at only one of those.
    pub(crate) fn equal_columns(&self) -> impl Iterator<Item = Range<i32>> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let first = end;
            let column = (first < self.width).then(|| self.column(first))?;
            end = (first + 1..self.width)
                .find(|x| !are_equal(self.column(*x), column))
                .unwrap_or(self.width);
            Some(first..end)
        })
    }

    /// Whether a column has a solid cell, a ramp or a spring in some rows.
    #[inline]
    pub(crate) fn has_obstacle(&self, x: i32, rows: Range<i32>) -> bool {
        if !(0..self.width).contains(&x) {
            return !rows.is_empty();
        }
        let inside = rows.start.max(0) as usize..rows.end.clamp(0, self.height) as usize;
        self.column(x)
            .get(inside)
            .is_some_and(|cells| cells.iter().any(|kind| kind.is_solid() || kind.is_shaped()))
    }

    /// The kinds of a cell and the three below it, one in each byte from the lowest up.
    #[inline]
    pub(crate) fn four_kinds_from(&self, x: i32, y: i32) -> u32 {
        let is_inside = (0..self.width).contains(&x) && (0..self.height - 3).contains(&y);
        let inside = is_inside.then(|| self.tiles[self.index(x, y)..].first_chunk()).flatten();
        let kinds = inside.copied().unwrap_or_else(|| [0, 1, 2, 3].map(|n| self.kind_at(x, y + n)));
        u32::from_le_bytes(kinds.map(|kind| kind as u8))
    }

    fn index(&self, x: i32, y: i32) -> usize {
        x as usize * self.height as usize + y as usize
    }
}

/// How many cells at the front are of one kind. Most of a map is open sky or deep ground, so it compares eight at a time.
#[inline]
pub(crate) fn leading(cells: &[TileKind], kind: TileKind) -> usize {
    let (eights, rest) = cells.as_chunks::<8>();
    for (index, eight) in eights.iter().enumerate() {
        let differences =
            u64::from_le_bytes(eight.map(|cell| cell as u8)) ^ u64::from_le_bytes([kind as u8; 8]);
        if differences != 0 {
            return 8 * index + differences.trailing_zeros() as usize / 8;
        }
    }
    8 * eights.len() + rest.iter().take_while(|cell| **cell == kind).count()
}

/// For two columns of one grid. It compares eight cells at a time, which `==` does not.
#[inline]
fn are_equal(one: &[TileKind], other: &[TileKind]) -> bool {
    let bytes = |eight: &[TileKind; 8]| u64::from_le_bytes(eight.map(|cell| cell as u8));
    let (Some(one_end), Some(other_end)) = (one.last_chunk(), other.last_chunk()) else {
        return one == other;
    };
    let mut pairs = one.as_chunks().0.iter().zip(other.as_chunks().0);
    bytes(one_end) == bytes(other_end) && pairs.all(|(one, other)| bytes(one) == bytes(other))
}
