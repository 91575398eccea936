//! Generates 2D platformer stages and [dungeons](dungeon) that fit a character's jump, and proves that they can be finished.
//!
//! Lengths are in tiles and times in seconds. `x` grows to the right and `y` downward.
//! The crate knows no engine and no art.
//!
//! ```
//! use foothold_core::{GenerationConfig, JumpProfile, generate};
//!
//! let config = GenerationConfig { length_tiles: 200, ..Default::default() };
//! let map = generate(&config, &JumpProfile::preset("snappy")?, 7)?;
//! assert_eq!(map.level().grid.width(), 200);
//! println!("{}", map.level().to_text());
//! # Ok::<(), foothold_core::Error>(())
//! ```

/// Runs the Rust examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust-and-csharp.md")]
struct Manual;

mod abilities;
pub mod autotile;
mod blueprint;
#[doc(hidden)]
pub mod campaign;
pub mod check;
#[doc(hidden)]
pub mod composition;
mod controls;
mod dice;
pub mod dungeon;
#[doc(hidden)]
pub mod edits;
mod error;
pub mod files;
mod findings;
mod generation;
mod json;
#[doc(hidden)]
pub mod learning;
mod level;
mod limits;
#[doc(hidden)]
pub mod look;
pub mod measure;
pub mod motion;
mod movers;
pub mod picture;
pub mod pilot;
pub mod proof;
pub mod rating;
mod released;
pub mod scenery;
pub mod settings;
mod terrain;
mod text;
mod warning;
#[doc(hidden)]
pub mod work;

pub use blueprint::{BeatSpan, Blueprint, FORMAT_VERSION, Section, SectionKind, Step};
pub use dice::pick_for;
pub use error::Error;
pub use generation::{Chapter, Run, RunStage, RunState};
pub use generation::{
    beat_weights, fit_config, generate, generate_with, reroll, review, review_with,
};
pub use level::{Habitat, Level, Marker, MarkerKind, Spawn};
pub use movers::gait;
pub use released::{BodyShape, GenerationConfig, JumpProfile, Piece, Style, Tile};
pub use settings::seed::{MAX_SEED, level_seed, random_seed};
pub use terrain::{Cell, Grid, Point};

// What the binding and the command line need, and no release promises.
#[doc(hidden)]
pub use {
    abilities::{AbilitySet, AddedSettings, DashGravity, Movement, WallJumpNeed},
    generation::{AddedStageSettings, Generator, JumpInTiles},
    movers::{
        Attack, AttackPhase, Attacker, Clearance, Crumbling, EnemyBounds, FallingTrap, Pace,
        Patrol, Pulse, Shot, Shuttle, TrapPhase,
    },
    terrain::{Lineup, LoopingPlatform, Material, Part, Stop, TileKind, Timed, TimedKind},
    text::TextError,
    warning::{JumpAdvice, PieceFault, Simplification, Warning},
};
