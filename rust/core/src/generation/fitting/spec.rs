//! What the settings allow, before any dice are rolled.

use super::{Lifts, Ranges, Reach, SkillReach, Slopes};
use crate::abilities::AbilitySet;
use crate::generation::sketch::{ProvenBeat, ProvenPiece, Sketch};
use crate::level::{Habitat, Spawn};
use crate::movers::EnemyBounds;
use crate::released::GenerationConfig;
use crate::settings::{EnemyTraits, Feature, StageConfig, Stock, Terrain};
use crate::terrain::{Lineup, TimedKind};
use crate::warning::Warning;

/// The most columns that are planned together.
pub(crate) const CHAPTER_TILES: i32 = 300;
/// A stage has room for this `spawn_density`, whatever is set.
pub(crate) const PLANNED_SPAWN_DENSITY: f64 = 0.5;
/// The free columns between a pit or a hazard and a spawn point.
pub(crate) const SPAWN_FROM_DANGER: i32 = 3;
/// The `slope_density` at which the beats that are built on slopes have the weights of their style.
const USUAL_SLOPE_DENSITY: f64 = 0.5;

/// Everything that follows from the settings alone.
#[derive(Clone)]
pub(crate) struct StageSpec {
    pub config: StageConfig,
    /// Without the kinds that the jump can't get past.
    pub stock: Stock,
    /// For each of its enemies.
    pub enemies: Vec<EnemyTraits>,
    /// For each of them too: the free rows that it needs above the cell that it stands in.
    pub headrooms: Vec<i32>,
    pub reach: Reach,
    pub ranges: Ranges,
    pub slopes: Slopes,
    pub supplies: Supplies,
    /// The weight of each kind of beat, scaled by the supplies that it needs. It is 0 for one that can't be built.
    pub weights: Vec<f64>,
    /// The pieces that passed.
    pub pieces: Vec<ProvenPiece>,
    /// The style's own beats, with the drawings that passed.
    pub own_beats: Vec<ProvenBeat>,
    /// The inside of the boss's room, if a boss is so large that the player needs platforms to get past.
    pub gallery: Option<Sketch>,
    /// The `spawn_density` that the layout leaves room for.
    pub planned_spawn_density: f64,
    pub warnings: Vec<Warning>,
}

impl StageSpec {
    pub fn length(&self) -> i32 {
        self.config.length_tiles as i32
    }

    /// Whether it is quicker to lay the stage out again than to mend it where it fails.
    pub fn is_short(&self) -> bool {
        self.length() <= 2 * CHAPTER_TILES
    }

    /// Whether some of the stage goes to encounters or timed beats.
    pub fn has_tension(&self) -> bool {
        self.config.encounter_density > 0.0 || self.config.timed_density > 0.0
    }

    /// How many spawn points a layout must hold, if it is meant to have room for them.
    /// Without tension it is the number for the default `spawn_density`, so that this setting leaves the terrain alone.
    pub fn least_spawn_points(&self) -> Option<usize> {
        let usual = GenerationConfig::default();
        let GenerationConfig { length_tiles, min_spawn_spacing_tiles, max_spawn_per_map, .. } =
            self.config.base;
        let by_default = usual.spawn_density * self.config.style.enemy_scale;
        let spawn_density = if self.has_tension() { self.config.spawn_density } else { by_default };
        let has_room = !self.stock.enemies.is_empty()
            && spawn_density <= self.planned_spawn_density
            && min_spawn_spacing_tiles == usual.min_spawn_spacing_tiles;
        let config = GenerationConfig { length_tiles, spawn_density, max_spawn_per_map, ..usual };
        has_room.then(|| config.spawn_count() as usize)
    }

    /// One enemy at a spawn point that was made for one of the stock's kinds.
    /// The game may choose any kind of that habitat, if the same is proven for all of them.
    pub fn lineup_for(&self, spawn: &Spawn, kind: usize) -> Lineup {
        let usual = Lineup::usual(spawn.cell, spawn.habitat == Habitat::Air);
        let kinds = self.stock.enemies.iter().zip(&self.enemies);
        let bounds = kinds
            .filter(|(kind, _)| kind.habitat == spawn.habitat)
            .map(|(_, traits)| traits.bounds);
        let is_usual = |own: Option<EnemyBounds>| {
            usual.bounds.zip(own).is_some_and(|(all, own)| all.covers(&own))
        };
        if bounds.clone().all(is_usual) {
            usual
        } else if bounds.clone().all(|bounds| bounds.is_none()) {
            Lineup { bounds: None, ..usual }
        } else {
            self.enemies[kind].alone_in(spawn.cell)
        }
    }

    /// The share of the columns that should have no floor.
    pub fn openness(&self) -> f64 {
        (self.config.style.terrain.openness * self.supplies.pits).min(Terrain::MOST_OPENNESS)
    }

    /// Whether there is so much air that every column of floor counts.
    pub fn is_airy(&self) -> bool {
        self.openness() > 0.4
    }

    /// Whether more than half of the columns are to have no floor, whatever else the stage has.
    pub fn is_mostly_air(&self) -> bool {
        self.openness() > 0.6
    }

    pub fn has(&self, need: Need) -> bool {
        self.supplies.of(need) > 0.0
    }
}

/// What a beat can't do without. Where there is a density for it, that scales the beat's weight.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need {
    Pits,
    Cliffs,
    Platforms,
    Spikes,
    AirJumps,
    WallJump,
    /// A wall jump that gets up a wall with no other across from it.
    WallClimb,
    Dash,
    Sprint,
    Slopes,
    Ladders,
    Springs,
    /// Something that is not to be fallen into: a pit, or else spikes.
    Chasms,
    Timed(TimedKind),
}

impl Need {
    pub const LIFTS: [Self; 2] = [Self::Ladders, Self::Springs];

    /// The skill that it is, if it is one.
    pub fn skill(self) -> AbilitySet {
        match self {
            Self::WallJump | Self::WallClimb => AbilitySet::WALL_JUMP,
            Self::Dash => AbilitySet::DASH,
            Self::Sprint => AbilitySet::SPRINT,
            _ => AbilitySet::NONE,
        }
    }
}

/// How much there is of what beats need. Each is 1 at the default density, and 0 if there is none.
#[derive(Clone, Copy)]
pub(crate) struct Supplies {
    pub pits: f64,
    pub cliffs: f64,
    pub platforms: f64,
    has_spikes: bool,
    /// Whether the character gets clearly higher than its jump from the floor does.
    has_air_jumps: bool,
    skilled: SkillReach,
    slopes: f64,
    /// For each of [`TimedKind::ALL`], whether it is wanted and the game has it.
    has_timed: [bool; TimedKind::ALL.len()],
    /// Those that both the character and the game have.
    pub lifts: Lifts,
}

impl Supplies {
    pub fn new(config: &StageConfig, stock: &Stock, reach: &Reach) -> Self {
        let default = GenerationConfig::default();
        Self {
            pits: config.pit_density / default.pit_density,
            cliffs: config.cliff_density / default.cliff_density,
            platforms: config.platform_density / default.platform_density,
            has_spikes: stock.has(Feature::Spikes) && config.gimmick_density > 0.0,
            has_air_jumps: f64::from(reach.rise) > reach.character.first_height() + 0.5,
            skilled: reach.skilled,
            slopes: config.slope_density / USUAL_SLOPE_DENSITY,
            has_timed: TimedKind::ALL
                .map(|kind| config.timed_density > 0.0 && !config.missing_timed.contains(&kind)),
            lifts: reach.lifts.without(&config.missing_kinds),
        }
    }

    pub fn of(&self, need: Need) -> f64 {
        match need {
            Need::Pits => self.pits,
            Need::Cliffs => self.cliffs,
            Need::Platforms => self.platforms,
            Need::Spikes => f64::from(self.has_spikes),
            Need::AirJumps => f64::from(self.has_air_jumps),
            Need::WallJump => f64::from(self.skilled.wall > 0),
            Need::WallClimb => f64::from(self.skilled.climbs_one_wall),
            Need::Dash => f64::from(self.skilled.dash_gap > 0),
            Need::Sprint => f64::from(self.skilled.sprint_gap > 0),
            Need::Chasms => f64::from(self.pits > 0.0 || self.has_spikes),
            Need::Timed(kind) => f64::from(self.has_timed[kind as usize]),
            Need::Slopes => self.slopes,
            Need::Ladders => f64::from(self.lifts.has_ladders),
            Need::Springs => f64::from(self.lifts.spring_rise > 0),
        }
    }
}
