//! The warnings of `assets`.

use crate::catalog::BrokenEntry;
use crate::catalog::link::MissingFile;
use crate::catalog::listing::EntryName;
use crate::engine::Advisory;
use crate::tiles::tile_set::TileId;

/// What is left out of a catalog or a theme, or is used in another way.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum AssetWarning {
    #[error("{broken}")]
    BrokenEntry { broken: BrokenEntry },
    #[error(
        "the catalog's tile_set {reason}, so the default tiles are used: restore it, or assign another"
    )]
    MissingTileSet { reason: MissingFile },
    #[error(
        "atlas {atlas} of the TileSet has no image or file name here, as on a dedicated server, so what its tiles are for may be guessed otherwise than in the game, and the map with it: save the catalog in the editor, and load that"
    )]
    NamelessAtlas { atlas: i32 },
    #[error("{entry} is left out, since its scene has no Node2D at its root: choose a 2D scene")]
    NoNode2dRoot { entry: EntryName },
    #[error(
        "the tag \"{tag}\" of {theme} matches no entry, so it is ignored: correct it, or tag an entry with it"
    )]
    UnknownTag { tag: String, theme: String },
    #[error(
        "no tag of {theme} matches {entries}, so the tags are ignored for that slot: give one of them a tag of the theme, or none"
    )]
    TagsMatchNothing { theme: String, entries: String, slot: &'static str },
    #[error(
        "every weight is 0 among {entries}, so each counts as 1: raise one, or switch the slot off"
    )]
    AllWeightsZero { entries: String, slot: &'static str },
    #[error(
        "enemy_weights of {theme} are 0 for {entries}, so they are ignored: raise one, or switch the enemies' slots off"
    )]
    AllEnemyWeightsZero { theme: String, entries: String },
    #[error(
        "enemy_weights[\"{key}\"] of {theme} is not a number from 0 up, so it is ignored: correct or remove it"
    )]
    BadEnemyWeight { key: String, theme: String },
    #[error(
        "enemy_weights[\"{key}\"] of {theme} matches no enemy's name or tag, so it is ignored: correct or remove it"
    )]
    UnknownEnemy { key: String, theme: String },
    #[error(
        "{entry} is left out, since its {id} or the TileSet of that is gone: restore it, or learn from the level again"
    )]
    MissingLearnedTile { id: TileId, entry: EntryName },
    #[error(
        "the {slot} {tile} has a constant velocity, which the proof can't allow for, so generated collision leaves that out: take the tile out of the catalog"
    )]
    ConveyorTile { tile: TileId, slot: &'static str },
    #[error(
        "the catalog's ramps are left out, since they would not join the default ground: add your own ground too"
    )]
    RampsWithoutGround,
    #[error(
        "{entry} overrides \"{key}\", which the root of its scene does not have: correct the name, and in the editor use an exported property"
    )]
    UnknownOverride { entry: EntryName, key: String },
    #[error(
        "{entry} would fall through the map, which is on physics layer {layer}: add that to the collision_mask of its root"
    )]
    FallsThroughMap { entry: EntryName, layer: u32 },
    #[error(
        "{entry} has a body that could block the proven route, so it is only shown, inside Foothold's node: remove the body"
    )]
    BodyInArt { entry: EntryName },
    #[error(
        "{entry} has a body that could block the proven route, so it is only shown: put the body on another physics layer than the terrain's"
    )]
    BodyDisabled { entry: EntryName },
    #[error(
        "{entry} has a body that could block the proven route, so it is taken off the terrain's physics layer: put it on another one"
    )]
    BodyTakenOffTerrain { entry: EntryName },
}

impl Advisory for AssetWarning {
    fn id(&self) -> String {
        match self {
            Self::BrokenEntry { broken, .. } => format!("broken_entry:{}", broken.entry.key),
            Self::MissingTileSet { .. } => "missing_tile_set".into(),
            Self::NamelessAtlas { .. } => "nameless_atlas".into(),
            Self::NoNode2dRoot { entry, .. } => format!("no_node2d_root:{}", entry.key),
            Self::UnknownTag { tag, .. } => format!("unknown_tag:{tag}"),
            Self::TagsMatchNothing { slot, .. } => format!("tags_match_nothing:{slot}"),
            Self::AllWeightsZero { slot, .. } => format!("all_weights_zero:{slot}"),
            Self::AllEnemyWeightsZero { .. } => "all_enemy_weights_zero".into(),
            Self::BadEnemyWeight { key, .. } => format!("bad_enemy_weight:{key}"),
            Self::UnknownEnemy { key, .. } => format!("unknown_enemy:{key}"),
            Self::MissingLearnedTile { entry, .. } => format!("missing_learned_tile:{}", entry.key),
            Self::ConveyorTile { slot, .. } => format!("conveyor_tile:{slot}"),
            Self::RampsWithoutGround => "ramps_without_ground".into(),
            Self::UnknownOverride { entry, .. } => format!("unknown_override:{}", entry.key),
            Self::FallsThroughMap { entry, .. } => format!("falls_through_map:{}", entry.key),
            Self::BodyInArt { entry, .. } => format!("body_in_art:{}", entry.key),
            Self::BodyDisabled { entry, .. } => format!("body_disabled:{}", entry.key),
            Self::BodyTakenOffTerrain { entry, .. } => {
                format!("body_taken_off_terrain:{}", entry.key)
            }
        }
    }
}
