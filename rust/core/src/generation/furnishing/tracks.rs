//! Finds the gaps that a moving platform could carry the player across.

use crate::generation::fitting::Reach;
use crate::level::{Marker, MarkerKind};
use crate::terrain::{Cell, Grid};

/// The widths of those gaps. A ride across a wider one would be a long wait.
const WIDTHS: std::ops::RangeInclusive<i32> = 2 * Marker::MOVER_TILES..=12;
/// The most rows between the floors on the two sides.
const MOST_RISE: i32 = 2;

/// The tracks that begin in column `x`, at the end of one floor, and lead to the beginning of another.
pub(super) fn from_column(grid: &Grid, reach: &Reach, x: i32) -> Vec<Marker> {
    if x < 1 || grid.column(x - 1) == grid.column(x) {
        return Vec::new();
    }
    let tops = grid.runs(x - 1).map(|(rows, _)| rows.start);
    let edges = tops.filter(|row| grid.kind_at(x, *row).is_air() && is_stood_on(grid, x - 1, *row));
    edges.flat_map(|row| from_edge(grid, reach, Cell::new(x, row))).collect()
}

/// `first` is the cell of air beside the floor's last one.
fn from_edge(grid: &Grid, reach: &Reach, first: Cell) -> Vec<Marker> {
    let rows = first.y - MOST_RISE..=first.y + MOST_RISE;
    let is_open = |x: &i32| rows.clone().rev().all(|y| grid.kind_at(*x, y).is_air());
    let width = (first.x..=first.x + WIDTHS.end()).take_while(is_open).count() as i32;
    let far_row = rows.clone().find(|row| is_stood_on(grid, first.x + width, *row));
    let Some(far_row) = far_row.filter(|_| WIDTHS.contains(&width)) else { return Vec::new() };

    let columns = first.x..first.x + width;
    let drop_below =
        |x: i32, row: i32| (row..grid.height()).find(|y| !grid.kind_at(x, *y).is_air());
    let is_deadly = |x| drop_below(x, first.y).is_none_or(|y| grid.kind_at(x, y).hurts());
    // A wider pit is there to be crossed with a skill, which the platform would make needless.
    if width > reach.gap && columns.clone().any(is_deadly) {
        return Vec::new();
    }
    // Below the two floors it is out of the way of a jump across, and above them of a step off the edge.
    let track_rows = [first.y.max(far_row) + 1, first.y.min(far_row) - 1];
    let is_in_reach = |row: &i32| (row - first.y).abs().max(row - far_row) <= reach.rise;
    let leaves_headroom = |row: &i32| {
        let lowest = row + reach.character.cells_tall();
        columns.clone().all(|x| drop_below(x, *row).is_none_or(|y| y > lowest))
    };
    let track = |row| Marker {
        kind: MarkerKind::MovingPlatform,
        cell: Cell::new(first.x, row),
        size: [width, 1],
    };
    track_rows.into_iter().filter(is_in_reach).filter(leaves_headroom).map(track).collect()
}

fn is_stood_on(grid: &Grid, x: i32, row: i32) -> bool {
    grid.kind_at(x, row).is_floor() && grid.kind_at(x, row - 1).is_air()
}
