//! Finds places for things on the floors of a tower.

use super::spread::evenly;
use super::{Counts, Furnishing, Surfaces, spawns};
use crate::dice::{Dice, Stream};
use crate::generation::attempt::Attempt;
use crate::generation::beats;
use crate::generation::fitting::StageSpec;
use crate::generation::layout::{StageLayout, casting};
use crate::generation::sketch::{PlacedBeat, Zone};
use crate::level::{Habitat, Level, Marker, MarkerKind, Spawn};
use crate::proof::Proof;
use crate::released::GenerationConfig;
use crate::terrain::{Cell, Lineup, Point, Timed, TimedKind};

/// An enemy or a checkpoint is more than this many rows from the start and the goal.
const FROM_START_AND_GOAL: i32 = 8;

const ANY_ZONE: [Zone; 4] = [Zone::Haven, Zone::Calm, Zone::Lair, Zone::Challenge];
const ENEMY_ZONES: [Zone; 2] = [Zone::Lair, Zone::Challenge];

/// A tower's columns.
#[derive(Clone, Copy)]
pub(crate) struct TowerShape {
    /// The thickness of each wall, which is enough to fill the view.
    pub wall: i32,
    pub inside: i32,
    /// The width of the hole that a hatch lies in.
    pub hole: i32,
    /// The width of the boss's floor beside the top, or 0.
    pub balcony: i32,
}

pub(crate) struct OnFloors<'a> {
    pub level: &'a mut Level,
    pub spec: &'a StageSpec,
    pub shape: TowerShape,
    pub layout: &'a StageLayout,
    pub attempt: Attempt,
}

impl Surfaces for OnFloors<'_> {
    fn level(&self) -> &Level {
        self.level
    }

    fn level_mut(&mut self) -> &mut Level {
        self.level
    }

    fn is_kept(&self, cell: Cell) -> bool {
        let above =
            self.layout.beats.partition_point(|beat| beat.x < self.level.grid.height() - cell.y);
        self.layout.beats[above.max(1) - 1].zone == Zone::Kept
    }

    fn takes_prizes(&self, cell: Cell) -> bool {
        !self.is_kept(cell)
    }

    fn place(&mut self, what: Furnishing, count: i32, proof: &Proof, _: &[Cell]) {
        let count = count as usize;
        match what {
            Furnishing::Checkpoint => self.add_checkpoints(&ENEMY_ZONES, count),
            Furnishing::TimedHazard => self.add_timed_hazards(count, proof),
            Furnishing::Npc => {
                for middle in evenly(&self.safe_middles(&ANY_ZONE), count) {
                    self.mark(MarkerKind::Npc, middle, 2);
                }
            }
            Furnishing::Supply => {
                for middle in evenly(&self.middles(&ANY_ZONE), count) {
                    self.mark(MarkerKind::Supply, middle, -2);
                }
            }
            Furnishing::Prop => self.add_props(count),
            // Jumps fill a storey from wall to wall, and leave no room for these.
            Furnishing::FallingTrap | Furnishing::MovingPlatform | Furnishing::Collectibles => {}
        }
    }
}

impl OnFloors<'_> {
    /// The cell in the middle of each floor of some zones, from the bottom up.
    fn middles(&self, zones: &[Zone]) -> Vec<Cell> {
        let level = &*self.level;
        let middle = |beat: &PlacedBeat| {
            Cell::new(self.shape.wall + self.shape.inside / 2, level.grid.height() - beat.x - 1)
        };
        let is_inside =
            |cell: &Cell| (level.start.y - cell.y).min(cell.y - level.goal.y) > FROM_START_AND_GOAL;
        let storeys = self.layout.beats.iter().filter(|beat| zones.contains(&beat.zone));
        storeys
            .map(middle)
            .filter(|cell| {
                is_inside(cell) && (-1..=1).all(|x| is_bare(level, Cell::new(cell.x + x, cell.y)))
            })
            .collect()
    }

    /// Adds the checkpoints of the rests, and then the enemies. Tells whether the planned number of those would fit.
    pub fn populate(&mut self) -> bool {
        let config = &self.spec.config;
        let dice = &mut self.attempt.dice(Stream::Spawns);
        let missing = (Counts::of(self.spec).checkpoints as usize)
            .saturating_sub(self.level.checkpoints.len());
        self.add_checkpoints(&[Zone::Haven], missing);
        let level = &*self.level;
        let is_fair =
            |(spawn, _): &(Spawn, usize)| !level.safe_places().any(|place| spawn.threatens(place));
        let floors = self.middles(&ENEMY_ZONES);
        let patrols: Vec<(Spawn, usize)> = floors
            .into_iter()
            .filter_map(|cell| self.patrol(level, cell, dice))
            .filter(is_fair)
            .collect();
        let spaced = |config: &GenerationConfig| {
            let mut spaced: Vec<(Spawn, usize)> = Vec::new();
            for (spawn, kind) in &patrols {
                let is_apart = |other: &Spawn| {
                    i64::from((other.cell.y - spawn.cell.y).abs()) >= config.min_spawn_spacing_tiles
                };
                if spaced
                    .last()
                    .map(|(last, _)| last)
                    .into_iter()
                    .chain(&level.spawns)
                    .all(is_apart)
                {
                    spaced.push((*spawn, *kind));
                }
            }
            spaced
        };
        let has_room = spaced(&GenerationConfig::default()).len()
            >= spawns::planned_count(level, self.spec, self.spec.length());
        let spaced = spaced(config);
        let wanted = (config.spawn_count() as usize).saturating_sub(level.spawns.len());
        let mut is_met = vec![false; self.spec.enemies.len()];
        for (spawn, kind) in evenly(&spaced, wanted) {
            let lineup =
                self.lineup(&spawn, kind, std::mem::replace(&mut is_met[kind], true), dice);
            self.level.line_up(&spawn, lineup);
            self.level.spawns.push(spawn);
        }
        has_room
    }

    /// A tower's floors are all alike, so its only encounter is a line of enemies.
    fn lineup(&self, spawn: &Spawn, kind: usize, is_met: bool, dice: &mut Dice) -> Lineup {
        let spec = self.spec;
        let alone = spec.lineup_for(spawn, kind);
        if spec.config.encounter_density == 0.0 {
            return alone;
        }
        let difficulty = spec.config.difficulty_at(self.level.grid.height() - spawn.cell.y);
        let is_staged = is_met && dice.chance(casting::staged_share(spec, difficulty));
        let width = alone.bounds.map_or(spec.stock.enemies[kind].size[0], |bounds| bounds.size[0]);
        let most = (f64::from(spawn.patrol_width()) / 2.0 / width) as usize;
        let count =
            if is_staged { casting::party_size(dice, difficulty).min(most).max(1) } else { 1 };
        Lineup {
            places: Lineup::close_together(width, count),
            enemy_id: spec.enemies[kind].id.clone(),
            ..alone
        }
    }

    /// Spikes or fire in the middle of floors that the route runs along, and that have nothing else on them.
    fn add_timed_hazards(&mut self, count: usize, proof: &Proof) {
        let StageSpec { config, reach, .. } = self.spec;
        let mut dice = self.attempt.dice(Stream::Timed);
        let arrivals = proof.route().map(|step| step.landing);
        let walks: Vec<[Point; 2]> = arrivals
            .zip(proof.route().skip(1))
            .map(|(from, step)| [from, step.takeoff()])
            .collect();
        let room = reach.footing + 1;
        let is_crossed = |cell: &Cell| {
            let Point { x, y } = cell.feet();
            let crosses = |[from, to]: &[Point; 2]| {
                from.y == y
                    && (from.x.min(to.x) + f64::from(room)..from.x.max(to.x) - f64::from(room))
                        .contains(&x)
            };
            walks.iter().any(crosses) && self.level.safe_places().all(|place| place.y != cell.y)
        };
        let floors: Vec<Cell> =
            self.safe_middles(&ANY_ZONE).into_iter().filter(is_crossed).collect();
        let kinds = [
            ("pulsing_spikes", TimedKind::PulsingSpikes, [3, 1]),
            ("fire_jets", TimedKind::FireJet, [1, reach.character.cells_tall() + 2]),
        ];
        let weights = kinds.map(|(name, ..)| beats::weight_of(name, self.spec));
        for middle in evenly(&floors, count) {
            let Some((_, kind, size)) = dice.weighted(&weights).map(|index| kinds[index]) else {
                return;
            };
            let calm = reach.calm_for_a_run_across(
                size[0],
                config.difficulty_at(self.level.grid.height() - middle.y),
            );
            let hazard = Timed::fixed(
                kind,
                middle - Cell::new(size[0] / 2, 0),
                size,
                [calm, 0.8 + 0.6 * dice.share()],
            );
            let grid = &mut self.level.grid;
            if hazard.columns().all(|x| hazard.rows().all(|y| grid.kind_at(x, y).is_air())) {
                grid.add_timed(hazard);
            }
        }
    }

    /// A patrol around a cell, with the kind of enemy that it is for.
    fn patrol(&self, level: &Level, cell: Cell, dice: &mut Dice) -> Option<(Spawn, usize)> {
        let StageSpec { config, stock, reach, .. } = self.spec;
        let difficulty = config.difficulty_at(level.grid.height() - cell.y);
        let weights: Vec<f64> =
            stock.enemies.iter().map(|kind| kind.weight_at(difficulty)).collect();
        let index = dice.weighted(&weights)?;
        let kind = &stock.enemies[index];
        // A pen is the whole floor, from wall to wall.
        let length = if kind.habitat == Habitat::Pen {
            2 * self.shape.inside
        } else {
            spawns::patrol_length(kind, difficulty, dice)
        };
        let patrol_left = cell.x - length / 2;
        let spawn = Spawn {
            cell,
            patrol_left,
            patrol_right: patrol_left + length - 1,
            habitat: Habitat::Ledge,
        }
        .grounded(&level.grid);
        let spawn = Spawn { habitat: kind.habitat, ..spawn };
        let is_walled = [spawn.patrol_left - 1, spawn.patrol_right + 1]
            .into_iter()
            .all(|x| level.grid.kind_at(x, cell.y).is_solid());
        let has_air = (spawn.patrol_left..=spawn.patrol_right)
            .all(|x| (0..=spawn.hover()).all(|up| !level.grid.kind_at(x, cell.y - up).is_solid()));
        let suits = has_air
            && (is_walled || kind.habitat != Habitat::Pen)
            && spawn.patrol_width() >= Spawn::LEAST_FLOOR_TILES;
        (suits && reach.character.has_room(&level.grid, &spawn, kind.size))
            .then_some((spawn, index))
    }

    fn add_checkpoints(&mut self, zones: &[Zone], count: usize) {
        let cells = self.safe_middles(zones);
        self.level.checkpoints.extend(evenly(&cells, count));
    }

    fn safe_middles(&self, zones: &[Zone]) -> Vec<Cell> {
        let is_safe = |cell: &Cell| {
            !self.level.spawns.iter().any(|spawn| spawn.threatens(*cell))
                && (-2..=2).all(|x| is_bare(self.level, Cell::new(cell.x + x, cell.y)))
        };
        self.middles(zones).into_iter().filter(is_safe).collect()
    }

    /// At most two on a floor, to the right and to the left of its middle in turn.
    fn add_props(&mut self, count: usize) {
        let mut dice = self.attempt.dice(Stream::Props);
        let middles = self.middles(&ANY_ZONE);
        let count = count.min(2 * middles.len());
        let farthest = self.shape.inside / 2 - self.shape.hole - 2;
        for index in 0..count {
            let side = if index % 2 == 0 { 1 } else { -1 };
            self.mark(
                MarkerKind::Prop,
                middles[index * middles.len() / count],
                side * dice.between(3, farthest),
            );
        }
    }

    /// Puts a marker so many columns right of a floor's middle, if that cell is bare.
    fn mark(&mut self, kind: MarkerKind, middle: Cell, right: i32) {
        let cell = middle + Cell::new(right, 0);
        if is_bare(self.level, cell) {
            self.level.markers.push(Marker { kind, cell, size: [1, 1] });
        }
    }
}

fn is_bare(level: &Level, Cell { x, y }: Cell) -> bool {
    let has_a_hazard = |timed: &Timed| timed.cell.y == y && timed.columns().contains(&x);
    !level.grid.timed().iter().any(has_a_hazard)
        && level.grid.kind_at(x, y).is_air()
        && level.grid.kind_at(x, y + 1).is_solid()
}
