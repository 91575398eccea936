//! Places spawn points on the finished cells, and bounds their patrols.

use std::ops::RangeInclusive;

use super::spread::shares_by_difficulty;
use super::{Ground, pens};
use crate::dice::Dice;
use crate::generation::fitting::{SPAWN_FROM_DANGER, StageSpec};
use crate::generation::layout::FROM_START_AND_GOAL;
use crate::generation::sketch::Zone;
use crate::level::{Habitat, Level, Spawn};
use crate::released::GenerationConfig;
use crate::settings::Kind;
use crate::terrain::{Cell, Grid, TileKind, Timed, leading};
use crate::warning::Warning;

/// The free columns between a pit or a hazard and a patrol.
const PATROL_FROM_DANGER: i32 = 2;
/// The most columns that a patrol goes to either side of its spawn point.
const FARTHEST: i32 = Spawn::PATROL_TILES[1] - 1;
/// The most spots that one spawn point is chosen from.
const LOOKED_AT: i32 = 24;

/// A spawn point with the longest patrol that it could have, for one of the stock's enemies.
#[derive(Clone, Copy)]
pub(super) struct SpawnSpot {
    pub widest: Spawn,
    pub kind: usize,
}

/// Adds spawn points until there are `count`, as far as they fit.
pub(crate) fn place(
    count: usize,
    level: &mut Level,
    ground: &mut Ground,
    spec: &StageSpec,
    dice: &mut Dice,
) {
    let wanted = count.saturating_sub(level.spawns.len());
    if wanted == 0 || spec.stock.enemies.is_empty() {
        return;
    }
    let spots = choose(&SpawnSearch::of(level, ground, spec), wanted, dice);
    for spot in spots.iter().filter(|spot| spot.widest.habitat == Habitat::Pen) {
        pens::dig(&mut level.grid, ground, &spot.widest);
    }
    let terrain = SpawnSearch::of(level, ground, spec);
    let patrols: Vec<Spawn> = spots.iter().map(|spot| terrain.patrol(*spot, dice)).collect();
    for (spawn, spot) in patrols.iter().zip(spots) {
        level.line_up(spawn, spec.lineup_for(spawn, spot.kind));
    }
    level.spawns.extend(patrols);
    level.spawns.sort_by_key(|spawn| spawn.cell);
}

/// The columns of a patrol where there is room: more of them where the stage is harder.
pub(crate) fn patrol_length(kind: &Kind, difficulty: f64, dice: &mut Dice) -> i32 {
    let [shortest, longest] = Spawn::PATROL_TILES;
    let lean = ((difficulty - 0.5) * f64::from(longest - shortest)).round() as i32;
    (dice.between(shortest, longest) + lean).clamp(shortest, longest).max(kind.cells()[0] + 2)
}

/// A warning if not all of the spawn points fit.
pub(crate) fn shortfall(level: &Level, spec: &StageSpec) -> Option<Warning> {
    let wanted = if spec.stock.enemies.is_empty() { 0 } else { spec.config.spawn_count() as usize };
    let placed = level.spawns.len();
    (placed < wanted).then_some(Warning::FewSpawnPoints { placed, wanted })
}

/// The columns that would hold the planned number of spawn points. It ignores the settings for
/// enemies, so that those never move an obstacle.
pub(crate) fn planned_room(
    level: &Level,
    ground: &Ground,
    spec: &StageSpec,
) -> Vec<RangeInclusive<i32>> {
    let spacing = GenerationConfig::default().min_spawn_spacing_tiles as i32;
    let latest = SpawnSearch::of(level, ground, spec)
        .latest(planned_count(level, spec, spec.length()), spacing);
    latest
        .into_iter()
        .map(|x| x + 1 - Spawn::LEAST_FLOOR_TILES..=x + Spawn::LEAST_FLOOR_TILES - 1)
        .collect()
}

/// How many more spawn points a stage should have room for in so many `tiles`.
pub(crate) fn planned_count(level: &Level, spec: &StageSpec, tiles: i32) -> usize {
    let defaults = GenerationConfig {
        length_tiles: tiles.into(),
        spawn_density: spec.planned_spawn_density,
        max_spawn_per_map: 0,
        ..Default::default()
    };
    if spec.stock.enemies.is_empty() {
        0
    } else {
        (defaults.spawn_count() as usize).saturating_sub(level.spawns.len())
    }
}

/// As many spots as fit, up to `wanted`, from left to right.
fn choose(terrain: &SpawnSearch, wanted: usize, dice: &mut Dice) -> Vec<SpawnSpot> {
    let SpawnSearch { spec, ground, .. } = terrain;
    let kinds = &spec.stock.enemies;
    let pen_with_rims =
        |kind: &Kind| pens::widths(&spec.reach, kind.cells())[1] + spec.reach.footing;
    let spacing = kinds
        .iter()
        .filter(|kind| kind.habitat == Habitat::Pen)
        .map(pen_with_rims)
        .fold(spec.config.min_spawn_spacing_tiles as i32, i32::max);
    let first = ground.course.start + FROM_START_AND_GOAL;
    let last = ground.course.end - FROM_START_AND_GOAL;

    let latest = terrain.latest(wanted, spacing);
    let borders = shares_by_difficulty(&spec.config, first..last, latest.len() as i32);

    let mut chosen: Vec<SpawnSpot> = Vec::new();
    // A kind that found no room is owed a spot, and is likelier until it gets one.
    let mut owed = vec![0.0; kinds.len()];
    for (index, &latest) in latest.iter().rev().enumerate() {
        let earliest = chosen.last().map_or(first + 1, |spot| spot.widest.cell.x + spacing);
        // Within what is possible, each takes a spot in its own share of the stage.
        let [from, to] =
            [borders[index] + 1, borders[index + 1]].map(|x| x.clamp(earliest, latest));
        let weights: Vec<f64> =
            kinds.iter().map(|kind| kind.weight_at(spec.config.difficulty_at(from))).collect();
        let in_lair = |x: &i32| ground.zone(*x) == Zone::Lair;
        let lair = (earliest.max(from - spacing)..=to)
            .find(in_lair)
            .map(|x| x..=(x..=latest).take_while(in_lair).last().unwrap_or(x));
        let spot =
            lair.into_iter().chain([from..=to, earliest..=from, to..=latest]).find_map(|columns| {
                let mut weights: Vec<f64> = weights
                    .iter()
                    .zip(&owed)
                    .map(|(weight, owed): (_, &f64)| weight * (1.0 + owed).max(0.1))
                    .collect();
                let mut cramped = None;
                while let Some(kind) = dice.weighted(&weights) {
                    // A long stage has more columns to a share than are worth looking at.
                    let skipped = dice
                        .between(0, (columns.end() - columns.start() - LOOKED_AT).max(0))
                        as usize;
                    let near = columns.clone().skip(skipped).chain(columns.clone().take(skipped));
                    let mut spots: Vec<SpawnSpot> = near
                        .flat_map(|x| terrain.spots(x, kind, FARTHEST))
                        .take(LOOKED_AT as usize)
                        .collect();
                    cramped = cramped.or(spots.first().copied());
                    spots.retain(|spot| spot.widest.patrol_width() >= Spawn::PATROL_TILES[0]);
                    if !spots.is_empty() {
                        return Some(spots[dice.index(spots.len())]);
                    }
                    weights[kind] = 0.0;
                }
                cramped
            });
        let total: f64 = weights.iter().sum();
        for (index, (owed, weight)) in owed.iter_mut().zip(weights).enumerate() {
            *owed +=
                spot.map_or(0.0, |spot| weight / total - f64::from(u8::from(spot.kind == index)));
        }
        chosen.extend(spot);
    }
    chosen
}

pub(super) struct SpawnSearch<'a> {
    grid: &'a Grid,
    ground: &'a Ground,
    spec: &'a StageSpec,
    /// The spawn points that are there already, from left to right.
    kept: &'a [Spawn],
    /// Whether a flyer may be over the jumps of a beat, where a way past it is harder to find.
    flies_over_challenges: bool,
}

impl<'a> SpawnSearch<'a> {
    fn of(level: &'a Level, ground: &'a Ground, spec: &'a StageSpec) -> Self {
        Self { grid: &level.grid, ground, spec, kept: &level.spawns, flies_over_challenges: false }
    }

    /// For a spawn point that has to move. It looks in more places, and leaves the spacing to the caller.
    pub fn anywhere(level: &'a Level, ground: &'a Ground, spec: &'a StageSpec) -> Self {
        Self { kept: &[], flies_over_challenges: true, ..Self::of(level, ground, spec) }
    }
}

impl SpawnSearch<'_> {
    /// From the right, the last column that each spawn point can take and still leave room for those after it.
    fn latest(&self, wanted: usize, spacing: i32) -> Vec<i32> {
        let mut latest = Vec::new();
        let mut x = self.ground.course.end - FROM_START_AND_GOAL - 1;
        while x > self.ground.course.start + FROM_START_AND_GOAL && latest.len() < wanted {
            let mut kinds = self.spec.stock.enemies.iter().enumerate();
            let has_spot = self.is_away_from_danger(x)
                && kinds.any(|(kind, enemy)| {
                    // On a floor, the shortest patrol that would do tells as much as the longest.
                    let on_a_floor = enemy.habitat != Habitat::Air;
                    let farthest =
                        if on_a_floor { FARTHEST.min(enemy.cells()[0] + 1) } else { FARTHEST };
                    self.spots(x, kind, farthest).next().is_some()
                });
            latest.extend(has_spot.then_some(x));
            x -= if has_spot { spacing } else { 1 };
        }
        latest
    }

    /// Whether a column takes enemies, and is far enough from pits and hazards for a spawn point.
    fn is_away_from_danger(&self, x: i32) -> bool {
        self.ground.takes_enemies(x) && !self.ground.is_near_danger(x, SPAWN_FROM_DANGER)
    }

    /// The spots in a column that suit one of the stock's enemies, with patrols of up to `farthest` columns to either side.
    pub fn spots(&self, x: i32, kind: usize, farthest: i32) -> impl Iterator<Item = SpawnSpot> {
        self.spec.reach.prover.stop_if_cancelled();
        let grid = self.grid;
        let enemy = &self.spec.stock.enemies[kind];
        let spacing = self.spec.config.min_spawn_spacing_tiles as i32;
        let is_spaced = || {
            self.kept
                .get(self.kept.partition_point(|kept| kept.cell.x <= x - spacing))
                .is_none_or(|kept| kept.cell.x >= x + spacing)
        };
        let top = self.ground.cell(x).filter(|_| self.is_away_from_danger(x) && is_spaced());
        let pen = top
            .filter(|_| enemy.habitat == Habitat::Pen)
            .and_then(|_| pens::plan(grid, self.ground, &self.spec.reach, x, enemy.cells()));
        let pen =
            pen.filter(|pen| self.may_enter(pen.patrol_left) && self.may_enter(pen.patrol_right));
        // The platforms of a set piece are landings on the way to the goal.
        let top = top.filter(|_| enemy.habitat != Habitat::Pen);
        let floors = top.into_iter().flat_map(move |top| {
            let has_upper_floors =
                self.ground.is_open(x..x + 1) || self.ground.zone(x) == Zone::Lair;
            let first = if has_upper_floors { 0 } else { top.y };
            let below = &grid.column(x)[first as usize + 1..=top.y as usize + 1];
            let sky = leading(below, TileKind::Air) as i32;
            (first + sky..top.y + 1).filter(move |y| grid.kind_at(x, y + 1).is_floor())
        });
        let on_floors = floors.filter_map(move |y| self.widest(Cell::new(x, y), kind, farthest));
        pen.into_iter().chain(on_floors).map(move |widest| SpawnSpot { widest, kind })
    }

    /// The longest patrol from the middle of a floor that is wide enough to share with the player.
    fn widest(&self, cell: Cell, kind: usize, farthest: i32) -> Option<Spawn> {
        let enemy = &self.spec.stock.enemies[kind];
        let grid = self.grid;
        let character = &self.spec.reach.character;
        let floor = grid.kind_at(cell.x, cell.y + 1);
        let has_floor = |next: &Cell| {
            let own = grid.kind_at(next.x, next.y + 1);
            own == floor || (floor.is_solid() && self.is_passed_on(own, enemy))
        };
        let goes_on =
            |direction| grid.floor_beside(cell, direction).is_some_and(|next| has_floor(&next));
        if !grid.kind_at(cell.x, cell.y).is_air()
            || !(cell.x - 1..=cell.x + 1).all(|x| self.may_enter(x))
            || ![-1, 1].into_iter().all(goes_on)
            || self.is_narrow(cell)
            || self.is_near_a_timed_hazard(cell)
        {
            return None;
        }
        let has_air = |x| {
            !grid.has_obstacle(x, cell.y - Spawn::HOVER_TILES - 1..cell.y)
                && (self.flies_over_challenges || self.ground.zone(x) != Zone::Challenge)
                && self.ground.cell(x).is_some_and(|below| !self.is_narrow(below))
        };
        if enemy.habitat == Habitat::Air && !has_air(cell.x) {
            return None;
        }
        let headroom = self.spec.headrooms[kind];
        let is_walked = |next: &Cell| {
            self.may_enter(next.x)
                && !self.is_near_a_timed_hazard(*next)
                && has_floor(next)
                && !grid.has_obstacle(next.x, next.y - headroom..next.y)
        };
        let [patrol_left, patrol_right] = [-1, 1].map(|step| {
            let columns = if enemy.habitat == Habitat::Air {
                (1..=farthest)
                    .map(|n| cell.x + n * step)
                    .take_while(|x| self.may_enter(*x) && has_air(*x))
                    .count() as i32
            } else {
                grid.walkable(cell, step, farthest, is_walked)
            };
            cell.x + step * columns
        });
        let spawn = Spawn { cell, patrol_left, patrol_right, habitat: enemy.habitat };
        let has_room = match enemy.habitat {
            Habitat::Air => character.has_room(grid, &spawn, enemy.size),
            // The walk has looked at the roof over the other cells.
            _ => {
                spawn.patrol_width() >= enemy.cells()[0] + 2
                    && !grid.has_obstacle(cell.x, cell.y - headroom..cell.y)
            }
        };
        has_room.then_some(spawn)
    }

    /// Whether a tile is a ramp on which the player still gets over an enemy. From below, that takes a higher jump.
    fn is_passed_on(&self, tile: TileKind, enemy: &Kind) -> bool {
        let character = &self.spec.reach.character;
        let [width, height] = enemy.size;
        tile.ramp_heights().is_some_and(|[left, right]| {
            let uphill = (right - left).abs() * (width + character.movement.body_size[0]) / 2.0;
            enemy.habitat == Habitat::Air
                || character.gets_past(enemy.habitat, [width, height + uphill])
        })
    }

    fn patrol(&self, SpawnSpot { widest, kind }: SpawnSpot, dice: &mut Dice) -> Spawn {
        if widest.habitat == Habitat::Pen {
            return widest;
        }
        let enemy = &self.spec.stock.enemies[kind];
        // A pen next to it may have taken some of its floor.
        let widest =
            if widest.habitat == Habitat::Air { widest } else { widest.grounded(self.grid) };
        let length = patrol_length(enemy, self.spec.config.difficulty_at(widest.cell.x), dice)
            .min(widest.patrol_width());
        let patrol_left = (widest.cell.x - length / 2)
            .clamp(widest.patrol_left, widest.patrol_right + 1 - length);
        Spawn { patrol_left, patrol_right: patrol_left + length - 1, ..widest }
    }

    /// Whether the floor under a cell is too narrow a landing to have an enemy on it or above it.
    fn is_narrow(&self, cell: Cell) -> bool {
        let most = Spawn::LEAST_FLOOR_TILES - 1;
        let missing = most - self.grid.walkable(cell, -1, most, |_| true);
        self.grid.walkable(cell, 1, missing, |_| true) < missing
    }

    /// Only the halls of a keep have both.
    fn is_near_a_timed_hazard(&self, cell: Cell) -> bool {
        let is_near = |timed: &Timed| {
            let columns = timed.columns();
            timed.cell.y == cell.y
                && (columns.start - SPAWN_FROM_DANGER..columns.end + SPAWN_FROM_DANGER)
                    .contains(&cell.x)
        };
        self.ground.zone(cell.x) == Zone::Lair && self.grid.timed().iter().any(is_near)
    }

    fn may_enter(&self, x: i32) -> bool {
        let course = &self.ground.course;
        (course.start + Spawn::SAFE_TILES + 1..course.end - Spawn::SAFE_TILES).contains(&x)
            && self.ground.takes_enemies(x)
            && !self.ground.is_near_danger(x, PATROL_FROM_DANGER)
    }
}
