//! Places spawn points on the finished cells, and bounds their patrols.

use std::ops::RangeInclusive;

use super::ground::Ground;
use super::{Brief, pens};
use crate::dice::Dice;
use crate::grid::{Cell, Grid, Tile};
use crate::level::{Habitat, Level, Spawn};
use crate::settings::{GenerationConfig, Kind};

/// A spawn point is farther than this from the start and the goal, in columns.
const FROM_START_AND_GOAL: i32 = 8;
/// The free columns between a pit or a hazard and a spawn point, and between those and a patrol.
const SPAWN_FROM_DANGER: i32 = 3;
const PATROL_FROM_DANGER: i32 = 2;
/// The most spots that one spawn point is chosen from.
const LOOKED_AT: i32 = 24;

/// A spawn point with the longest patrol that it could have, for one of the stock's enemies.
#[derive(Clone, Copy)]
struct Spot {
    widest: Spawn,
    kind: usize,
}

/// Adds the spawn points. Gives a warning if not all of them fit.
pub(super) fn place(
    level: &mut Level,
    ground: &mut Ground,
    brief: &Brief,
    dice: &mut Dice,
) -> Option<String> {
    let (wanted, kinds) = (brief.config.spawn_count() as usize, &brief.stock.enemies);
    if wanted == 0 || kinds.is_empty() {
        return None;
    }
    let spots = choose(&Terrain { grid: &level.grid, ground, brief }, wanted, dice);
    for spot in spots.iter().filter(|spot| spot.widest.habitat == Habitat::Pen) {
        pens::dig(&mut level.grid, ground, &spot.widest);
    }
    let terrain = Terrain { grid: &level.grid, ground, brief };
    level.spawns = spots.into_iter().map(|spot| terrain.patrol(spot, dice)).collect();

    let placed = level.spawns.len();
    (placed < wanted).then(|| {
        format!(
            "only {placed} of {wanted} spawn points fit: lower spawn_density or min_spawn_spacing_tiles, \
             or raise length_tiles"
        )
    })
}

/// The columns that would hold the default number of spawn points. It ignores the settings for
/// enemies, so that those never move an obstacle.
pub(super) fn room_for_defaults(
    grid: &Grid,
    ground: &Ground,
    brief: &Brief,
) -> Vec<RangeInclusive<i32>> {
    let defaults =
        GenerationConfig { length_tiles: brief.config.length_tiles, ..Default::default() };
    let latest = Terrain { grid, ground, brief }
        .latest(defaults.spawn_count() as usize, defaults.min_spawn_spacing_tiles as i32);
    latest.into_iter().map(|x| x - SPAWN_FROM_DANGER..=x + SPAWN_FROM_DANGER).collect()
}

/// As many spots as fit, up to `wanted`, from left to right.
fn choose(terrain: &Terrain, wanted: usize, dice: &mut Dice) -> Vec<Spot> {
    let Terrain { brief, ground, .. } = terrain;
    let kinds = &brief.stock.enemies;
    let pen_with_rims =
        |kind: &Kind| pens::widths(&brief.reach, kind.cells())[1] + brief.reach.footing;
    let spacing = kinds
        .iter()
        .filter(|kind| kind.habitat == Habitat::Pen)
        .map(pen_with_rims)
        .fold(brief.config.min_spawn_spacing_tiles as i32, i32::max);
    let (first, last) =
        (ground.course.start + FROM_START_AND_GOAL, ground.course.end - FROM_START_AND_GOAL);

    let latest = terrain.latest(wanted, spacing);
    let share_end = |index: usize| {
        first + (i64::from(last - first) * index as i64 / latest.len() as i64) as i32
    };

    let mut chosen: Vec<Spot> = Vec::new();
    // A kind that found no room is owed a spot, and is likelier until it gets one.
    let (mut owed, total) =
        (vec![0.0; kinds.len()], kinds.iter().map(|kind| kind.weight).sum::<f64>());
    for (index, &latest) in latest.iter().rev().enumerate() {
        let earliest = chosen.last().map_or(first + 1, |spot| spot.widest.cell.x + spacing);
        // Within what is possible, each takes a spot in its own share of the stage.
        let [from, to] =
            [share_end(index) + 1, share_end(index + 1)].map(|x| x.clamp(earliest, latest));
        let spot = [from..=to, to..=latest].into_iter().find_map(|columns| {
            let mut weights: Vec<f64> = kinds
                .iter()
                .zip(&owed)
                .map(|(kind, owed): (_, &f64)| kind.weight * (1.0 + owed).max(0.1))
                .collect();
            let mut cramped = None;
            while let Some(kind) = dice.weighted(&weights) {
                // A long stage has more columns to a share than are worth looking at.
                let skipped =
                    dice.between(0, (columns.end() - columns.start() - LOOKED_AT).max(0)) as usize;
                let near = columns.clone().skip(skipped).chain(columns.clone().take(skipped));
                let mut spots: Vec<Spot> =
                    near.flat_map(|x| terrain.spots(x, kind)).take(LOOKED_AT as usize).collect();
                cramped = cramped.or(spots.first().copied());
                spots.retain(|spot| spot.widest.patrol_width() >= Spawn::PATROL_TILES[0]);
                if !spots.is_empty() {
                    return Some(spots[dice.index(spots.len())]);
                }
                weights[kind] = 0.0;
            }
            cramped
        });
        for (index, (owed, kind)) in owed.iter_mut().zip(kinds).enumerate() {
            *owed += spot
                .map_or(0.0, |spot| kind.weight / total - f64::from(u8::from(spot.kind == index)));
        }
        chosen.extend(spot);
    }
    chosen
}

struct Terrain<'a> {
    grid: &'a Grid,
    ground: &'a Ground,
    brief: &'a Brief,
}

impl Terrain<'_> {
    /// From the right, the last column that each spawn point can take and still leave room for those after it.
    fn latest(&self, wanted: usize, spacing: i32) -> Vec<i32> {
        let (mut latest, mut x) = (Vec::new(), self.ground.course.end - FROM_START_AND_GOAL - 1);
        while x > self.ground.course.start + FROM_START_AND_GOAL && latest.len() < wanted {
            let has_spot = (0..self.brief.stock.enemies.len())
                .any(|kind| self.spots(x, kind).next().is_some());
            latest.extend(has_spot.then_some(x));
            x -= if has_spot { spacing } else { 1 };
        }
        latest
    }

    /// The spots in a column that suit one of the stock's enemies.
    fn spots(&self, x: i32, kind: usize) -> impl Iterator<Item = Spot> {
        let (grid, enemy) = (self.grid, &self.brief.stock.enemies[kind]);
        let top = self.ground.cell(x).filter(|_| !self.ground.is_near_danger(x, SPAWN_FROM_DANGER));
        let pen = top
            .filter(|_| enemy.habitat == Habitat::Pen)
            .and_then(|_| pens::plan(grid, self.ground, &self.brief.reach, x, enemy.cells()));
        let pen =
            pen.filter(|pen| self.may_enter(pen.patrol_left) && self.may_enter(pen.patrol_right));
        // The platforms of a set piece are landings on the way to the goal.
        let rows = top
            .filter(|_| enemy.habitat != Habitat::Pen)
            .into_iter()
            .flat_map(move |top| if self.ground.is_open(x..x + 1) { 0 } else { top.y }..=top.y);
        let on_floors = rows
            .filter(move |y| grid.get(x, y + 1).is_floor())
            .filter_map(move |y| self.widest(Cell::new(x, y), enemy));
        pen.into_iter().chain(on_floors).map(move |widest| Spot { widest, kind })
    }

    /// The longest patrol from the middle of a floor that is at least 3 wide.
    fn widest(&self, cell: Cell, enemy: &Kind) -> Option<Spawn> {
        let (grid, character) = (self.grid, &self.brief.reach.character);
        let has_floor = |x| {
            grid.get(x, cell.y) == Tile::Air
                && grid.get(x, cell.y + 1) == grid.get(cell.x, cell.y + 1)
        };
        if !(cell.x - 1..=cell.x + 1).all(|x| has_floor(x) && self.may_enter(x)) {
            return None;
        }
        let has_air = |x| {
            (1..=Spawn::HOVER_TILES + 1).all(|up| grid.get(x, cell.y - up) != Tile::Solid)
                && self.ground.is_open(x..x + 1)
        };
        let is_open = |x: &i32| {
            self.may_enter(*x)
                && if enemy.habitat == Habitat::Air { has_air(*x) } else { has_floor(*x) }
        };
        let [patrol_left, patrol_right] = [-1, 1].map(|step| {
            (1..Spawn::PATROL_TILES[1])
                .map(|n| cell.x + n * step)
                .take_while(is_open)
                .last()
                .unwrap_or(cell.x)
        });
        let spawn = Spawn { cell, patrol_left, patrol_right, habitat: enemy.habitat };
        character.has_room(grid, &spawn, enemy.size).then_some(spawn)
    }

    fn patrol(&self, Spot { widest, kind }: Spot, dice: &mut Dice) -> Spawn {
        if widest.habitat == Habitat::Pen {
            return widest;
        }
        let enemy = &self.brief.stock.enemies[kind];
        // A pen next to it may have taken some of its floor.
        let widest =
            if widest.habitat == Habitat::Air { widest } else { widest.grounded(self.grid) };
        let [shortest, longest] = Spawn::PATROL_TILES;
        let length =
            dice.between(shortest, longest).max(enemy.cells()[0] + 2).min(widest.patrol_width());
        let patrol_left = (widest.cell.x - length / 2)
            .clamp(widest.patrol_left, widest.patrol_right + 1 - length);
        Spawn { patrol_left, patrol_right: patrol_left + length - 1, ..widest }
    }

    fn may_enter(&self, x: i32) -> bool {
        let course = &self.ground.course;
        (course.start + Spawn::SAFE_TILES + 1..course.end - Spawn::SAFE_TILES).contains(&x)
            && !self.ground.is_near_danger(x, PATROL_FROM_DANGER)
    }
}
