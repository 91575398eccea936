//! Cuts a chapter into segments that each hold the guarantee alone.

use std::ops::Range;

use super::Rails;
use crate::blueprint::{BeatSpan, Blueprint};
use crate::generation::cutout::Things;
use crate::generation::furnish::remove_faulted;
use crate::generation::reach::Reach;
use crate::generation::sketch::{Frame, Sketch};
use crate::grid::{Cell, Grid, Tile};
use crate::level::Level;
use crate::marker::{Marker, MarkerKind};
use crate::proof::{Finding, Proof, Thing, prove_for, survey};

/// Some columns of a level, from where its route comes into them to where it leaves. Findings are in the whole level's cells.
fn cut(level: &Level, proof: &Proof, columns: Range<i32>) -> Result<(Level, Proof), Vec<Finding>> {
    let (corner, rows, last) = (Cell::new(columns.start, 0), level.grid.height(), columns.end - 1);
    let on_route =
        proof.legs_of_route().map(|(ledge, _)| ledge).chain([&proof.ledges[proof.goal_ledge]]);
    let inside: Vec<_> =
        on_route.filter(|ledge| ledge.columns[0] <= last && ledge.columns[1] >= corner.x).collect();
    let (Some(entry), Some(exit)) = (inside.first(), inside.last()) else {
        return Err(vec![Finding::Unfinishable { farthest: corner }]);
    };
    let ends = [(level.start, entry.cell_nearest(corner.x)), (level.goal, exit.cell_nearest(last))];
    let [start, goal] =
        ends.map(|(own, nearest)| if columns.contains(&own.x) { own } else { nearest });
    // The text form has one thing in a cell.
    let others = level
        .checkpoints
        .iter()
        .chain(&level.collectibles)
        .chain(level.spawns.iter().map(|spawn| &spawn.cell));
    let is_taken = |cell: &Cell| {
        level.grid.get(cell.x, cell.y) != Tile::Air || others.clone().any(|other| other == cell)
    };
    if let Some(cell) = [start, goal].into_iter().find(is_taken) {
        return Err(vec![Finding::InTheWay(Thing::Collectible, cell)]);
    }

    let mut grid = Grid::new(columns.len() as i32, rows);
    for x in columns.clone() {
        level.grid.column(x).iter().zip(0..).for_each(|(tile, y)| grid.set(x - corner.x, y, *tile));
    }
    let mut part = Level::new(grid, start - corner, goal - corner);
    Things::within(level, (corner, [columns.len() as i32, rows]), corner)
        .put(&mut part, Cell::default());
    if let Some(boss) = level.boss.filter(|boss| columns.contains(&boss.cell.x)) {
        part.boss = Some(boss.moved(-corner));
        part.markers.extend(
            level
                .marked(MarkerKind::Arena)
                .map(|arena| Marker { cell: arena.cell - corner, ..*arena }),
        );
        part.markers.sort_by_key(|marker| marker.cell);
    }
    match prove_for(&part, &proof.character) {
        Ok(proof) => Ok((part, proof)),
        Err(mut findings) => {
            findings.iter_mut().flat_map(Finding::cells_mut).for_each(|cell| cell.x += corner.x);
            Err(findings)
        }
    }
}

/// Whether both parts of a beat hold if a seam comes before its column `x`.
pub(in crate::generation) fn splits(reach: &Reach, sketch: &Sketch, x: i32) -> bool {
    let mut padded = Sketch::level(reach.lip);
    padded.append(sketch);
    let padded = padded.floor(reach.lip, sketch.exit_height());
    let (grid, zero_row) = padded.paint(Frame { sky: 1, ..Frame::default() });
    let (seam, end) = (reach.lip + x, grid.width());
    let level = Level::new(
        grid,
        Cell::new(0, zero_row - 1),
        Cell::new(end - 1, zero_row - 1 - sketch.exit_height()),
    );
    survey(&level, &reach.character).is_ok_and(|proof| {
        [0..seam, seam..end].into_iter().all(|part| cut(&level, &proof, part).is_ok())
    })
}

/// Takes out of a proven chapter what does not hold in its segment alone.
pub(in crate::generation) fn settle(
    level: &mut Level,
    proof: &mut Proof,
    rails: &Rails,
) -> Result<(), Vec<Finding>> {
    // A neighbour could lead to a ledge that the chapter itself does not, so none may be a dead end.
    if let Some(cell) = proof.dead_ends().next() {
        return Err(vec![Finding::Trap(cell)]);
    }
    for first in (0..level.grid.width()).step_by(rails.segment_tiles as usize) {
        while let Err(findings) = cut(level, proof, first..first + rails.segment_tiles) {
            if !remove_faulted(level, &findings) {
                return Err(findings);
            }
        }
    }
    let findings = proof.inspect(level);
    if findings.is_empty() { Ok(()) } else { Err(findings) }
}

pub(super) fn segments(map: &Blueprint, tiles: i32) -> Result<Vec<Blueprint>, Vec<Finding>> {
    let segment = |first: i32| {
        let (level, proof) = cut(&map.level, &map.proof, first..first + tiles)?;
        let inside =
            map.beats.iter().filter(|beat| beat.x < first + tiles && beat.x + beat.width > first);
        let clipped = |beat: &BeatSpan| {
            let x = (beat.x - first).max(0);
            BeatSpan { x, width: (beat.x + beat.width - first).min(tiles) - x, ..beat.clone() }
        };
        Ok(Blueprint {
            beats: inside.map(clipped).collect(),
            ..Blueprint::bare(level, proof, map.seed)
        })
    };
    (0..map.length()).step_by(tiles as usize).map(segment).collect()
}
