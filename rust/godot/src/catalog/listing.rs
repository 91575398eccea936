//! An entry that has been checked, whether it is the user's or the addon's.

use std::rc::Rc;

use foothold_core::Habitat;
use foothold_core::look::Motif;
use godot::classes::Texture2D;
use godot::prelude::*;

use super::slot::Slot;
use crate::tiles::tile_set::{TerrainTiles, TileId};

/// An entry, as a warning refers to it.
#[derive(Clone, Debug, PartialEq)]
pub struct EntryName {
    /// What the message calls it.
    pub label: String,
    /// What the warning's id calls it. Unlike the label, this stays the same when entries are
    /// reordered.
    pub key: String,
}

impl EntryName {
    /// An entry with no name goes by its slot.
    pub fn new(label: String, name: &str, slot: &str) -> Self {
        Self { label, key: if name.is_empty() { slot } else { name }.to_owned() }
    }
}

impl std::fmt::Display for EntryName {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.label)
    }
}

#[derive(Clone)]
pub enum Content {
    Tile(TileId),
    Terrain(TerrainTiles),
    Scene(Gd<PackedScene>),
    Image(Gd<Texture2D>),
    Learned(Rc<Motif>),
}

#[derive(Clone)]
pub struct Listing {
    /// What a theme's `enemy_weights` call it.
    pub name: String,
    /// What warnings call it. It is None for the addon's own entries.
    pub label: Option<String>,
    pub slot: Slot,
    pub content: Content,
    pub weight: f64,
    pub tags: Vec<String>,
    pub size_tiles: Vector2,
    /// Of an enemy of the user's, in tiles a second. It is 0 if that is not stated.
    pub top_speed: f64,
    pub overrides: VarDictionary,
    pub habitat: Habitat,
    pub scroll_scale: f32,
    pub offset: Vector2,
    pub pixels_per_tile: i32,
    pub density: f64,
    pub placement: i64,
    /// The terrain set and the terrain that it is, or that it joins if it is a ramp.
    pub terrain: Option<[i32; 2]>,
}

impl Content {
    /// The name of its file, without the folder and the extension.
    pub fn file_name(&self) -> String {
        let path = match self {
            Self::Scene(scene) => scene.get_path(),
            Self::Image(texture) => texture.get_path(),
            Self::Tile(_) | Self::Terrain(_) | Self::Learned(_) => return String::new(),
        };
        if path.contains("::") { String::new() } else { path.get_file().get_basename().to_string() }
    }
}

impl Listing {
    pub fn label(&self) -> String {
        self.label.clone().unwrap_or_else(|| format!("the default {}", self.slot.name()))
    }

    pub fn entry_name(&self) -> EntryName {
        EntryName::new(self.label(), &self.name, self.slot.name())
    }

    /// What it is scaled by on tiles of `tile_size`.
    pub fn scale(&self, tile_size: Vector2i) -> Vector2 {
        if self.pixels_per_tile > 0 {
            tile_size.to_vector2() / self.pixels_per_tile as f32
        } else {
            Vector2::ONE
        }
    }
}
