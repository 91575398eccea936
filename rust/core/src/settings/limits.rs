//! The ranges of the numbers in the configs of stages and dungeons. Each ability has those of its own settings.

use super::StageConfig;
use crate::abilities::Movement;
use crate::limits::{Field, Limit, fields};
use crate::released::GenerationConfig;
use crate::terrain::Grid;

const CONFIG: &[Field<GenerationConfig>] = fields! {
    length_tiles: 24, Grid::MAX_LENGTH;
    difficulty: 0, 1;
    start_margin_tiles: 0, 100;
    goal_margin_tiles: 0, 100;
    terrain_frequency: 0.001, 1;
    terrain_amplitude: 0, 16;
    pit_density: 0, 1;
    cliff_density: 0, 1;
    platform_density: 0, 1;
    min_platform_gap_tiles: 1, 64;
    max_platform_gap_tiles: 1, 64;
    min_platform_width_tiles: 1, 64;
    max_platform_width_tiles: 1, 64;
    min_platform_height_tiles: 1, 64;
    max_platform_height_tiles: 1, 64;
    spawn_density: 0, 1;
    min_spawn_spacing_tiles: 1, 1000;
    max_spawn_per_map: 0, Grid::MAX_LENGTH;
    prop_density: 0, 1;
    gimmick_density: 0, 1;
};

const ADDED: &[Field<StageConfig>] = fields! {
    slope_density: 0, 1;
    encounter_density: 0, 1;
    timed_density: 0, 1;
};

const VIEW: &[Field<GenerationConfig>] = &[
    Field {
        name: "view_size_tiles.x",
        value: |config| config.view_size_tiles[0] as f64,
        limit: Limit { min: 10.0, max: 256.0, special: &[] },
    },
    Field {
        name: "view_size_tiles.y",
        value: |config| config.view_size_tiles[1] as f64,
        limit: Limit { min: 8.0, max: 256.0, special: &[] },
    },
];

pub(crate) const MAX_ROOMS: usize = 500;
pub(crate) const MAX_LOCKS: usize = 12;

/// The fields of a dungeon's config that are one number.
pub(crate) const DUNGEON_LIMITS: [(&str, Limit); 7] = [
    ("room_count", Limit::between(3.0, MAX_ROOMS as f64)),
    ("difficulty", Limit::between(0.0, 1.0)),
    ("loop_chance", Limit::between(0.0, 1.0)),
    ("locked_doors", Limit::between(0.0, MAX_LOCKS as f64)),
    ("treasure_rooms", Limit::between(0.0, 50.0)),
    ("secret_rooms", Limit::between(0.0, 50.0)),
    ("cover_density", Limit::between(0.0, 1.0)),
];

/// The limit on the weight of a beat, a piece, a size of room or a layout.
pub const WEIGHT: Limit = Limit { min: 0.0, max: 100.0, special: &[] };

/// The fewest columns from the start to the goal, both included.
const MIN_COURSE: i64 = 8;
const MIN_COURSE_WITH_ARENA: i64 = 32;

/// The limit on a field that is one number, or on `body_size`, of [`JumpProfile`](crate::JumpProfile),
/// [`GenerationConfig`] or [`DungeonConfig`](crate::dungeon::DungeonConfig).
pub fn limit_of(name: &str) -> Option<Limit> {
    let of_stages = CONFIG.iter().map(|field| (field.name, field.limit));
    let of_stages = of_stages.chain(ADDED.iter().map(|field| (field.name, field.limit)));
    let of_movement = Movement::fields().map(|field| (field.name, field.limit));
    let mut all = of_stages.chain(of_movement).chain(DUNGEON_LIMITS);
    all.find(|(field, _)| field.split('.').next() == Some(name)).map(|(_, limit)| limit)
}

impl StageConfig {
    /// What is wrong with the numbers, whatever the jump.
    pub(crate) fn faults(&self) -> Vec<String> {
        let mut faults: Vec<String> =
            CONFIG.iter().chain(VIEW).filter_map(|field| field.fault(self)).collect();
        faults.extend(ADDED.iter().filter_map(|field| field.fault(self)));
        faults.extend(self.style.faults());
        let of_beats = self.beat_weights.iter().map(|(name, weight)| (name, *weight));
        let of_pieces = self.pieces.iter().map(|piece| (&piece.name, piece.weight));
        for (name, weight) in of_beats.chain(of_pieces) {
            faults.extend(WEIGHT.fault(&format!("the weight of {name}"), weight));
        }
        if self.difficulty_curve.iter().any(|factor| !factor.is_finite()) {
            faults.push("difficulty_curve has a point that is not a number: correct it".into());
        }
        if !faults.is_empty() {
            return faults;
        }
        for PlatformRange { name, wanted: [min, max], .. } in self.platform_ranges() {
            if max < min {
                faults.push(format!(
                    "max_platform_{name}_tiles ({max}) is below min_platform_{name}_tiles ({min}): \
                     raise it or lower the minimum"
                ));
            }
        }
        let start = self.start_margin_tiles;
        let goal = self.goal_margin_tiles;
        let length = self.length_tiles;
        if self.style.climbs {
            // A tower's margins and its arena take none of its height.
        } else if start + goal + MIN_COURSE > length {
            faults.push(format!(
                "start_margin_tiles ({start}) and goal_margin_tiles ({goal}) leave fewer than {MIN_COURSE} of \
                 length_tiles ({length}): lower the margins or raise the length"
            ));
        } else if self.include_boss_room && start + goal + MIN_COURSE_WITH_ARENA > length {
            faults.push(format!(
                "length_tiles ({length}) leaves no room for include_boss_room: raise it to {}, or switch the room off",
                start + goal + MIN_COURSE_WITH_ARENA
            ));
        }
        faults
    }
}

/// The least and greatest gap, width or height of platforms.
pub(crate) struct PlatformRange {
    pub name: &'static str,
    pub wanted: [i64; 2],
    pub default: [i64; 2],
}

impl GenerationConfig {
    /// The ranges of the gap, the width and the height.
    pub(crate) fn platform_ranges(&self) -> [PlatformRange; 3] {
        let default = Self::default();
        let range = |name, of: fn(&Self) -> [i64; 2]| PlatformRange {
            name,
            wanted: of(self),
            default: of(&default),
        };
        [
            range("gap", |of| [of.min_platform_gap_tiles, of.max_platform_gap_tiles]),
            range("width", |of| [of.min_platform_width_tiles, of.max_platform_width_tiles]),
            range("height", |of| [of.min_platform_height_tiles, of.max_platform_height_tiles]),
        ]
    }
}
