//! Searches for one-way platforms that lead up to a ledge, for jumps that no plain ladder suits.
//!
//! A jump of a fixed height may overshoot a rung, or end so near the one above that an engine could go
//! either way. So rungs are laid from the top down, each is proven with those above it, and a dead end is undone.

use std::ops::Range;

use crate::grid::{Cell, Grid, Tile};
use crate::proof::{Character, can_hop};

/// The most rungs that one search tries.
const MOST_TRIES: usize = 6000;
/// The widest gap to the rung above, in columns.
const WIDEST_GAP: i32 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Rung {
    pub x: i32,
    pub width: i32,
    pub row: i32,
}

impl Rung {
    fn standing_cell(self) -> Cell {
        Cell::new(self.x + self.width / 2, self.row - 1)
    }

    fn columns(self) -> Range<i32> {
        self.x..self.x + self.width
    }
}

pub(crate) struct RungSearch<'a> {
    pub character: &'a Character,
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
    pub fn below(&self, top: Rung, mut grid: Grid) -> Option<Vec<Rung>> {
        self.descend(top, &mut grid, &mut { MOST_TRIES })
    }

    fn descend(&self, upper: Rung, grid: &mut Grid, tries_left: &mut usize) -> Option<Vec<Rung>> {
        if can_hop(grid, self.character, self.floors, upper.standing_cell()) {
            return Some(Vec::new());
        }
        for rung in self.candidates(upper) {
            if rung.columns().any(|x| grid.get(x, rung.row) != Tile::Air) {
                continue;
            }
            *tries_left = tries_left.checked_sub(1)?;
            rung.columns().for_each(|x| grid.set(x, rung.row, Tile::Platform));
            if can_hop(grid, self.character, &[rung.standing_cell()], upper.standing_cell())
                && let Some(mut rungs) = self.descend(rung, grid, tries_left)
            {
                rungs.push(rung);
                return Some(rungs);
            }
            rung.columns().for_each(|x| grid.set(x, rung.row, Tile::Air));
        }
        None
    }

    /// The tallest steps first, and of those the narrowest and nearest.
    fn candidates(&self, upper: Rung) -> Vec<Rung> {
        let lowest = self.floors.iter().map(|cell| cell.y).max().unwrap_or(upper.row);
        let mut rungs = Vec::new();
        for row in upper.row + 1..=lowest.min(upper.row + self.rise) {
            for width in self.widths {
                let first = (upper.x - width - WIDEST_GAP).max(self.columns.start);
                let last = (upper.x + upper.width + WIDEST_GAP).min(self.columns.end - width);
                // Wide rungs a column apart differ too little to be worth a try each.
                let stride = (width / 4).max(1) as usize;
                rungs.extend((first..=last).rev().step_by(stride).map(|x| Rung { x, width, row }));
            }
        }
        let offset = |rung: &Rung| (2 * (rung.x - upper.x) + rung.width - upper.width).abs();
        rungs.sort_by_key(|rung| (-rung.row, rung.width, offset(rung)));
        rungs
    }
}
