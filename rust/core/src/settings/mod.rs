//! What a user can set, and the limits on it. [`review`](crate::review) is the one check of both kinds.

mod config;
mod limits;
mod profile;
pub(crate) mod seed;
mod stock;
mod style;

pub use crate::limits::Limit;
pub use crate::released::{BodyShape, GenerationConfig, JumpProfile, Piece, Style};
#[doc(hidden)]
pub use config::StageConfig;
pub(crate) use limits::{DUNGEON_LIMITS, MAX_LOCKS, MAX_ROOMS, PlatformRange};
pub use limits::{WEIGHT, limit_of};
#[doc(hidden)]
pub use profile::ALL_PRESET_NAMES;
pub use profile::PRESET_NAMES;
pub(crate) use seed::checked_seed;
#[doc(hidden)]
pub use stock::EnemyTraits;
pub use stock::{Feature, Kind, Stock};
pub(crate) use stock::{cells_for, rows_above_the_floor};
#[doc(hidden)]
pub use style::{Drawing, OwnBeat, StyleRules, Terrain};
