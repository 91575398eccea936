//! Cuts a grid into ledges: stretches along which a body can run without a jump.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::floors::{Floor, floors};
use crate::error::Error;
use crate::terrain::{Cell, Effects, Grid, Hull, Point, cell_of};

/// What stops a body at the end of a ledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Open,
    Wall,
    Hazard,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ledge {
    /// The row of its floor, which is also the `y` of the feet.
    pub row: i32,
    /// The least and greatest `x` of the body's middle.
    pub span: [f64; 2],
    pub ends: [End; 2],
    /// The first and last column of its floor.
    pub columns: [i32; 2],
    pub has_one_way: bool,
}

impl Ledge {
    pub fn length(&self) -> f64 {
        self.span[1] - self.span[0]
    }

    /// The distance across to another ledge; 0 or less if one is above the other.
    pub fn gap_to(&self, other: &Self) -> f64 {
        (other.span[0] - self.span[1]).max(self.span[0] - other.span[1])
    }

    /// The span with `direction` as the positive axis: rear first, front last.
    pub fn along(&self, direction: f64) -> [f64; 2] {
        if direction > 0.0 { self.span } else { [-self.span[1], -self.span[0]] }
    }

    pub fn end(&self, direction: f64) -> End {
        self.ends[usize::from(direction > 0.0)]
    }

    pub fn standing_point(&self, cell: Cell) -> Point {
        Point::new(cell.feet().x.clamp(self.span[0], self.span[1]), f64::from(self.row))
    }

    /// The air cell above its middle.
    pub fn middle_cell(&self) -> Cell {
        self.cell_nearest((self.columns[0] + self.columns[1] + 1) / 2)
    }

    /// The air cell above the ledge that is nearest to a column.
    pub fn cell_nearest(&self, x: i32) -> Cell {
        Cell::new(x.clamp(self.columns[0], self.columns[1]), self.row - 1)
    }
}

/// The rows that are indexed together, so that a look at a tower does not go through all of its ledges.
const BAND_ROWS: i32 = 64;
pub(super) const ALL_ROWS: RangeInclusive<i32> = 0..=i32::MAX;

#[derive(Clone, Debug)]
struct BandEntry {
    ledge: usize,
    /// The greatest `x` of it and all before it in its band.
    rightmost: f64,
}

/// Every ledge of a grid, from left to right, with an index by place.
#[derive(Clone, Debug)]
pub(crate) struct Ledges {
    floors: Vec<Floor>,
    list: Vec<Ledge>,
    /// For each [`BAND_ROWS`] rows, their ledges from left to right.
    bands: Vec<Vec<BandEntry>>,
    half_width: f64,
}

impl std::ops::Index<usize> for Ledges {
    type Output = Ledge;

    fn index(&self, index: usize) -> &Ledge {
        &self.list[index]
    }
}

impl Ledges {
    pub fn find(grid: &Grid, hull: Hull) -> Self {
        Self::on(floors(grid), grid, hull)
    }

    /// Those of the same grid for another body.
    pub fn for_hull(&self, grid: &Grid, hull: Hull) -> Self {
        Self::on(self.floors.clone(), grid, hull)
    }

    fn on(floors: Vec<Floor>, grid: &Grid, hull: Hull) -> Self {
        let mut list = Vec::with_capacity(floors.len() * 3 / 2);
        // For each row, the columns that a body can run along up to the floor that came last.
        let mut open: Vec<Option<[i32; 2]>> = vec![None; grid.height() as usize];
        for &Floor { row, columns } in &floors {
            match &mut open[row as usize] {
                // A wide body runs over a narrow hole.
                Some([_, last])
                    if f64::from(columns[0] - *last - 1) <= 2.0 * hull.grip.max(0.0) =>
                {
                    *last = columns[1]
                }
                run => {
                    if let Some(columns) = run.replace(columns) {
                        split_at_obstacles(grid, hull, row, columns, &mut list);
                    }
                }
            }
        }
        for (run, y) in open.into_iter().zip(0..) {
            run.into_iter()
                .for_each(|columns| split_at_obstacles(grid, hull, y, columns, &mut list));
        }
        list.sort_unstable_by(|a, b| a.span[0].total_cmp(&b.span[0]).then(a.row.cmp(&b.row)));
        let mut bands: Vec<Vec<BandEntry>> =
            vec![Vec::new(); (grid.height() / BAND_ROWS + 1) as usize];
        let each = list.len() / bands.len();
        bands.iter_mut().for_each(|band| band.reserve(each));
        for (index, ledge) in list.iter().enumerate() {
            let band = &mut bands[(ledge.row / BAND_ROWS) as usize];
            let before = band.last().map_or(f64::MIN, |entry| entry.rightmost);
            band.push(BandEntry { ledge: index, rightmost: before.max(ledge.span[1]) });
        }
        Self { floors, list, bands, half_width: hull.half_width }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// The ledges of some rows that come between two values of `x`.
    pub fn between(
        &self,
        [left, right]: [f64; 2],
        rows: RangeInclusive<i32>,
    ) -> impl Iterator<Item = (usize, &Ledge)> {
        let [first, last] =
            [rows.start(), rows.end()].map(|row| (*row.max(&0) / BAND_ROWS) as usize);
        let candidates = self.bands.iter().take(last + 1).skip(first).flat_map(move |band| {
            let entries = &band[band.partition_point(|entry| entry.rightmost < left)..];
            let ledges = entries.iter().map(|entry| (entry.ledge, &self.list[entry.ledge]));
            ledges.take_while(move |(_, ledge)| ledge.span[0] <= right)
        });
        candidates.filter(move |(_, ledge)| ledge.span[1] >= left && rows.contains(&ledge.row))
    }

    /// The ledge of `row` that is nearest to `x`, and no farther from it than `slack`.
    pub fn nearest(&self, x: f64, row: i32, slack: f64) -> Option<usize> {
        let distance = |ledge: &Ledge| (ledge.span[0] - x).max(x - ledge.span[1]);
        let in_row = self.between([x - slack, x + slack], row..=row);
        in_row.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).map(|(index, _)| index)
    }

    /// The ledge on which a body covers the middle of a marker's cell.
    pub fn under(&self, cell: Cell) -> Option<usize> {
        let on_its_floor =
            |ledge: &usize| (self[*ledge].columns[0]..=self[*ledge].columns[1]).contains(&cell.x);
        self.nearest(cell.feet().x, cell.y + 1, self.half_width).filter(on_its_floor)
    }
}

/// Refuses a grid whose proof would take minutes, since that tries the pairs of floors that are near each other.
pub(crate) fn check_crowding(grid: &Grid) -> Result<(), Error> {
    const BLOCK: [i32; 2] = [128, 512];
    const MOST_FLOORS: u64 = 4000;
    let is_top = |x, y| grid.kind_at(x, y).is_floor() && !grid.kind_at(x, y - 1).is_solid();
    let mut blocks: BTreeMap<Cell, u64> = BTreeMap::new();
    for (Cell { x, y }, _) in grid.filled_cells().filter(|(cell, _)| is_top(cell.x, cell.y)) {
        if !is_top(x - 1, y) {
            *blocks.entry(Cell::new(x - x % BLOCK[0], y - y % BLOCK[1])).or_default() += 1;
        }
    }
    let pairs: u64 = blocks.values().map(|floors| floors * floors).sum();
    match blocks.into_iter().max_by_key(|block| block.1) {
        Some((corner, floors)) if pairs > MOST_FLOORS * MOST_FLOORS => Err(Error::format(format!(
            "the level has too many separate floors to be proven, {floors} of them in the {} by {} cells from {corner}: join some, or split the level",
            BLOCK[0], BLOCK[1]
        ))),
        _ => Ok(()),
    }
}

/// Adds the parts of a run of floor on which the body is clear of walls, low roofs and hazards.
fn split_at_obstacles(
    grid: &Grid,
    hull: Hull,
    row: i32,
    [first, last]: [i32; 2],
    list: &mut Vec<Ledge>,
) {
    let mut left = f64::from(first) - hull.grip;
    let mut left_end = End::Open;
    let right = f64::from(last + 1) + hull.grip;
    let mut add = |span: [f64; 2], ends: [End; 2]| {
        if span[0] <= span[1] {
            let columns = [
                cell_of(span[0] - hull.half_width + 0.01).max(first),
                cell_of(span[1] + hull.half_width - 0.01).min(last),
            ];
            let columns = [columns[0].min(columns[1]), columns[1]];
            let has_one_way = (columns[0]..=columns[1]).any(|x| grid.kind_at(x, row).is_one_way());
            list.push(Ledge { row, span, ends, columns, has_one_way });
        }
    };
    let top = cell_of(f64::from(row) - hull.height);
    for x in cell_of(left - hull.half_width)..=cell_of(right + hull.half_width) {
        let effects =
            (top..row).fold(Effects::NONE, |all, y| all.and(grid.kind_at(x, y).effects()));
        let end = match (effects.has(Effects::HURTS), effects.has(Effects::BLOCKS)) {
            (true, _) => End::Hazard,
            (false, true) => End::Wall,
            (false, false) => continue,
        };
        add([left, (f64::from(x) - hull.half_width).min(right)], [left_end, end]);
        left = f64::from(x + 1) + hull.half_width;
        left_end = end;
    }
    add([left, right], [left_end, End::Open]);
}
