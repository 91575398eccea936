//! A stage's settings as Godot resources. They lie above the checker, which reads a piece's scene.

mod piece;
mod stage;

pub use piece::FootholdPiece;
pub use stage::MapGenerationConfig;
