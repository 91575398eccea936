//! A stage's settings as Godot resources. They lie above the checker, which reads a piece's scene.

mod beat;
pub mod examples;
mod piece;
mod stage;
mod style;

pub use beat::FootholdBeat;
pub use piece::FootholdPiece;
pub use stage::MapGenerationConfig;
pub use style::FootholdStyle;
