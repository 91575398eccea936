//! Finds the platforms that serve no purpose.

use std::collections::BTreeSet;

use crate::level::{Level, MarkerKind};
use crate::proof::Proof;
use crate::terrain::{Cell, Grid, cell_of};

/// A prize belongs to a platform up to so many rows above it.
const PRIZE_ROWS: i32 = 3;

/// One-way cells side by side.
#[derive(Clone, Copy)]
pub(crate) struct PlatformRun {
    pub first: Cell,
    pub width: i32,
}

/// All but the stops of what moves or crumbles.
pub(crate) fn platform_runs(grid: &Grid) -> Vec<PlatformRun> {
    let is_platform = |x, y| grid.kind_at(x, y).is_one_way() && !grid.kind_at(x, y).is_ladder();
    let stops: BTreeSet<Cell> =
        grid.timed().iter().flat_map(|timed| timed.stops()).map(|stop| stop.cell).collect();
    let mut runs = Vec::new();
    for left in grid.equal_columns().map(|columns| columns.start) {
        let rows = grid.runs(left).filter(|(_, kind)| kind.is_one_way()).flat_map(|(rows, _)| rows);
        for y in rows.filter(|y| is_platform(left, *y) && !is_platform(left - 1, *y)) {
            let first = Cell::new(left, y);
            let width = (left..).take_while(|x| is_platform(*x, y)).count() as i32;
            runs.extend((!stops.contains(&first)).then_some(PlatformRun { first, width }));
        }
    }
    runs
}

/// The runs that the route never stands on, and that have no prize and no enemy.
pub(crate) fn idle_platforms(level: &Level, proof: &Proof) -> Vec<PlatformRun> {
    let mut runs = platform_runs(&level.grid);
    let ends = proof
        .route()
        .flat_map(|step| [step.takeoff(), step.landing])
        .chain([proof.start(), proof.goal()]);
    // The middle of a body that stands on a platform may be beside it.
    let mut used: Vec<Cell> = ends
        .flat_map(|feet| {
            [-0.5, 0.5].map(|side| Cell::new(cell_of(feet.x + side), cell_of(feet.y + 0.5)))
        })
        .collect();
    let supplies = level.marked(MarkerKind::Supply).map(|marker| marker.cell);
    for prize in level.collectibles.iter().copied().chain(supplies) {
        let mut below = (1..=PRIZE_ROWS).map(|rows| prize + Cell::new(0, rows));
        used.extend(below.find(|cell| !level.grid.kind_at(cell.x, cell.y).is_air()));
    }
    for spawn in &level.spawns {
        let rows =
            level.lineup_of(spawn).places.into_iter().map(|[_, up]| spawn.cell.y + 1 - up as i32);
        used.extend(rows.map(|y| Cell::new(spawn.cell.x, y)));
    }
    used.sort_unstable_by_key(|cell| (cell.y, cell.x));
    runs.retain(|PlatformRun { first, width }| {
        let next = used.partition_point(|cell| (cell.y, cell.x) < (first.y, first.x));
        used.get(next).is_none_or(|cell| cell.y != first.y || cell.x >= first.x + width)
    });
    runs
}
