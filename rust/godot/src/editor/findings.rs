//! The dock's list of what a check has found, and its offer of a mend.

use godot::classes::control::SizeFlags;
use godot::classes::{
    Button, EditorInterface, HBoxContainer, ItemList, TileMapLayer, VBoxContainer,
};
use godot::prelude::*;

use super::undo::UndoStep;
use super::widgets::{Widgets, add, icon, scaled};
use crate::checker::Checked;
use crate::checker::mending::Offer;
use crate::checker::outcome::Remark;
use crate::engine::self_and_ancestors;
use crate::units::cell_vector;

/// A longer list scrolls, so that the 2D view keeps its room.
const VISIBLE_ROWS: usize = 3;
/// At the editor's scale of 1, in pixels.
const ROW_HEIGHT: f32 = 28.0;

pub struct FindingList {
    row: Gd<HBoxContainer>,
    list: Gd<ItemList>,
    mend: Gd<Button>,
    /// Where each line is about, in the world.
    places: Vec<Vector2>,
}

impl FindingList {
    pub fn new(widgets: &Widgets, workspace: &Gd<VBoxContainer>) -> Self {
        let mut row = add::<HBoxContainer>(workspace, "FindingsRow");
        row.set_v_size_flags(SizeFlags::EXPAND_FILL);
        row.hide();
        let tooltip = "Click a line to see its place in the 2D view.";
        let mut list = widgets.input::<ItemList>(&row, "Findings", "item_selected", tooltip);
        list.set_h_size_flags(SizeFlags::EXPAND_FILL);
        list.set_allow_reselect(true);
        let tooltip =
            "Paints the cells that are marked green in the 2D view. Undo takes them away again.";
        let mut mend = widgets.button(&row, "Mend", ["Add a Platform Here", "Add"], tooltip);
        mend.set_v_size_flags(SizeFlags::SHRINK_BEGIN);
        Self { row, list, mend, places: Vec::new() }
    }

    pub fn show(&mut self, checked: Option<&Checked>) {
        self.list.clear();
        self.places.clear();
        if let Some(checked) = checked {
            for (sign, Remark { text, cell }) in lines_of(checked) {
                self.list.add_item_ex(&text).icon(icon(sign).as_ref()).done();
                self.places.push(checked.frame.middle_of(cell));
            }
        }
        let rows = self.places.len().min(VISIBLE_ROWS) as f32;
        self.list.set_custom_minimum_size(scaled(0.0, rows * ROW_HEIGHT + 10.0));
        self.row.set_visible(!self.places.is_empty());
        let offer = checked.and_then(|checked| checked.offer.as_ref());
        self.mend.set_visible(offer.is_some());
    }

    /// Moves the 2D view to the place of a line.
    pub fn go_to(&self, line: usize) -> Option<()> {
        let place = self.places.get(line)?;
        let mut editor = EditorInterface::singleton();
        editor.set_main_screen_editor("2D");
        // The 2D editor's class is not exposed, but this method of it is.
        let mut canvas = self_and_ancestors(&editor.get_editor_viewport_2d()?.upcast())
            .find(|node| node.has_method("center_at"))?;
        canvas.call("center_at", &[place.to_variant()]);
        Some(())
    }
}

/// Each with the name of its icon.
fn lines_of(checked: &Checked) -> Vec<(&'static str, Remark)> {
    let mut lines = Vec::new();
    if let Some((cell, reason)) = &checked.report.dead_end {
        let text = format!("The way stops at {}: {reason}", checked.frame.name_of(*cell));
        lines.push(("StatusError", Remark { text, cell: *cell }));
    }
    // All that is out of reach behind a dead end would hide the cause.
    if checked.report.dead_end.is_none() {
        let sign = |finding| {
            if checked.objective.is_broken_by(finding) { "StatusError" } else { "StatusWarning" }
        };
        lines.extend(checked.report.findings.iter().map(sign).zip(checked.findings()));
        lines.sort_by_key(|(sign, _)| *sign != "StatusError");
    }
    if let Some(offer) = &checked.offer {
        // It has to be in sight, however long the list is.
        let text = format!("Mend: {}", offer.description());
        lines.insert(lines.len().min(1), ("Add", Remark { text, cell: offer.cells[0] }));
    }
    lines.extend(checked.doubt_remarks().map(|remark| ("StatusWarning", remark)));
    lines
}

/// Paints an offer's tiles as one undo step.
pub fn apply(widgets: &Widgets, offer: &Offer) -> Option<()> {
    let layer = Gd::<TileMapLayer>::try_from_instance_id(offer.layer).ok()?;
    let scene = EditorInterface::singleton().get_edited_scene_root()?;
    let mut step = UndoStep::begin(widgets, "Add a Platform", &scene, false)?;
    for (cell, tile) in &offer.tiles {
        let at = cell_vector(*cell);
        let painted = vslice![at, tile.source, tile.atlas, tile.alternative];
        let before = vslice![
            at,
            layer.get_cell_source_id(at),
            layer.get_cell_atlas_coords(at),
            layer.get_cell_alternative_tile(at)
        ];
        step.call(&layer, ("set_cell", painted), ("set_cell", before));
    }
    // The cells of a layer in an instanced scene are saved only if its children are editable.
    let owners = std::iter::successors(layer.get_owner(), |owner| owner.get_owner());
    for instance in owners.take_while(|owner| scene.is_ancestor_of(owner)) {
        let was_editable = scene.is_editable_instance(&instance);
        step.call(
            &scene,
            ("set_editable_instance", vslice![instance, true]),
            ("set_editable_instance", vslice![instance, was_editable]),
        );
    }
    step.commit();
    Some(())
}
