use std::rc::Rc;

use foothold_core::Habitat;
use foothold_core::look::Motif;
use godot::classes::{IResource, Texture2D, TileSet};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};

use super::SlotError;
use super::link::{Link, MissingFile};
use super::listing::{Content, EntryName, Listing};
use super::slot::Slot;
use crate::engine::in_editor;
use crate::tiles::tile_set;
use crate::tiles::tile_set::{TileId, TileSetError};

/// Metadata of a learned scene's instance: how the level had tied it in.
pub const WIRING: &str = "_foothold_wiring";

/// In tiles a second.
const FASTEST_ENEMY: f64 = 100.0;

/// What is wrong with an entry.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EntryFault {
    #[error(transparent)]
    Slot(#[from] SlotError),
    #[error(transparent)]
    Tiles(#[from] TileSetError),
    #[error("its weight is {weight}: use a number from 0 up")]
    BadWeight { weight: String },
    #[error("its top_speed is {speed}: use a number of tiles a second from 0 to {FASTEST_ENEMY}")]
    BadSpeed { speed: String },
    #[error("its size_tiles, offset, density or scroll_scale is not a number: reset it")]
    NotANumber,
    #[error(
        "what it has learned can't be read ({reason}): learn from the level again, or remove the entry"
    )]
    UnreadableMotif { reason: String },
    #[error("it has no {wanted}: assign one, or remove the entry")]
    NoContent { wanted: &'static str },
    #[error("the catalog has no tile_set: assign one")]
    NoTileSet,
    #[error("{0}: restore it, assign another, or remove the entry")]
    MissingFile(#[from] MissingFile),
    #[error("its texture is empty: restore it, assign another, or remove the entry")]
    EmptyTexture,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{entry} is left out, since {fault}")]
pub struct BrokenEntry {
    pub entry: EntryName,
    fault: EntryFault,
}

/// One tile, terrain, scene or image of a `MapResourceCatalog`.
///
/// Pick its `slot` first: the Inspector then shows only what that slot uses. Warnings call it by
/// its `resource_name`, or else by its file.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FootholdCatalogEntry {
    /// What it is for: one of `MapResourceCatalog.get_slot_names()`.
    #[export]
    #[var(set)]
    #[init(val = "prop".into())]
    slot: GString,
    /// Its share among the entries of its slot.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    pub weight: f64,
    /// A theme with `filter_tags` uses it if they share a tag. With no tags, every theme uses it.
    #[export]
    pub tags: PackedStringArray,
    /// A scene with a Node2D at its root.
    #[export]
    #[var(get, set)]
    scene: PhantomVar<Option<Gd<PackedScene>>>,
    #[var(rename = _scene, get = _store_scene, set = _restore_scene, usage_flags = [STORAGE, INTERNAL, NIL_IS_VARIANT])]
    stored_scene: PhantomVar<Variant>,
    scene_link: Link<PackedScene>,
    /// An image: for a sky or a background, or in place of a scene.
    #[export]
    #[var(get, set)]
    texture: PhantomVar<Option<Gd<Texture2D>>>,
    #[var(rename = _texture, get = _store_texture, set = _restore_texture, usage_flags = [STORAGE, INTERNAL, NIL_IS_VARIANT])]
    stored_texture: PhantomVar<Variant>,
    texture_link: Link<Texture2D>,
    /// The terrain set of `terrain`.
    #[export(range = (0.0, 16.0, or_greater))]
    pub terrain_set: i32,
    /// A terrain of the catalog's TileSet. With -1, the entry is one tile. For a ramp it is the
    /// ground that the ramp joins, and -1 is any.
    #[export(range = (-1.0, 16.0, or_greater))]
    #[init(val = -1)]
    pub terrain: i32,
    /// The ID of the tile's source in the catalog's TileSet.
    #[export(range = (0.0, 64.0, or_greater))]
    pub source_id: i32,
    /// The tile's place in its atlas.
    #[export]
    pub atlas_coords: Vector2i,
    /// The ID of the tile's alternative.
    #[export(range = (0.0, 16.0, or_greater))]
    pub alternative_tile: i32,
    /// The room that it takes, in tiles. A side of 0 is measured from its collision shapes, or else
    /// from its sprites.
    #[export]
    pub size_tiles: Vector2,
    /// The most tiles a second that an enemy of yours moves at. Above 0, the route gets a proven
    /// way past it, as long as it keeps to its patrol and its `size_tiles`.
    /// `FootholdMeasurer.measure_enemy()` finds both.
    #[export(range = (0.0, 20.0, 0.01, or_greater))]
    pub top_speed: f64,
    /// Values for properties of the scene's root, by their names. They are set before its `_ready`.
    #[export]
    pub overrides: VarDictionary,
    /// Where an enemy can live. A pen has a wall at each end, for an enemy that turns only at
    /// walls.
    #[export(enum = (Ledge = 0, Air = 1, Pen = 2))]
    pub habitat: i64,
    /// How fast a background moves with the camera: 0 is infinitely far, and 1 is as near as the
    /// map. Backgrounds with the same value are variants of one layer.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.5)]
    pub scroll_scale: f32,
    /// Moves it from where it would be put, in pixels.
    #[export]
    pub offset: Vector2,
    /// The tile size that it was drawn for, to be scaled from. 0 leaves it at its own size.
    #[export(range = (0.0, 256.0, or_greater))]
    pixels_per_tile: i32,
    /// How many of a prop or a learned decoration there are for each tile of floor or ceiling, or
    /// in the sky for each column. A prop with 0 stands on the map's prop markers.
    #[export(range = (0.0, 1.0, 0.001))]
    pub density: f64,
    /// Where a prop with a `density` goes. In the sky, its `offset` is its height over the start.
    #[export(enum = (Floor = 0, Ceiling = 1, Sky = 2))]
    pub placement: i64,
    /// What was learned of some tiles, as JSON.
    #[var(rename = _learned, get = _store_learned, set = _restore_learned, usage_flags = [STORAGE, INTERNAL])]
    pub learned: GString,
    /// The parent, the groups and the connections that a scene had in its level.
    #[var(rename = _wiring, get = _store_wiring, set = _restore_wiring, usage_flags = [STORAGE, INTERNAL])]
    pub wiring: VarDictionary,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for FootholdCatalogEntry {
    /// Lets node warnings follow an edit in the Inspector. The signal is deferred, since Godot sets
    /// the value only after this call.
    fn on_set(&mut self, _property: StringName, _value: Variant) -> bool {
        if in_editor() {
            self.base_mut().call_deferred("emit_changed", &[]);
        }
        false
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let slot = Slot::named(&self.slot.to_string()).unwrap_or(Slot::Prop);
        let is_shown = match property.property_name.to_string().as_str() {
            "slot" => {
                property.hint_info.hint = PropertyHint::ENUM;
                property.hint_info.hint_string = GString::from(&Slot::names().join(","));
                true
            }
            "weight" => !(self.is_learned() && slot == Slot::BackgroundDecoration),
            "density" => {
                slot == Slot::Prop || (self.is_learned() && slot == Slot::BackgroundDecoration)
            }
            "placement" => slot == Slot::Prop,
            "terrain_set" | "terrain" | "source_id" | "atlas_coords" | "alternative_tile"
                if self.is_learned() =>
            {
                false
            }
            name @ ("scene" | "texture") => {
                property.usage = PropertyUsageFlags::EDITOR;
                if name == "scene" { slot.takes_scenes() } else { slot.takes_images() }
            }
            "terrain_set" | "terrain" => slot.takes_terrains() || slot.family() == Slot::Ramp,
            "source_id" | "atlas_coords" | "alternative_tile" => slot.takes_tiles(),
            "size_tiles" | "overrides" => slot.takes_scenes(),
            "top_speed" => slot.is_enemy(),
            "habitat" => slot == Slot::WalkingEnemy,
            "scroll_scale" => slot == Slot::Background,
            "offset" | "pixels_per_tile" => slot.takes_images() && slot != Slot::Sky,
            _ => true,
        };
        if !is_shown {
            property.usage = PropertyUsageFlags::from_ord(
                property.usage.ord() & !PropertyUsageFlags::EDITOR.ord(),
            );
        }
    }
}

#[godot_api]
impl FootholdCatalogEntry {
    /// The `habitat` of an enemy that turns at edges, or keeps to its patrol bounds.
    #[constant]
    pub const HABITAT_LEDGE: i64 = 0;
    /// The `habitat` of an enemy that flies.
    #[constant]
    pub const HABITAT_AIR: i64 = 1;
    /// The `habitat` of an enemy that turns only at walls.
    #[constant]
    pub const HABITAT_PEN: i64 = 2;
    /// The `placement` of a prop that stands on the ground.
    #[constant]
    pub const PLACEMENT_FLOOR: i64 = 0;
    /// The `placement` of a prop that hangs from the ground or from a platform.
    #[constant]
    pub const PLACEMENT_CEILING: i64 = 1;
    /// The `placement` of a prop that floats.
    #[constant]
    pub const PLACEMENT_SKY: i64 = 2;

    #[func]
    pub fn set_slot(&mut self, slot: GString) {
        self.slot = slot;
        self.base_mut().notify_property_list_changed();
        self.base_mut().emit_changed();
    }

    #[func]
    pub fn get_scene(&self) -> Option<Gd<PackedScene>> {
        self.scene_link.get()
    }

    #[func]
    pub fn set_scene(&mut self, scene: Option<Gd<PackedScene>>) {
        self.scene_link.set(scene);
        self.base_mut().emit_changed();
    }

    #[func]
    fn _store_learned(&self) -> GString {
        self.learned.clone()
    }

    #[func]
    fn _restore_learned(&mut self, learned: GString) {
        self.learned = learned;
    }

    #[func]
    fn _store_wiring(&self) -> VarDictionary {
        self.wiring.clone()
    }

    #[func]
    fn _restore_wiring(&mut self, wiring: VarDictionary) {
        self.wiring = wiring;
    }

    #[func]
    fn _store_scene(&self) -> Variant {
        self.scene_link.stored()
    }

    #[func]
    fn _restore_scene(&mut self, stored: Variant) {
        self.scene_link.restore(&stored);
    }

    #[func]
    pub fn get_texture(&self) -> Option<Gd<Texture2D>> {
        self.texture_link.get()
    }

    #[func]
    pub fn set_texture(&mut self, texture: Option<Gd<Texture2D>>) {
        self.texture_link.set(texture);
        self.base_mut().emit_changed();
    }

    #[func]
    fn _store_texture(&self) -> Variant {
        self.texture_link.stored()
    }

    #[func]
    fn _restore_texture(&mut self, stored: Variant) {
        self.texture_link.restore(&stored);
    }
}

impl FootholdCatalogEntry {
    pub fn slot(&self) -> Result<Slot, SlotError> {
        Slot::named(&self.slot.to_string())
    }

    /// Its tile, if it is one tile of the catalog's TileSet.
    #[cfg(feature = "editor")]
    pub fn single_tile(&self) -> Option<TileId> {
        let is_a_terrain = self.terrain >= 0 && self.slot().is_ok_and(Slot::takes_terrains);
        let tile = TileId {
            source: self.source_id,
            atlas: self.atlas_coords,
            alternative: self.alternative_tile,
        };
        (self.is_tile() && !self.is_learned() && !is_a_terrain).then_some(tile)
    }

    pub fn is_learned(&self) -> bool {
        !self.learned.is_empty()
    }

    /// Whether it names a tile or a terrain of the catalog's TileSet, or tiles that were learned.
    pub fn is_tile(&self) -> bool {
        if self.is_learned() {
            return true;
        }
        let is_plain = |linked: Result<bool, MissingFile>| linked == Ok(false);
        self.slot().is_ok_and(Slot::takes_tiles)
            && is_plain(self.scene_link.resolve().map(|scene| scene.is_some()))
            && is_plain(self.texture_link.resolve().map(|image| image.is_some()))
    }

    /// Checks it. `index` is its place in the catalog.
    pub fn listing(
        &self,
        index: usize,
        tiles: Option<&Gd<TileSet>>,
    ) -> Result<Listing, BrokenEntry> {
        let own_name = self.base().get_name().to_string();
        let label = |name: &str| match name {
            "" => format!("catalog entry {index} ({})", self.slot),
            _ => format!("catalog entry {index} ({} {name:?})", self.slot),
        };
        let refuse = |fault: EntryFault| BrokenEntry {
            entry: EntryName::new(label(&own_name), &own_name, &self.slot.to_string()),
            fault,
        };
        let slot = self.slot().map_err(|error| refuse(error.into()))?;
        if !(self.weight.is_finite() && self.weight >= 0.0) {
            return Err(refuse(EntryFault::BadWeight { weight: self.weight.to_string() }));
        }
        if !(self.size_tiles.is_finite()
            && self.offset.is_finite()
            && self.density.is_finite()
            && self.scroll_scale.is_finite())
        {
            return Err(refuse(EntryFault::NotANumber));
        }
        if !(0.0..=FASTEST_ENEMY).contains(&self.top_speed) {
            return Err(refuse(EntryFault::BadSpeed { speed: self.top_speed.to_string() }));
        }
        let content = self.content(slot, tiles).map_err(refuse)?;
        let name = if own_name.is_empty() { content.file_name() } else { own_name.clone() };
        let habitat = match self.habitat {
            _ if slot == Slot::FlyingEnemy => Habitat::Air,
            Self::HABITAT_AIR if slot == Slot::WalkingEnemy => Habitat::Air,
            Self::HABITAT_PEN if slot == Slot::WalkingEnemy => Habitat::Pen,
            _ => Habitat::Ledge,
        };
        let mut overrides = self.overrides.duplicate_shallow();
        if !self.wiring.is_empty() {
            overrides.set(format!("metadata/{WIRING}"), &self.wiring);
        }
        Ok(Listing {
            density: self.density,
            placement: self.placement,
            terrain: (self.terrain >= 0).then_some([self.terrain_set, self.terrain]),
            label: Some(label(&name)),
            weight: self.weight,
            tags: self.tags.as_slice().iter().map(GString::to_string).collect(),
            size_tiles: self.size_tiles,
            top_speed: self.top_speed,
            overrides,
            scroll_scale: self.scroll_scale,
            offset: self.offset,
            pixels_per_tile: self.pixels_per_tile,
            name,
            slot,
            content,
            habitat,
        })
    }

    fn content(&self, slot: Slot, tiles: Option<&Gd<TileSet>>) -> Result<Content, EntryFault> {
        if self.is_learned() {
            let motif = Motif::from_json(&self.learned.to_string())
                .map_err(|reason| EntryFault::UnreadableMotif { reason: reason.to_string() })?;
            return Ok(Content::Learned(Rc::new(motif)));
        }

        if slot.takes_scenes()
            && let Some(scene) = self.scene_link.resolve()?
        {
            return Ok(Content::Scene(scene));
        }
        if slot.takes_images()
            && let Some(texture) = self.texture_link.resolve()?
        {
            let has_pixels = texture.get_width() > 0 && texture.get_height() > 0;
            return if has_pixels {
                Ok(Content::Image(texture))
            } else {
                Err(EntryFault::EmptyTexture)
            };
        }
        if !slot.takes_tiles() {
            let wanted = if slot.takes_scenes() { "scene" } else { "texture" };
            return Err(EntryFault::NoContent { wanted });
        }
        let tiles = tiles.ok_or(EntryFault::NoTileSet)?;
        if self.terrain >= 0 && slot.takes_terrains() {
            return Ok(Content::Terrain(tile_set::terrain(tiles, self.terrain_set, self.terrain)?));
        }
        let tile = TileId {
            source: self.source_id,
            atlas: self.atlas_coords,
            alternative: self.alternative_tile,
        };
        tile.data(tiles)?;
        Ok(Content::Tile(tile))
    }
}
