//! What a user can set, and the limits on it. [`review`](crate::review) is the one check of both kinds.

mod config;
pub(crate) mod json;
mod limits;
mod piece;
mod profile;
mod stock;
mod style;

pub use config::GenerationConfig;
pub use limits::{Limit, WEIGHT, limit_of};
pub use piece::Piece;
pub use profile::{BodyShape, JumpProfile, PRESET_NAMES};
pub(crate) use stock::cells_for;
pub use stock::{Feature, Kind, Stock};
pub use style::Style;

/// A value that went through a 32-bit float must give the same map as the one that was typed.
pub(crate) fn thousandths(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
