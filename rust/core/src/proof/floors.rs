//! Finds the tops of a grid's ground and platforms, whatever body is to stand on them.

use crate::terrain::Grid;

/// Cells side by side that can be stood on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Floor {
    pub row: i32,
    /// The first and the last.
    pub columns: [i32; 2],
}

/// Every floor of a grid, in the order of their first columns.
pub(super) fn floors(grid: &Grid) -> Vec<Floor> {
    let mut floors: Vec<Floor> = Vec::with_capacity(grid.width() as usize / 2);
    // For each row, its floor that came last.
    let mut latest: Vec<Option<usize>> = vec![None; grid.height() as usize];
    // Nobody gets on top of a ceiling that closes the whole map.
    let is_closed = (0..grid.width()).all(|x| grid.kind_at(x, 0).is_solid());
    for columns in grid.equal_columns() {
        let first = columns.start;
        let last = columns.end - 1;
        let mut under_a_roof = if is_closed { 0 } else { -1 };
        for (rows, kind) in grid.runs(first).filter(|(_, kind)| kind.is_floor()) {
            // Only the top of solid ground is a floor, and each platform of a stack is one.
            let tops = rows.start..if kind.is_solid() { rows.start + 1 } else { rows.end };
            for row in tops.filter(|row| *row != under_a_roof) {
                match latest[row as usize].map(|index| &mut floors[index].columns[1]) {
                    Some(end) if *end == first - 1 => *end = last,
                    _ => {
                        latest[row as usize] = Some(floors.len());
                        floors.push(Floor { row, columns: [first, last] });
                    }
                }
            }
            if kind.is_solid() {
                under_a_roof = rows.end;
            }
        }
    }
    floors
}
