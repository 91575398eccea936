//! The top of a stage's ground, column by column, for the steps that put things on it.

use std::ops::Range;

use super::arena;
use super::compose::Layout;
use crate::dice::Dice;
use crate::grid::{Cell, Grid, Tile};
use crate::level::Level;
use crate::marker::MarkerKind;

#[derive(Clone)]
pub(super) struct Ground {
    /// The row of the air cell above the ground. None in a pit, and where a hazard stands.
    rows: Vec<Option<i32>>,
    /// The columns whose platforms and edges the way to the goal leads over.
    in_set_piece: Vec<bool>,
    /// From the start to the goal, or to the place before the arena's gate.
    pub course: Range<i32>,
}

impl Ground {
    pub fn of(level: &Level, layout: &Layout) -> Self {
        let columns = layout
            .beats
            .iter()
            .flat_map(|beat| beat.sketch.ground.iter().map(|_| beat.is_set_piece));
        let gate =
            level.marked(MarkerKind::Arena).next().map(|arena| arena.cell.x - arena::FORECOURT);
        Self {
            rows: (0..level.grid.width()).map(|x| top_row(&level.grid, x)).collect(),
            in_set_piece: columns.collect(),
            course: level.start.x..gate.unwrap_or(level.goal.x),
        }
    }

    /// Takes note of a change to the cells.
    pub fn update(&mut self, grid: &Grid, columns: Range<i32>) {
        columns.for_each(|x| self.rows[x as usize] = top_row(grid, x));
    }

    pub fn cell(&self, x: i32) -> Option<Cell> {
        Some(Cell::new(x, (*self.rows.get(usize::try_from(x).ok()?)?)?))
    }

    /// The row above the ground, if that is level and safe in all of the columns.
    pub fn level_row(&self, mut columns: Range<i32>) -> Option<i32> {
        let row = self.cell(columns.next()?)?.y;
        columns.all(|x| self.cell(x).is_some_and(|cell| cell.y == row)).then_some(row)
    }

    /// Whether a pit, a hazard or the map's side is no more than `distance` columns away.
    pub fn is_near_danger(&self, x: i32, distance: i32) -> bool {
        (x - distance..=x + distance).any(|x| self.cell(x).is_none())
    }

    pub fn is_open(&self, mut columns: Range<i32>) -> bool {
        columns.all(|x| self.in_set_piece.get(x as usize) == Some(&false))
    }
}

fn top_row(grid: &Grid, x: i32) -> Option<i32> {
    let column = grid.column(x);
    let above = column.iter().rposition(|tile| *tile != Tile::Solid)?;
    (above + 1 < column.len() && column[above] == Tile::Air).then_some(above as i32)
}

/// Spreads `count` things over the columns. Each tries its own share from a random column on, and then the next share.
pub(super) fn scatter(
    columns: Range<i32>,
    count: i32,
    dice: &mut Dice,
    mut place: impl FnMut(i32, &mut Dice) -> bool,
) {
    let length = (columns.end - columns.start).max(0);
    let end_of = |share: i32| {
        columns.start + (i64::from(length) * i64::from(share.min(count)) / i64::from(count)) as i32
    };
    for share in 0..count {
        let (first, end) = (end_of(share), end_of(share + 1));
        let from = dice.between(first, end - 1);
        _ = (from..end).chain(first..from).chain(end..end_of(share + 2)).any(|x| place(x, dice));
    }
}
