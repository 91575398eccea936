//! Puts supplies and collectibles at the ends of detours, and collectibles along the route's jumps and throws.

use std::collections::BTreeSet;

use super::spread::evenly;
use super::{Counts, Surfaces};
use crate::controls::Departure;
use crate::level::{Marker, MarkerKind};
use crate::proof::{Move, Proof, Prover};
use crate::rating::{PlatformRun, idle_platforms, platform_runs};
use crate::terrain::{Cell, Point, cell_of};

/// The shortest jump that is traced, in tiles across.
const SHORTEST_JUMP: f64 = 3.0;
/// The least distance between two collectibles of an arc, in tiles, and the most that an arc has.
const SPACING: f64 = 1.4;
const MOST_IN_AN_ARC: usize = 7;
/// One in so many of the traced jumps gets a whole arc. The others get a row at their top.
const WHOLE_ARC_EVERY: i32 = 3;
/// So many of a map's runs of platforms may stay bare. A prize on every ledge is no prize.
const BARE_SHARE: f64 = 0.09;

/// What found no place on a detour or an arc.
pub(crate) struct Unplaced {
    pub supplies: i32,
    pub collectibles: i32,
}

pub(crate) fn place(
    surfaces: &mut impl Surfaces,
    prover: &Prover,
    proof: &Proof,
    rewards: &[Cell],
    counts: &Counts,
) -> Unplaced {
    let level = surfaces.level();
    let others =
        level.safe_places().chain([level.goal]).chain(level.patrols().map(|spawn| spawn.cell));
    let mut taken: BTreeSet<Cell> =
        others.chain(level.markers.iter().map(|marker| marker.cell)).collect();
    let mut claim = |cell: &Cell| {
        surfaces.takes_prizes(*cell)
            && level.grid.contains(*cell)
            && level.grid.kind_at(cell.x, cell.y).is_air()
            && taken.insert(*cell)
    };

    let rows = rewards.chunk_by(|a, b| a.y == b.y && (a.x - b.x).abs() == 1);
    let middles: Vec<Cell> = rows.map(|row| row[row.len() / 2]).collect();
    let wanted =
        (counts.supplies as usize).saturating_sub(level.marked(MarkerKind::Supply).count());
    let supplies: Vec<Cell> = evenly(&middles, wanted).filter(&mut claim).collect();
    let mut collectibles: Vec<Cell> =
        rewards.iter().copied().filter(|cell| counts.collectibles > 0 && claim(cell)).collect();

    let is_long = |step: &&Move| {
        let is_far = (step.landing.x - step.takeoff().x).abs() >= SHORTEST_JUMP;
        step.script.departure == Departure::Spring
            || (step.script.departure == Departure::Jump && is_far)
    };
    let jumps: Vec<&Move> = proof.route().filter(is_long).collect();
    let mut arcs = 0;
    for step in evenly(&jumps, (counts.collectibles - counts.collectibles * 3 / 8) as usize) {
        let arc = proof.arc_by(prover, &level.grid, step);
        // Whole arcs over every gap would all look alike.
        let cells =
            if arcs % WHOLE_ARC_EVERY == 0 { trace(proof, &arc) } else { crest(proof, &arc) };
        collectibles.extend(cells.into_iter().filter(&mut claim));
        arcs += 1;
    }
    let left = Unplaced {
        supplies: (wanted - supplies.len()) as i32,
        collectibles: counts.collectibles - arcs,
    };
    let level = surfaces.level_mut();
    level.markers.extend(supplies.into_iter().map(|cell| Marker {
        kind: MarkerKind::Supply,
        cell,
        size: [1, 1],
    }));
    level.collectibles.extend(collectibles);
    left
}

/// Gives each platform that nothing else is on a reason to be there. On the way to a secret, those make a trail to follow.
/// With a `scale` under 1, only that share of them gets any.
pub(crate) fn reward_idle_platforms(
    surfaces: &mut impl Surfaces,
    proof: &Proof,
    has_rows: bool,
    scale: f64,
) {
    /// A platform with another so near above or below it is a part of a climb, and gets only one.
    const RUNG_ROWS: i32 = 4;
    let level = surfaces.level();
    let mut collectibles = Vec::new();
    let mut idle = idle_platforms(level, proof);
    for _ in 0..(BARE_SHARE * platform_runs(&level.grid).len() as f64) as usize {
        let narrowest = (0..idle.len()).min_by_key(|index| idle[*index].width);
        narrowest.map(|index| idle.remove(index));
    }
    let is_a_rung = |run: &PlatformRun| {
        let near = (-RUNG_ROWS..=RUNG_ROWS).filter(|rows| *rows != 0);
        let mut cells =
            near.flat_map(|rows| (0..run.width).map(move |x| run.first + Cell::new(x, rows)));
        cells.any(|cell| level.grid.kind_at(cell.x, cell.y).is_one_way())
    };
    for run in evenly(&idle, (scale * idle.len() as f64).round() as usize) {
        let count = match run.width {
            ..=2 => 1,
            _ if !has_rows || is_a_rung(&run) => 1,
            3..=4 => run.width,
            _ => 4 - run.width % 2,
        };
        let first = run.first + Cell::new((run.width - count) / 2, -1);
        let cells = (0..count).map(|index| first + Cell::new(index, 0));
        let is_free =
            |cell: &Cell| level.grid.contains(*cell) && level.grid.kind_at(cell.x, cell.y).is_air();
        collectibles.extend(cells.filter(|cell| surfaces.takes_prizes(*cell) && is_free(cell)));
    }
    surfaces.level_mut().collectibles.extend(collectibles);
}

/// The highest row of cells that the body passes through in an arc.
fn crest(proof: &Proof, arc: &[Point]) -> Vec<Cell> {
    const LONGEST: usize = 4;
    let character = &proof.character;
    let Some(top) = trace(proof, arc).first().copied() else { return Vec::new() };
    let is_touched = |cell: &Cell| arc.iter().any(|at| character.covers(*at, *cell));
    [0, 1, -1, 2, -2]
        .map(|aside| top + Cell::new(aside, 0))
        .into_iter()
        .filter(is_touched)
        .take(LONGEST)
        .collect()
}

/// Cells that the body passes through, from the top of an arc down both sides.
fn trace(proof: &Proof, arc: &[Point]) -> Vec<Cell> {
    let character = &proof.character;
    let Some(top) = (0..arc.len()).min_by(|a, b| arc[*a].y.total_cmp(&arc[*b].y)) else {
        return Vec::new();
    };
    let floor = arc[0].y.min(arc[arc.len() - 1].y);
    let cell_at = |at: &Point| {
        let cell = Cell::new(cell_of(at.x), cell_of(at.y - character.hull.height / 2.0));
        (f64::from(cell.y + 1) < floor && character.covers(*at, cell)).then_some(cell)
    };
    let mut cells: Vec<Cell> = Vec::with_capacity(MOST_IN_AN_ARC);
    let mut add_side = |side: &mut dyn Iterator<Item = &Point>, most: usize| {
        let mut last = None;
        // The body stays in each cell for several ticks.
        for cell in side.filter_map(cell_at).filter(|cell| last.replace(*cell) != Some(*cell)) {
            let is_apart = |other: &Cell| {
                f64::from((cell.x - other.x).pow(2) + (cell.y - other.y).pow(2))
                    >= SPACING * SPACING
            };
            if cells.len() == most {
                break;
            } else if cells.iter().rev().all(is_apart) {
                cells.push(cell);
            }
        }
    };
    add_side(&mut arc[top..].iter(), MOST_IN_AN_ARC / 2 + 1);
    add_side(&mut arc[..top].iter().rev(), MOST_IN_AN_ARC);
    cells
}
