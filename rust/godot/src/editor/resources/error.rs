//! The errors of `resources`.

use super::slicer::MOST_CELLS;
use crate::catalog::link::MissingFile;
use crate::files::FileError;
use crate::tiles::tile_set::TileSetError;
use crate::tools::measurer::MeasureError;

/// Why the Resources tab can't change the catalog as it was asked to.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CatalogEditError {
    #[error(transparent)]
    TileSet(#[from] TileSetError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Measure(#[from] MeasureError),
    #[error("Foothold knows the speed of its own enemies: add an enemy of yours, and choose that")]
    NoOwnEnemy,
    #[error("{file} can't be used for {slot}. {accepted}")]
    WrongKind { file: String, slot: String, accepted: &'static str },
    #[error("{path} can't be loaded: use a TileSet, an image or a scene that the editor can open")]
    Unloadable { path: String },
    #[error("there is no atlas to pick from: drop a TileSet or a sheet on a slot first")]
    NoAtlas,
    #[error("the catalog's tile_set {reason}: restore it, or drop another TileSet here")]
    MissingTileSet { reason: MissingFile },
    #[error("{name} has no pixels to read: import it again")]
    NoPixels { name: String },
    #[error(
        "{name} would give {count} tiles of {width} by {height} px: choose a tile size that gives 1 to {MOST_CELLS}"
    )]
    BadTileCount { name: String, count: i32, width: i32, height: i32 },
    #[error("{name} is blank: choose another image")]
    Blank { name: String },
}
