//! A grid as it is seen from one of its cells, with a record of what was looked at.

use std::cell::RefCell;

use super::{Cell, CellRange, Grid, Obstacle, Point, Silhouette, cell_of};

/// Some rows of one column, counted from the origin.
#[derive(Clone, Copy)]
pub(crate) struct SeenColumn {
    pub x: i32,
    pub rows: [i32; 2],
}

pub(crate) struct Surroundings<'a> {
    grid: &'a Grid,
    /// Positions count from its top left corner.
    origin: Cell,
    seen: Option<RefCell<Vec<SeenColumn>>>,
}

impl<'a> Surroundings<'a> {
    /// In the grid's own coordinates, and with no record.
    pub fn of(grid: &'a Grid) -> Self {
        Self { grid, origin: Cell::default(), seen: None }
    }

    pub fn recorded(grid: &'a Grid, origin: Cell) -> Self {
        Self { grid, origin, seen: Some(RefCell::default()) }
    }

    pub fn into_record(self) -> Vec<SeenColumn> {
        self.seen.unwrap_or_default().into_inner()
    }

    /// The cells that a body covers while its feet are within a box.
    #[inline]
    pub fn cells_for(body: Silhouette, [low, high]: [Point; 2]) -> CellRange {
        CellRange {
            left: cell_of(low.x - body.half_width),
            right: cell_of(high.x + body.half_width),
            top: cell_of(low.y - body.height),
            bottom: cell_of(high.y),
        }
    }

    /// Adds all that is in some cells to `obstacles`.
    pub fn gather(&self, cells: CellRange, body: Silhouette, obstacles: &mut Vec<Obstacle<'a>>) {
        for x in cells.left..cells.right + 1 {
            self.record(x, [cells.top, cells.bottom]);
            for y in cells.top..cells.bottom + 1 {
                for part in self.grid.parts_at(self.origin.x + x, self.origin.y + y) {
                    obstacles.push(Obstacle::new(part, Cell::new(x, y).corner(), body));
                }
            }
        }
    }

    /// All that a body can meet while its feet are within a box.
    pub fn obstacles_within(&self, body: Silhouette, feet: [Point; 2]) -> Vec<Obstacle<'a>> {
        let mut obstacles = Vec::new();
        self.gather(Self::cells_for(body, feet), body, &mut obstacles);
        obstacles
    }

    fn record(&self, x: i32, rows: [i32; 2]) {
        let Some(mut seen) = self.seen.as_ref().map(RefCell::borrow_mut) else { return };
        match seen.iter_mut().find(|column| column.x == x) {
            Some(column) => {
                column.rows = [column.rows[0].min(rows[0]), column.rows[1].max(rows[1])]
            }
            None => seen.push(SeenColumn { x, rows }),
        }
    }
}
