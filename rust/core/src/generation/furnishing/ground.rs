//! The top of a stage's ground, column by column, for the steps that put things on it.

use std::ops::Range;

use crate::generation::layout::{StageLayout, arena};
use crate::generation::sketch::Zone;
use crate::level::{Level, Spawn};
use crate::terrain::{Cell, Grid};

#[derive(Clone)]
pub(crate) struct Ground {
    /// The row of the air cell above the ground. None in a pit, and where a hazard, a ladder or a spring stands.
    rows: Vec<Option<i32>>,
    /// Whether that ground is a ramp.
    is_sloped: Vec<bool>,
    zones: Vec<Zone>,
    /// The columns that are too near a checkpoint for a patrol.
    is_sheltered: Vec<bool>,
    /// The columns before which the map will be cut.
    pub seams: Vec<i32>,
    /// From the start to the goal, or to the place before the arena's gate.
    pub course: Range<i32>,
}

impl Ground {
    pub fn of(level: &Level, layout: &StageLayout, seams: Vec<i32>) -> Self {
        let mut rows = Vec::with_capacity(level.grid.width() as usize);
        let mut is_sloped = Vec::with_capacity(rows.capacity());
        for columns in level.grid.equal_columns() {
            let row = top_row(&level.grid, columns.start);
            rows.resize(columns.end as usize, row);
            is_sloped.resize(columns.end as usize, is_a_ramp(&level.grid, columns.start, row));
        }
        let mut zones = Vec::with_capacity(rows.len());
        for beat in &layout.beats {
            zones.resize(zones.len() + beat.sketch.ground.len(), beat.zone);
        }
        let gate = arena::forecourt(level).map(|cell| cell.x);
        let mut ground = Self {
            rows,
            is_sloped,
            zones,
            is_sheltered: vec![false; level.grid.width() as usize],
            seams: seams.clone(),
            course: level.start.x..gate.unwrap_or(level.goal.x),
        };
        level.checkpoints.iter().for_each(|cell| ground.shelter(cell.x));
        // A segment's start is on its first floor.
        for seam in seams {
            ground.shelter(seam);
            if let Some(x) = (seam..level.grid.width()).find(|x| ground.cell(*x).is_some()) {
                ground.shelter(x);
            }
        }
        ground
    }

    /// Keeps patrols away from a column.
    pub fn shelter(&mut self, x: i32) {
        let near = self.is_sheltered.iter_mut().take((x + Spawn::SAFE_TILES + 1) as usize);
        near.skip((x - Spawn::SAFE_TILES).max(0) as usize).for_each(|column| *column = true);
    }

    pub fn zone(&self, x: i32) -> Zone {
        self.zones.get(x as usize).copied().unwrap_or(Zone::Kept)
    }

    pub fn takes_enemies(&self, x: i32) -> bool {
        self.zone(x).takes_enemies() && !self.is_sheltered[x as usize]
    }

    /// Takes note of a change to the cells.
    pub fn update(&mut self, grid: &Grid, columns: Range<i32>) {
        for x in columns {
            let row = top_row(grid, x);
            self.rows[x as usize] = row;
            self.is_sloped[x as usize] = is_a_ramp(grid, x, row);
        }
    }

    pub fn cell(&self, x: i32) -> Option<Cell> {
        Some(Cell::new(x, (*self.rows.get(usize::try_from(x).ok()?)?)?))
    }

    /// The same, but not above a ramp.
    pub fn level_cell(&self, x: i32) -> Option<Cell> {
        self.cell(x).filter(|_| !self.is_sloped[x as usize])
    }

    /// The row above the ground, if that is level and safe in all of the columns.
    pub fn level_row(&self, mut columns: Range<i32>) -> Option<i32> {
        let row = self.level_cell(columns.next()?)?.y;
        columns.all(|x| self.level_cell(x).is_some_and(|cell| cell.y == row)).then_some(row)
    }

    /// Whether a pit, a hazard or the map's side is no more than `distance` columns away.
    pub fn is_near_danger(&self, x: i32, distance: i32) -> bool {
        let near = self.rows.get((x - distance) as usize..(x + distance + 1) as usize);
        near.is_none_or(|rows| rows.contains(&None))
    }

    pub fn is_open(&self, mut columns: Range<i32>) -> bool {
        columns.all(|x| self.zone(x) == Zone::Open)
    }
}

fn top_row(grid: &Grid, x: i32) -> Option<i32> {
    let column = grid.column(x);
    let above = column.iter().rposition(|tile| !tile.is_solid())?;
    let has_ground = above + 1 < column.len();
    let has_a_ramp = column[above].is_shaped() && column[above].ramp_heights().is_some();
    let row = above.checked_sub(usize::from(has_a_ramp))?;
    (has_ground && column[row].is_air()).then_some(row as i32)
}

fn is_a_ramp(grid: &Grid, x: i32, row_above: Option<i32>) -> bool {
    row_above.is_some_and(|row| grid.kind_at(x, row + 1).is_shaped())
}
