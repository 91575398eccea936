//! Why no map can be built from a catalog.

use godot::prelude::*;

use crate::catalog::listing::EntryName;
use crate::engine::ShippedFileError;
use crate::tiles::tile_set::TileSetError;

/// Why no map can be built from a catalog.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum AssetError {
    #[error(transparent)]
    Shipped(#[from] ShippedFileError),
    #[error(transparent)]
    TileSet(#[from] TileSetError),
    #[error("{entry} can't be instanced: unzip the addon again")]
    NotInstantiable { entry: EntryName },
    #[error(
        "the catalog's tile_size is {tile_size}, which is too small for collision: use at least 4 by 4 pixels"
    )]
    TileTooSmall { tile_size: Vector2i },
}
