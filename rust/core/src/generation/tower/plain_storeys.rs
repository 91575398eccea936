//! The plainest storey, for when no other holds: a stack of platforms under the hatch.

use super::Tower;
use crate::generation::climb::{Climb, RungSearch};
use crate::generation::furnishing::TowerShape;
use crate::generation::sketch::{Padding, Sketch};
use crate::terrain::Cell;

impl Tower {
    /// Its hatch is on the right.
    pub(super) fn plain_storey(&self, height: i32) -> Option<Sketch> {
        let mut known = self.spec.reach.plain_storeys.borrow_mut();
        let measures = [self.shape.inside, self.shape.hole, self.narrowest_rung(), height];
        let make = || self.with_regular_rungs(height).or_else(|| self.with_searched_rungs(height));
        known.entry(measures).or_insert_with(make).clone()
    }

    /// Wide rungs at exact steps: straight under the hatch, or else to and fro.
    fn with_regular_rungs(&self, height: i32) -> Option<Sketch> {
        let TowerShape { inside, hole, .. } = self.shape;
        let reach = &self.spec.reach;
        // The rungs go so many widths to the left, and then turn back.
        for swing in [0, 1, inside / hole - 1] {
            let column_of = |from_top: i32| {
                let widths_to_the_left = swing - (from_top % (2 * swing).max(1) - swing).abs();
                inside - hole * (1 + widths_to_the_left)
            };
            for hop in (1..=reach.rise.min(height)).rev() {
                let rungs = Climb::exact(height, hop).rungs(hole, column_of);
                if let Some(storey) =
                    self.shape.proven(reach, self.shape.hall(height).platforms(rungs))
                {
                    return Some(storey);
                }
            }
        }
        None
    }

    fn narrowest_rung(&self) -> i32 {
        self.spec.ranges.filled_width(self.spec.reach.footing + 1)
    }

    fn with_searched_rungs(&self, height: i32) -> Option<Sketch> {
        let TowerShape { inside, hole, .. } = self.shape;
        let reach = &self.spec.reach;
        let narrowest = self.narrowest_rung();
        // A jump that ends near the hatch from two rungs below needs a part of the hole left open.
        let mut hatch_widths = [hole].into_iter().chain((narrowest < hole).then_some(narrowest));
        hatch_widths.find_map(|width| {
            let mut storey = self.shape.hall(height);
            storey.platforms[0].width = width;
            let (grid, zero_row) = storey.paint(Padding { sky: 1, ..Padding::default() });
            let search = RungSearch {
                prover: &reach.prover,
                character: &reach.character,
                zero_row,
                rise: reach.rise,
                widths: [narrowest, 2 * narrowest],
                // The jump through the hatch below must not meet a rung.
                columns: hole + 2..inside,
                floors: &[Cell::new(inside / 2, zero_row - 1)],
            };
            let rungs = search.below(storey.platforms[0], grid)?;
            self.shape.proven(reach, storey.platforms(rungs))
        })
    }
}
