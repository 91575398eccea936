//! Searches for rungs that lead up to a ledge, for jumps that no rule's climb suits.
//!
//! A jump of a fixed height may overshoot a rung, or end so near the one above that an engine could go
//! either way. So each rung is proven with those above it, and is taken out again if none fits below it.

use std::ops::Range;

use crate::generation::Platform;
use crate::proof::{Character, Prover};
use crate::terrain::{Cell, Grid, TileKind};

/// The most rungs that one search tries.
const MOST_TRIES: usize = 6000;
/// The widest gap to the rung above, in columns.
const WIDEST_GAP: i32 = 2;

pub(crate) struct RungSearch<'a> {
    pub prover: &'a Prover,
    pub character: &'a Character,
    /// The grid's row of a surface at height 0.
    pub zero_row: i32,
    /// The most rows between two rungs.
    pub rise: i32,
    pub widths: [i32; 2],
    /// Where rungs may lie.
    pub columns: Range<i32>,
    /// A cell on each floor that the climb may begin on.
    pub floors: &'a [Cell],
}

impl RungSearch<'_> {
    /// The rungs below `top`, from the bottom up.
    pub fn below(&self, top: Platform, mut grid: Grid) -> Option<Vec<Platform>> {
        let mut tries_left = MOST_TRIES;
        self.descend(top, &mut grid, &mut tries_left)
    }

    fn descend(
        &self,
        upper: Platform,
        grid: &mut Grid,
        tries_left: &mut usize,
    ) -> Option<Vec<Platform>> {
        let leads_up = |grid: &Grid, from: &[Cell]| {
            self.prover.can_hop(grid, self.character, from, self.cell_on(upper))
        };
        if leads_up(grid, self.floors) {
            return Some(Vec::new());
        }
        for rung in self.candidates(upper) {
            let row = self.zero_row - rung.height;
            let columns = || rung.x..rung.x + rung.width;
            if !columns().all(|x| grid.kind_at(x, row).is_air()) {
                continue;
            }
            *tries_left = tries_left.checked_sub(1)?;
            columns().for_each(|x| grid.put(x, row, TileKind::Platform));
            if leads_up(grid, &[self.cell_on(rung)])
                && let Some(mut rungs) = self.descend(rung, grid, tries_left)
            {
                rungs.push(rung);
                return Some(rungs);
            }
            columns().for_each(|x| grid.put(x, row, TileKind::Air));
        }
        None
    }

    /// Where a body stands on the middle of a rung.
    fn cell_on(&self, rung: Platform) -> Cell {
        Cell::new(rung.x + rung.width / 2, self.zero_row - rung.height - 1)
    }

    /// The tallest steps first, and of those the narrowest and nearest.
    fn candidates(&self, upper: Platform) -> Vec<Platform> {
        let lowest =
            self.floors.iter().map(|cell| self.zero_row - cell.y).min().unwrap_or(upper.height);
        let mut rungs = Vec::new();
        for height in lowest.max(upper.height - self.rise)..upper.height {
            for width in self.widths {
                let first = (upper.x - width - WIDEST_GAP).max(self.columns.start);
                let last = (upper.x + upper.width + WIDEST_GAP).min(self.columns.end - width);
                // Wide rungs a column apart differ too little to be worth a try each.
                let stride = (width / 4).max(1) as usize;
                rungs.extend((first..=last).rev().step_by(stride).map(|x| Platform {
                    x,
                    width,
                    height,
                }));
            }
        }
        let offset = |rung: &Platform| (2 * (rung.x - upper.x) + rung.width - upper.width).abs();
        rungs.sort_by_key(|rung| (rung.height, rung.width, offset(rung)));
        rungs
    }
}
