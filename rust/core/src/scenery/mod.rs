//! Reads from a map's cells what they could look like, and merges them into boxes for collision.

mod back_wall;

pub use crate::terrain::CellBox;
#[doc(hidden)]
pub use back_wall::{back_wall, depths};

use crate::blueprint::Blueprint;
use crate::dice::cell_roll;
use crate::dungeon::Dungeon;
use crate::terrain::{Cell, Grid, TileKind};

/// The widest peak, and the thickest island, that is drawn as blocks.
const BLOCK_TILES: [i32; 2] = [4, 2];
/// A platform can be a cloud if it is this far above all that is under it, and this far from any wall.
const CLOUD_CLEARANCE: [i32; 2] = [4, 8];

/// One-way cells in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlatformRun {
    /// The leftmost one.
    pub cell: Cell,
    /// Their number.
    pub width: i32,
    /// Whether it is high in the open air.
    pub could_be_cloud: bool,
}

/// Every platform that is always there, from left to right.
pub fn platform_runs(grid: &Grid) -> Vec<PlatformRun> {
    let is_platform = |x, y| grid.kind_at(x, y).is_one_way();
    let firsts = grid.filled_cells().filter(|(cell, tile)| {
        tile.is_one_way() && !is_platform(cell.x - 1, cell.y) && !grid.is_a_stop(*cell)
    });
    let run = |(cell, _): (Cell, TileKind)| {
        let width = (cell.x..).take_while(|x| is_platform(*x, cell.y)).count() as i32;
        let [below, beside] = CLOUD_CLEARANCE;
        let is_high = (cell.x..cell.x + width)
            .all(|x| (1..below).all(|down| grid.kind_at(x, cell.y + down).is_air()));
        let is_alone =
            (cell.x - beside..cell.x + width + beside).all(|x| !grid.kind_at(x, cell.y).is_solid());
        let is_outdoors = (0..cell.y).all(|y| !grid.kind_at(cell.x, y).is_solid());
        PlatformRun { cell, width, could_be_cloud: is_high && is_alone && is_outdoors }
    };
    firsts.map(run).collect()
}

/// For each column, the row of its lowest floor. It is 0 where there is none.
#[doc(hidden)]
pub fn lowest_floors(grid: &Grid) -> Vec<i32> {
    let lowest = |x: i32| {
        let floors =
            grid.runs(x).filter(|(_, kind)| kind.is_floor() || kind.ramp_heights().is_some());
        floors.map(|(rows, _)| rows.start).last().unwrap_or(0)
    };
    (0..grid.width()).map(lowest).collect()
}

/// A ladder from its foot to its top, or a spring.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// `Ladder` or `Spring`.
    pub kind: TileKind,
    /// Its lowest cell.
    pub cell: Cell,
    /// The number of its cells.
    pub height: i32,
}

/// Every ladder and spring, from left to right.
#[doc(hidden)]
pub fn fixtures(grid: &Grid) -> Vec<Fixture> {
    if grid.is_plain() {
        return Vec::new();
    }
    let is_ladder = |x, y| grid.kind_at(x, y).is_ladder();
    let fixture = |(cell, kind): (Cell, TileKind)| {
        if kind.is_ladder() && !is_ladder(cell.x, cell.y + 1) {
            let height = (0..).take_while(|up| is_ladder(cell.x, cell.y - up)).count() as i32;
            return Some(Fixture { kind: TileKind::Ladder, cell, height });
        }
        (kind == TileKind::Spring).then_some(Fixture { kind, cell, height: 1 })
    };
    grid.filled_cells().filter_map(fixture).collect()
}

/// The `y` of the ground at `x`, as it runs on over floors and ramps from under a marker's cell.
/// None if a wall or an edge comes first.
#[doc(hidden)]
pub fn ground_height(grid: &Grid, marker: Cell, x: f64) -> Option<f64> {
    // The surface in a cell, at its left side and at its right.
    let surface = |x: i32, y: i32| {
        let kind = grid.kind_at(x, y);
        let above = grid.kind_at(x, y - 1);
        let is_bare = kind.is_floor() && !above.is_solid() && above.ramp_heights().is_none();
        let heights = kind.ramp_heights().or(is_bare.then_some([1.0; 2]))?;
        Some(heights.map(|height| f64::from(y + 1) - height))
    };
    let mut column = marker.x;
    let mut ends = surface(column, marker.y + 1)?;
    while column != x.floor() as i32 {
        let goes_right = x > f64::from(column);
        let joint = ends[usize::from(goes_right)];
        column += if goes_right { 1 } else { -1 };
        let row = joint.floor() as i32;
        let mut near = [row - 1, row].into_iter().filter_map(|y| surface(column, y));
        ends = near.find(|next| next[usize::from(!goes_right)] == joint)?;
    }
    Some(ends[0] + (ends[1] - ends[0]) * (x - f64::from(column)))
}

/// The solid cells that can be drawn as blocks: thin islands, and some of the narrow peaks.
pub fn blocks(map: &Blueprint) -> Vec<Cell> {
    let grid = &map.level().grid;
    let is_solid = |x, y| grid.kind_at(x, y).is_solid();
    let mut blocks = Vec::new();
    for (cell, _) in grid.filled_cells().filter(|(cell, tile)| {
        tile.is_solid() && !is_solid(cell.x - 1, cell.y) && !is_solid(cell.x, cell.y - 1)
    }) {
        let Cell { x, y } = cell;
        let width = (x..grid.width()).take_while(|x| is_solid(*x, y)).count() as i32;
        // The rows below that stand as free as this one.
        let is_free = |y: &i32| {
            !is_solid(x - 1, *y)
                && !is_solid(x + width, *y)
                && (x..x + width).all(|x| is_solid(x, *y))
        };
        let height = (y..).take_while(is_free).count() as i32;
        let has_solid = |row: i32| (x..x + width).any(|x| is_solid(x, row));
        let is_island = !has_solid(y + height) && y + height < grid.height();
        let is_peak = width <= BLOCK_TILES[0]
            && (x - 1..=x + width).all(|x| is_solid(x, y + height))
            && cell_roll(!map.seed, x, y) < 0.6;
        // A ramp is drawn to join the ground.
        let has_a_ramp = || {
            (x - 1..=x + width)
                .any(|x| (y - 1..y + height).any(|y| grid.kind_at(x, y).ramp_heights().is_some()))
        };
        if height <= BLOCK_TILES[1] && !has_solid(y - 1) && (is_island || is_peak) && !has_a_ramp()
        {
            blocks
                .extend((x..x + width).flat_map(|x| (y..y + height).map(move |y| Cell::new(x, y))));
        }
    }
    blocks
}

/// A share of the air cells on top of the solid ones. Each `layer` gets other cells.
pub fn decorated(
    grid: &Grid,
    seed: u32,
    layer: u32,
    share: f64,
) -> impl Iterator<Item = Cell> + '_ {
    let seed = layer_seed(seed, layer);
    let tops = grid.filled_cells().filter(|(cell, tile)| {
        tile.is_solid() && cell.y > 0 && grid.kind_at(cell.x, cell.y - 1).is_air()
    });
    tops.map(|(cell, _)| Cell::new(cell.x, cell.y - 1))
        .filter(move |cell| cell_roll(seed, cell.x, cell.y) < share)
}

/// The same for the floors of a dungeon that is seen from above, where far fewer cells get one.
pub fn strewn(dungeon: &Dungeon, layer: u32, share: f64) -> impl Iterator<Item = Cell> + '_ {
    const THINNING: f64 = 0.04;
    let grid = &dungeon.level().grid;
    let seed = layer_seed(dungeon.seed, layer);
    dungeon.rooms().iter().flat_map(|room| room.inside.cells()).filter(move |cell| {
        grid.kind_at(cell.x, cell.y).is_air() && cell_roll(seed, cell.x, cell.y) < share * THINNING
    })
}

fn layer_seed(seed: u32, layer: u32) -> u32 {
    seed.wrapping_add(0x9e37_79b9u32.wrapping_mul(layer + 1))
}

/// Covers cells with few boxes, so that a wall is one side and a floor one top. The cells must be sorted.
/// With `is_stacked` off each box is one row high, as one-way shapes have to be.
pub fn merged(cells: &[Cell], is_stacked: bool) -> Vec<CellBox> {
    let mut boxes: Vec<CellBox> = Vec::new();
    // The boxes that end in the last column, and those that end in this one.
    let (mut open, mut current): (Vec<usize>, Vec<usize>) = (Vec::new(), Vec::new());
    for column in cells.chunk_by(|a, b| a.x == b.x) {
        for run in column.chunk_by(|a, b| is_stacked && a.y + 1 == b.y) {
            let top = run[0];
            let height = run.len() as i32;
            let continues = |index: &usize| {
                boxes[*index].0.y == top.y
                    && boxes[*index].1[1] == height
                    && boxes[*index].0.x + boxes[*index].1[0] == top.x
            };
            let index = open.iter().copied().find(continues).unwrap_or(boxes.len());
            match boxes.get_mut(index) {
                Some((_, [width, _])) => *width += 1,
                None => boxes.push((top, [1, height])),
            }
            current.push(index);
        }
        open = std::mem::take(&mut current);
    }
    boxes
}
