//! The range of every number that a user can set. Error messages and Inspector sliders both come from here.

use super::{GenerationConfig, JumpProfile, Style};
use crate::dungeon::{DungeonConfig, RoomSize};
use crate::error::Error;
use crate::grid::Grid;

/// The values that one numeric field takes.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The least ordinary value.
    pub min: f64,
    /// The greatest value.
    pub max: f64,
    /// Values below `min` that have a meaning of their own, each with that meaning.
    pub special: &'static [(f64, &'static str)],
}

struct Field<T> {
    name: &'static str,
    value: fn(&T) -> f64,
    limit: Limit,
}

macro_rules! fields {
    ($($name:ident: $min:expr, $max:expr $(, $special:expr)?;)*) => {
        &[$(Field {
            name: stringify!($name),
            value: |settings| settings.$name as f64,
            limit: Limit { min: $min as f64, max: $max as f64, special: &[$($special)?] },
        }),*]
    };
}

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

const DUNGEON: &[Field<DungeonConfig>] = fields! {
    room_count: 3, DungeonConfig::MAX_ROOMS;
    difficulty: 0, 1;
    loop_chance: 0, 1;
    locked_doors: 0, DungeonConfig::MAX_LOCKS;
    treasure_rooms: 0, 50;
    secret_rooms: 0, 50;
    cover_density: 0, 1;
};

const ROOM_SIDE: Limit =
    Limit { min: 10.0, max: DungeonConfig::MAX_ROOM_TILES as f64, special: &[] };

/// The limit on the weight of a beat, a piece, a size of room or a layout.
pub const WEIGHT: Limit = Limit { min: 0.0, max: 100.0, special: &[] };

const PROFILE: &[Field<JumpProfile>] = fields! {
    run_speed: 0.5, 60;
    jump_speed: 1, 150;
    gravity: 0.5, 1000;
    fall_gravity_scale: 0.2, 10;
    max_fall_speed: 1, 500, (0.0, "no limit");
    acceleration: 2, 5000, (0.0, "instant");
    jump_cut: 0, 1;
    air_jumps: 0, 4;
    air_jump_scale: 0.2, 2;
    coyote_time: 0, 0.5;
    jump_buffer_time: 0, 0.5;
    stomp_bounce_scale: 0, 2;
    ticks_per_second: 30, 240, (0.0, "the project's rate");
    safety_margin: 0.5, 1;
};

const FOLLOWS_ACCELERATION: Limit = Limit {
    min: 2.0,
    max: 5000.0,
    special: &[(-1.0, "the same as acceleration"), (0.0, "instant")],
};
const BODY_SIZE: Limit = Limit { min: 0.2, max: 4.0, special: &[] };

const PROFILE_REST: &[Field<JumpProfile>] = &[
    Field {
        name: "deceleration",
        value: |profile| profile.deceleration,
        limit: FOLLOWS_ACCELERATION,
    },
    Field {
        name: "air_acceleration",
        value: |profile| profile.air_acceleration,
        limit: FOLLOWS_ACCELERATION,
    },
    Field { name: "body_size.x", value: |profile| profile.body_size[0], limit: BODY_SIZE },
    Field { name: "body_size.y", value: |profile| profile.body_size[1], limit: BODY_SIZE },
];

const MAX_JUMP_HEIGHT: f64 = 64.0;
const MAX_JUMP_DISTANCE: f64 = 100.0;
const MAX_AIR_SECONDS: f64 = 15.0;
/// The fewest columns from the start to the goal, both included.
const MIN_COURSE: i64 = 8;
const MIN_COURSE_WITH_ARENA: i64 = 32;

/// The limit on a field that is one number, or on `body_size`, of [`JumpProfile`], [`GenerationConfig`] or [`DungeonConfig`].
pub fn limit_of(name: &str) -> Option<Limit> {
    let of_profile = PROFILE.iter().chain(PROFILE_REST).map(|field| (field.name, field.limit));
    let mut all = CONFIG
        .iter()
        .map(|field| (field.name, field.limit))
        .chain(of_profile)
        .chain(DUNGEON.iter().map(|field| (field.name, field.limit)));
    all.find(|(field, _)| field.split('.').next() == Some(name)).map(|(_, limit)| limit)
}

impl Limit {
    fn fault(&self, name: &str, value: f64) -> Option<String> {
        let Self { min, max, special } = *self;
        if (min..=max).contains(&value) || special.iter().any(|(allowed, _)| *allowed == value) {
            return None;
        }
        let others: String =
            special.iter().map(|(value, meaning)| format!(", or {value} for {meaning}")).collect();
        Some(format!("{name} ({value}) is out of range: use a number from {min} to {max}{others}"))
    }
}

fn out_of_range<T>(settings: &T, fields: &[Field<T>]) -> Vec<String> {
    fields
        .iter()
        .filter_map(|field| field.limit.fault(field.name, (field.value)(settings)))
        .collect()
}

impl GenerationConfig {
    /// What is wrong with the numbers, whatever the jump.
    pub(crate) fn faults(&self) -> Vec<String> {
        let mut faults = out_of_range(self, CONFIG);
        faults.extend(out_of_range(self, VIEW));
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
        for (name, [min, max], _) in self.platform_ranges() {
            if max < min {
                faults.push(format!(
                    "max_platform_{name}_tiles ({max}) is below min_platform_{name}_tiles ({min}): \
                     raise it or lower the minimum"
                ));
            }
        }
        let (start, goal, length) =
            (self.start_margin_tiles, self.goal_margin_tiles, self.length_tiles);
        if self.style == Style::Tower {
            // Its margins run across it, and its arena is beside its top.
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

    /// The gap, width and height ranges, each with its name and its default.
    pub(crate) fn platform_ranges(&self) -> [(&'static str, [i64; 2], [i64; 2]); 3] {
        let gap = |of: &Self| [of.min_platform_gap_tiles, of.max_platform_gap_tiles];
        let width = |of: &Self| [of.min_platform_width_tiles, of.max_platform_width_tiles];
        let height = |of: &Self| [of.min_platform_height_tiles, of.max_platform_height_tiles];
        let default = &Self::default();
        [
            ("gap", gap(self), gap(default)),
            ("width", width(self), width(default)),
            ("height", height(self), height(default)),
        ]
    }
}

impl DungeonConfig {
    /// What is wrong with the numbers, whatever the jump.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let mut faults = out_of_range(self, DUNGEON);
        for (axis, index) in [("x", 0), ("y", 1)] {
            faults.extend(
                ROOM_SIDE
                    .fault(&format!("room_size_tiles.{axis}"), self.room_size_tiles[index] as f64),
            );
            faults.extend(BODY_SIZE.fault(&format!("body_size.{axis}"), self.body_size[index]));
        }
        let of_sizes = RoomSize::ALL.iter().map(|size| size.name()).zip(self.size_weights);
        for (name, weight) in
            of_sizes.chain(self.layouts.iter().map(|layout| (layout.name.as_str(), layout.weight)))
        {
            faults.extend(WEIGHT.fault(&format!("the weight of {name}"), weight));
        }
        if self.size_weights.iter().all(|weight| *weight < 0.001) {
            faults.push("every size of room has a weight of 0: raise one".into());
        }
        if faults.is_empty() { Ok(()) } else { Err(Error::Settings(faults)) }
    }
}

impl JumpProfile {
    /// What is wrong with the numbers, one message for each fault. A profile with none can be simulated.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = out_of_range(self, PROFILE);
        faults.extend(out_of_range(self, PROFILE_REST));
        if !faults.is_empty() {
            return faults;
        }
        let (height, distance, seconds) = (self.max_height(), self.max_distance(), self.air_time());
        if height > MAX_JUMP_HEIGHT {
            faults.push(format!(
                "the jump is {height:.0} tiles high, and the limit is {MAX_JUMP_HEIGHT}: lower jump_speed or raise gravity"
            ));
        } else if seconds > MAX_AIR_SECONDS {
            faults.push(format!(
                "the jump lasts {seconds:.0} s, and the limit is {MAX_AIR_SECONDS}: raise gravity or max_fall_speed"
            ));
        } else if distance > MAX_JUMP_DISTANCE {
            faults.push(format!(
                "the jump is {distance:.0} tiles long, and the limit is {MAX_JUMP_DISTANCE}: lower run_speed or raise gravity"
            ));
        }
        faults
    }
}
