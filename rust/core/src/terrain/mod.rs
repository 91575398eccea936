//! The grid of a map, the kinds of tile in it, and how a body moves through them.

mod coordinates;
mod grid;
mod irregular_cells;
mod kinds;
mod lineup;
mod looping;
mod nearby;
mod obstacle;
mod part;
mod slide;
mod surroundings;
mod sweep;
mod timed;
mod wall_touch;

pub(crate) use coordinates::cell_of;
pub use coordinates::{Cell, CellBox, Point};
pub use grid::Grid;
pub(crate) use grid::leading;
use irregular_cells::IrregularCells;
pub(crate) use kinds::Effects;
pub use kinds::TileKind;
pub use lineup::Lineup;
pub use looping::LoopingPlatform;
pub(crate) use looping::Loops;
use nearby::Nearby;
pub(crate) use obstacle::{Face, Line, Obstacle, Silhouette};
pub use part::{Material, Part};
pub(crate) use part::{bounds, clipped, edges};
pub(crate) use slide::{FloorRules, Slider, Touches};
pub(crate) use surroundings::{SeenColumn, Surroundings};
pub(crate) use sweep::{CellRange, Contacts, Hull, Sweep, TOUCHING};
pub use timed::{Stop, Timed, TimedKind};
pub(crate) use wall_touch::WallTouch;
