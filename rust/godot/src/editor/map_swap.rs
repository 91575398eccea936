//! Apply and Clear as undo steps. The map that goes out is kept whole, hand edits and all.

use godot::classes::{EditorInterface, TileMapLayer};
use godot::global::Error;
use godot::prelude::*;

use super::fingerprint;
use super::kit::Kit;
use super::undo::Step;
use crate::applier::MapApplier;
use crate::applier::loan::{FootholdBorrowedLayer, loans_of};
use crate::engine::give_owner;
use crate::resources::MapBlueprint;

const LAYER_STATE: [&str; 3] = ["tile_set", "tile_map_data", "collision_enabled"];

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
    layers: Vec<(Gd<TileMapLayer>, [Variant; 3])>,
}

#[godot_api]
impl FootholdMapSwap {
    #[func]
    fn _swap(&mut self) {
        if !self.applier.is_instance_valid() {
            return;
        }
        let coming = std::mem::replace(&mut self.map, shelve(&self.applier));
        for (layer, state) in self.layers.iter_mut().filter(|(layer, _)| layer.is_instance_valid())
        {
            let coming = std::mem::replace(state, LAYER_STATE.map(|property| layer.get(property)));
            layer.clear();
            LAYER_STATE
                .iter()
                .zip(coming)
                .for_each(|(property, value)| layer.set(*property, &value));
        }
        if let Some(Shelved { root, index, owned }) = coming {
            self.applier.add_child_ex(&root).force_readable_name(true).done();
            let last = self.applier.get_child_count() - 1;
            self.applier.move_child(&root, index.min(last));
            give_owner(
                owned,
                &self.applier.get_owner().unwrap_or_else(|| self.applier.clone().upcast()),
            );
        }
    }
}

impl Drop for FootholdMapSwap {
    fn drop(&mut self) {
        self.map
            .take()
            .map(|map| map.root)
            .filter(Gd::is_instance_valid)
            .into_iter()
            .for_each(Gd::free);
    }
}

fn shelve(applier: &Gd<MapApplier>) -> Option<Shelved> {
    let root = applier.bind().made()?;
    let all = std::iter::once(root.clone())
        .chain(root.find_children_ex("*").owned(false).done().iter_shared().collect::<Vec<_>>());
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

/// Builds `map` in place of the applier's, or with None only removes that.
pub fn replace_map(
    kit: &Kit,
    applier: &Gd<MapApplier>,
    map: Option<Gd<MapBlueprint>>,
) -> Result<(), String> {
    let loans: Vec<Gd<FootholdBorrowedLayer>> =
        applier.bind().made().map(|root| loans_of(&root)).unwrap_or_default();
    let touched =
        loans.iter().map(|loan| loan.bind().get_layer()).chain(applier.bind().targets()).flatten();
    let mut layers: Vec<(Gd<TileMapLayer>, [Variant; 3])> = Vec::new();
    for layer in touched {
        if layers.iter().all(|(known, _)| *known != layer) {
            layers.push((layer.clone(), LAYER_STATE.map(|property| layer.get(property))));
        }
    }
    let mut swap =
        Gd::from_object(FootholdMapSwap { applier: applier.clone(), map: shelve(applier), layers });
    loans.iter().rev().for_each(|loan| loan.bind().give_back());
    let name = if map.is_some() { "Apply Map" } else { "Clear Map" };
    if map.is_some() && MapApplier::apply(applier.clone(), map) != Error::OK {
        swap.bind_mut()._swap();
        return Err(applier.bind().get_last_error().to_string());
    }
    let parts = applier.bind().made().map(|root| root.get_children()).unwrap_or_default();
    parts
        .iter_shared()
        .filter(|part| part.get_child_count() > 0)
        .for_each(|mut part| part.set_display_folded(true));
    fingerprint::take(applier);
    if let Some(mut step) = Step::begin(kit, name, applier, false) {
        step.call(&swap, ("_swap", &[]), ("_swap", &[])).record();
    }
    Ok(())
}
