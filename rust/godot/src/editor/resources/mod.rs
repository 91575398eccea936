//! The dock's Resources tab, which edits the applier's catalog.

mod draft;
mod drops;
pub mod error;
mod picker;
mod slicer;
mod thumbnail;

use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::SizeFlags;
use godot::classes::editor_file_dialog::FileMode;
use godot::classes::text_server::{AutowrapMode, OverrunBehavior};
use godot::classes::tree_item::TreeCellMode;
use godot::classes::{
    Button, CheckBox, Control, EditorInterface, HSplitContainer, ItemList, Label, Tree, TreeItem,
    VBoxContainer,
};
use godot::prelude::*;

use super::undo::UndoStep;
use super::widgets::{Widgets, add, ask_for_file, colour, expanded, icon, row, scaled};
use crate::applier::MapApplier;
use crate::catalog::{FootholdCatalogEntry, Slot};
use crate::engine::string_array;
use crate::tools::enemy_measuring::{EnemyMeasuring, as_properties};
use crate::units::ART_TILE;
use draft::{CatalogDraft, Item};
pub use drops::dropped_paths;
use error::CatalogEditError;
use picker::Picker;
use slicer::Slicer;

const COLUMNS: [&str; 3] = ["Entry", "Weight", "Tags"];

pub struct ResourcesPage {
    widgets: Widgets,
    root: Gd<Control>,
    slots: Gd<ItemList>,
    entries: Gd<Tree>,
    is_used: Gd<CheckBox>,
    measure: Gd<Button>,
    /// The enemy that is being measured.
    measuring: Option<(Gd<FootholdCatalogEntry>, EnemyMeasuring)>,
    hint: Gd<Label>,
    slicer: Slicer,
    pub picker: Picker,
    /// Those of each family first, and then the edges and corners.
    order: Vec<Slot>,
    slot: Slot,
    pub is_stale: bool,
}

impl ResourcesPage {
    pub fn new(widgets: &Widgets, page: &Gd<VBoxContainer>) -> Self {
        let split = expanded(add::<HSplitContainer>(page, "Split"));
        let mut slots = expanded(widgets.input::<ItemList>(&split, "Slots", "item_selected", ""));
        slots.set_max_columns(0);
        slots.set_fixed_column_width(scaled(166.0, 0.0).x as i32);
        slots.set_same_column_width(true);
        slots.set_fixed_icon_size(scaled(20.0, 20.0).to_vector2i());
        slots.set_texture_filter(TextureFilter::NEAREST);
        widgets.accept_drops(&mut slots, "DropOnSlot");

        let side = expanded(add::<VBoxContainer>(&split, "Side"));
        let head = row(&side);
        let mut is_used = widgets.input::<CheckBox>(
            &head,
            "Use",
            "toggled",
            "Switched off, stages do without it.",
        );
        is_used.set_h_size_flags(SizeFlags::EXPAND_FILL);
        is_used.set_text_overrun_behavior(OverrunBehavior::TRIM_ELLIPSIS);
        let measure = widgets.button(
            &head,
            "MeasureEnemy",
            ["Measure", "Time"],
            "Runs the chosen enemy out of sight and notes its speed and size, so that a way past it is proven.",
        );
        widgets.button(
            &head,
            "PickTiles",
            ["Pick Tiles...", "TileSet"],
            "Shows the atlas, where a click gives a tile a slot.",
        );
        widgets.button(
            &head,
            "Browse",
            ["Add...", "Load"],
            "Adds files to this slot, as dropping them here does.",
        );
        let mut entries = expanded(add::<Tree>(&side, "Entries"));
        entries.set_columns(COLUMNS.len() as i32);
        entries.set_hide_root(true);
        entries.set_hide_folding(true);
        entries.set_column_titles_visible(true);
        entries.set_texture_filter(TextureFilter::NEAREST);
        for (title, column) in COLUMNS.into_iter().zip(0..) {
            entries.set_column_title(column, title);
            entries.set_column_clip_content(column, true);
        }
        entries.set_column_expand(1, false);
        entries.set_column_custom_minimum_width(1, scaled(72.0, 0.0).x as i32);
        widgets.wire(&entries, "item_edited", 0, "EditEntry");
        widgets.wire(&entries, "button_clicked", 4, "RemoveEntry");
        widgets.wire(&entries, "item_icon_double_clicked", 0, "InspectEntry");
        widgets.wire(&entries, "item_activated", 0, "InspectEntry");
        widgets.accept_drops(&mut entries, "DropOnEntries");
        let mut hint = add::<Label>(&side, "Hint");
        hint.set_autowrap_mode(AutowrapMode::WORD_SMART);

        let mut order = Slot::ALL.to_vec();
        order.sort_by_key(|slot| slot.family() != *slot);
        Self {
            widgets: widgets.clone(),
            root: page.clone().upcast(),
            slicer: Slicer::new(widgets, page),
            picker: Picker::new(widgets, page),
            slot: Slot::Ground,
            is_stale: true,
            slots,
            entries,
            is_used,
            measure,
            measuring: None,
            hint,
            order,
        }
    }

    pub fn show(&mut self, applier: Option<&Gd<MapApplier>>) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        self.entries.clear();
        let Some(draft) = applier.map(CatalogDraft::of) else {
            self.slots.clear();
            return self.hint.set_text("The art belongs to a MapApplier: press Add an Applier.");
        };
        self.slots.set_item_count(self.order.len() as i32);
        for (&slot, index) in self.order.iter().zip(0..) {
            let items = draft.items(slot);
            let name = title(slot);
            let own = items.iter().filter(|item| item.entry.is_some()).count();
            let (text, tint) = match (draft.is_on(slot), own) {
                (false, _) => (format!("{name} (off)"), "font_disabled_color"),
                (true, 0) => (name.clone(), "font_color"),
                (true, own) => (format!("{name} ({own})"), "accent_color"),
            };
            self.slots.set_item_text(index, &text);
            self.slots.set_item_tooltip(index, &format!("{text}\n{}", accepted(slot)));
            self.slots.set_item_custom_fg_color(index, colour(tint));
            let thumbnail = items
                .first()
                .and_then(|item| item.thumbnail.clone())
                .or_else(|| icon(if slot.takes_tiles() { "TileMapLayer" } else { "PackedScene" }));
            if let Some(thumbnail) = thumbnail {
                self.slots.set_item_icon(index, &thumbnail);
            }
            if slot == self.slot {
                self.slots.select(index);
                self.show_entries(&items);
            }
        }
        self.is_used.set_text(&format!("Use {}", title(self.slot.family())));
        self.is_used.set_pressed_no_signal(draft.is_on(self.slot));
        self.is_used.set_disabled(self.slot.flag() == 0);
        self.measure.set_visible(self.slot.is_enemy());
        self.measure.set_disabled(self.measuring.is_some());
        self.hint.set_text(accepted(self.slot));
    }

    fn show_entries(&self, items: &[Item]) {
        let mut tree = self.entries.clone();
        tree.create_item();
        for item in items {
            let Some(mut line) = tree.create_item() else { continue };
            line.set_text(0, &item.name);
            line.set_tooltip_text(
                0,
                &item
                    .fault
                    .as_ref()
                    .map_or("Double-click for its other settings.".into(), ToString::to_string),
            );
            let picture = if item.fault.is_some() {
                icon("StatusWarning")
            } else {
                item.thumbnail.clone().or_else(|| icon("PackedScene"))
            };
            if let Some(picture) = picture {
                let fitting =
                    scaled(28.0, 0.0).x * (picture.get_size().x / picture.get_size().y).min(1.5);
                line.set_icon(0, &picture);
                line.set_icon_max_width(0, fitting.max(1.0) as i32);
            }
            line.set_cell_mode(1, TreeCellMode::RANGE);
            line.set_range_config(1, 0.0, 1000.0, 0.05);
            line.set_range(1, item.weight);
            line.set_text(2, &item.tags.join(", "));
            line.set_tooltip_text(
                2,
                "Tags, with commas between them. A theme chooses entries by their tags.",
            );
            for column in [1, 2] {
                line.set_editable(column, item.is_editable);
            }
            if let Some(remove) = icon("Remove").filter(|_| item.is_editable) {
                line.add_button_ex(2, &remove).tooltip_text("Remove").done();
            }
        }
    }

    /// Gives what there is to say. None is for an action that is not its own, or that does nothing.
    pub fn act(
        &mut self,
        action: &str,
        value: &Variant,
        applier: Gd<MapApplier>,
    ) -> Option<Result<String, CatalogEditError>> {
        let widgets = self.widgets.clone();
        let slot = self.slot;
        let draft = || CatalogDraft::of(&applier);
        match action {
            "Slots" => self.slot = *self.order.get(value.try_to::<i32>().ok()? as usize)?,
            "Use" => draft().switch(slot, value.booleanize()).commit(&widgets, "Switch Slot"),
            "Browse" => ask_for_file(
                &widgets,
                &self.root,
                "AddFiles",
                FileMode::OPEN_FILES,
                &["*.png, *.webp, *.svg, *.jpg, *.tscn, *.scn, *.tres, *.res ; Art"],
                "",
            ),
            "EditEntry" => {
                let line = self.entries.get_edited()?;
                let text = line.get_text(2).to_string();
                let tags =
                    string_array(text.split(',').map(str::trim).filter(|tag| !tag.is_empty()));
                let (property, value) = if self.entries.get_edited_column() == 1 {
                    ("weight", line.get_range(1).to_variant())
                } else {
                    ("tags", tags.to_variant())
                };
                draft()
                    .set(slot, line.get_index() as usize, property, value)?
                    .commit(&widgets, "Edit Entry");
            }
            "RemoveEntry" => draft()
                .remove(slot, value.try_to::<Gd<TreeItem>>().ok()?.get_index() as usize)?
                .commit(&widgets, "Remove Entry"),
            "InspectEntry" => {
                let entry = draft()
                    .items(slot)
                    .into_iter()
                    .nth(self.entries.get_selected()?.get_index() as usize)?
                    .entry?;
                EditorInterface::singleton().edit_resource(&entry);
                return None;
            }
            "MeasureEnemy" => return Some(self.measure_the_chosen_enemy(&applier)),
            "AddFiles" => {
                return Some(
                    self.take(draft(), &dropped_paths(&vdict! { "files" => value }.to_variant())),
                );
            }
            "DropOnSlot" | "DropOnEntries" => {
                let drop = value.try_to::<VarArray>().ok()?;
                if action == "DropOnSlot" {
                    self.slot = *self
                        .order
                        .get(self.slots.get_item_at_position(drop.at(0).to()) as usize)?;
                }
                return Some(self.take(draft(), &dropped_paths(&drop.at(1))));
            }
            "Slice" => return Some(self.slicer.finish(&widgets, draft(), value.is_nil())),
            "Resliced" => self.slicer.describe(),
            "PickTiles" => return self.picker.open(slot).err().map(Err),
            _ => self.picker.act(&widgets, action, value)?,
        }
        self.is_stale = true;
        None
    }

    fn measure_the_chosen_enemy(
        &mut self,
        applier: &Gd<MapApplier>,
    ) -> Result<String, CatalogEditError> {
        let index = self.entries.get_selected().map_or(0, |line| line.get_index());
        let item = CatalogDraft::of(applier).items(self.slot).into_iter().nth(index as usize);
        let (entry, name) = item
            .and_then(|item| Some((item.entry?, item.name)))
            .ok_or(CatalogEditError::NoOwnEnemy)?;
        let tile_size =
            applier.bind().asset_set(None).map_or(ART_TILE, |asset_set| asset_set.tile_size);
        self.measuring = Some((entry.clone(), EnemyMeasuring::start(&entry, tile_size)?));
        self.is_stale = true;
        Ok(format!("Measuring {name}..."))
    }

    /// What there is to say of an enemy whose measuring has just ended.
    pub fn poll(&mut self, applier: &Gd<MapApplier>) -> Option<Result<String, CatalogEditError>> {
        let outcome = self.measuring.as_mut()?.1.poll()?;
        let (entry, _) = self.measuring.take()?;
        self.is_stale = true;
        Some(outcome.map_err(CatalogEditError::from).map(|measures| {
            if let Some(mut step) = UndoStep::begin(&self.widgets, "Measure Enemy", applier, false) {
                for (property, value) in as_properties(measures) {
                    step.set(&entry, property, value);
                }
                step.commit();
            }
            let [width, height] = measures.size_tiles;
            format!("It moves at up to {} tiles a second, and is {width} by {height} tiles. A way past it is now proven.", measures.top_speed)
        }))
    }

    fn take(&mut self, draft: CatalogDraft, paths: &[String]) -> Result<String, CatalogEditError> {
        self.is_stale = true;
        drops::take(&self.widgets, draft, self.slot, paths, &mut self.slicer)
    }
}

fn title(slot: Slot) -> String {
    let name = slot
        .name()
        .replace("_decoration", " decor")
        .replace("ground_inner", "inner")
        .replace('_', " ")
        .replace("npc", "NPC");
    name[..1].to_uppercase() + &name[1..]
}

fn accepted(slot: Slot) -> &'static str {
    match slot {
        Slot::Platform | Slot::Ladder | Slot::Spring => {
            "Drop a TileSet, an image, a sheet, a scene or a node here."
        }
        _ if slot.takes_tiles() => "Drop a TileSet, an image or a sheet here.",
        _ if slot.takes_scenes() => "Drop a scene, an image or a node here.",
        _ => "Drop an image here.",
    }
}
