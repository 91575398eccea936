//! Puts enemies, checkpoints, prizes and props on a tower's floors.

use super::Plan;
use crate::dice::Dice;
use crate::generation::furnish::Counts;
use crate::generation::layout::{Layout, Placed, Zone};
use crate::generation::spread::evenly;
use crate::generation::{Brief, arena, prizes, spawns};
use crate::grid::{Cell, Tile};
use crate::level::{Habitat, Level, Spawn};
use crate::marker::{Marker, MarkerKind};
use crate::proof::Proof;
use crate::settings::{Feature, GenerationConfig};

/// An enemy or a checkpoint is more than this many rows from the start and the goal.
const FROM_START_AND_GOAL: i32 = 8;

pub(super) struct Floors<'a> {
    pub brief: &'a Brief,
    pub plan: Plan,
    pub layout: &'a Layout,
}

impl Floors<'_> {
    /// The cell in the middle of each floor of some zones, from the bottom up.
    fn middles(&self, level: &Level, zones: &[Zone]) -> Vec<Cell> {
        let middle = |beat: &Placed| {
            Cell::new(self.plan.wall + self.plan.inside / 2, level.grid.height() - beat.x - 1)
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
    pub fn populate(&self, level: &mut Level, dice: &mut Dice) -> bool {
        let config = &self.brief.config;
        self.add_checkpoints(level, &[Zone::Haven]);
        let is_fair = |spawn: &Spawn| !level.safe_places().any(|place| spawn.threatens(place));
        let floors = self.middles(level, &[Zone::Lair, Zone::Challenge]);
        let patrols: Vec<Spawn> = floors
            .into_iter()
            .filter_map(|cell| self.patrol(level, cell, dice))
            .filter(is_fair)
            .collect();
        let spaced = |config: &GenerationConfig| {
            let mut spaced: Vec<Spawn> = Vec::new();
            for spawn in &patrols {
                let is_apart = |other: &Spawn| {
                    i64::from((other.cell.y - spawn.cell.y).abs()) >= config.min_spawn_spacing_tiles
                };
                if spaced.last().into_iter().chain(&level.spawns).all(is_apart) {
                    spaced.push(*spawn);
                }
            }
            spaced
        };
        let has_room =
            spaced(&GenerationConfig::default()).len() >= spawns::planned_count(level, self.brief);
        let (spaced, wanted) =
            (spaced(config), (config.spawn_count() as usize).saturating_sub(level.spawns.len()));
        level.spawns.extend(evenly(&spaced, wanted));
        has_room
    }

    fn patrol(&self, level: &Level, cell: Cell, dice: &mut Dice) -> Option<Spawn> {
        let Brief { config, stock, reach, .. } = self.brief;
        let difficulty = config.difficulty_at(level.grid.height() - cell.y);
        let weights: Vec<f64> =
            stock.enemies.iter().map(|kind| spawns::weight_at(kind, difficulty)).collect();
        let kind = &stock.enemies[dice.weighted(&weights)?];
        // A pen is the whole floor, from wall to wall.
        let length = if kind.habitat == Habitat::Pen {
            2 * self.plan.inside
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
            .all(|x| level.grid.get(x, cell.y) == Tile::Solid);
        let has_air = (spawn.patrol_left..=spawn.patrol_right)
            .all(|x| (0..=spawn.hover()).all(|up| level.grid.get(x, cell.y - up) != Tile::Solid));
        let suits = has_air
            && (is_walled || kind.habitat != Habitat::Pen)
            && spawn.patrol_width() >= Spawn::LEAST_FLOOR_TILES;
        (suits && reach.character.has_room(&level.grid, &spawn, kind.size)).then_some(spawn)
    }

    fn add_checkpoints(&self, level: &mut Level, zones: &[Zone]) {
        let wanted =
            (Counts::of(self.brief).checkpoints as usize).saturating_sub(level.checkpoints.len());
        let cells = self.safe_middles(level, zones);
        level.checkpoints.extend(evenly(&cells, wanted));
    }

    fn safe_middles(&self, level: &Level, zones: &[Zone]) -> Vec<Cell> {
        let is_safe = |cell: &Cell| {
            !level.spawns.iter().any(|spawn| spawn.threatens(*cell))
                && (-2..=2).all(|x| is_bare(level, Cell::new(cell.x + x, cell.y)))
        };
        self.middles(level, zones).into_iter().filter(is_safe).collect()
    }

    pub fn furnish(&self, level: &mut Level, proof: &Proof, rewards: &[Cell], dice: &mut Dice) {
        const ANY: [Zone; 4] = [Zone::Haven, Zone::Calm, Zone::Lair, Zone::Challenge];
        let (counts, length) = (Counts::of(self.brief), level.grid.height());
        let is_free = |cell: Cell| {
            let at = self.layout.beats.partition_point(|beat| beat.x < length - cell.y);
            self.layout.beats[at.max(1) - 1].zone != Zone::Kept
        };
        self.add_checkpoints(level, &ANY[2..]);
        let gate = level
            .marked(MarkerKind::Arena)
            .next()
            .map(|arena| Cell::new(arena.cell.x - arena::FORECOURT, arena.cell.y));
        level.checkpoints.extend(
            gate.filter(|cell| self.brief.stock.has(Feature::Checkpoints) && is_free(*cell)),
        );
        let left = prizes::place(level, proof, rewards, &counts, is_free);

        let safe = self.safe_middles(level, &ANY);
        let all = self.middles(level, &ANY);
        let beside = |cell: Cell, x: i32| Cell::new(cell.x + x, cell.y);
        let npcs =
            evenly(&safe, counts.npcs as usize).map(|cell| (MarkerKind::Npc, beside(cell, 2)));
        let supplies =
            evenly(&all, left.supplies as usize).map(|cell| (MarkerKind::Supply, beside(cell, -2)));
        let room = self.plan.inside / 2 - self.plan.hole - 2;
        let props: Vec<_> = (0..counts.props.min(2 * all.len() as i32) as usize)
            .map(|index| {
                (
                    MarkerKind::Prop,
                    beside(
                        all[index * all.len() / (counts.props as usize).min(2 * all.len())],
                        dice.between(3, room) * if index % 2 == 0 { 1 } else { -1 },
                    ),
                )
            })
            .collect();
        for (kind, cell) in npcs.chain(supplies).chain(props) {
            if is_bare(level, cell) {
                level.markers.push(Marker { kind, cell, size: [1, 1] });
            }
        }
    }
}

fn is_bare(level: &Level, Cell { x, y }: Cell) -> bool {
    level.grid.get(x, y) == Tile::Air && level.grid.get(x, y + 1) == Tile::Solid
}
