//! Places spawn points on the finished cells, and bounds their patrols.

use super::compose::Layout;
use crate::dice::Dice;
use crate::grid::{Cell, Grid, Tile};
use crate::level::{Level, Spawn};
use crate::settings::GenerationConfig;

/// A spawn point is farther than this from the start and the goal, in columns.
const FROM_START_AND_GOAL: i32 = 8;
/// The free columns between a pit and a spawn point, and between a pit and a patrol.
const SPAWN_FROM_PIT: i32 = 3;
const PATROL_FROM_PIT: i32 = 2;
const FLYING_SHARE: f64 = 0.3;

/// A cell that a spawn point could stand in, and the columns that a walker has there.
#[derive(Clone, Copy)]
struct Spot {
    cell: Cell,
    floor: [i32; 2],
}

/// Adds the spawn points. Gives a warning if not all of them fit.
pub(super) fn place(
    level: &mut Level,
    layout: &Layout,
    config: &GenerationConfig,
    dice: &mut Dice,
) -> Option<String> {
    let (wanted, spacing) = (config.spawn_count() as usize, config.min_spawn_spacing_tiles as i32);
    if wanted == 0 {
        return None;
    }
    let terrain = Terrain::new(level, layout);
    let spots = terrain.spots();

    // The rightmost column that each spawn point can take and still leave room for those after it.
    let mut latest: Vec<i32> = Vec::new();
    for spot in spots.iter().rev() {
        if latest.len() < wanted && latest.last().is_none_or(|next| spot.cell.x <= next - spacing) {
            latest.push(spot.cell.x);
        }
    }
    let (first, last) = (level.start.x + FROM_START_AND_GOAL, level.goal.x - FROM_START_AND_GOAL);
    let share_end = |index: usize| {
        first + (i64::from(last - first) * index as i64 / latest.len() as i64) as i32
    };
    let up_to = |x: i32| spots.partition_point(|spot| spot.cell.x <= x);

    let mut spawns: Vec<Spawn> = Vec::new();
    for (index, latest) in latest.iter().rev().enumerate() {
        let (from, to) =
            (spawns.last().map_or(0, |last| up_to(last.cell.x + spacing - 1)), up_to(*latest));
        // Within what is possible, each takes a spot in its own share of the stage.
        let from = up_to(share_end(index)).clamp(from, to - 1);
        let choices = &spots[from..up_to(share_end(index + 1)).clamp(from + 1, to)];
        let is_roomy = |spot: &Spot| spot.floor[1] - spot.floor[0] + 1 >= Spawn::PATROL_TILES[0];
        let roomy: Vec<Spot> = choices.iter().copied().filter(is_roomy).collect();
        let choices = if roomy.is_empty() { choices } else { &roomy };
        spawns.push(terrain.patrol(choices[dice.index(choices.len())], dice));
    }
    level.spawns = spawns;

    let placed = level.spawns.len();
    (placed < wanted).then(|| {
        format!(
            "only {placed} of {wanted} spawn points fit: lower spawn_density or min_spawn_spacing_tiles, \
             or raise length_tiles"
        )
    })
}

struct Terrain<'a> {
    level: &'a Level,
    /// The columns whose platforms are landings on the way to the goal.
    in_set_piece: Vec<bool>,
}

impl<'a> Terrain<'a> {
    fn new(level: &'a Level, layout: &Layout) -> Self {
        let columns = layout
            .beats
            .iter()
            .flat_map(|beat| beat.sketch.ground.iter().map(|_| beat.is_set_piece));
        Self { level, in_set_piece: columns.collect() }
    }

    /// From left to right.
    fn spots(&self) -> Vec<Spot> {
        let Level { grid, start, goal, .. } = self.level;
        let mut spots = Vec::new();
        for x in (start.x + FROM_START_AND_GOAL + 1..goal.x - FROM_START_AND_GOAL)
            .filter(|x| !near_pit(grid, *x, SPAWN_FROM_PIT))
        {
            for (pair, y) in grid.column(x).windows(2).zip(0..) {
                let is_landing = pair[1] == Tile::Platform && self.in_set_piece[x as usize];
                if pair[0] == Tile::Air && pair[1].is_floor() && !is_landing {
                    let cell = Cell::new(x, y);
                    let floor = self.stretch(cell, |x| {
                        grid.get(x, y) == Tile::Air && grid.get(x, y + 1) == pair[1]
                    });
                    if floor[0] < x && x < floor[1] {
                        spots.push(Spot { cell, floor });
                    }
                }
            }
        }
        spots
    }

    fn patrol(&self, Spot { cell, floor }: Spot, dice: &mut Dice) -> Spawn {
        let grid = &self.level.grid;
        let has_air =
            |x: i32| (1..=Spawn::HOVER_TILES + 1).all(|up| grid.get(x, cell.y - up) != Tile::Solid);
        let air = self.stretch(cell, |x| has_air(x) && !self.in_set_piece[x as usize]);
        let [shortest, longest] = Spawn::PATROL_TILES;
        let is_cramped = |[left, right]: [i32; 2]| right - left + 1 < shortest;
        let flying = (dice.chance(FLYING_SHARE) || is_cramped(floor)) && !is_cramped(air);
        let [left, right] = if flying { air } else { floor };
        let length = dice.between(shortest, longest).min(right - left + 1);
        let patrol_left = (cell.x - length / 2).clamp(left, right + 1 - length);
        Spawn { cell, patrol_left, patrol_right: patrol_left + length - 1, flying }
    }

    /// The columns around a cell that pass the test and that a patrol may enter, as far as one can go.
    fn stretch(&self, cell: Cell, is_open: impl Fn(i32) -> bool) -> [i32; 2] {
        let Level { grid, start, goal, .. } = self.level;
        let allowed = start.x + Spawn::SAFE_TILES + 1..goal.x - Spawn::SAFE_TILES;
        let may_enter =
            |x: &i32| allowed.contains(x) && is_open(*x) && !near_pit(grid, *x, PATROL_FROM_PIT);
        [-1, 1].map(|step| {
            (1..Spawn::PATROL_TILES[1])
                .map(|n| cell.x + n * step)
                .take_while(may_enter)
                .last()
                .unwrap_or(cell.x)
        })
    }
}

fn near_pit(grid: &Grid, x: i32, distance: i32) -> bool {
    (x - distance..=x + distance).any(|x| grid.get(x, grid.height() - 1) != Tile::Solid)
}
