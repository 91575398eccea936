//! Apply and Clear as undo steps. The map that goes out is kept whole, hand edits and all.

use godot::classes::{Camera2D, EditorInterface, TileMapLayer};
use godot::prelude::*;

use super::fingerprint;
use super::undo::UndoStep;
use super::widgets::Widgets;
use crate::applier::MapApplier;
use crate::applier::borrowed_layer::{FootholdBorrowedLayer, borrowed_layers_of};
use crate::applier::error::ApplyError;
use crate::engine::{all_under, give_owner, scene_of, with_root};

/// What a map changes in the user's layers and adopted nodes. Each has only some of these.
const CHANGED: [&str; 16] = [
    "visible",
    "process_mode",
    "tile_set",
    "tile_map_data",
    "collision_enabled",
    "position",
    "scale",
    "limit_left",
    "limit_top",
    "limit_right",
    "limit_bottom",
    "tile_size",
    "jump_profile",
    "fall_limit",
    "body_size",
    "collision_mask",
];

/// A map that is out of the scene.
struct Shelved {
    root: Gd<Node>,
    index: i32,
    /// A node loses its owner as it leaves.
    owned: Vec<Gd<Node>>,
}

/// Holds the state that the scene is not in, and trades it for the one that it is in.
#[derive(GodotClass)]
#[class(tool, no_init, internal, base = RefCounted)]
struct FootholdMapSwap {
    applier: Gd<MapApplier>,
    map: Option<Shelved>,
    touched: Vec<(Gd<Node>, [Variant; CHANGED.len()])>,
}

#[godot_api]
impl FootholdMapSwap {
    #[func]
    fn _swap(&mut self) {
        if !self.applier.is_instance_valid() {
            return;
        }
        let coming = std::mem::replace(&mut self.map, shelve(&self.applier));
        for (node, state) in self.touched.iter_mut().filter(|(node, _)| node.is_instance_valid()) {
            let coming = std::mem::replace(state, CHANGED.map(|property| node.get(property)));
            if let Ok(mut layer) = node.clone().try_cast::<TileMapLayer>() {
                layer.clear();
                // Erased cells keep their places in the saved data until then.
                layer.update_internals();
            }
            for (property, value) in CHANGED.iter().zip(coming) {
                node.set(*property, &value);
            }
        }
        if let Some(Shelved { root, index, owned }) = coming {
            self.applier.add_child_ex(&root).force_readable_name(true).done();
            let last = self.applier.get_child_count() - 1;
            self.applier.move_child(&root, index.min(last));
            give_owner(owned, &scene_of(&self.applier.clone().upcast()));
        }
    }
}

impl Drop for FootholdMapSwap {
    fn drop(&mut self) {
        if let Some(map) = self.map.take()
            && map.root.is_instance_valid()
        {
            map.root.free();
        }
    }
}

fn shelve(applier: &Gd<MapApplier>) -> Option<Shelved> {
    let root = applier.bind().made()?;
    let all = with_root::<Node>(&root).into_iter();
    let owned: Vec<Gd<Node>> = all
        .filter(|node| node.get_owner().is_some() && node.get_owner() == root.get_owner())
        .collect();
    if let Some(mut selection) = EditorInterface::singleton().get_selection() {
        selection
            .get_selected_nodes()
            .iter_shared()
            .filter(|node| owned.contains(node))
            .for_each(|node| selection.remove_node(&node));
    }
    let index = root.get_index();
    applier.clone().remove_child(&root);
    Some(Shelved { root, index, owned })
}

/// A new scene's view is at the map's top left corner, where there is only sky.
fn look_at_the_start(applier: &Gd<MapApplier>) -> Option<()> {
    let start = applier.bind().get_player()?.get_global_position();
    let screens = EditorInterface::singleton().get_editor_main_screen()?.get_children();
    let mut view = screens
        .iter_shared()
        .find(|screen| screen.is_class("CanvasItemEditor") && screen.has_method("center_at"))?;
    view.call(
        "center_at",
        &[(start + Vector2::new(16.0, -3.0) * applier.bind().built_tile_size().to_vector2())
            .to_variant()],
    );
    Some(())
}

/// Builds `map` in place of the applier's, or with None only removes that.
pub fn replace_map(
    widgets: &Widgets,
    applier: &Gd<MapApplier>,
    map: Option<Gd<Resource>>,
) -> Result<(), ApplyError> {
    let borrowed_layers: Vec<Gd<FootholdBorrowedLayer>> =
        applier.bind().made().map(|root| borrowed_layers_of(&root)).unwrap_or_default();
    let layers = borrowed_layers
        .iter()
        .map(|borrowed| borrowed.bind().get_layer())
        .chain(applier.bind().targets())
        .flatten()
        .map(Gd::upcast);
    let adopted = applier.bind().adopted();
    let cameras =
        adopted.player.iter().flat_map(|player| all_under::<Camera2D>(player)).map(Gd::upcast);
    let mut touched: Vec<(Gd<Node>, [Variant; CHANGED.len()])> = Vec::new();
    let level = applier.bind().get_adopted_level();
    let of_level = level.iter().flat_map(|level| level.bind().layers()).map(Gd::upcast);
    let replaced = level.iter().flat_map(|level| level.bind().all_replaced());
    let placed = layers.chain(adopted.nodes()).chain(cameras).chain(of_level);
    for node in placed.map(Gd::<Node2D>::upcast::<Node>).chain(replaced) {
        if touched.iter().all(|(known, _)| *known != node) {
            touched.push((node.clone(), CHANGED.map(|property| node.get(property))));
        }
    }
    let mut swap = Gd::from_object(FootholdMapSwap {
        applier: applier.clone(),
        map: shelve(applier),
        touched,
    });
    for borrowed in borrowed_layers.iter().rev() {
        borrowed.bind().give_back();
    }
    let name = if map.is_some() { "Apply Map" } else { "Clear Map" };
    if map.is_some()
        && let Err(error) = MapApplier::try_apply(applier.clone(), map)
    {
        swap.bind_mut()._swap();
        return Err(error);
    }
    let parts = applier.bind().made().map(|root| root.get_children()).unwrap_or_default();
    for mut part in parts.iter_shared().filter(|part| part.get_child_count() > 0) {
        part.set_display_folded(true);
    }
    if swap.bind().map.is_none() {
        look_at_the_start(applier);
    }
    fingerprint::take(applier);
    if let Some(mut step) = UndoStep::begin(widgets, name, applier, false) {
        step.call(&swap, ("_swap", &[]), ("_swap", &[])).record();
    }
    Ok(())
}
