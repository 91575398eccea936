//! Cuts a grid into ledges: stretches along which a body can run without a jump.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::floors::{Floor, floors};
use super::shaped_ground::{Group, ShapedGround};
use super::{Anchor, Character, Crossings, End, Ground, Ledge, Move, Stops};
use crate::abilities::Envelope;
use crate::error::Error;
use crate::terrain::{Cell, Effects, Grid, Hull, cell_of};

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
    pub(super) half_width: f64,
    pub(super) groups: Vec<Group>,
    /// Where the strongest spring can throw the body, if there is a spring.
    pub launch_envelope: Option<Envelope>,
    /// How far below a floor's top a round body is at its very edge.
    pub(super) sag: f64,
    /// Whether the grid has only square tiles.
    pub is_plain: bool,
    /// The rides between them on looping platforms.
    pub crossings: Crossings,
    /// Those that are ferries or crumbling platforms.
    pub stops: Stops,
}

impl std::ops::Index<usize> for Ledges {
    type Output = Ledge;

    fn index(&self, index: usize) -> &Ledge {
        &self.list[index]
    }
}

impl Ledges {
    pub fn find(grid: &Grid, character: &Character) -> Self {
        let shaped = ShapedGround::of(grid, character, character.hull, false);
        let mut ledges = Self::on(floors(grid), grid, character, character.hull, shaped);
        ledges.crossings = Crossings::find(grid, &ledges, character);
        ledges.stops = Stops::find(grid, &ledges, character);
        ledges
    }

    /// Finds the ledges whose floors touch the given ranges of columns, which is quicker than finding them all.
    /// The ranges must be equally long and sorted. The result may have other ledges too, and has no crossings.
    pub fn find_in(grid: &Grid, character: &Character, columns: &[[i32; 2]]) -> Self {
        let shaped = ShapedGround::of(grid, character, character.hull, false);
        let mut floors = floors(grid);
        if shaped.is_none() {
            floors.retain(|floor| {
                let next = columns.partition_point(|[_, last]| *last < floor.columns[0]);
                columns.get(next).is_some_and(|[first, _]| *first <= floor.columns[1])
            });
        }
        Self::on(floors, grid, character, character.hull, shaped)
    }

    /// Every place of the same grid where a player might come to rest. `hull` is the body at its smallest.
    pub fn generous(&self, grid: &Grid, character: &Character, hull: Hull) -> Self {
        let shaped = ShapedGround::of(grid, character, hull, true);
        // A barred track may have taken a floor away.
        let floors =
            if grid.looping_platforms().is_empty() { self.floors.clone() } else { floors(grid) };
        Self::on(floors, grid, character, hull, shaped)
    }

    fn on(
        floors: Vec<Floor>,
        grid: &Grid,
        character: &Character,
        hull: Hull,
        mut shaped: Option<ShapedGround>,
    ) -> Self {
        let mut list = Vec::with_capacity(floors.len() * 3 / 2);
        // Maps of release 0.1.0 were proven with no thought of this.
        let sags = character.body().radius > 0.0 && !character.samples_windows;
        let mut add = |row: i32, columns: [i32; 2]| {
            if !shaped.as_mut().is_some_and(|shaped| shaped.takes_floor(row, columns)) {
                split_at_obstacles(grid, hull, sags, row, columns, &mut list);
            }
        };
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
                        add(row, columns);
                    }
                }
            }
        }
        for (run, y) in open.into_iter().zip(0..) {
            run.into_iter().for_each(|columns| add(y, columns));
        }
        let is_plain = shaped.is_none();
        let mut groups = shaped.map(|shaped| shaped.finish(&mut list)).unwrap_or_default();
        list.sort_unstable_by(|a, b| {
            a.span[0]
                .total_cmp(&b.span[0])
                .then(a.heights[0].total_cmp(&b.heights[0]))
                .then(a.group.cmp(&b.group))
        });
        let mut bands: Vec<Vec<BandEntry>> =
            vec![Vec::new(); (grid.height() / BAND_ROWS + 1) as usize];
        let each = list.len() / bands.len();
        bands.iter_mut().for_each(|band| band.reserve(each));
        for (index, ledge) in list.iter().enumerate() {
            let band = &mut bands[(ledge.row / BAND_ROWS) as usize];
            let before = band.last().map_or(f64::MIN, |entry| entry.rightmost);
            band.push(BandEntry { ledge: index, rightmost: before.max(ledge.span[1]) });
            if let Some(group) = ledge.group {
                groups[group as usize].members.push(index);
            }
        }
        let launches = groups.iter().filter_map(|group| match group.ground {
            Ground::Spring(spring) => {
                Some(spring.speed.unwrap_or(character.movement.launch_speed()))
            }
            _ => None,
        });
        let launch_envelope =
            launches.reduce(f64::max).map(|speed| character.movement.envelope_after(speed));
        let sag = 0.09 * character.body().radius + 1e-4;
        Self {
            floors,
            list,
            bands,
            half_width: hull.half_width,
            groups,
            launch_envelope,
            sag,
            is_plain,
            crossings: Crossings::default(),
            stops: Stops::default(),
        }
    }

    /// Every ride between two ledges. Those are proven already.
    pub fn rides(&self) -> impl Iterator<Item = &Move> {
        self.crossings.all.iter().map(|crossing| &crossing.step).chain(&self.stops.rides)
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

    /// How many rows the height of a ledge may differ from its `row` by.
    pub fn row_slack(&self) -> i32 {
        if self.is_plain { 0 } else { 2 }
    }
}

/// Refuses a grid whose proof would take minutes, since that tries the pairs of floors that are near each other.
pub(crate) fn check_crowding(grid: &Grid) -> Result<(), Error> {
    const BLOCK: [i32; 2] = [128, 512];
    const MOST_FLOORS: u64 = 4000;
    let is_top = |x, y| {
        let [kind, above] = [y, y - 1].map(|y| grid.kind_at(x, y));
        (kind.is_floor() || kind.is_shaped()) && !above.is_solid() && !above.is_shaped()
    };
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
/// A body that `sags` is lower than the floor once it is past an edge, as a capsule is.
fn split_at_obstacles(
    grid: &Grid,
    hull: Hull,
    sags: bool,
    row: i32,
    [first, last]: [i32; 2],
    list: &mut Vec<Ledge>,
) {
    let grip_over = |x: i32| if sags && grid.kind_at(x, row).hurts() { 0.0 } else { hull.grip };
    let mut left = f64::from(first) - grip_over(first - 1);
    let mut left_end = End::Open;
    let right = f64::from(last + 1) + grip_over(last + 1);
    let mut add = |span: [f64; 2], ends: [End; 2]| {
        if span[0] <= span[1] {
            let columns = [
                cell_of(span[0] - hull.half_width + 0.01).max(first),
                cell_of(span[1] + hull.half_width - 0.01).min(last),
            ];
            let columns = [columns[0].min(columns[1]), columns[1]];
            let has_one_way = (columns[0]..=columns[1]).any(|x| grid.kind_at(x, row).is_one_way());
            let heights = [f64::from(row); 2];
            list.push(Ledge {
                row,
                heights,
                span,
                ends,
                columns,
                has_one_way,
                anchor: Anchor::Floor,
                group: None,
            });
        }
    };
    let top = cell_of(f64::from(row) - hull.height);
    for x in cell_of(left - hull.half_width)..=cell_of(right + hull.half_width) {
        // Nearly every column is plain air, which one look at four cells can tell.
        if row - top <= 4 && grid.four_kinds_from(x, row - 4) == 0 {
            continue;
        }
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
