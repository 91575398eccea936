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

pub mod autotile;
mod blueprint;
#[doc(hidden)]
pub mod cancel;
pub mod check;
mod dice;
pub mod dungeon;
mod error;
pub mod files;
pub mod gait;
mod generation;
mod grid;
mod level;
#[doc(hidden)]
pub mod look;
mod marker;
pub mod measure;
pub mod motion;
pub mod picture;
pub mod pilot;
pub mod proof;
pub mod rating;
pub mod scenery;
pub mod settings;
mod text;

pub use blueprint::{BeatSpan, Blueprint, FORMAT_VERSION, Section, SectionKind, Step};
pub use dice::pick_for;
pub use error::Error;
pub use generation::{Chapter, Run, RunStage, RunState};
pub use generation::{
    MAX_SEED, beat_weights, fit_config, generate, generate_with, level_seed, random_seed, reroll,
    review, review_with,
};
pub use grid::{Cell, Grid, Point, Tile};
pub use level::{Habitat, Level, Spawn};
pub use marker::{Marker, MarkerKind};
pub use settings::{BodyShape, GenerationConfig, JumpProfile, Piece, Style};
