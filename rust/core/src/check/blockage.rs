//! Says why a level is not finishable, by the one jump that comes nearest to leading on.

use crate::level::Level;
use crate::proof::{Anchor, Character, Ledge, LedgeStatus, Prover};
use crate::terrain::{Cell, Grid, Material, TileKind};

/// A floor that is long enough for any run-up, and the most ledges that are tried as the take-off.
const RUN_UP: i32 = 40;
const MOST_TAKEOFFS: usize = 256;

/// What a ledge that is nearer to the goal, but has no way to it, counts as farther by, in tiles.
const ONLY_NEARER: i32 = 6;

/// The place to stand, and the reason.
pub(super) fn find(prover: &Prover, level: &Level, character: &Character) -> (Cell, String) {
    let all = prover.ledge_statuses(level, character);
    let distance_to_the_goal = |ledge: &Ledge| {
        let cell = ledge.cell_nearest(level.goal.x);
        (cell.x - level.goal.x).abs() + (cell.y - level.goal.y).abs()
    };
    let mut reached: Vec<&Ledge> =
        all.iter().filter(|status| status.is_reached).map(|status| &status.ledge).collect();
    reached.sort_by_key(|ledge| distance_to_the_goal(ledge));
    reached.truncate(MOST_TAKEOFFS);
    let nearest = reached.first().map_or(0, |ledge| distance_to_the_goal(ledge));
    let is_onward = |status: &&LedgeStatus| {
        !status.is_reached
            && (status.leads_to_the_goal || distance_to_the_goal(&status.ledge) < nearest)
    };
    let onward: Vec<&LedgeStatus> = all.iter().filter(is_onward).collect();
    let hardness = |(from, to): &(&Ledge, &LedgeStatus)| {
        i32::from(!to.leads_to_the_goal) * ONLY_NEARER
            + gap_between(from, &to.ledge)
            + 2 * (from.row - to.ledge.row).max(0)
            + (to.ledge.row - from.row).max(0) / 4
    };
    let pairs = reached.iter().flat_map(|from| onward.iter().map(move |to| (*from, *to)));
    let Some((from, LedgeStatus { ledge: to, .. })) = pairs.min_by_key(hardness) else {
        return (level.start, "there is no floor farther on".into());
    };
    let takeoff = from.cell_nearest(to.cell_nearest(from.columns[0]).x);
    let gap = gap_between(from, to);
    let rise = from.row - to.row;
    let reason = match (from.anchor, to.anchor) {
        (Anchor::Ladder, Anchor::Floor) if gap == 0 && rise > 0 => {
            format!("the climb ends {rise} below the next floor")
        }
        (Anchor::Floor, Anchor::Ladder) if gap == 0 && rise <= 0 => {
            "the player can't get through this floor onto the ladder below it".into()
        }
        _ => steep_slope(&level.grid, character, from, to).unwrap_or_else(|| {
            reason(prover, character, gap, rise, wall_between(&level.grid, from, to))
        }),
    };
    (takeoff, reason)
}

/// In empty cells.
fn gap_between(a: &Ledge, b: &Ledge) -> i32 {
    (a.columns[0].max(b.columns[0]) - a.columns[1].min(b.columns[1]) - 1).max(0)
}

/// How far the tallest wall in the gap stands above `from`.
fn wall_between(grid: &Grid, from: &Ledge, to: &Ledge) -> i32 {
    let gap = from.columns[1].min(to.columns[1]) + 1..from.columns[0].max(to.columns[0]);
    gap.map(|x| {
        (1..=from.row).take_while(|up| grid.kind_at(x, from.row - up).is_solid()).count() as i32
    })
    .max()
    .unwrap_or(0)
}

/// The reason, if a slope leads all the way up to `to` and is too steep to walk on.
fn steep_slope(grid: &Grid, character: &Character, from: &Ledge, to: &Ledge) -> Option<String> {
    let columns = from.columns[1].min(to.columns[1])..=from.columns[0].max(to.columns[0]);
    let onward = f64::from((to.columns[0] - from.columns[0]).signum());
    let rise_per_tile_in = |y: i32| {
        let parts = columns.clone().flat_map(|x| grid.parts_at(x, y));
        let normals =
            parts.filter(|part| part.material == Material::Solid).flat_map(|part| &part.slants);
        let uphill = normals.filter(|normal| normal.y < 0.0 && normal.x * onward < 0.0);
        uphill.map(|normal| (normal.x / normal.y).abs()).reduce(f64::max)
    };
    let rises: Option<Vec<f64>> = (to.row..from.row).map(rise_per_tile_in).collect();
    let steepest = rises?.into_iter().reduce(f64::max)?;
    (steepest > character.movement.steepest_floor()).then(|| {
        format!(
            "slope of {:.0}°; this character walks up {:.0}°, its floor_max_angle",
            libm::atan(steepest).to_degrees(),
            character.movement.added.floor_max_angle
        )
    })
}

fn reason(prover: &Prover, character: &Character, gap: i32, rise: i32, wall: i32) -> String {
    let highest = (1..=character.peak_height() as i32)
        .take_while(|rise| clears(prover, character, 0, *rise))
        .last()
        .unwrap_or(0);
    if rise.max(wall) > highest {
        return format!("rise of {}; this jump safely climbs {highest}", rise.max(wall));
    }
    let widest =
        (1..=gap).take_while(|gap| clears(prover, character, *gap, rise)).last().unwrap_or(0);
    let ask = match (gap, rise) {
        (0, 0) => return "a wall, a low roof or a hazard blocks the way".into(),
        (0, 1..) => format!("rise of {rise}"),
        (0, _) => format!("drop of {}", -rise),
        (_, 1..) => format!("gap of {gap} with a rise of {rise}"),
        _ if rise < 0 => format!("gap of {gap} with a drop of {}", -rise),
        _ => format!("gap of {gap}"),
    };
    if widest < gap {
        format!("{ask}; this jump safely clears {widest}")
    } else {
        format!(
            "{ask} is within this jump, but a roof, a wall, a hazard or a short run-up spoils it"
        )
    }
}

/// Whether the jump makes it in the open, with room to run and to land.
fn clears(prover: &Prover, character: &Character, gap: i32, rise: i32) -> bool {
    let top = character.cells_tall() + 1;
    let [near, far] = [top + rise.max(0), top + (-rise).max(0)];
    let mut grid = Grid::new(2 * RUN_UP + gap, near.max(far) + 1);
    for (columns, row) in [(0..RUN_UP, near), (RUN_UP + gap..grid.width(), far)] {
        columns.for_each(|x| (row..grid.height()).for_each(|y| grid.put(x, y, TileKind::Solid)));
    }
    let goal = Cell::new(grid.width() - RUN_UP / 2, far - 1);
    prover.survey(&Level::new(grid, Cell::new(RUN_UP / 2, near - 1), goal), character).is_ok()
}
