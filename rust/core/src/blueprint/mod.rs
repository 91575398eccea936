//! A proven map. It holds cells and markers, and knows no art.

mod cutout;
mod edited;
mod hazardless;
mod json;
mod schedules;

use serde::{Deserialize, Serialize};

pub use json::FORMAT_VERSION;

use crate::abilities::Movement;
use crate::error::Error;
use crate::level::{Level, Spawn};
use crate::proof::{Character, Passages, Proof, Prover, Window};
use crate::released::JumpProfile;
use crate::terrain::{Cell, CellBox, Point};
use crate::warning::Warning;

/// A level that holds the guarantee for its jump profile.
/// A dungeon's [course](crate::dungeon::Course) is the one exception: it is only a route through proven rooms.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub(crate) level: Level,
    pub(crate) proof: Proof,
    /// The seed that it was generated from. It also chooses the variants of tiles.
    pub seed: u32,
    /// Whether it is a tower, whose sections and beats count rows from the bottom in place of columns.
    pub climbs: bool,
    /// The stage's pacing, from start to goal.
    pub sections: Vec<Section>,
    /// The beats that it is composed of, from start to goal.
    pub beats: Vec<BeatSpan>,
    /// The wishes that could not be met in full.
    pub warnings: Vec<String>,
    typed_warnings: Vec<Warning>,
}

impl Blueprint {
    /// Proves a level that was made elsewhere.
    pub fn from_level(level: Level, profile: &JumpProfile) -> Result<Self, Error> {
        Self::from_level_for(level, &profile.into())
    }

    /// [`from_level`](Self::from_level) with every ability.
    #[doc(hidden)]
    pub fn from_level_for(mut level: Level, movement: &Movement) -> Result<Self, Error> {
        let proof = Prover::default()
            .prove_with_enemies(&mut level, &Character::checked(movement, None)?)?;
        Ok(Self::bare(level, proof, 0))
    }

    /// The same map for another character, if it holds the guarantee for that one too.
    #[doc(hidden)]
    pub fn proven_for(&self, movement: &Movement) -> Result<Self, Error> {
        let mut level = self.level.clone();
        let character = Character::checked(movement, self.view_size())?;
        let proof = Prover::default().prove_with_enemies(&mut level, &character)?;
        Ok(Self { level, proof, ..self.clone() })
    }

    /// Gives each spawn point that any kind of enemy may take the id that `id_for` chooses. The proof holds for every such kind.
    pub(crate) fn name_enemies(&mut self, id_for: impl Fn(&crate::level::Spawn) -> Option<String>) {
        for spawn in self.level.spawns.clone() {
            let mut lineup = self.level.lineup_of(&spawn);
            if let Some(id) = id_for(&spawn).filter(|_| lineup.enemy_id.is_empty()) {
                lineup.enemy_id = id;
                self.level.line_up(&spawn, lineup);
            }
        }
    }

    /// A level that has a route, for a pilot to follow. The rest of the guarantee need not hold. None if there is no route.
    #[doc(hidden)]
    pub fn route_through(level: Level, movement: &Movement) -> Option<Self> {
        let proof =
            Prover::default().survey(&level, &Character::checked(movement, None).ok()?).ok()?;
        Some(Self::bare(level, proof, 0))
    }

    /// The same cells, with a route on which a pilot picks up what is in `cell`. None if there is no sure way to that.
    #[doc(hidden)]
    pub fn fetching(&self, cell: Cell) -> Option<Self> {
        let mut level = Level::new(self.level.grid.clone(), self.level.start, self.level.start);
        let character = self.proof.character.clone().thorough();
        let proof = Prover::default().fetching(&mut level, &character, cell)?;
        Some(Self::bare(level, proof, self.seed))
    }

    /// With no beats, sections or warnings.
    pub(crate) fn bare(level: Level, proof: Proof, seed: u32) -> Self {
        Self {
            level,
            proof,
            seed,
            climbs: false,
            sections: vec![],
            beats: vec![],
            warnings: vec![],
            typed_warnings: vec![],
        }
    }

    pub(crate) fn set_warnings(&mut self, warnings: Vec<Warning>) {
        self.warnings = Warning::texts(&warnings);
        self.typed_warnings = warnings;
    }

    /// The warnings that it was made or opened with, as values.
    #[doc(hidden)]
    pub fn typed_warnings(&self) -> &[Warning] {
        &self.typed_warnings
    }

    /// The columns and rows around the player that its landings were kept within, if it was generated.
    pub fn view_size(&self) -> Option<[i32; 2]> {
        self.proof.character.view
    }

    /// The tiles from its beginning to its end: columns, or a tower's rows.
    pub fn length(&self) -> i32 {
        if self.climbs { self.level.grid.height() } else { self.level.grid.width() }
    }

    /// How many tiles from its beginning a point is.
    pub fn along(&self, point: Point) -> f64 {
        if self.climbs { f64::from(self.length()) - point.y } else { point.x }
    }

    /// The beats that begin in a section.
    pub fn beats_of(&self, section: &Section) -> &[BeatSpan] {
        let [first, end] = [section.x, section.x + section.width]
            .map(|x| self.beats.partition_point(|beat| beat.x < x));
        &self.beats[first..end]
    }

    /// Measures each jump of the route.
    pub fn windows(&self) -> Vec<Window> {
        self.proof.windows(&Prover::default(), &self.level.grid)
    }

    /// The cells of a section or a beat.
    pub fn cells_of(&self, x: i32, width: i32) -> CellBox {
        let grid = &self.level.grid;
        if self.climbs {
            (Cell::new(0, grid.height() - x - width), [grid.width(), width])
        } else {
            (Cell::new(x, 0), [width, grid.height()])
        }
    }

    /// The cells and markers.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The route, and the way on from every other ledge.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// The route's windows to set off in: past each enemy and timed hazard, and onto and off what moves or crumbles.
    #[doc(hidden)]
    pub fn departures(&self) -> Vec<Window> {
        let mut windows = self.proof.departures(&self.level);
        windows.sort_by(|a, b| self.along(a.takeoff).total_cmp(&self.along(b.takeoff)));
        windows
    }

    pub(crate) fn passages(&self) -> &Passages {
        self.proof.passages(&self.level)
    }

    /// Whether the route has a proven way past the enemies of a spawn point, as long as they keep to its lineup's bounds.
    #[doc(hidden)]
    pub fn covers(&self, spawn: &Spawn) -> bool {
        self.level.spawns.contains(spawn)
            && self.level.lineup_of(spawn).bounds.is_some()
            && self.passages().blocked_cells().all(|cell| cell != spawn.cell)
    }

    /// Whether an enemy of `size` tiles fits a patrol, and leaves the player room to get past.
    /// The way past a boss may lead over the platforms of its arena.
    pub fn has_room_for(&self, spawn: &Spawn, size: [f64; 2]) -> bool {
        let character = &self.proof.character;
        let jumps_over_it = character.gets_past(spawn.habitat, size)
            && character.has_room(&self.level.grid, spawn, size);
        jumps_over_it || self.proof.leads_over_the_boss(&self.level, spawn, size)
    }

    /// The same cells with a route for another length of tick, as in slow motion. None if there is none.
    #[doc(hidden)]
    pub fn at_tick_rate(&self, ticks_per_second: i64) -> Option<Self> {
        let movement =
            self.movement().with_base(JumpProfile { ticks_per_second, ..*self.profile() });
        let mut character = Character::new(&movement);
        character.view = self.view_size();
        let prover = Prover::default();
        let mut proof = prover.survey(&self.level, &character).ok()?;
        // Only the way off each moving platform is wanted, and not the findings.
        proof.inspect(&prover, &self.level);
        Some(Self { proof, ..self.clone() })
    }

    /// The jump that it is proven for, with the tick rate that was used.
    pub fn profile(&self) -> &JumpProfile {
        self.movement()
    }

    /// [`profile`](Self::profile) with every ability.
    #[doc(hidden)]
    pub fn movement(&self) -> &Movement {
        &self.proof.character.movement
    }
}

/// A section's part in the pacing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SectionKind {
    /// The first section, with few platforms.
    Intro,
    /// The busiest sections.
    Middle,
    /// The last section, which eases off before the goal.
    RunUp,
}

impl SectionKind {
    /// `intro`, `middle` or `run_up`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Intro => "intro",
            Self::Middle => "middle",
            Self::RunUp => "run_up",
        }
    }
}

/// About 20 tiles of a stage, in whole beats.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    /// Its part in the pacing.
    pub kind: SectionKind,
    /// Its first column.
    pub x: i32,
    /// The number of its columns.
    pub width: i32,
    /// The share of its columns that go to beats with platforms, where there is room.
    pub platform_density: f64,
}

/// How far a beat takes its idea.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Shows it where a mistake costs nothing.
    Introduce,
    /// Asks for it in earnest.
    Develop,
    /// Asks for more, or joins it with something else.
    Twist,
}

impl Step {
    /// `introduce`, `develop` or `twist`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Introduce => "introduce",
            Self::Develop => "develop",
            Self::Twist => "twist",
        }
    }
}

/// Where one beat lies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeatSpan {
    /// The kind of beat, such as `gap` or `stairs`, or a piece's name.
    pub name: String,
    /// None for open ground, rests and pieces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<Step>,
    /// Its first column.
    pub x: i32,
    /// The number of its columns.
    pub width: i32,
}
