//! Finds where a map is indoors or underground, so that its rock does not seem to hang in the sky.

use std::ops::Range;

use crate::blueprint::Blueprint;
use crate::terrain::{Cell, Grid, cell_of};

/// Rock that hangs in the air is a roof or a wall from this thickness on. Thinner rock is a block.
const ROOF_ROWS: i32 = 3;
/// It is a wall up to this width.
const WALL_COLUMNS: usize = 3;
/// The widest room between two walls that has no roof, such as the inside of a tower.
const WIDEST_ROOM: i32 = 14;
/// Where the land floats, a roof over a gap is carried by so many rows of wall.
const ROWS_OVER_A_GAP: i32 = 10;

/// Solid cells in one column.
struct Pillar {
    rows: Range<i32>,
    /// The index of the mass of rock that it is a part of.
    mass: usize,
}

/// Solid cells that touch each other.
#[derive(Clone, Copy, Default)]
struct Mass {
    is_grounded: bool,
    is_ceiling: bool,
    is_thick: bool,
    is_on_the_route: bool,
    /// How many pillars it has.
    size: usize,
}

/// The cells that have a wall behind them, column after column.
pub fn back_wall(map: &Blueprint) -> Vec<Cell> {
    let grid = &map.level().grid;
    let (width, height) = (grid.width(), grid.height());
    let (pillars, masses) = rock_of(map);
    let floats = masses.iter().all(|mass| !mass.is_grounded);
    let is_a_roof = |mass: Mass| {
        mass.is_grounded || mass.is_ceiling || (mass.is_thick && !mass.is_on_the_route)
    };
    let mut is_walled = vec![false; (width * height) as usize];
    let index = |x: i32, y: i32| (x * height + y) as usize;
    let mut seeds = Vec::new();
    for (column, x) in pillars.iter().zip(0..) {
        for (number, pillar) in column.iter().enumerate() {
            let mass = masses[pillar.mass];
            // A ledge or an island under a roof does not end its wall.
            let is_under_one =
                pillar.rows.start > 0 && is_walled[index(x, pillar.rows.start - 1)] && !floats;
            if !is_a_roof(mass) && !is_under_one {
                continue;
            }
            let open_end =
                if floats { height.min(pillar.rows.end + ROWS_OVER_A_GAP) } else { height };
            let below =
                pillar.rows.end..column.get(number + 1).map_or(open_end, |next| next.rows.start);
            below.clone().for_each(|y| is_walled[index(x, y)] = true);
            // A hanging wall is one side of a room, and an overhang is a part of one.
            let is_a_wall =
                mass.is_thick && mass.size <= WALL_COLUMNS && !mass.is_ceiling && !mass.is_grounded;
            if is_a_wall || (mass.is_grounded && !mass.is_ceiling) {
                let beside =
                    (if is_a_wall { pillar.rows.start + 1 } else { below.start })..below.end;
                seeds.extend(beside.flat_map(|y| [Cell::new(x - 1, y), Cell::new(x + 1, y)]));
            }
        }
    }
    let widest = if map.climbs { width } else { WIDEST_ROOM };
    if map.climbs {
        seeds.extend((0..height).map(|y| Cell::new(width / 2, y)));
    }
    // A room that has rock on both sides gets a wall too, and so does the one above it.
    while let Some(Cell { x, y }) = seeds.pop() {
        let is_open = |x: &i32| !grid.kind_at(*x, y).is_solid();
        if !grid.contains(Cell::new(x, y)) || !is_open(&x) || is_walled[index(x, y)] {
            continue;
        }
        let left = (x - widest..x).rev().find(|x| !is_open(x));
        let right = (x + 1..=x + widest).find(|x| !is_open(x));
        if let Some((left, right)) = left
            .zip(right)
            .filter(|(left, right)| right - left <= widest + 1 && *left >= 0 && *right < width)
        {
            (left + 1..right).for_each(|x| is_walled[index(x, y)] = true);
            seeds
                .extend((left + 1..right).flat_map(|x| [Cell::new(x, y - 1), Cell::new(x, y + 1)]));
        }
    }
    // A room's wall goes on down past its door.
    for x in (0..width).filter(|_| !floats) {
        for y in 1..height {
            is_walled[index(x, y)] |= is_walled[index(x, y - 1)] && !grid.kind_at(x, y).is_solid();
        }
    }
    // The ground's tiles may have round corners and ragged undersides, and the sky must not show through them.
    let is_covered = |x: i32, y: i32| {
        !grid.contains(Cell::new(x, y)) || is_walled[index(x, y)] || grid.kind_at(x, y).is_solid()
    };
    let is_behind = |Cell { x, y }: &Cell| {
        let around = [(*x - 1, *y), (x + 1, *y), (*x, y - 1), (*x, y + 1)];
        let is_a_wall =
            |(x, y): &(i32, i32)| grid.contains(Cell::new(*x, *y)) && is_walled[index(*x, *y)];
        is_walled[index(*x, *y)]
            || (grid.kind_at(*x, *y).is_solid()
                && (is_a_wall(&(*x, y + 1))
                    || around.iter().filter(|cell| is_a_wall(cell)).count() > 1)
                && around.iter().all(|(x, y)| is_covered(*x, *y)))
    };
    let has_some = |x: &i32| {
        is_walled[index((*x - 1).max(0), 0)..index((x + 2).min(width), 0)].contains(&true)
    };
    (0..width)
        .filter(has_some)
        .flat_map(|x| (0..height).map(move |y| Cell::new(x, y)))
        .filter(is_behind)
        .collect()
}

/// Each column's pillars from the top down, and the masses that they belong to.
fn rock_of(map: &Blueprint) -> (Vec<Vec<Pillar>>, Vec<Mass>) {
    let grid = &map.level().grid;
    let column = |x: i32| {
        let solid = grid.runs(x).filter(|(_, kind)| kind.is_solid());
        solid.map(|(rows, _)| Pillar { rows, mass: usize::MAX }).collect()
    };
    let mut pillars: Vec<Vec<Pillar>> = (0..grid.width()).map(column).collect();
    let mut masses = Vec::new();
    let mut open = Vec::new();
    for first in 0..pillars.len() {
        for number in 0..pillars[first].len() {
            if pillars[first][number].mass != usize::MAX {
                continue;
            }
            let mut mass = Mass::default();
            pillars[first][number].mass = masses.len();
            open.push((first, pillars[first][number].rows.clone()));
            while let Some((x, rows)) = open.pop() {
                mass.is_grounded |= rows.end == grid.height();
                mass.size += 1;
                mass.is_ceiling |= rows.start == 0;
                mass.is_thick |= rows.len() as i32 >= ROOF_ROWS;
                for beside in [x.wrapping_sub(1), x + 1] {
                    let touches = |other: &&mut Pillar| {
                        other.mass == usize::MAX
                            && other.rows.start < rows.end
                            && rows.start < other.rows.end
                    };
                    for other in pillars.get_mut(beside).into_iter().flatten().filter(touches) {
                        other.mass = masses.len();
                        open.push((beside, other.rows.clone()));
                    }
                }
            }
            masses.push(mass);
        }
    }
    let proof = map.proof();
    for feet in proof.route().map(|step| step.landing).chain([proof.start(), proof.goal()]) {
        let columns =
            [-0.5, 0.5].into_iter().filter_map(|side| pillars.get(cell_of(feet.x + side) as usize));
        for pillar in
            columns.flatten().filter(|pillar| (f64::from(pillar.rows.start) - feet.y).abs() <= 1.0)
        {
            masses[pillar.mass].is_on_the_route = true;
        }
    }
    (pillars, masses)
}

/// For some columns, row after row: how many steps each cell is from the open air, up to `deepest`. Past the map's sides and bottom, its rock goes on.
pub fn depths(grid: &Grid, columns: Range<i32>, deepest: u8) -> Vec<u8> {
    let margin = i32::from(deepest);
    let (first, width) = (columns.start - margin, (columns.len() as i32 + 2 * margin) as usize);
    let depth_of = |x: i32, y: i32| {
        deepest * u8::from(grid.kind_at(x.clamp(0, grid.width() - 1), y).is_solid())
    };
    let row = |y: i32| (first..first + width as i32).map(move |x| depth_of(x, y));
    let mut depths: Vec<u8> = (0..grid.height()).flat_map(row).collect();
    // One pass from the top left and one from the bottom right find the nearest air in every direction.
    for _ in 0..2 {
        for index in 0..depths.len() {
            let above = index.checked_sub(width).map_or(deepest, |above| depths[above] + 1);
            let before = if index % width == 0 { deepest } else { depths[index - 1] + 1 };
            depths[index] = depths[index].min(above).min(before);
        }
        depths.reverse();
    }
    depths
        .chunks(width)
        .flat_map(|row| &row[margin as usize..width - margin as usize])
        .copied()
        .collect()
}
