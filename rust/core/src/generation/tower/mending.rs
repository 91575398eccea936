//! Makes storeys plain where they fail together, though each held alone.

use super::Tower;
use super::storeys::PLAIN;
use crate::findings::Finding;
use crate::generation::layout::StageLayout;
use crate::generation::sketch::{PlacedBeat, Sketch, Zone};
use crate::level::Level;
use crate::terrain::Cell;
use crate::work::pause;

/// How many storeys are proven together, and how many more above them only stand in their jumps' way.
const PROVEN_TOGETHER: usize = 12;
const IN_THE_WAY: usize = 2;

impl Tower {
    /// Mends a tall tower a few storeys at a time, so that a fault does not cost a proof of all of them.
    pub(super) async fn mend_in_stretches(&self, layout: &mut StageLayout) {
        // The first beat is the ground, and the last the roof.
        let end = layout.beats.len() - 1;
        if end <= 2 * PROVEN_TOGETHER {
            return;
        }
        for first in (1..end).step_by(PROVEN_TOGETHER) {
            loop {
                pause().await;
                let findings = self
                    .faults(&layout.beats[first..end.min(first + PROVEN_TOGETHER + IN_THE_WAY)]);
                if !self.simplify_near(layout, &findings) {
                    break;
                }
            }
        }
    }

    /// What fails among some storeys, in the whole tower's cells.
    fn faults(&self, storeys: &[PlacedBeat]) -> Vec<Finding> {
        let shape = self.shape;
        let reach = &self.spec.reach;
        let floor = storeys[0].x;
        let height = storeys[storeys.len() - 1].end() - floor;
        let mut stack = Sketch::level(shape.width() - shape.balcony);
        for storey in storeys {
            stack.overlay(&storey.sketch, 0, storey.x - floor);
        }
        let grid = stack.paint_rows(height + 2, height + 1, false);
        let first_open = (shape.wall..shape.width()).find(|x| grid.kind_at(*x, height).is_air());
        let start = Cell::new(first_open.unwrap_or(shape.wall) + shape.hole / 2, height);
        let level = Level::new(grid, start, Cell::new(shape.wall + shape.inside / 2, 0));
        let mut findings = match reach.survey(&level) {
            Ok(mut proof) => {
                [proof.unfair_places(&level), proof.inspect(&reach.prover, &level)].concat()
            }
            Err(findings) => findings,
        };
        findings.retain(|finding| !matches!(finding, Finding::NoFooting(..)));
        let top = self.spec.length() - floor - height - 1;
        findings.iter_mut().flat_map(Finding::cells_mut).for_each(|cell| cell.y += top);
        findings
    }

    /// A storey can spoil the jump through the hatch below it. So for each finding, the storey above it or else its own is made plain.
    /// False if those are plain already.
    pub(super) fn simplify_near(&self, layout: &mut StageLayout, findings: &[Finding]) -> bool {
        let before = layout.made_plain;
        for finding in findings {
            let height = self.spec.length() - finding.cell().y;
            let above = layout.beats.partition_point(|beat| beat.x < height);
            for index in [above, above.saturating_sub(1)] {
                if let Some(plain) =
                    layout.beats.get(index).and_then(|storey| self.plain_in_place_of(storey))
                {
                    layout.beats[index] = plain;
                    layout.made_plain += 1;
                    break;
                }
            }
        }
        layout.made_plain > before
    }

    /// None if the storey is kept, or is plain already.
    fn plain_in_place_of(&self, storey: &PlacedBeat) -> Option<PlacedBeat> {
        if storey.zone == Zone::Kept {
            return None;
        }
        let leaves_left = self.shape.is_hatch_left(storey, storey.end())?;
        let sketch = self.plain_storey(storey.end() - storey.x)?;
        Some(self.shape.placed(PLAIN, storey.x..storey.end(), sketch, leaves_left))
            .filter(|plain| plain.sketch != storey.sketch)
    }
}
