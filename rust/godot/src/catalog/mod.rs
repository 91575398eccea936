//! The user's tiles and scenes, the themes that choose among them, and the addon's own.

mod discover;
mod entry;
pub mod layer;
pub mod link;
pub mod listing;
pub mod ramp_search;
pub mod shipped;
mod slot;
pub mod theme;

use godot::classes::{IResource, Texture2D, TileSet};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};

use crate::engine::{in_editor, read_meta, relay_changes, string_array};
use crate::tiles::names;
use crate::tiles::tile_set::{TileId, TileSetError};
use crate::units::ART_TILE;
pub use entry::{BrokenEntry, FootholdCatalogEntry, WIRING};
use layer::FootholdLearnedLayer;
use link::{Link, MissingFile};
pub use slot::{RAMPS, RampSlots, Slot, SlotError};
pub use theme::StageThemeProfile;

/// Metadata of a catalog: the flags of the slots that are off only because a search found nothing
/// for them.
const UNFOUND: &str = "_foothold_unfound";

pub type EntryRef = Gd<FootholdCatalogEntry>;

/// The tiles, scenes and images that maps are built from.
///
/// Each entry fills a slot, and has a weight and tags. A slot with no entry uses Foothold's own
/// art, scaled to the tile size. To use your art, call `from_level()` or `from_tile_set()`, or
/// assign `tile_set`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct MapResourceCatalog {
    /// The TileSet of the entries that are tiles. It is never changed. While there are no such
    /// entries, it is searched as by `from_tile_set()`. Assigning it in the editor adds the entries
    /// that are found.
    #[export]
    #[var(get, set)]
    tile_set: PhantomVar<Option<Gd<TileSet>>>,
    #[var(rename = _tile_set, get = _store_tile_set, set = _restore_tile_set, usage_flags = [STORAGE, INTERNAL, NIL_IS_VARIANT])]
    stored_tile_set: PhantomVar<Variant>,
    tile_set_link: Link<TileSet>,
    /// The size of a tile in pixels, if there is no `tile_set`.
    #[export]
    #[var(set)]
    #[init(val = ART_TILE)]
    pub tile_size: Vector2i,
    /// What `from_level()` or `from_tile_set()` found and guessed.
    #[export(multiline)]
    pub notes: GString,
    /// The tiles, scenes and images.
    #[export]
    #[var(set)]
    pub entries: Array<Option<EntryRef>>,
    /// The tile layers of the levels that it has learned from. Learned entries refer to them by
    /// their order.
    #[export]
    pub learned_layers: Array<Option<Gd<FootholdLearnedLayer>>>,
    /// The slots that maps do without. Use `set_slot_enabled()` from a script.
    #[export]
    #[var(get, set)]
    switched_off: u32,
    /// The share of the ground's top that gets a decoration tile.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = Self::DECORATION_DENSITY)]
    pub decoration_density: f64,
    /// An atlas that the search of the TileSet could not tell anything from.
    pub nameless_atlas: Option<i32>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for MapResourceCatalog {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        match property.property_name.to_string().as_str() {
            "tile_set" => property.usage = PropertyUsageFlags::EDITOR,
            "learned_layers" if self.learned_layers.is_empty() => {
                property.usage = PropertyUsageFlags::STORAGE
            }
            "switched_off" => {
                property.hint_info.hint = PropertyHint::FLAGS;
                property.hint_info.hint_string =
                    GString::from(&slot::OPTIONAL.map(Slot::name).join(","));
            }
            _ => {}
        }
    }
}

#[godot_api]
impl MapResourceCatalog {
    /// A catalog that builds stages from a TileSet. `notes` tells what it found and what it
    /// guessed. Gives null, with an error, for an isometric or hexagonal set, or one with no tiles.
    #[func]
    fn from_tile_set(tile_set: Option<Gd<TileSet>>) -> Option<Gd<Self>> {
        let Some(tile_set) = tile_set else {
            godot_error!("from_tile_set got null: pass a TileSet");
            return None;
        };
        Self::discovered(&tile_set, None).inspect_err(|message| godot_error!("{message}")).ok()
    }

    /// A new theme for each kind of ground that it has learned. With no theme, each map picks one
    /// of them by its seed.
    #[func]
    pub fn get_themes(&self) -> Array<Gd<StageThemeProfile>> {
        let grounds =
            self.entries_of(Slot::Ground).into_iter().filter(|entry| entry.bind().is_learned());
        grounds
            .filter_map(|entry| entry.bind().tags.get(0))
            .map(|tag| StageThemeProfile::of_tag(&tag))
            .collect()
    }

    /// The name of every slot.
    #[func]
    fn get_slot_names() -> PackedStringArray {
        string_array(Slot::names())
    }

    /// Adds a scene to a slot, switches that on, and gives the new entry. Null if the slot takes no
    /// scenes.
    #[func]
    pub fn add_scene(&mut self, slot: GString, scene: Option<Gd<PackedScene>>) -> Option<EntryRef> {
        let mut entry = self.add(checked(&slot, "scenes", Slot::takes_scenes)?);
        entry.bind_mut().set_scene(scene);
        Some(entry)
    }

    /// The same for an image: a sky, a background, or the look of anything that could be a scene.
    #[func]
    pub fn add_texture(
        &mut self,
        slot: GString,
        texture: Option<Gd<Texture2D>>,
    ) -> Option<EntryRef> {
        let mut entry = self.add(checked(&slot, "images", Slot::takes_images)?);
        entry.bind_mut().set_texture(texture);
        Some(entry)
    }

    /// The same for a tile of `tile_set`.
    #[func]
    fn add_tile(
        &mut self,
        slot: GString,
        source_id: i32,
        atlas_coords: Vector2i,
        #[opt(default = 0)] alternative_tile: i32,
    ) -> Option<EntryRef> {
        let tile = TileId { source: source_id, atlas: atlas_coords, alternative: alternative_tile };
        Some(self.add_tile_to(checked(&slot, "tiles", Slot::takes_tiles)?, tile))
    }

    /// The same for a terrain of `tile_set`, as "ground", "platform" or "cloud".
    #[func]
    fn add_terrain(&mut self, slot: GString, terrain_set: i32, terrain: i32) -> Option<EntryRef> {
        let mut entry = self.add(checked(&slot, "terrains", Slot::takes_terrains)?);
        entry.bind_mut().terrain_set = terrain_set;
        entry.bind_mut().terrain = terrain;
        Some(entry)
    }

    /// The entries of one slot.
    #[func]
    fn get_slot_entries(&self, slot: GString) -> Array<EntryRef> {
        checked(&slot, "", |_| true).into_iter().flat_map(|slot| self.entries_of(slot)).collect()
    }

    /// Switches a slot on or off. Maps need "ground", "player", "goal" and "spawn_point", which
    /// stay on.
    #[func]
    fn set_slot_enabled(&mut self, slot: GString, enabled: bool) {
        let named = checked(&slot, "", |_| true);
        if let Some(family) =
            named.filter(|slot| slot.family() != *slot && !enabled).map(Slot::family)
        {
            return godot_error!(
                "the slot \"{slot}\" is a part of \"{}\", and has no switch of its own: leave it empty to get the nearest tile",
                family.name()
            );
        }
        match named.map(Slot::flag) {
            Some(0) if !enabled => godot_error!(
                "every map needs the slot \"{slot}\": give it entries of your own instead of switching it off"
            ),
            Some(flag) => self
                .set_switched_off(self.get_switched_off() & !flag | if enabled { 0 } else { flag }),
            None => {}
        }
    }

    /// Whether a slot is on.
    #[func]
    fn is_slot_enabled(&self, slot: GString) -> bool {
        checked(&slot, "", |_| true).is_some_and(|slot| self.get_switched_off() & slot.flag() == 0)
    }

    #[func]
    fn set_tile_size(&mut self, tile_size: Vector2i) {
        self.tile_size = tile_size;
        self.base_mut().emit_changed();
    }

    #[func]
    pub fn get_switched_off(&self) -> u32 {
        let filled = self
            .entries
            .iter_shared()
            .flatten()
            .filter_map(|entry| entry.bind().slot().ok())
            .fold(0, |flags, slot| flags | slot.flag());
        self.switched_off & !(self.unfound() & filled)
    }

    #[func]
    pub fn set_switched_off(&mut self, switched_off: u32) {
        self.set_unfound(self.unfound() & self.get_switched_off() & switched_off);
        self.switched_off = switched_off;
        self.base_mut().emit_changed();
    }

    #[func]
    fn set_decoration_density(&mut self, decoration_density: f64) {
        self.decoration_density = decoration_density;
        self.base_mut().emit_changed();
    }

    #[func]
    fn set_entries(&mut self, entries: Array<Option<EntryRef>>) {
        for entry in entries.iter_shared().flatten() {
            self.follow(entry);
        }
        self.entries = entries;
        self.base_mut().emit_changed();
    }

    #[func]
    pub fn get_tile_set(&self) -> Option<Gd<TileSet>> {
        self.tile_set_link.get()
    }

    #[func]
    pub fn set_tile_set(&mut self, tile_set: Option<Gd<TileSet>>) {
        self.tile_set_link.set(tile_set.clone());

        if let Some(tile_set) = tile_set.filter(|_| in_editor() && !self.has_tiles()) {
            if let Err(refusal) = self.fill_from(&tile_set, None) {
                self.notes = GString::from(&refusal.to_string());
            }
            self.base_mut().notify_property_list_changed();
        }
        self.base_mut().emit_changed();
    }

    #[func]
    fn _store_tile_set(&self) -> Variant {
        self.tile_set_link.stored()
    }

    #[func]
    fn _restore_tile_set(&mut self, stored: Variant) {
        self.tile_set_link.restore(&stored);
    }
}

impl MapResourceCatalog {
    pub const DECORATION_DENSITY: f64 = 0.3;

    pub fn discovered(
        tile_set: &Gd<TileSet>,
        players_mask: Option<u32>,
    ) -> Result<Gd<Self>, TileSetError> {
        let mut made = Self::new_gd();
        made.bind_mut().fill_from(tile_set, players_mask)?;
        Ok(made)
    }

    /// Takes a TileSet, and adds an entry for each thing that is found in it.
    pub fn fill_from(
        &mut self,
        tile_set: &Gd<TileSet>,
        players_mask: Option<u32>,
    ) -> Result<(), TileSetError> {
        self.tile_set_link.set(Some(tile_set.clone()));
        self.nameless_atlas = names::nameless_atlas(tile_set);
        self.notes = GString::from(&discover::fill(self, tile_set, players_mask)?.join("\n"));
        Ok(())
    }

    /// Switches off each slot that has no entry, until it gets one.
    pub fn switch_off_empty_slots(&mut self) {
        let empty = slot::OPTIONAL.into_iter().filter(|slot| self.entries_of(*slot).is_empty());
        self.switched_off = empty.fold(0, |flags, slot| flags | slot.flag());
        self.set_unfound(self.switched_off);
    }

    /// Takes a TileSet without searching it.
    pub fn link_tile_set(&mut self, tile_set: Option<Gd<TileSet>>) {
        self.tile_set_link.set(tile_set);
    }

    pub fn has_tiles(&self) -> bool {
        self.entries.iter_shared().flatten().any(|entry| entry.bind().is_tile())
    }

    /// The slots that are off only because a search found nothing for them. An entry switches such
    /// a slot on.
    fn unfound(&self) -> u32 {
        read_meta(&self.base(), UNFOUND).unwrap_or(0)
    }

    fn set_unfound(&mut self, flags: u32) {
        self.base_mut().set_meta(
            UNFOUND,
            &Some(flags)
                .filter(|flags| *flags != 0)
                .map_or(Variant::nil(), |flags| flags.to_variant()),
        );
    }

    /// The TileSet, or why it is gone.
    pub fn tiles(&self) -> Result<Option<Gd<TileSet>>, MissingFile> {
        self.tile_set_link.resolve()
    }

    pub fn entries_of(&self, slot: Slot) -> Vec<EntryRef> {
        self.entries
            .iter_shared()
            .flatten()
            .filter(|entry| entry.bind().slot() == Ok(slot))
            .collect()
    }

    pub fn add(&mut self, slot: Slot) -> EntryRef {
        let mut entry = FootholdCatalogEntry::new_gd();
        entry.bind_mut().set_slot(slot.name().into());
        self.push(entry.clone());
        self.set_switched_off(self.get_switched_off() & !slot.flag());
        entry
    }

    pub fn add_tile_to(&mut self, slot: Slot, tile: TileId) -> EntryRef {
        let mut made = self.add(slot);
        let mut entry = made.bind_mut();
        entry.source_id = tile.source;
        entry.atlas_coords = tile.atlas;
        entry.alternative_tile = tile.alternative;
        drop(entry);
        made
    }

    fn push(&mut self, entry: EntryRef) {
        // A duplicate of the catalog may share the array.
        self.entries = self.entries.duplicate_shallow();
        self.entries.push(&entry);
        self.follow(entry);
    }

    fn follow(&self, entry: EntryRef) {
        relay_changes(entry.upcast(), &self.base());
    }
}

fn checked(name: &GString, what: &str, takes_it: fn(Slot) -> bool) -> Option<Slot> {
    let others = || {
        Slot::ALL
            .iter()
            .filter(|slot| takes_it(**slot))
            .map(|slot| slot.name())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let slot = Slot::named(&name.to_string()).and_then(|slot| {
        if takes_it(slot) {
            Ok(slot)
        } else {
            Err(SlotError::WrongContent {
                name: name.to_string(),
                what: what.to_string(),
                slots: others(),
            })
        }
    });
    slot.inspect_err(|message| godot_error!("{message}")).ok()
}
