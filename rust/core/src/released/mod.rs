//! The types of release 0.1.0 that can't gain a variant or a field, since programs match and build them whole.
//!
//! The crate works with types that can grow, and converts where a released function takes or gives one of these.
//!
//! | Released | Can grow |
//! |---|---|
//! | [`Tile`] | `TileKind` |
//! | [`Buttons`] | `Input` |
//! | [`Footing`] | `Senses` |
//! | [`MoveKind`] | `Departure` |
//! | [`JumpProfile`] | `Movement` |
//! | [`GenerationConfig`] | `StageConfig` |
//! | [`Style`] | `StyleRules` |

mod config;
mod controls;
mod piece;
mod profile;
mod tile;

pub use config::{GenerationConfig, Style};
pub use controls::{Buttons, Footing, MoveKind};
pub use piece::Piece;
pub use profile::{BodyShape, JumpProfile};
pub use tile::Tile;

/// A value that went through a 32-bit float must give the same map as the one that was typed.
pub(crate) fn thousandths(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
