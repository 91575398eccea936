//! Finds places for things along ground that runs from left to right.

use std::ops::Range;

use super::spare_spawns::{Relocation, SpareSpots};
use super::spread::scatter;
use super::spread::{even_shares, evenly};
use super::{Counts, Furnishing, Ground, Surfaces, figures, tracks};
use crate::dice::{Dice, Stream};
use crate::generation::fitting::StageSpec;
use crate::generation::sketch::Zone;
use crate::level::{Habitat, Level, Marker, MarkerKind, Spawn};
use crate::proof::Proof;
use crate::terrain::Cell;

/// A checkpoint is at least this many columns from the start and the others.
const CHECKPOINT_FROM_ENDS: i32 = 12;
/// Nearer to the goal than this, it would save nothing.
const CHECKPOINT_FROM_GOAL: i32 = 18;
/// How far above a standing body a falling trap hangs, in tiles.
const TRAP_DROP: i32 = 3;

pub(crate) struct AlongGround<'a> {
    level: &'a mut Level,
    ground: &'a Ground,
    spec: &'a StageSpec,
    seed: u32,
    /// The columns that have something already.
    taken: Vec<bool>,
    /// The columns in which a player may have to linger.
    busy: Vec<bool>,
    /// The columns that have a collectible or a supply already.
    has_prize: Vec<bool>,
}

impl<'a> AlongGround<'a> {
    pub fn new(level: &'a mut Level, ground: &'a Ground, spec: &'a StageSpec, seed: u32) -> Self {
        let taken: Vec<bool> =
            (0..level.grid.width()).map(|x| ground.zone(x) == Zone::Kept).collect();
        let safe: Vec<Cell> = level.safe_places().collect();
        let mut surfaces = Self {
            has_prize: vec![false; taken.len()],
            taken,
            busy: Vec::new(),
            level,
            ground,
            spec,
            seed,
        };
        for x in safe
            .into_iter()
            .flat_map(|cell| cell.x - 1..=cell.x + 1)
            .chain(ground.seams.iter().copied())
        {
            surfaces.take(x..x + 1);
        }
        for timed in surfaces.level.grid.timed().to_vec() {
            // The route waits beside it, and its art may be wider than its cells.
            let columns = timed.columns();
            (columns.start - 1..=columns.end).for_each(|x| _ = surfaces.take(x..x + 1));
        }
        surfaces
    }
}

impl Surfaces for AlongGround<'_> {
    fn level(&self) -> &Level {
        self.level
    }

    fn level_mut(&mut self) -> &mut Level {
        self.level
    }

    fn is_kept(&self, cell: Cell) -> bool {
        self.ground.zone(cell.x) == Zone::Kept
    }

    fn takes_prizes(&self, cell: Cell) -> bool {
        !self.is_kept(cell) && self.ground.course.contains(&cell.x)
    }

    fn relocate(&self, taken: &Spawn, tried: &[Spawn]) -> Option<Relocation> {
        let can_move = |spawn: &Spawn| {
            spawn.habitat != Habitat::Pen
                && !self.is_kept(spawn.cell)
                && self.ground.takes_enemies(spawn.cell.x)
                && self.level.lineup_of(spawn).places.len() == 1
        };
        SpareSpots { level: self.level, ground: self.ground, spec: self.spec, tried }
            .find(taken, can_move)
    }

    fn place(&mut self, what: Furnishing, count: i32, proof: &Proof, rewards: &[Cell]) {
        match what {
            Furnishing::Checkpoint => self.scatter(Stream::Checkpoints, count, Self::checkpoint),
            Furnishing::TimedHazard => {}
            Furnishing::FallingTrap => {
                self.find_busy_columns(proof);
                self.scatter(Stream::FallingTraps, count, Self::falling_trap);
            }
            Furnishing::MovingPlatform => {
                self.scatter(Stream::Movers, count, |this, x, _| this.moving_platform(x, proof))
            }
            Furnishing::Npc => self.scatter(Stream::Visitors, count, Self::npc),
            Furnishing::Supply => {
                self.find_prizes(rewards);
                self.scatter(Stream::Visitors, count, Self::supply);
            }
            Furnishing::Collectibles => {
                self.find_prizes(rewards);
                self.scatter(Stream::Collectibles, count, Self::collectibles);
            }
            Furnishing::Prop => self.scatter(Stream::Props, count, Self::prop),
        }
    }
}

impl AlongGround<'_> {
    /// Where checkpoints go on the rests before hard stretches. They are placed before enemies take the ground near them.
    pub fn checkpoints_for_rests(&self) -> Vec<Cell> {
        let ground = self.ground;
        let wanted = (Counts::of(self.spec).checkpoints as usize)
            .saturating_sub(self.level.checkpoints.len());
        let begins_a_rest =
            |x: &i32| ground.zone(*x) == Zone::Haven && ground.zone(x - 1) != Zone::Haven;
        let place = |x: i32| {
            [1, 2, 0, 3, -1].into_iter().find_map(|offset| self.checkpoint_cell(x + offset))
        };
        let rests: Vec<Cell> =
            ground.course.clone().filter(begins_a_rest).filter_map(place).collect();
        evenly(&rests, wanted).collect()
    }

    fn find_busy_columns(&mut self, proof: &Proof) {
        self.busy = proof.busy_columns(self.level);
        for patrol in &self.level.spawns {
            let end = (patrol.patrol_right as usize + 3).min(self.busy.len());
            self.busy[(patrol.patrol_left as usize).saturating_sub(2)..end].fill(true);
        }
    }

    fn find_prizes(&mut self, rewards: &[Cell]) {
        for cell in self.level.collectibles.iter().chain(rewards) {
            self.has_prize[cell.x as usize] = true;
        }
    }

    fn scatter(
        &mut self,
        stream: Stream,
        count: i32,
        place: impl Fn(&mut Self, i32, &mut Dice) -> Option<()>,
    ) {
        let columns = self.ground.course.start..self.ground.course.end - 1;
        scatter(&even_shares(columns, count), &mut Dice::new(self.seed, stream, 0), |x, dice| {
            self.spec.reach.prover.stop_if_cancelled();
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
            && marker.cells().all(|cell| self.level.grid.kind_at(cell.x, cell.y).is_air());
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
        let room = self.spec.reach.character.cells_wide();
        let cell = Cell::new(x, self.ground.level_row(x - room..x + room + 1)?);
        let is_safe = !self.ground.is_near_danger(x, room + 1)
            && !self
                .spawns_near(x)
                .any(|spawn| spawn.threatens_on(&self.level.grid, cell) || spawn.cell == cell);
        is_safe.then_some(cell)
    }

    /// The cell above the highest platform of a column, or else above its level ground. A pit has none.
    fn highest_cell(&self, x: i32) -> Option<Cell> {
        self.ground.cell(x)?;
        let platform = self.level.grid.column(x).iter().position(|tile| tile.is_one_way());
        let cell =
            platform.map(|row| Cell::new(x, row as i32 - 1)).or(self.ground.level_cell(x))?;
        let is_free = self.level.grid.kind_at(x, cell.y).is_air() && !self.has_prize[x as usize];
        (is_free && !self.spawns_near(x).any(|spawn| spawn.cell == cell)).then_some(cell)
    }

    fn checkpoint_cell(&self, x: i32) -> Option<Cell> {
        let course = &self.ground.course;
        let is_apart = x - course.start >= CHECKPOINT_FROM_ENDS
            && course.end - x >= CHECKPOINT_FROM_GOAL
            && (x - 1..=x + 1).all(|x| self.taken.get(x as usize) == Some(&false));
        self.safe_cell(x).filter(|_| is_apart)
    }

    fn checkpoint(&mut self, x: i32, _: &mut Dice) -> Option<()> {
        // A calm place gets none, since it may be off the route, as a cellar is.
        let is_apart =
            self.level.checkpoints.iter().all(|other| (other.x - x).abs() >= CHECKPOINT_FROM_ENDS);
        let cell =
            self.checkpoint_cell(x).filter(|_| is_apart && self.ground.zone(x) != Zone::Calm)?;
        self.take(x - 1..x + 2)?;
        self.level.checkpoints.push(cell);
        Some(())
    }

    fn falling_trap(&mut self, x: i32, _: &mut Dice) -> Option<()> {
        let cell = self
            .ground
            .level_cell(x)
            .filter(|_| !self.busy[x as usize] && self.ground.takes_enemies(x))?;
        let size = [1, self.spec.reach.character.cells_tall() + TRAP_DROP];
        self.mark(MarkerKind::FallingTrap, cell, size)?;
        // Its frame reaches into the columns beside it.
        self.busy[x as usize - 1..=x as usize + 1].fill(true);
        Some(())
    }

    /// It crosses the gap between two floors, clear of every proven move and every flying enemy.
    fn moving_platform(&mut self, x: i32, proof: &Proof) -> Option<()> {
        let (grid, reach) = (&self.level.grid, &self.spec.reach);
        let is_clear = |track: &Marker| {
            let meets = |spawn: &Spawn| {
                spawn.hover() > 0
                    && spawn.patrol_left <= track.columns().end
                    && spawn.patrol_right >= x - 1
            };
            !self.spawns_near(x).any(meets) && proof.is_track_clear(&reach.prover, grid, track)
        };
        let track = tracks::from_column(grid, reach, x).into_iter().find(is_clear)?;
        self.mark(track.kind, track.cell, track.size)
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

    /// A figure of them above a floor that begins in a column.
    fn collectibles(&mut self, x: i32, dice: &mut Dice) -> Option<()> {
        const WIDEST: i32 = 5;
        let first = self.off_the_ground(x, dice)?;
        let end = (self.ground.course.end - 1).min(x + WIDEST);
        let is_free = |x: &i32| {
            !self.taken[*x as usize] && self.highest_cell(*x).is_some_and(|cell| cell.y == first.y)
        };
        let width = (x..end).take_while(is_free).count() as i32;
        let figure = figures::above(&self.level.grid, first, width, self.spec.reach.rise, dice);
        (width > 1 && !figure.is_empty()).then(|| self.take(x..x + width))??;
        self.level.collectibles.extend(figure);
        Some(())
    }

    /// The highest cell of a column. Prizes are better on platforms, so one on the bare ground is seldom taken.
    fn off_the_ground(&self, x: i32, dice: &mut Dice) -> Option<Cell> {
        self.highest_cell(x).filter(|cell| Some(*cell) != self.ground.cell(x) || dice.chance(0.15))
    }

    fn prop(&mut self, x: i32, _: &mut Dice) -> Option<()> {
        if let Some(cell) = self.ground.cell(x).filter(|_| self.ground.level_cell(x).is_none()) {
            return self.mark(MarkerKind::Prop, cell, [1, 1]);
        }
        [3, 1].into_iter().find_map(|width| {
            let left = x - width / 2;
            let edge = i32::from(width == 1);
            let row = self.ground.level_row(left - edge..left + width + edge)?;
            self.mark(MarkerKind::Prop, Cell::new(left, row), [width, 1])
        })
    }
}
