//! A change to the applier's catalog, made on a copy and then carried out as one undo step.

use godot::classes::{Texture2D, TileSet, TileSetAtlasSource};
use godot::prelude::*;

use super::thumbnail::{of_motif, thumbnail};
use crate::applier::MapApplier;
use crate::catalog::listing::{Content, Listing};
use crate::catalog::theme::ThemeSettings;
use crate::catalog::{BrokenEntry, FootholdCatalogEntry, MapResourceCatalog, Slot, shipped};
use crate::editor::undo::{PropertyChange, UndoStep};
use crate::editor::widgets::Widgets;
use crate::engine::is_shipped;

pub struct NewAtlas {
    pub tiles: Gd<TileSet>,
    pub source: Gd<TileSetAtlasSource>,
    pub id: i32,
}

const STATE: [&str; 4] = ["_tile_set", "entries", "switched_off", "notes"];

/// A line of a slot's list: an entry of the user's, or a default.
pub struct Item {
    pub entry: Option<Gd<FootholdCatalogEntry>>,
    pub name: String,
    pub thumbnail: Option<Gd<Texture2D>>,
    pub weight: f64,
    pub tags: Vec<String>,
    pub is_editable: bool,
    pub fault: Option<BrokenEntry>,
}

pub struct CatalogDraft {
    pub catalog: Gd<MapResourceCatalog>,
    /// Atlases to add to a TileSet that exists already.
    pub new_sources: Vec<NewAtlas>,
    applier: Gd<MapApplier>,
    /// The catalog to change. With none, the copy becomes the applier's own.
    original: Option<Gd<MapResourceCatalog>>,
    entry_edits: Vec<PropertyChange>,
    theme: ThemeSettings,
}

impl CatalogDraft {
    pub fn of(applier: &Gd<MapApplier>) -> Self {
        let assigned = applier.bind().catalog.clone();
        let theme = ThemeSettings::of(applier.bind().theme.as_ref());
        let layer_tiles = applier
            .bind()
            .targets()
            .into_iter()
            .flatten()
            .find_map(|layer| layer.get_tile_set())
            .filter(|tiles| !is_shipped(tiles));
        let found =
            || layer_tiles.and_then(|tiles| MapResourceCatalog::discovered(&tiles, None).ok());
        let mut catalog = assigned
            .as_ref()
            .map(Gd::duplicate_resource)
            .or_else(found)
            .unwrap_or_else(MapResourceCatalog::new_gd);
        let original = assigned.filter(|catalog| !is_shipped(catalog));
        let copy = |entry: Option<Gd<FootholdCatalogEntry>>| {
            entry.map(|entry| if original.is_some() { entry } else { entry.duplicate_resource() })
        };
        let entries = catalog.bind().entries.iter_shared().map(copy).collect();
        catalog.bind_mut().entries = entries;
        Self {
            catalog,
            new_sources: Vec::new(),
            applier: applier.clone(),
            original,
            entry_edits: Vec::new(),
            theme,
        }
    }

    pub fn is_on(&self, slot: Slot) -> bool {
        self.catalog.bind().get_switched_off() & slot.flag() == 0
    }

    pub fn items(&self, slot: Slot) -> Vec<Item> {
        let catalog = self.catalog.bind();
        let tiles = catalog.get_tile_set();
        let shipped_tiles = shipped::tile_set().ok();
        let own = catalog.entries.iter_shared().enumerate().filter_map(|(index, entry)| {
            Some((index, entry.filter(|entry| entry.bind().slot() == Ok(slot))?))
        });
        let own = own.map(|(index, entry)| {
            let listing = entry.bind().listing(index, tiles.as_ref());
            let weight = entry.bind().weight;
            let tags = entry.bind().tags.as_slice().iter().map(GString::to_string).collect();
            Item {
                name: listing.as_ref().map_or_else(|_| format!("Entry {index} (broken)"), name_of),
                thumbnail: listing.as_ref().ok().and_then(|listing| match &listing.content {
                    Content::Learned(motif) => of_motif(motif, &catalog.learned_layers),
                    content => thumbnail(content, tiles.as_ref()),
                }),
                fault: listing.err(),
                entry: Some(entry),
                is_editable: true,
                weight,
                tags,
            }
        });
        let defaults = self.defaults(slot).into_iter().map(|listing| Item {
            name: format!("{} (default)", name_of(&listing)),
            thumbnail: thumbnail(&listing.content, shipped_tiles.as_ref()),
            weight: listing.weight,
            tags: Vec::new(),
            is_editable: !slot.takes_tiles(),
            entry: None,
            fault: None,
        });
        own.chain(defaults).collect()
    }

    /// What fills a slot while its family has no entry.
    fn defaults(&self, slot: Slot) -> Vec<Listing> {
        let is_empty = !self
            .catalog
            .bind()
            .entries
            .iter_shared()
            .flatten()
            .any(|entry| entry.bind().slot().is_ok_and(|own| own.family() == slot.family()));
        let is_learned = !self.catalog.bind().get_themes().is_empty();
        let has_defaults = match slot.family() {
            Slot::Ramp => !self.defaults(Slot::Ground).is_empty(),
            Slot::Ladder | Slot::Spring => is_empty,
            _ => is_empty && !(is_learned && (slot.takes_tiles() || slot == Slot::Goal)),
        };
        let mut listings = shipped::listings(slot.family(), self.theme.look())
            .ok()
            .filter(|_| has_defaults)
            .unwrap_or_default();
        listings.retain(|listing| listing.slot == slot);
        // With no theme, the default look's weights are part of its enemies.
        if slot.is_enemy() && self.applier.bind().theme.is_none() {
            for enemy in listings.iter_mut() {
                enemy.weight = self.theme.enemy_factor(enemy);
            }
        }
        listings
    }

    /// One of a slot's items as an entry. The defaults are first copied into the catalog.
    fn entry(&mut self, slot: Slot, index: usize) -> Option<Gd<FootholdCatalogEntry>> {
        let switched_off = self.catalog.bind().get_switched_off();
        for Listing { content, weight, scroll_scale, pixels_per_tile, .. } in self.defaults(slot) {
            let mut entry = self.add(slot, &content)?;
            entry.set("pixels_per_tile", &pixels_per_tile.to_variant());
            let mut entry = entry.bind_mut();
            entry.weight = weight;
            entry.scroll_scale = scroll_scale;
        }
        self.catalog.bind_mut().set_switched_off(switched_off);
        self.catalog.bind().entries_of(slot).into_iter().nth(index)
    }

    /// A scene or an image.
    pub fn add(&mut self, slot: Slot, content: &Content) -> Option<Gd<FootholdCatalogEntry>> {
        match content {
            Content::Scene(scene) => {
                self.catalog.bind_mut().add_scene(slot.name().into(), Some(scene.clone()))
            }
            Content::Image(image) => {
                self.catalog.bind_mut().add_texture(slot.name().into(), Some(image.clone()))
            }
            Content::Tile(_) | Content::Terrain(_) | Content::Learned(_) => None,
        }
    }

    pub fn set(
        mut self,
        slot: Slot,
        index: usize,
        property: &'static str,
        value: Variant,
    ) -> Option<Self> {
        let entry = self.entry(slot, index)?;
        self.entry_edits.push(PropertyChange { object: entry.upcast(), property, value });
        Some(self)
    }

    /// A slot whose last default is removed is switched off, since the default would fill it again.
    pub fn remove(mut self, slot: Slot, index: usize) -> Option<Self> {
        let was_default = !self.defaults(slot).is_empty();
        let entry = self.entry(slot, index)?;
        self.retain(|other| *other != entry);
        let is_on = self.is_on(slot) && (!was_default || self.defaults(slot).is_empty());
        Some(self.switch(slot, is_on))
    }

    pub fn retain(&mut self, stays: impl Fn(&Gd<FootholdCatalogEntry>) -> bool) {
        let kept = self
            .catalog
            .bind()
            .entries
            .iter_shared()
            .filter(|entry| entry.as_ref().is_none_or(&stays))
            .collect();
        self.catalog.bind_mut().entries = kept;
    }

    pub fn switch(mut self, slot: Slot, is_on: bool) -> Self {
        let flags = self.catalog.bind().get_switched_off();
        self.catalog.bind_mut().set_switched_off(if is_on {
            flags & !slot.flag()
        } else {
            flags | slot.flag()
        });
        self
    }

    pub fn commit(self, widgets: &Widgets, name: &str) {
        let Some(mut step) = UndoStep::begin(widgets, name, &self.applier, false) else { return };
        for NewAtlas { tiles, source, id } in &self.new_sources {
            step.call(
                tiles,
                ("add_source", &[source.to_variant(), id.to_variant()]),
                ("remove_source", &[id.to_variant()]),
            );
        }
        step.set_all(self.entry_edits);
        match &self.original {
            Some(original) => {
                for property in STATE.iter() {
                    step.set(original, property, self.catalog.get(*property));
                }
            }
            None => {
                step.set(&self.applier, "catalog", self.catalog.to_variant());
            }
        }
        step.commit();
    }
}

fn name_of(listing: &Listing) -> String {
    match &listing.content {
        _ if !listing.name.is_empty() => listing.name.clone(),
        Content::Tile(tile) => format!("Tile {}, {}", tile.atlas.x, tile.atlas.y),
        Content::Terrain(_) => "Terrain".into(),
        Content::Scene(_) | Content::Image(_) | Content::Learned(_) => "Unnamed".into(),
    }
}
