//! Measures levels in the terms of a style. Hand-made and generated ones are measured alike.

use super::Example;
use crate::rating::floor_rows;
use crate::terrain::Grid;

/// What some levels are like. Gaps, rises and floors are those of the way from left to right.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    /// All of their columns, and the steps and gaps in those.
    pub columns: usize,
    #[allow(missing_docs)]
    pub moves: usize,
    /// The share of the columns with no floor.
    pub openness: f64,
    /// In lengths of the longest safe jump.
    pub gaps: Spread,
    /// Up or down, in heights of the highest safe jump.
    pub rises: Spread,
    /// In lengths of the longest safe jump.
    pub floor_lengths: Spread,
    /// The mean of the rows from a level's lowest floor to its highest.
    pub height_range: f64,
    #[allow(missing_docs)]
    pub enemies_per_100_columns: f64,
    #[allow(missing_docs)]
    pub collectibles_per_100_columns: f64,
    pub(super) hazards_per_100_columns: f64,
    /// The share of the floors after a gap that have air under them.
    pub(super) floating_share: f64,
    /// The share of the columns that have rock near their top.
    pub(super) roofed_share: f64,
}

/// The mean of some numbers, and a range around it that holds most of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spread {
    #[allow(missing_docs)]
    pub mean: f64,
    pub(super) range: [f64; 2],
}

impl Spread {
    fn of(mut tiles: Vec<i32>, unit: i32) -> Self {
        tiles.sort_unstable();
        let share = |tiles: i32| f64::from(tiles) / f64::from(unit);
        let Some(last) = tiles.len().checked_sub(1) else { return Self::default() };
        let mean = share(tiles.iter().sum()) / tiles.len() as f64;
        let least = share(tiles[last / 8]).min(mean);
        // Numbers that are drawn evenly from the range have the same mean.
        Self { mean, range: [least, 2.0 * mean - least] }
    }
}

/// The row that a player who keeps to the lower floors stands on in each column. A column with no floor has none.
pub(super) fn way_through(grid: &Grid, rise: i32) -> Vec<Option<i32>> {
    let mut last: Option<i32> = None;
    let floor_in = |x: i32| {
        let is_safe = |y: &i32| !grid.kind_at(x, y - 1).hurts();
        let floors = || floor_rows(grid, x).filter(is_safe);
        // From the floor before, it goes on at the same height if it can, and else to the nearest floor below or within a jump above.
        let cost = |y: &i32| {
            last.map_or(-*y, |last| {
                if *y >= last {
                    y - last
                } else if last - y <= rise {
                    2 * (last - y)
                } else {
                    Grid::MAX_BREADTH + last - y
                }
            })
        };
        let floor = floors().min_by_key(cost);
        last = floor.or(last);
        floor
    };
    (0..grid.width()).map(floor_in).collect()
}

impl Figures {
    /// `jump` is the gap and the rise of the character's safe jump, in tiles.
    pub(super) fn of(examples: &[Example], [gap, rise]: [i32; 2]) -> Self {
        let (mut gaps, mut rises, mut floors) = (Vec::new(), Vec::new(), Vec::new());
        let (mut floorless, mut floating, mut roofed, mut hazards, mut heights) = (0, 0, 0, 0, 0);
        for Example { grid, .. } in examples {
            let way = way_through(grid, rise);
            let (mut x, mut last, mut follows_a_gap) = (0, None, false);
            for run in way.chunk_by(|a, b| a == b) {
                let width = run.len() as i32;
                if let Some(row) = run[0] {
                    floors.push(width);
                    rises.extend(last.replace(row).map(|last: i32| (last - row).abs()));
                    let is_grounded = (row..grid.height()).all(|y| grid.kind_at(x, y).is_solid());
                    floating += i32::from(follows_a_gap && !is_grounded);
                } else if last.is_some() && x + width < grid.width() {
                    gaps.push(width);
                }
                follows_a_gap = run[0].is_none() && last.is_some();
                x += width;
            }
            let rows = || way.iter().flatten();
            heights +=
                rows().max().zip(rows().min()).map_or(0, |(lowest, highest)| lowest - highest);
            floorless +=
                (0..grid.width()).filter(|x| floor_rows(grid, *x).next().is_none()).count();
            roofed += (0..grid.width())
                .filter(|x| (0..3).any(|y| grid.kind_at(*x, y).is_solid()))
                .count();
            hazards += grid.filled_cells().filter(|(_, kind)| kind.hurts()).count();
        }
        let sum = |of: fn(&Example) -> usize| examples.iter().map(of).sum::<usize>();
        let columns = sum(|example| example.grid.width() as usize);
        let share = |count: usize| count as f64 / columns.max(1) as f64;
        Self {
            columns,
            moves: rises.len(),
            openness: share(floorless),
            floating_share: f64::from(floating) / gaps.len().max(1) as f64,
            gaps: Spread::of(gaps, gap),
            rises: Spread::of(rises, rise),
            floor_lengths: Spread::of(floors, gap),
            height_range: f64::from(heights) / examples.len().max(1) as f64,
            enemies_per_100_columns: 100.0 * share(sum(|example| example.enemies.len())),
            collectibles_per_100_columns: 100.0 * share(sum(|example| example.collectibles.len())),
            hazards_per_100_columns: 100.0 * share(hazards),
            roofed_share: share(roofed),
        }
    }

    /// Each figure that a learned style aims at, with its name.
    pub fn named(&self) -> [(&'static str, f64); 7] {
        [
            ("openness", self.openness),
            ("gap", self.gaps.mean),
            ("rise", self.rises.mean),
            ("floor_length", self.floor_lengths.mean),
            ("height_range", self.height_range),
            ("enemies_per_100_columns", self.enemies_per_100_columns),
            ("collectibles_per_100_columns", self.collectibles_per_100_columns),
        ]
    }

    /// From 0 to 1: the mean over the [named](Self::named) figures of their difference, as a share of the greater of the two.
    pub fn distance(&self, other: &Self) -> f64 {
        let pairs = self.named().into_iter().zip(other.named());
        let apart =
            pairs.map(|((_, own), (_, other))| (own - other).abs() / own.max(other).max(1e-9));
        apart.sum::<f64>() / self.named().len() as f64
    }
}
