//! Reads what has been changed in a map since it was applied.

use foothold_core::Cell;
use foothold_core::edits::{Edit, between};
use godot::prelude::*;

use super::error::DockError;
use crate::applier::MapApplier;
use crate::applier::any_map::AnyMap;
use crate::checker::reading::{Options, Unread, read};
use crate::engine::{read_meta, scene_of};

/// Metadata of a built map: the keys of the differences that it had before any edit.
const AS_BUILT: &str = "_foothold_as_built";

pub struct Differences {
    pub edits: Vec<Edit>,
    pub unread: Vec<Unread>,
}

pub fn built_map(applier: &Gd<MapApplier>) -> Option<AnyMap> {
    let applier = applier.bind();
    let stage = applier.get_map().map(Gd::upcast);
    AnyMap::of(&stage.or_else(|| applier.get_dungeon().map(Gd::upcast))?).ok()
}

/// All that the scene has in another way than the applier's blueprint.
pub fn differences(applier: &Gd<MapApplier>) -> Result<Differences, DockError> {
    let map = built_map(applier).ok_or(DockError::NotApplied)?;
    // Only the tiles and the things on them are wanted, so any start will do.
    let start = applier.bind().get_player().unwrap_or_else(|| applier.clone().upcast());
    let options = Options { start: Some(start), is_for_edits: true, ..Options::default() };
    let reading = read(&scene_of(&applier.clone().upcast()), &options)?;
    let placed = reading.to_level()?;
    let offset = Cell::new(placed.origin.x.floor() as i32, placed.origin.y.floor() as i32);
    let mut edits = between(map.level(), &placed.level, offset);
    // The rock between a dungeon's rooms is not built.
    edits.retain(|edit| map.dungeon().is_none_or(|map| map.room_at(edit.cell()).is_some()));
    Ok(Differences { edits, unread: reading.unread })
}

/// A game's own art may not read back as the cells that it stands for. That is noted, so that it is not taken for an edit.
pub fn note_as_built(applier: &Gd<MapApplier>) {
    let edits = differences(applier).map(|found| found.edits).unwrap_or_default();
    if let Some(mut root) = applier.bind().made().filter(|_| !edits.is_empty()) {
        let keys: PackedInt32Array = edits.iter().flat_map(Edit::key).collect();
        root.set_meta(AS_BUILT, &keys.to_variant());
    }
}

/// The differences that have come since the map was applied.
pub fn edits(applier: &Gd<MapApplier>) -> Result<Vec<Edit>, DockError> {
    let root = applier.bind().made();
    let keys: PackedInt32Array =
        root.and_then(|root| read_meta(&root, AS_BUILT)).unwrap_or_default();
    let as_built: std::collections::HashSet<&[i32]> = keys.as_slice().chunks(3).collect();
    let mut edits = differences(applier)?.edits;
    edits.retain(|edit| !as_built.contains(edit.key().as_slice()));
    Ok(edits)
}
