//! Finds the floors of a column.

use crate::terrain::Grid;

/// The rows of the tiles in a column that can be stood on, from the top down. What moves or crumbles is no tile.
pub(crate) fn floor_rows(grid: &Grid, x: i32) -> impl Iterator<Item = i32> {
    let is_timed = move |y: i32| {
        let mut near = grid.timed().iter().filter(|timed| timed.columns().contains(&x));
        near.any(|timed| timed.stops().any(|stop| stop.cell.y == y))
    };
    let is_a_floor = move |y: &i32| {
        let [kind, above] = [grid.kind_at(x, *y), grid.kind_at(x, y - 1)];
        let is_covered = above.is_solid()
            || above.ramp_heights().is_some()
            || (above.is_one_way() && kind.is_one_way());
        (kind.is_floor() || kind.ramp_heights().is_some()) && !is_covered && !is_timed(*y)
    };
    // The top of a ceiling is out of the map.
    (1..grid.height()).filter(is_a_floor)
}

pub(crate) fn is_floorless(grid: &Grid, x: i32) -> bool {
    floor_rows(grid, x).next().is_none()
}
