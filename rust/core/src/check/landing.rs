//! Finds the floor that a marker belongs on.

use super::convex::span_at;
use super::tracing::is_ground;
use crate::level::Level;
use crate::terrain::{Cell, Grid, Material, Part};

/// The places across a cell at which it is searched for a floor.
const PROBES: [f64; 5] = [0.5, 0.3, 0.7, 0.1, 0.9];
/// A height that is too small to matter, in tiles.
const HAIR: f64 = 0.005;

/// The cell above the first floor below `cell`, or `cell` if there is none.
pub fn landing_from(level: &Level, cell: Cell) -> Cell {
    let grid = &level.grid;
    let x = cell.x;
    for y in cell.y..grid.height() {
        if y != cell.y && grid.kind_at(x, y).obstructs() {
            break;
        }
        if floors_in(grid, x, y).any(|depth| depth > HAIR) {
            let above = grid.kind_at(x, y - 1);
            return Cell::new(x, y - i32::from(!above.is_shaped() && !above.obstructs()));
        }
        if grid.kind_at(x, y + 1).is_floor() || floors_in(grid, x, y + 1).any(|depth| depth <= HAIR)
        {
            return Cell::new(x, y);
        }
    }
    cell
}

/// How far below the top of a shaped cell its open floors are.
fn floors_in(grid: &Grid, x: i32, y: i32) -> impl Iterator<Item = f64> {
    let parts = if grid.kind_at(x, y).is_shaped() { grid.parts_at(x, y) } else { &[] };
    let floor_at = move |part: &Part, across: f64| {
        let [top, _] = span_at(&part.corners, across)?;
        // Beside the middle, a steep side is a wall that the body passes.
        let is_gentle = [-0.01, 0.01].into_iter().any(|step| {
            span_at(&part.corners, across + step)
                .is_some_and(|[next, _]| (next - top).abs() < 0.011)
        });
        let (row, above) = if top < HAIR { (y - 1, 1.0 - HAIR) } else { (y, top - HAIR) };
        let is_open = !grid.parts_at(x, row).iter().any(|other| {
            other.material == Material::Solid
                && span_at(&other.corners, across)
                    .is_some_and(|[top, bottom]| (top..=bottom).contains(&above))
        });
        (is_open && (is_gentle || across == PROBES[0])).then_some(top)
    };
    let ground = parts.iter().filter(|part| is_ground(part.material));
    ground.flat_map(move |part| PROBES.into_iter().filter_map(move |across| floor_at(part, across)))
}
