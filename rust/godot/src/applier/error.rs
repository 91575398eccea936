//! Why an applier can't build a map.

use godot::global::Error;

use crate::assets::AssetError;
use crate::resources::BlueprintError;

/// Why an applier can't build a map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ApplyError {
    #[error(transparent)]
    Blueprint(#[from] BlueprintError),
    #[error(transparent)]
    Assets(#[from] AssetError),
    #[error(
        "{node} is a part of the built map, which the next map replaces: adopt a node of your own instead"
    )]
    AdoptedNodeInMap { node: String },
    #[error(
        "{node} can't be adopted, since the map would move with it: move the applier out of it"
    )]
    ApplierInAdoptedNode { node: String },
    #[error(
        "{name} is a layer of the built map, which the next map replaces: choose a layer of your own"
    )]
    TargetInMap { name: &'static str },
    #[error(
        "{name} ({layer}) does not have the TileSet of the catalog's {slot} tiles: give both the same one, or leave {name} empty"
    )]
    TargetTileSet { name: &'static str, layer: String, slot: &'static str },
    #[error(
        "ground_target and platform_target lie in different places: give both the same transform"
    )]
    TargetsApart,
    #[error(
        "map is null: pass a blueprint, and if generate() gave null, read the generator's get_last_error()"
    )]
    NullMap,
    #[error(
        "the catalog has hazards switched off, and the dungeon does not hold without them: switch them on, or set the dungeon's applier and generate again"
    )]
    DungeonNeedsHazards,
    #[error(
        "the catalog has hazards switched off, and the map does not hold without them ({error}): switch them on, or set the generator's applier and generate again"
    )]
    StageNeedsHazards { error: foothold_core::Error },
    #[error(
        "the map has a ramp in cell ({x}, {y}), and the catalog's ground has no tile for it: add one to the slot \"{slot}\", or set the generator's applier or catalog and generate again"
    )]
    NoRampTile { x: i32, y: i32, slot: &'static str },
    #[error(
        "the map has ramps, which would not have the proven angle on tiles of {width} by {height} pixels: use square tiles, or set the generator's applier or catalog and generate again"
    )]
    RampsNeedSquareTiles { width: i32, height: i32 },
}

impl ApplyError {
    /// What `apply()` gives a script.
    pub fn code(&self) -> Error {
        match self {
            Self::NullMap => Error::ERR_INVALID_PARAMETER,
            Self::Blueprint(_) => Error::ERR_INVALID_DATA,
            _ => Error::ERR_UNCONFIGURED,
        }
    }
}
