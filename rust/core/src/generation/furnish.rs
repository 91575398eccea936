//! Scatters what leaves the cells alone, once the route is known: checkpoints, gimmicks, pickups and props.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Brief;
use super::ground::Ground;
use super::layout::Zone;
use super::prizes;
use super::spread::{even_shares, evenly, scatter};
use crate::dice::{Dice, Stream};
use crate::grid::{Cell, Tile};
use crate::level::{Level, Spawn};
use crate::marker::{Marker, MarkerKind};
use crate::proof::{Finding, Proof, Thing};
use crate::settings::{Feature, Style};

/// A checkpoint is at least this many columns from the start, the goal and the others.
const CHECKPOINT_FROM_ENDS: i32 = 12;
/// The markers that a game fills itself come one for every so many tiles.
const NPC_EVERY: f64 = 120.0;
const SUPPLY_EVERY: f64 = 60.0;
/// How far above a standing body a falling trap hangs, in tiles.
const TRAP_DROP: i32 = 3;

/// How many there are of each thing that the densities scatter.
pub(super) struct Counts {
    pub checkpoints: i32,
    pub traps: i32,
    pub movers: i32,
    pub npcs: i32,
    pub supplies: i32,
    /// Rows and arcs of them.
    pub collectibles: i32,
    pub props: i32,
}

impl Counts {
    pub fn of(Brief { config, stock, .. }: &Brief) -> Self {
        let gimmicks = config.gimmick_density;
        let count = |feature, density, every| {
            if stock.has(feature) { config.count_for(density, every) } else { 0 }
        };
        Self {
            checkpoints: count(Feature::Checkpoints, gimmicks, 24.0),
            traps: if config.style == Style::Plain {
                0
            } else {
                count(Feature::FallingTraps, gimmicks * (0.5 + config.difficulty), 24.0)
            },
            movers: count(Feature::MovingPlatforms, gimmicks, 24.0),
            npcs: config.count_for(1.0, NPC_EVERY).max(1),
            supplies: config.count_for(1.0, SUPPLY_EVERY).max(1),
            collectibles: count(Feature::Collectibles, gimmicks, 6.0),
            props: count(Feature::Props, config.prop_density, 4.0),
        }
    }
}

/// Puts checkpoints on the rests that follow ideas, before enemies take the ground near them.
pub(super) fn furnish_rests(level: &mut Level, ground: &mut Ground, brief: &Brief) {
    let wanted = (Counts::of(brief).checkpoints as usize).saturating_sub(level.checkpoints.len());
    let stage = Stage::new(level, ground, brief, 0);
    let begins_a_rest =
        |x: &i32| ground.zone(*x) == Zone::Haven && ground.zone(x - 1) != Zone::Haven;
    let place = |x: i32| (x..x + 3).find_map(|x| stage.checkpoint_cell(x));
    let rests: Vec<Cell> = ground.course.clone().filter(begins_a_rest).filter_map(place).collect();
    for cell in evenly(&rests, wanted) {
        level.checkpoints.push(cell);
        ground.shelter(cell.x);
    }
}

pub(super) fn furnish(
    level: &mut Level,
    ground: &Ground,
    brief: &Brief,
    proof: &Proof,
    rewards: &[Cell],
    seed: u32,
) {
    let (counts, mut stage) = (Counts::of(brief), Stage::new(level, ground, brief, seed));
    stage.scatter(
        Stream::Checkpoints,
        counts.checkpoints - stage.level.checkpoints.len() as i32,
        Stage::checkpoint,
    );
    if brief.config.include_boss_room
        && brief.stock.has(Feature::Checkpoints)
        && ground.zone(ground.course.end) != Zone::Kept
    {
        stage.level.checkpoints.extend(ground.cell(ground.course.end));
    }
    stage.busy = proof.busy_columns(stage.level);
    for patrol in stage.level.spawns.clone() {
        let end = (patrol.patrol_right as usize + 3).min(stage.busy.len());
        stage.busy[(patrol.patrol_left as usize).saturating_sub(2)..end].fill(true);
    }
    stage.scatter(Stream::Traps, counts.traps, Stage::trap);
    stage.scatter(Stream::Movers, counts.movers, Stage::mover);
    stage.scatter(Stream::Visitors, counts.npcs, Stage::npc);
    let is_free = |cell: Cell| ground.zone(cell.x) != Zone::Kept && ground.course.contains(&cell.x);
    let left = prizes::place(stage.level, proof, rewards, &counts, is_free);
    for x in
        stage.level.collectibles.iter().map(|cell| cell.x).chain(rewards.iter().map(|cell| cell.x))
    {
        stage.has_prize[x as usize] = true;
    }
    stage.scatter(Stream::Visitors, left.supplies, Stage::supply);
    stage.scatter(Stream::Collectibles, left.collectibles, Stage::collectibles);
    stage.scatter(Stream::Props, counts.props, Stage::prop);
}

/// Takes out each furnishing that a finding is about. False if there was none.
pub(super) fn remove_faulted(level: &mut Level, findings: &[Finding]) -> bool {
    let faulted: BTreeSet<Cell> = findings
        .iter()
        .filter(|finding| {
            !matches!(finding, Finding::OutOfReach(Thing::Platform | Thing::SpawnPoint, _))
        })
        .map(Finding::cell)
        .collect();
    let count =
        |level: &Level| level.collectibles.len() + level.markers.len() + level.checkpoints.len();
    let before = count(level);
    level.collectibles.retain(|cell| !faulted.contains(cell));
    level.markers.retain(|marker| {
        matches!(marker.kind, MarkerKind::Arena | MarkerKind::Gimmick)
            || !faulted.contains(&marker.cell)
    });
    level
        .checkpoints
        .retain(|cell| !findings.contains(&Finding::OutOfReach(Thing::Checkpoint, *cell)));
    count(level) < before
}

struct Stage<'a> {
    level: &'a mut Level,
    ground: &'a Ground,
    brief: &'a Brief,
    seed: u32,
    /// The columns that have something already.
    taken: Vec<bool>,
    /// The columns in which a player may have to linger.
    busy: Vec<bool>,
    /// The columns that have a collectible or a supply already.
    has_prize: Vec<bool>,
}

impl<'a> Stage<'a> {
    fn new(level: &'a mut Level, ground: &'a Ground, brief: &'a Brief, seed: u32) -> Self {
        let taken: Vec<bool> =
            (0..level.grid.width()).map(|x| ground.zone(x) == Zone::Kept).collect();
        let safe: Vec<Cell> = level.safe_places().collect();
        let mut stage = Self {
            has_prize: vec![false; taken.len()],
            taken,
            busy: Vec::new(),
            level,
            ground,
            brief,
            seed,
        };
        for x in safe.into_iter().flat_map(|cell| cell.x - 1..=cell.x + 1).chain(brief.seams()) {
            stage.take(x..x + 1);
        }
        stage
    }
}

impl Stage<'_> {
    fn scatter(
        &mut self,
        stream: Stream,
        count: i32,
        place: fn(&mut Self, i32, &mut Dice) -> Option<()>,
    ) {
        let columns = self.ground.course.start..self.ground.course.end - 1;
        scatter(&even_shares(columns, count), &mut Dice::new(self.seed, stream, 0), |x, dice| {
            place(self, x, dice).is_some()
        });
    }

    /// Claims the columns if they are all free.
    fn take(&mut self, columns: Range<i32>) -> Option<()> {
        let columns = self.taken.get_mut(columns.start.max(0) as usize..columns.end as usize)?;
        (!columns.contains(&true)).then(|| columns.fill(true))
    }

    fn mark(&mut self, kind: MarkerKind, cell: Cell, size: [i32; 2]) -> Option<()> {
        let marker = Marker { kind, cell, size };
        let is_in_the_open = marker.top() >= 0
            && marker.cells().all(|cell| self.level.grid.get(cell.x, cell.y) == Tile::Air);
        is_in_the_open.then(|| self.take(marker.columns()))??;
        self.level.markers.push(marker);
        Some(())
    }

    /// The spawn points whose patrols could come near a column.
    fn spawns_near(&self, x: i32) -> impl Iterator<Item = &Spawn> {
        const FARTHEST: i32 = 80;
        let spawns = &self.level.spawns
            [self.level.spawns.partition_point(|spawn| spawn.cell.x < x - FARTHEST)..];
        spawns.iter().take_while(move |spawn| spawn.cell.x <= x + FARTHEST)
    }

    /// Level ground with room for the body, which no patrol comes near.
    fn safe_cell(&self, x: i32) -> Option<Cell> {
        let room = self.brief.reach.character.cells_wide();
        let cell = Cell::new(x, self.ground.level_row(x - room..x + room + 1)?);
        let is_safe = !self.ground.is_near_danger(x, room + 1)
            && !self.spawns_near(x).any(|spawn| spawn.threatens(cell) || spawn.cell == cell);
        is_safe.then_some(cell)
    }

    /// The cell above the highest platform of a column, or else above its ground.
    fn highest_cell(&self, x: i32) -> Option<Cell> {
        let ground = self.ground.cell(x)?;
        let platform = self.level.grid.column(x).iter().position(|tile| *tile == Tile::Platform);
        let cell = platform.map_or(ground, |row| Cell::new(x, row as i32 - 1));
        let is_free = self.level.grid.get(x, cell.y) == Tile::Air && !self.has_prize[x as usize];
        (is_free && !self.spawns_near(x).any(|spawn| spawn.cell == cell)).then_some(cell)
    }

    fn checkpoint_cell(&self, x: i32) -> Option<Cell> {
        let course = &self.ground.course;
        let is_apart = (x - course.start).min(course.end - x) >= CHECKPOINT_FROM_ENDS
            && (x - 3..=x + 3).all(|x| self.taken.get(x as usize) == Some(&false));
        self.safe_cell(x).filter(|_| is_apart)
    }

    fn checkpoint(&mut self, x: i32, _: &mut Dice) -> Option<()> {
        // A calm place may be off the route, like a cellar.
        let is_apart =
            self.level.checkpoints.iter().all(|other| (other.x - x).abs() >= CHECKPOINT_FROM_ENDS);
        let cell =
            self.checkpoint_cell(x).filter(|_| is_apart && self.ground.zone(x) != Zone::Calm)?;
        self.take(x - 1..x + 2)?;
        self.level.checkpoints.push(cell);
        Some(())
    }

    fn trap(&mut self, x: i32, _: &mut Dice) -> Option<()> {
        let cell = self
            .ground
            .cell(x)
            .filter(|_| !self.busy[x as usize] && self.ground.takes_enemies(x))?;
        self.mark(
            MarkerKind::FallingTrap,
            cell,
            [1, self.brief.reach.character.cells_tall() + TRAP_DROP],
        )
    }

    /// A ferry low in a pit, or else one in the air above open ground.
    fn mover(&mut self, x: i32, dice: &mut Dice) -> Option<()> {
        let (grid, reach) = (&self.level.grid, &self.brief.reach);
        let lip = self.ground.cell(x - 1)?;
        let is_pit = |x: &i32| (lip.y..grid.height()).all(|y| grid.get(*x, y) == Tile::Air);
        if is_pit(&x) {
            let width = (x..).take_while(is_pit).count() as i32;
            self.ground.cell(x + width).filter(|far| far.y == lip.y && width <= reach.gap)?;
            return (width >= 2 * Marker::MOVER_TILES).then(|| {
                self.mark(MarkerKind::MovingPlatform, Cell::new(x, lip.y + 2), [width, 1])
            })?;
        }
        let (width, height) =
            (dice.between(5, 8), reach.rise.min(reach.character.cells_tall() + 2));
        let around = x - 1..x + width + 1;
        let highest =
            around.clone().try_fold(i32::MAX, |row, x| Some(row.min(self.ground.cell(x)?.y)))?;
        let is_bare = self.ground.is_open(around.clone())
            && around.into_iter().all(|x| !grid.column(x).contains(&Tile::Platform));
        let is_in_reach =
            self.ground.cell(x)?.y == highest && height > reach.character.cells_tall();
        let is_clear = !self.spawns_near(x).any(|spawn| {
            spawn.hover() > 0 && spawn.patrol_left <= x + width && spawn.patrol_right >= x - 1
        });
        (is_bare && is_in_reach && is_clear).then(|| {
            self.mark(MarkerKind::MovingPlatform, Cell::new(x, highest + 1 - height), [width, 1])
        })?
    }

    fn npc(&mut self, x: i32, _: &mut Dice) -> Option<()> {
        let is_patrolled = |spawn: &Spawn| {
            spawn.patrol_left - Marker::SAFE_TILES <= x
                && x <= spawn.patrol_right + Marker::SAFE_TILES
        };
        if self.spawns_near(x).any(is_patrolled) {
            return None;
        }
        let is_near = |trap: &Marker| (trap.cell.x - x).abs() <= Marker::SAFE_TILES;
        let cell = self
            .safe_cell(x)
            .filter(|_| !self.level.marked(MarkerKind::FallingTrap).any(is_near))?;
        self.mark(MarkerKind::Npc, cell, [1, 1])
    }

    fn supply(&mut self, x: i32, dice: &mut Dice) -> Option<()> {
        self.mark(MarkerKind::Supply, self.off_the_ground(x, dice)?, [1, 1])
    }

    /// A row of them along a floor.
    fn collectibles(&mut self, x: i32, dice: &mut Dice) -> Option<()> {
        let first = self.off_the_ground(x, dice)?;
        let end = self.ground.course.end - 1;
        let row: Vec<Cell> = (x..end.min(x + 3))
            .map_while(|x| self.highest_cell(x).filter(|cell| cell.y == first.y))
            .collect();
        (row.len() > 1).then(|| self.take(x..x + row.len() as i32))??;
        self.level.collectibles.extend(row);
        Some(())
    }

    /// The highest cell of a column, which is mostly passed over if it is only the ground.
    fn off_the_ground(&self, x: i32, dice: &mut Dice) -> Option<Cell> {
        self.highest_cell(x).filter(|cell| Some(*cell) != self.ground.cell(x) || dice.chance(0.15))
    }

    fn prop(&mut self, x: i32, _: &mut Dice) -> Option<()> {
        [3, 1].into_iter().find_map(|width| {
            let (left, edge) = (x - width / 2, i32::from(width == 1));
            let row = self.ground.level_row(left - edge..left + width + edge)?;
            self.mark(MarkerKind::Prop, Cell::new(left, row), [width, 1])
        })
    }
}
