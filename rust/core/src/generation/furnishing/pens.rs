//! Sinks a level floor between two walls, for an enemy that turns only at walls.

use super::Ground;
use crate::generation::fitting::Reach;
use crate::generation::sketch::Sketch;
use crate::level::{Habitat, Spawn};
use crate::terrain::{Cell, Grid, TileKind};

/// How many columns wider than the least a pen may be.
const SLACK: i32 = 2;

/// The least and greatest width of a pen for an enemy of `size` cells: the player can land on either side of it.
pub(crate) fn widths(reach: &Reach, size: [i32; 2]) -> [i32; 2] {
    let least = (size[0] + 2 * reach.character.cells_wide() + 2)
        .max(Spawn::PATROL_TILES[0])
        .max(reach.footing);
    [least, least + SLACK]
}

/// A pen with its middle in column `x`, if the ground there has level rims that the player can climb.
pub(crate) fn plan(
    grid: &Grid,
    ground: &Ground,
    reach: &Reach,
    x: i32,
    size: [i32; 2],
) -> Option<Spawn> {
    let [least, most] = widths(reach, size);
    (least..=most).find_map(|width| {
        let left = x - width / 2;
        let end = x - width / 2 + width;
        let rims = [
            ground.level_row(left - reach.footing..left)?,
            ground.level_row(end..end + reach.footing)?,
        ];
        // An enemy that feels for walls at half its height finds these.
        let y = rims[0].max(rims[1]) + size[1] / 2 + 1;
        let is_free = |x| {
            ground.cell(x).is_some()
                && (y - size[1] - 1..=y).all(|y| !grid.kind_at(x, y).is_one_way())
        };
        let sketch = || {
            Sketch::default()
                .floor(reach.footing, 0)
                .floor(width, rims[0] - y)
                .floor(reach.footing, rims[0] - rims[1])
        };
        let fits = y + 1 < grid.height()
            && ground.is_open(left..end)
            && (left..end).all(is_free)
            && reach.holds(&sketch());
        fits.then_some(Spawn {
            cell: Cell::new(x, y),
            patrol_left: left,
            patrol_right: end - 1,
            habitat: Habitat::Pen,
        })
    })
}

pub(crate) fn dig(grid: &mut Grid, ground: &mut Ground, pen: &Spawn) {
    for x in pen.patrol_left..=pen.patrol_right {
        let top = ground.cell(x).map_or(0, |cell| cell.y + 1).min(pen.cell.y + 1);
        for y in top..grid.height() {
            grid.put(x, y, if y > pen.cell.y { TileKind::Solid } else { TileKind::Air });
        }
    }
    ground.update(grid, pen.patrol_left..pen.patrol_right + 1);
}
