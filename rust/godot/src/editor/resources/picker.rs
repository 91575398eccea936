//! Shows the catalog's atlas beside the map. A click on a tile gives it the chosen slot, or takes
//! that away.

use godot::classes::canvas_item::TextureFilter;
use godot::classes::item_list::IconMode;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    AcceptDialog, HSplitContainer, ItemList, Label, OptionButton, TileSet, VBoxContainer,
};
use godot::prelude::*;

use super::draft::CatalogDraft;
use super::error::CatalogEditError;
use super::thumbnail::part_of;
use super::title;
use crate::applier::MapApplier;
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::assets::ramps_in;
use crate::catalog::{FootholdCatalogEntry, Slot};
use crate::editor::preview::FootholdPreview;
use crate::editor::widgets::{Widgets, add, colour, expanded, label, row, scaled};
use crate::engine::{alive, string_array};
use crate::tiles::tile_set::{TileId, atlas};

pub struct Picker {
    dialog: Gd<AcceptDialog>,
    slots: Gd<OptionButton>,
    sources: Gd<OptionButton>,
    tiles: Gd<ItemList>,
    preview: Gd<FootholdPreview>,
    /// The tile of each item. An atlas may have gaps.
    listed: Vec<Option<TileId>>,
    applier: Option<Gd<MapApplier>>,
    map: Option<AnyMap>,
}

fn tile_slots() -> impl Iterator<Item = Slot> {
    Slot::ALL.iter().copied().filter(|slot| slot.takes_tiles())
}

impl Picker {
    pub fn new(widgets: &Widgets, page: &Gd<VBoxContainer>) -> Self {
        let mut dialog = add::<AcceptDialog>(page, "Picker");
        dialog.set_title("Pick Tiles");
        dialog.set_ok_button_text("Close");
        // The editor's Undo must stay within reach.
        dialog.set_exclusive(false);
        let split = add::<HSplitContainer>(&dialog, "Split");
        let side = expanded(add::<VBoxContainer>(&split, "Atlas"));
        let head = row(&side);
        label(&head, "Slot");
        let mut slots = widgets.input::<OptionButton>(
            &head,
            "PickerSlot",
            "item_selected",
            "What the tiles that you click are for.",
        );
        for slot in tile_slots() {
            slots.add_item(&title(slot));
        }
        label(&head, "Atlas");
        let mut sources =
            expanded(widgets.input::<OptionButton>(&head, "PickerAtlas", "item_selected", ""));
        sources.set_fit_to_longest_item(false);
        sources.set_clip_text(true);
        let mut tiles = expanded(add::<ItemList>(&side, "PickerTiles"));
        widgets.wire(&tiles, "item_clicked", 3, "PickerTile");
        tiles.set_icon_mode(IconMode::TOP);
        tiles.set_fixed_icon_size(scaled(26.0, 26.0).to_vector2i());
        tiles.set_texture_filter(TextureFilter::NEAREST);
        tiles.set("wraparound_items", &false.to_variant());
        for gap in ["h_separation", "v_separation"] {
            tiles.add_theme_constant_override(gap, scaled(4.0, 0.0).x as i32);
        }
        tiles.add_theme_constant_override("icon_margin", 0);
        let mut hint = add::<Label>(&side, "PickerHint");
        hint.set_autowrap_mode(AutowrapMode::WORD_SMART);
        hint.set_custom_minimum_size(scaled(420.0, 0.0));
        hint.set_text("Click a tile to give it the slot, and again to take it away. It takes the place of what was learned there.");
        let preview = FootholdPreview::under(&expanded(add::<VBoxContainer>(&split, "Map")));
        preview.clone().set_name("PickerPreview");
        Self {
            dialog,
            slots,
            sources,
            tiles,
            preview,
            listed: Vec::new(),
            applier: None,
            map: None,
        }
    }

    /// Follows the dock's map, each time that its preview is built again.
    pub fn follow(&mut self, applier: Option<Gd<MapApplier>>, map: Option<AnyMap>) {
        self.applier = applier;
        self.map = map;
        if self.dialog.is_visible() {
            self.show_the_tiles();
            self.show_the_map();
        }
    }

    pub fn open(&mut self, slot: Slot) -> Result<(), CatalogEditError> {
        let tiles = self.tile_set().ok_or(CatalogEditError::NoAtlas)?;
        self.sources.clear();
        for source in (0..tiles.get_source_count()).map(|index| tiles.get_source_id(index)) {
            let Some(image) = atlas(&tiles, source).and_then(|atlas| atlas.get_texture()) else {
                continue;
            };
            self.sources
                .add_item_ex(&format!("{source}: {}", image.get_path().get_file()))
                .id(source)
                .done();
        }
        self.slots.select(tile_slots().position(|other| other == slot).unwrap_or(0) as i32);
        self.dialog
            .popup_centered_clamped_ex()
            .minsize(scaled(1240.0, 560.0).to_vector2i())
            .fallback_ratio(0.92)
            .done();
        self.show_the_tiles();
        self.show_the_map();
        self.preview.bind_mut().look_at_the_start();
        Ok(())
    }

    /// None for an action that is not its own.
    pub fn act(&mut self, widgets: &Widgets, action: &str, value: &Variant) -> Option<()> {
        match action {
            "PickerSlot" | "PickerAtlas" => {}
            "PickerTile" => {
                let tile =
                    self.listed.get(value.try_to::<i32>().ok()? as usize).copied().flatten()?;
                self.toggle(widgets, tile)?;
            }
            _ => return None,
        }
        self.show_the_tiles();
        Some(())
    }

    fn slot(&self) -> Slot {
        tile_slots().nth(self.slots.get_selected() as usize).unwrap_or(Slot::Ground)
    }

    fn tile_set(&self) -> Option<Gd<TileSet>> {
        CatalogDraft::of(&alive(&self.applier)?).catalog.bind().get_tile_set()
    }

    fn toggle(&self, widgets: &Widgets, tile: TileId) -> Option<()> {
        let applier = alive(&self.applier)?;
        let slot = self.slot();
        let mut draft = CatalogDraft::of(&applier);
        // A TileSet with no entries is searched for each map, and the first entry would end that.
        if !draft.catalog.bind().has_tiles() {
            draft.catalog.bind_mut().fill_from(&self.tile_set()?, None).ok()?;
        }
        let is_it = |entry: &Gd<FootholdCatalogEntry>| {
            entry.bind().slot() == Ok(slot) && entry.bind().single_tile() == Some(tile)
        };
        if draft.catalog.bind().entries_of(slot).iter().any(is_it) {
            draft.retain(|entry| !is_it(entry));
        } else {
            // Of several kinds of ground, the one in sight is meant.
            let asset_set = applier
                .bind()
                .asset_set(None)
                .ok()
                .filter(|_| draft.catalog.bind().get_themes().len() > 1);
            let tags = asset_set.zip(self.map.as_ref()).and_then(|(asset_set, map)| {
                Some(
                    asset_set
                        .looks
                        .as_ref()?
                        .of_map(map.seed(), &ramps_in(&map.level().grid))
                        .tags
                        .clone(),
                )
            });
            draft.catalog.bind_mut().add_tile_to(slot, tile).bind_mut().tags =
                string_array(tags.unwrap_or_default());
        }
        draft.commit(widgets, "Pick Tile");
        Some(())
    }

    fn show_the_tiles(&mut self) {
        self.listed.clear();
        let source = self.sources.get_selected_id();
        let atlas = self.tile_set().and_then(|tiles| atlas(&tiles, source));
        let Some(((atlas, image), applier)) = atlas
            .and_then(|atlas| Some((atlas.clone(), atlas.get_texture()?)))
            .zip(alive(&self.applier))
        else {
            return self.tiles.clear();
        };
        let entries: Vec<_> =
            CatalogDraft::of(&applier).catalog.bind().entries.iter_shared().flatten().collect();
        let given: Vec<(TileId, Slot)> = entries
            .iter()
            .filter_map(|entry| entry.bind().single_tile().zip(entry.bind().slot().ok()))
            .collect();
        let size = atlas.get_atlas_grid_size();
        let side = atlas.get_texture_region_size();
        self.tiles.set_max_columns(size.x.max(1));
        self.tiles.set_item_count(size.x * size.y);
        self.tiles.deselect_all();
        for (cell, index) in
            (0..size.y).flat_map(|y| (0..size.x).map(move |x| Vector2i::new(x, y))).zip(0..)
        {
            let corner = atlas.get_margins() + cell * (side + atlas.get_separation());
            let tile = Some(atlas.get_tile_at_coords(cell))
                .filter(|at| at.x >= 0)
                .map(|atlas| TileId { source, atlas, alternative: 0 });
            let slots: Vec<Slot> =
                given.iter().filter(|(own, _)| Some(*own) == tile).map(|(_, slot)| *slot).collect();
            let tint = if slots.contains(&self.slot()) {
                colour("accent_color")
            } else {
                colour("font_color").with_alpha(if slots.is_empty() { 0.0 } else { 0.35 })
            };
            let names: Vec<String> = slots.into_iter().map(title).collect();
            self.tiles.set_item_icon(index, &part_of(&image, Rect2i::new(corner, side).to_rect2()));
            self.tiles.set_item_custom_bg_color(index, tint);
            self.tiles.set_item_disabled(index, tile.is_none());
            self.tiles.set_item_tooltip(index, format!("{cell} {}", names.join(", ")).trim());
            self.listed.push(tile);
        }
    }

    fn show_the_map(&mut self) {
        let map = self.map.clone();
        let builder = alive(&self.applier)
            .zip(map.clone())
            .and_then(|(applier, map)| PreviewBuilder::new(&applier.bind(), map).ok());
        self.preview.bind_mut().show_map(map, builder);
    }
}
