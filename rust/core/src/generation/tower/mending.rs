//! Turns storeys into ladders where they fail together, though each held alone.

use super::ladders::ladder;
use super::storeys::LADDER;
use super::{Plan, placed};
use crate::generation::Brief;
use crate::generation::layout::{Layout, Placed, Zone};
use crate::generation::sketch::Sketch;
use crate::grid::{Cell, Tile};
use crate::level::Level;
use crate::proof::{Finding, survey};

/// How many storeys are proven together, and how many more above them only stand in their jumps' way.
const STOREYS: usize = 12;
const ABOVE: usize = 2;

/// Mends a tall tower a few storeys at a time, so that a fault does not cost a proof of all of them.
pub(super) fn mend_in_stretches(layout: &mut Layout, brief: &Brief) {
    // The first beat is the ground, and the last the roof.
    let end = layout.beats.len() - 1;
    for first in (1..end).step_by(STOREYS).filter(|_| end > 2 * STOREYS) {
        loop {
            let findings = faults(&layout.beats[first..end.min(first + STOREYS + ABOVE)], brief);
            if !simplify_near(layout, brief, &findings) {
                break;
            }
        }
    }
}

/// What fails among some storeys, in the whole tower's cells.
fn faults(storeys: &[Placed], brief: &Brief) -> Vec<Finding> {
    let (plan, floor) = (Plan::of(brief), storeys[0].x);
    let height = storeys[storeys.len() - 1].end() - floor;
    let mut stack = Sketch::level(plan.width() - plan.balcony);
    storeys.iter().for_each(|storey| _ = stack.overlay(&storey.sketch, 0, storey.x - floor));
    let (grid, row) = (stack.paint_rows(height + 2, height + 1, false), height);
    let start = (plan.wall..plan.width()).find(|x| grid.get(*x, row) == Tile::Air);
    let start = Cell::new(start.unwrap_or(plan.wall) + plan.hole / 2, row);
    let level = Level::new(grid, start, Cell::new(plan.wall + plan.inside / 2, 0));
    let mut findings = match survey(&level, &brief.reach.character) {
        Ok(mut proof) => [proof.unfair_places(&level), proof.inspect(&level)].concat(),
        Err(findings) => findings,
    };
    findings.retain(|finding| !matches!(finding, Finding::NoFooting(..)));
    let top = brief.config.length_tiles as i32 - floor - height - 1;
    findings.iter_mut().flat_map(Finding::cells_mut).for_each(|cell| cell.y += top);
    findings
}

/// A storey can spoil the jump through the hatch below it. So for each finding, the storey above it or else its own becomes a ladder.
/// False if those are ladders already.
pub(super) fn simplify_near(layout: &mut Layout, brief: &Brief, findings: &[Finding]) -> bool {
    let (plan, storeys) = (Plan::of(brief), &mut layout.beats);
    let mut simplify = |finding: &Finding| {
        let at = storeys.partition_point(|beat| {
            i64::from(beat.x) < brief.config.length_tiles - i64::from(finding.cell().y)
        });
        [at, at.saturating_sub(1)].into_iter().find_map(|index| {
            let storey = storeys.get_mut(index).filter(|storey| storey.zone != Zone::Kept)?;
            let is_left = plan.is_hatch_left(storey, storey.end())?;
            let ladder = ladder(brief, plan, storey.end() - storey.x)?;
            let ladder = plan.walled(&if is_left { ladder.reversed() } else { ladder });
            (ladder != storey.sketch)
                .then(|| *storey = placed(LADDER.name, storey.x..storey.end(), ladder, LADDER.zone))
        })
    };
    let count = findings.iter().filter_map(&mut simplify).count();
    layout.made_plain += count;
    count > 0
}
