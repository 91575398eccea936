//! From settings and a seed to a proven stage.
//!
//! Beats are sized by proving small sketches, so a stage holds by construction. The finished cells
//! then go through the same proof as any other level.
//!
//! The steps are [`fitting`], [`layout`] and [`furnishing`], and [`assembly`] joins them.
//! [`stage`], [`tower`] and [`endless`] each call those steps in their own way, and no step knows which of them is calling.

mod assembly;
mod attempt;
mod beats;
pub(crate) mod climb;
mod encounters;
mod endless;
mod fitting;
mod for_rooms;
mod functions;
mod furnishing;
mod generator;
mod layout;
mod sketch;
mod stage;
mod tower;

pub use beats::beat_weights;
pub(crate) use beats::{BeatPart, FORK, SECRET, is_open_ground, suits_a_learned_style};
pub(crate) use encounters::FIRST_MEETING;
pub use endless::{AddedStageSettings, Chapter, Run, RunStage, RunState};
pub(crate) use fitting::Lifts;
pub(crate) use for_rooms::RoomBeats;
pub use functions::{fit_config, generate, generate_with, reroll, review, review_with};
pub use generator::{Generator, JumpInTiles};
pub(crate) use layout::high_road::MERGE;
pub(crate) use sketch::Platform;
