//! How a walker gets from column to column, on level floors and over ramps.

use super::{Habitat, Spawn};
use crate::terrain::{Cell, Grid};

impl Grid {
    /// The air cell above the floor that goes on from the one under `cell`, in the column to the left (-1) or the right (1).
    #[inline(always)]
    pub(crate) fn floor_beside(&self, cell: Cell, direction: i32) -> Option<Cell> {
        let x = cell.x + direction;
        let own = self.kind_at(cell.x, cell.y + 1);
        let ahead = self.kind_at(x, cell.y);
        let under_it = self.kind_at(x, cell.y + 1);
        if own.is_released() && ahead.is_released() && under_it.is_released() {
            (ahead.is_air() && under_it.is_floor()).then_some(Cell::new(x, cell.y))
        } else {
            self.floor_beside_among_shapes(cell, direction)
        }
    }

    #[cold]
    fn floor_beside_among_shapes(&self, cell: Cell, direction: i32) -> Option<Cell> {
        let x = cell.x + direction;
        let edge = self.floor_edge(cell, direction)?;
        let goes_on = |next: &Cell| {
            self.kind_at(x, next.y).is_air() && self.floor_edge(*next, -direction) == Some(edge)
        };
        [0, -1, 1].into_iter().map(|down| Cell::new(x, cell.y + down)).find(goes_on)
    }

    /// The cells that a walker passes after `cell`, until its floor ends.
    #[inline]
    pub(crate) fn walk(&self, cell: Cell, direction: i32) -> impl Iterator<Item = Cell> {
        let mut last = cell;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                last = self.floor_beside(last, direction)?;
                Some(last)
            },
        )
    }

    /// Counts the cells of [`Self::walk`] until one fails the test, up to `most`.
    /// The search for spawn points spends much of its time here, and a loop is quicker than the iterator.
    #[inline(always)]
    pub(crate) fn walkable(
        &self,
        mut cell: Cell,
        direction: i32,
        most: i32,
        passes: impl Fn(&Cell) -> bool,
    ) -> i32 {
        for count in 0..most {
            match self.floor_beside(cell, direction) {
                Some(next) if passes(&next) => cell = next,
                _ => return count,
            }
        }
        most
    }

    /// The `y` of the floor under a cell, at its left (-1) or right (1) side.
    pub(crate) fn floor_edge(&self, cell: Cell, side: i32) -> Option<f64> {
        let floor = self.kind_at(cell.x, cell.y + 1);
        let heights = if floor.is_floor() { [1.0; 2] } else { floor.ramp_heights()? };
        Some(f64::from(cell.y + 2) - heights[usize::from(side > 0)])
    }
}

impl Spawn {
    /// The air cell above the patrol's floor in a column. Only a walker on ramps leaves the row of its spawn point.
    #[doc(hidden)]
    pub fn cell_in(&self, grid: &Grid, x: i32) -> Cell {
        let steps = if self.habitat == Habitat::Air { 0 } else { (x - self.cell.x).abs() };
        let last = grid.walk(self.cell, (x - self.cell.x).signum()).take(steps as usize).last();
        Cell::new(x, last.unwrap_or(self.cell).y)
    }

    /// That cell for each column of the patrol: its own, then those to the left, and then those to the right.
    pub(crate) fn cells(&self, grid: &Grid) -> impl Iterator<Item = Cell> {
        let Self { cell, habitat, .. } = *self;
        let side = move |direction: i32, count: i32| {
            (0..count).scan(cell, move |last, _| {
                let on_its_floor = match habitat {
                    Habitat::Air => None,
                    _ => grid.floor_beside(*last, direction),
                };
                *last = on_its_floor.unwrap_or(Cell::new(last.x + direction, last.y));
                Some(*last)
            })
        };
        std::iter::once(cell)
            .chain(side(-1, cell.x - self.patrol_left))
            .chain(side(1, self.patrol_right - cell.x))
    }

    /// The patrol cut into parts that each keep to one row. On a level floor it is the only one.
    pub(crate) fn level_parts(&self, grid: &Grid) -> Vec<Self> {
        if self.cells(grid).all(|cell| cell.y == self.cell.y) {
            return vec![*self];
        }
        let mut cells: Vec<Cell> = self.cells(grid).collect();
        cells.sort_unstable();
        let part = |cells: &[Cell]| Self {
            cell: cells[0],
            patrol_left: cells[0].x,
            patrol_right: cells[cells.len() - 1].x,
            ..*self
        };
        cells.chunk_by(|a, b| a.y == b.y).map(part).collect()
    }

    /// [`threatens`](Self::threatens) for a patrol that may cross ramps.
    #[doc(hidden)]
    pub fn threatens_on(&self, grid: &Grid, place: Cell) -> bool {
        let is_near = (self.patrol_left - Self::SAFE_TILES..=self.patrol_right + Self::SAFE_TILES)
            .contains(&place.x);
        is_near && self.level_parts(grid).iter().any(|part| part.threatens(place))
    }
}
