//! Cuts a chapter into segments that each hold the guarantee alone.

use std::ops::Range;

use crate::blueprint::{BeatSpan, Blueprint};
use crate::findings::{Finding, Thing};
use crate::generation::fitting::Reach;
use crate::generation::furnishing::{remove_faulted, ways_past};
use crate::generation::sketch::{Contents, Padding, Sketch};
use crate::level::{Level, Marker, MarkerKind};
use crate::proof::{Effort, Proof, Prover};
use crate::terrain::{Cell, Grid};
use crate::work::pause;

/// Some columns of a level, from where its route comes into them to where it leaves. Findings are in the whole level's cells.
fn cut(
    prover: &Prover,
    level: &Level,
    proof: &Proof,
    columns: Range<i32>,
) -> Result<(Level, Proof), Vec<Finding>> {
    let corner = Cell::new(columns.start, 0);
    let rows = level.grid.height();
    let last = columns.end - 1;
    let on_route = proof.floors_of_route();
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
        !level.grid.kind_at(cell.x, cell.y).is_air() || others.clone().any(|other| other == cell)
    };
    if let Some(cell) = [start, goal].into_iter().find(is_taken) {
        return Err(vec![Finding::InTheWay(Thing::Collectible, cell)]);
    }

    let mut grid = Grid::new(columns.len() as i32, rows);
    for x in columns.clone() {
        level.grid.column(x).iter().zip(0..).for_each(|(tile, y)| grid.put(x - corner.x, y, *tile));
    }
    let inside = level.grid.timed_within((corner, [columns.len() as i32, rows]));
    inside.for_each(|timed| grid.add_timed(timed.moved(-corner)));
    let mut part = Level::new(grid, start - corner, goal - corner);
    Contents::within(level, (corner, [columns.len() as i32, rows]), corner)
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
    match prover.prove(&part, &proof.character) {
        Ok(proof) => Ok((part, proof)),
        Err(mut findings) => {
            findings.iter_mut().flat_map(Finding::cells_mut).for_each(|cell| cell.x += corner.x);
            Err(findings)
        }
    }
}

/// Whether both parts of a beat hold if a seam comes before its column `x`.
pub(crate) fn splits(reach: &Reach, sketch: &Sketch, x: i32) -> bool {
    let mut padded = Sketch::level(reach.lip);
    padded.append(sketch);
    let padded = padded.floor(reach.lip, sketch.exit_height());
    let (grid, zero_row) = padded.paint(Padding { sky: 1, ..Padding::default() });
    let seam = reach.lip + x;
    let end = grid.width();
    let level = Level::new(
        grid,
        Cell::new(0, zero_row - 1),
        Cell::new(end - 1, zero_row - 1 - sketch.exit_height()),
    );
    reach.survey(&level).is_ok_and(|proof| {
        [0..seam, seam..end]
            .into_iter()
            .all(|part| cut(&reach.prover, &level, &proof, part).is_ok())
    })
}

/// Takes out of a proven chapter what does not hold in its segment alone.
pub(crate) async fn prove_each_segment(
    prover: &Prover,
    level: &mut Level,
    proof: &mut Proof,
    segment_tiles: i32,
) -> Result<(), Vec<Finding>> {
    // The next chapter could lead to a ledge that this one does not, so every ledge needs a way out.
    if let Some(cell) = proof.dead_ends().next() {
        return Err(vec![Finding::Trap(cell)]);
    }
    for first in (0..level.grid.width()).step_by(segment_tiles as usize) {
        pause().await;
        loop {
            let findings = match cut(prover, level, proof, first..first + segment_tiles) {
                // A segment's own route may differ from the chapter's, and meet an enemy in another way.
                Ok((part, mut own)) => own
                    .find_passages(prover, &part, Effort::Quick)
                    .blocked_cells()
                    .map(|cell| Finding::NoWayPast(cell + Cell::new(first, 0)))
                    .collect(),
                Err(findings) => findings,
            };
            if findings.is_empty() {
                break;
            }
            if !remove_faulted(level, &findings) && !ways_past::take_out_blocked(level, &findings) {
                return Err(findings);
            }
        }
    }
    let mut findings = proof.inspect(prover, level);
    let passages = proof.find_passages(prover, level, Effort::Quick);
    findings.extend(
        passages.findings().into_iter().filter(|finding| level.claims_a_way_past(finding.cell())),
    );
    if findings.is_empty() { Ok(()) } else { Err(findings) }
}

pub(crate) async fn segments(
    prover: &Prover,
    map: &Blueprint,
    tiles: i32,
) -> Result<Vec<Blueprint>, Vec<Finding>> {
    let segment = |first: i32| {
        let (level, proof) = cut(prover, &map.level, &map.proof, first..first + tiles)?;
        let inside =
            map.beats.iter().filter(|beat| beat.x < first + tiles && beat.x + beat.width > first);
        let clipped = |beat: &BeatSpan| {
            let x = (beat.x - first).max(0);
            BeatSpan { x, width: (beat.x + beat.width - first).min(tiles) - x, ..beat.clone() }
        };
        let mut segment = Blueprint::bare(level, proof, map.seed);
        segment.beats = inside.map(clipped).collect();
        Ok::<_, Vec<Finding>>(segment)
    };
    let mut segments = Vec::new();
    for first in (0..map.length()).step_by(tiles as usize) {
        pause().await;
        segments.push(segment(first)?);
    }
    Ok(segments)
}
