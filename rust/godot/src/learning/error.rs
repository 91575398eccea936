//! Why nothing can be learned from some levels.

use godot::prelude::*;

use crate::tiles::tile_set::TileSetError;

/// Why nothing can be learned from some levels.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LearnError {
    #[error(transparent)]
    TileSet(#[from] TileSetError),
    #[error(
        "there is no level to learn from: pass a level's root node, and instantiate a PackedScene first"
    )]
    NoLevel,
    #[error(
        "{first} has tiles of {first_size} px, and {other} of {other_size} px: learn from levels with one tile size"
    )]
    MixedTileSizes { first: String, first_size: Vector2i, other: String, other_size: Vector2i },
    #[error(
        "{level} has no ground to learn from, only slopes or hazards: paint some level ground with tiles that fill their cells"
    )]
    NoGround { level: String },
    #[error(
        "{name} has no painted tiles to learn from: open a level whose ground is painted in a TileMapLayer"
    )]
    NoTiles { name: String },
    #[error(
        "no painted tile of {name} has collision, so its ground can't be told from its scenery: add a physics layer to the TileSet, give the ground's tiles shapes, and switch the layer's collision on"
    )]
    NoCollision { name: String },
    #[error("the ground's layer has no TileSet: assign one")]
    NoTileSet,
}
