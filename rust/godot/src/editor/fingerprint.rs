//! Tells whether a built map has been edited by hand, also after it was saved and opened again.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use godot::classes::{ClassDb, TileMapLayer};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use crate::applier::MapApplier;
use crate::applier::borrowed_layer::borrowed_layers_of;
use crate::engine::{has_a_file, read_meta, with_root};
use crate::tiles::cells::cells_in;
use crate::units::cell_vector;

const KEPT: &str = "_foothold_fingerprint";
/// The editor changes these by itself, or they are read another way.
const IGNORED: [&str; 3] = ["tile_map_data", "screen_offset", "script"];

pub fn take(applier: &Gd<MapApplier>) {
    super::hand_edits::note_as_built(applier);
    let made = applier.bind().made();
    if let Some((mut root, print)) = made.zip(of(applier)) {
        root.set_meta(KEPT, &print.to_variant());
    }
}

/// A map that the dock did not build may have been edited too.
pub fn is_edited(applier: &Gd<MapApplier>) -> bool {
    of_edits(applier).is_some()
}

/// The map's fingerprint, unless that is the one which it was built with.
fn of_edits(applier: &Gd<MapApplier>) -> Option<GString> {
    let root = applier.bind().made()?;
    of(applier).filter(|print| read_meta::<GString>(&root, KEPT).as_ref() != Some(print))
}

/// Keeps track of whether a map is edited, with a small share of the editor's time however large
/// that is.
#[derive(Default)]
pub struct EditWatch {
    map: Option<InstanceId>,
    next_look: Option<Instant>,
    edits: Option<GString>,
}

impl EditWatch {
    /// A text that changes with each edit. None if there is no edit.
    pub fn edits(&mut self, applier: &Gd<MapApplier>) -> Option<GString> {
        const LEAST_PAUSE: Duration = Duration::from_millis(100);
        let map = applier.bind().made().map(|map| map.instance_id());
        let now = Instant::now();
        if self.map != map || self.next_look.is_none_or(|next| next <= now) {
            self.map = map;
            self.edits = of_edits(applier);
            self.next_look = Some(now + LEAST_PAUSE.max(20 * now.elapsed()));
        }
        self.edits.clone()
    }
}

fn of(applier: &Gd<MapApplier>) -> Option<GString> {
    let root = applier.bind().made()?;
    let mut text = SceneSummary::default();
    for node in with_root::<Node>(&root) {
        if node.get_owner() == root.get_owner() {
            text.node(&node, &root);
        }
    }
    let size = applier.bind().built_size();
    let is_whole = applier.bind().get_adopted_level().is_some();
    for layer in borrowed_layers_of(&root).iter().filter_map(|borrowed| borrowed.bind().get_layer())
    {
        text.cells(&layer, |cell| {
            is_whole || Rect2i::new(Vector2i::ZERO, size).contains_point(cell)
        });
    }
    Some(GString::from(&text.written).md5_text())
}

#[derive(Default)]
struct SceneSummary {
    written: String,
    /// The saved properties of each class.
    stored: HashMap<String, Vec<StringName>>,
}

impl SceneSummary {
    fn node(&mut self, node: &Gd<Node>, root: &Gd<Node>) {
        let groups =
            node.get_groups().iter_shared().filter(|group| !group.begins_with("_")).count();
        self.written += &format!(
            "\n{} {groups} {}",
            root.get_path_to(node),
            node.get_script().map(|script| script.get_path()).unwrap_or_default()
        );
        self.object(&node.clone().upcast(), 1);
        if let Ok(layer) = node.clone().try_cast::<TileMapLayer>() {
            self.cells(&layer, |_| true);
        }
    }

    fn object(&mut self, object: &Gd<Object>, depth: u32) {
        let class = object.get_class();
        let of_class = self
            .stored
            .entry(class.to_string())
            .or_insert_with(|| {
                stored_among(
                    ClassDb::singleton().class_get_property_list(&StringName::from(&class)),
                )
            })
            .clone();
        let of_script = object
            .get_script()
            .map(|script| stored_among(script.get_script_property_list()))
            .unwrap_or_default();
        for value in of_class.iter().chain(&of_script).map(|property| object.get(property)) {
            match (value.get_type(), value.try_to::<Gd<Resource>>()) {
                // These are made with the map. What the catalog lends may change without an edit of
                // the map.
                (_, Ok(resource))
                    if depth > 0
                        && (resource.is_class("Shape2D") || resource.is_class("JumpProfile")) =>
                {
                    self.object(&resource.upcast(), depth - 1)
                }
                (_, Ok(resource)) if !has_a_file(&resource) => self.written.push('+'),
                (_, Ok(resource)) => self.written += &resource.get_path().to_string(),
                (VariantType::OBJECT | VariantType::NIL, _) => {}
                (VariantType::FLOAT, _) => self.written += &format!(" {:.3}", value.to::<f64>()),
                _ => self.written += &format!(" {value}"),
            }
        }
    }

    fn cells(&mut self, layer: &Gd<TileMapLayer>, counts: impl Fn(Vector2i) -> bool) {
        let data = layer.get_tile_map_data_as_array();
        // The cells' hashes are summed, since a saved layer may give its cells in another order.
        let sum = cells_in(&data).filter(|(cell, _)| counts(cell_vector(*cell))).fold(
            0u64,
            |sum, (cell, tile)| {
                let fields =
                    [cell.x, cell.y, tile.source, tile.atlas.x, tile.atlas.y, tile.alternative];
                sum.wrapping_add(fields.into_iter().fold(1, |hash: u64, field| {
                    (hash ^ field as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
                }))
            },
        );
        self.written += &format!(" {sum}");
    }
}

fn stored_among(properties: Array<VarDictionary>) -> Vec<StringName> {
    let is_stored = |property: &VarDictionary| {
        property.at("usage").to::<i64>() as u64 & PropertyUsageFlags::STORAGE.ord() != 0
    };
    let names =
        properties.iter_shared().filter(is_stored).map(|property| property.at("name").to_string());
    names
        .filter(|name| !IGNORED.contains(&name.as_str()))
        .map(|name| StringName::from(&name))
        .collect()
}
