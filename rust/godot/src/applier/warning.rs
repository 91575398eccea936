//! Warnings about built maps.

use crate::assets::{AssetSet, AssetWarning};
use crate::catalog::listing::EntryName;
use crate::engine::{Advisory, ShippedFileError};
use crate::tiles::physics::ShapeMismatch;
use crate::tiles::tile_set::TileId;

/// Why a layer's own collision is not what was proven.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CollisionFault {
    #[error("the {slot} {tile} {fault}")]
    Tile { tile: TileId, fault: ShapeMismatch, slot: &'static str },
    #[error("the layer {layer} has collision_enabled off")]
    LayerOff { layer: String },
}

/// What was left out of a built map, or was done in another way.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BuildWarning {
    #[error(transparent)]
    Assets(#[from] AssetWarning),
    #[error(
        "the map needs its platforms, so they are built although the catalog has them switched off: set the generator's applier or catalog, and generate again"
    )]
    PlatformsSwitchedOff,
    #[error(
        "the map has a {slot}, so the default one is built although the catalog has that slot switched off: set the generator's applier or catalog, and generate again"
    )]
    FixturesSwitchedOff { slot: &'static str },
    #[error(
        "the timed hazards hurt nobody, since the player has no take_hit(source): give it that method, or connect the applier's hazard_touched to your own"
    )]
    HarmlessTimedHazards,
    #[error(
        "the map is rotated, skewed or mirrored, so its jumps are not the proven ones: reset that in the Transform of the applier or its target layers, and of their parents"
    )]
    Tilted,
    #[error(
        "{property} is {actual_width:.2} by {actual_height:.2} tiles, and the map is proven for {width} by {height}: measure the character, or raise the profile's body_size"
    )]
    PlayerTooLarge {
        property: &'static str,
        width: f64,
        height: f64,
        actual_width: f64,
        actual_height: f64,
    },
    #[error(
        "{property} would fall through the map, which is on physics layer {layer}: add that to its collision_mask, or set the {class}'s collision_layer"
    )]
    PlayerFallsThroughMap { property: &'static str, class: &'static str, layer: u32 },
    #[error(
        "{left_empty} spawn points stay empty, since no enemy of the catalog has room there to be jumped over: set the generator's applier or catalog, and generate again"
    )]
    EmptySpawnPoints { left_empty: i32 },
    #[error(
        "{entry} needs a pen, and this map has none: set the generator's applier or catalog, and generate again"
    )]
    NoPen { entry: EntryName },
    #[error(
        "a tile is both ground and platform, so the platforms are in a layer of their own: give platform_target another layer, or none"
    )]
    SharedTargetLayer,
    #[error("{fault}, so the map may not play as it was proven: set collision_mode to Auto")]
    UnprovenTileCollision { fault: CollisionFault },
    #[error(
        "{fault}, so merged collision is generated for its layer: to say that you want that, set collision_mode to Generated"
    )]
    GeneratedCollision { fault: CollisionFault },
    #[error(
        "the learned tiles' own collision is not what was proven, so the map may not play as it was: set collision_mode to Auto"
    )]
    UnprovenLearnedCollision,
    #[error(
        "{entry} is only shown, on a one-way shape of Foothold's: to keep its own body, give that one-way rectangles that are a whole number of tiles wide, and no script"
    )]
    PlatformOnlyShown { entry: EntryName },
    #[error("{0}")]
    NoLevelRules(ShippedFileError),
}

impl Advisory for BuildWarning {
    fn id(&self) -> String {
        match self {
            Self::Assets(warning) => warning.id(),
            Self::PlatformsSwitchedOff => "platforms_switched_off".into(),
            Self::FixturesSwitchedOff { slot } => format!("{slot}s_switched_off"),
            Self::HarmlessTimedHazards => "harmless_timed_hazards".into(),
            Self::Tilted => "tilted".into(),
            Self::PlayerTooLarge { .. } => "player_too_large".into(),
            Self::PlayerFallsThroughMap { .. } => "player_falls_through_map".into(),
            Self::EmptySpawnPoints { .. } => "empty_spawn_points".into(),
            Self::NoPen { entry, .. } => format!("no_pen:{}", entry.key),
            Self::SharedTargetLayer => "shared_target_layer".into(),
            Self::UnprovenTileCollision { fault, .. } => {
                format!("unproven_tile_collision:{}", fault.name())
            }
            Self::GeneratedCollision { fault, .. } => {
                format!("generated_collision:{}", fault.name())
            }
            Self::UnprovenLearnedCollision => "unproven_learned_collision".into(),
            Self::PlatformOnlyShown { entry, .. } => format!("platform_only_shown:{}", entry.key),
            Self::NoLevelRules(..) => "no_level_rules".into(),
        }
    }
}

impl BuildWarning {
    pub fn of_assets(assets: &AssetSet) -> Vec<Self> {
        assets.warnings.iter().cloned().map(Self::Assets).collect()
    }
}

impl CollisionFault {
    /// The slot or the layer that is at fault.
    fn name(&self) -> &str {
        match self {
            Self::Tile { slot, .. } => slot,
            Self::LayerOff { layer } => layer,
        }
    }
}
