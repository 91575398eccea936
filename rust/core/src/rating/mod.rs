//! Figures that describe a stage: how hard, how straight and how forgiving it is.

mod floors;
mod naive;
mod platforms;
mod repeats;
mod tension;

pub(crate) use floors::{floor_rows, is_floorless};

pub use naive::naive_bot_finishes;
pub(crate) use platforms::{PlatformRun, idle_platforms, platform_runs};
pub use repeats::{STRETCH_TILES, has_repeat};
#[doc(hidden)]
pub use tension::Tension;

use crate::blueprint::Blueprint;
use crate::proof::Window;
use crate::released::{JumpProfile, MoveKind};
use crate::terrain::{Cell, Grid, Point, TileKind, cell_of};

/// A route that is this far from a straight line on average has no linearity, in tiles.
const FARTHEST_FROM_LINE: f64 = 8.0;

/// From 0 to 1: the mean [difficulty](Window::difficulty) of the jumps that can be mistimed.
pub fn difficulty(windows: &[Window]) -> f64 {
    let timed = windows.iter().filter(|window| window.ticks.is_some()).count();
    windows.iter().map(|window| window.difficulty).sum::<f64>() / timed.max(1) as f64
}

/// From 0 to 1: how near the floors of the route keep to the straight line that fits them best.
pub fn linearity(map: &Blueprint) -> f64 {
    let proof = map.proof();
    let mut points = Vec::new();
    let mut run = |from: Point, to: Point| {
        let columns = cell_of(from.x.min(to.x))..=cell_of(from.x.max(to.x));
        points.extend(
            columns
                .map(|x| if map.climbs { (from.y, f64::from(x)) } else { (f64::from(x), from.y) }),
        );
    };
    let last = proof.route().fold(proof.start(), |at, step| {
        run(at, step.takeoff());
        step.landing
    });
    run(last, proof.goal());

    let mean =
        |of: &dyn Fn(&(f64, f64)) -> f64| points.iter().map(of).sum::<f64>() / points.len() as f64;
    let along = mean(&|point| point.0);
    let across = mean(&|point| point.1);
    let spread = mean(&|point| (point.0 - along) * (point.0 - along)).max(1e-9);
    let slope = mean(&|point| (point.0 - along) * (point.1 - across)) / spread;
    let distance = mean(&|point| (point.1 - across - slope * (point.0 - along)).abs());
    (1.0 - distance / FARTHEST_FROM_LINE).max(0.0)
}

/// From 0 to 1: the share of the route's jumps and the stage's enemies that are jumps with no pit or hazard below them.
pub fn leniency(map: &Blueprint) -> f64 {
    let level = map.level();
    let grid = &map.level().grid;
    let is_safe_below = |Cell { x, y }: Cell| {
        (y..grid.height())
            .map(|y| grid.kind_at(x, y))
            .find(|tile| tile.is_floor() || tile.hurts())
            .is_some_and(TileKind::is_floor)
    };
    let mut safe = 0;
    let mut all = level.spawns.len() as i32;
    for step in map.proof().route().filter(|step| step.kind == MoveKind::Jump) {
        let from = step.takeoff();
        let to = step.landing;
        let mut columns = cell_of(from.x.min(to.x))..=cell_of(from.x.max(to.x));
        safe +=
            i32::from(columns.all(|x| is_safe_below(Cell::new(x, from.y.min(to.y) as i32 - 1))));
        all += 1;
    }
    if all == 0 { 1.0 } else { f64::from(safe) / f64::from(all) }
}

/// The fewest jumps that get past the pits, rises and spikes of the ground, if each jump clears all that is within its length.
/// A ramp takes none.
pub fn unavoidable_jumps(grid: &Grid, profile: &JumpProfile) -> usize {
    let surface =
        |x: i32| (0..grid.height()).rev().take_while(|y| grid.kind_at(x, *y).is_solid()).last();
    let mut jumps = 0;
    let mut cleared_until = f64::MIN;
    let mut before = surface(0);
    let distance = profile.max_distance();
    let height = profile.max_height();
    for x in 1..grid.width() {
        let here = surface(x);
        let rise = std::mem::replace(&mut before, here).zip(here).map_or(0, |(before, here)| {
            let ramp = grid.kind_at(x - 1, before - 1).ramp_heights();
            before - here - i32::from(ramp.is_some_and(|[_, right]| right == 1.0))
        });
        if (rise > 0 || here.is_none_or(|row| grid.kind_at(x, row - 1).hurts()))
            && f64::from(x) > cleared_until
        {
            jumps += 1;
            cleared_until = f64::from(x) + distance;
        }
        jumps += (f64::from(rise.max(0)) / height) as usize;
    }
    jumps
}

/// Spearman's coefficient of pairs of values, with ties at their mean rank. None if one side never changes.
pub fn rank_correlation(pairs: &[[f64; 2]]) -> Option<f64> {
    let [first, second] = [0, 1].map(|side| {
        let mut sorted: Vec<f64> = pairs.iter().map(|pair| pair[side]).collect();
        sorted.sort_by(f64::total_cmp);
        let from_middle = |pair: &[f64; 2]| {
            let below = sorted.partition_point(|value| *value < pair[side]);
            let through = sorted.partition_point(|value| *value <= pair[side]);
            (below + through) as f64 - sorted.len() as f64
        };
        pairs.iter().map(from_middle).collect::<Vec<_>>()
    });
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let spread = (dot(&first, &first) * dot(&second, &second)).sqrt();
    (spread > 0.0).then(|| dot(&first, &second) / spread)
}
