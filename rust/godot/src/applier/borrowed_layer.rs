use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;

use crate::engine::{alive, read_meta, switch_off};
use crate::tiles::cells::{cells_in, paint};
use crate::units::cell_vector;

/// Metadata. Of the layer's old `tile_map_data`, only the region is put back.
const REGION: &str = "_foothold_region";
const CELLS: &str = "_foothold_cells";
const HAD_COLLISION: &str = "_foothold_had_collision";
/// The nodes that are hidden with it, each as its path from the layer, its visibility and its
/// process mode.
const HIDDEN: &str = "_foothold_hidden";
const HAD_TILE_SET: &str = "_foothold_had_tile_set";

/// Keeps what one of your layers held before an applier painted into it, so that `clear()` can put
/// it back.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct FootholdBorrowedLayer {
    /// The layer.
    #[export]
    #[var(get)]
    layer: Option<Gd<TileMapLayer>>,
    base: Base<Node>,
}

#[godot_api]
impl FootholdBorrowedLayer {
    #[func]
    pub fn get_layer(&self) -> Option<Gd<TileMapLayer>> {
        alive(&self.layer)
    }
}

impl FootholdBorrowedLayer {
    /// Empties a region of the layer, and gives it `tile_set` if it has none.
    pub fn take(layer: &mut Gd<TileMapLayer>, region: Rect2i, tile_set: &Gd<TileSet>) -> Gd<Self> {
        let mut borrowed = Gd::from_init_fn(|base| Self { layer: Some(layer.clone()), base });
        borrowed.set_meta(REGION, &region.to_variant());
        borrowed.set_meta(CELLS, &layer.get_tile_map_data_as_array().to_variant());
        borrowed.set_meta(HAD_COLLISION, &layer.is_collision_enabled().to_variant());
        borrowed.set_meta(HAD_TILE_SET, &layer.get_tile_set().is_some().to_variant());
        erase(layer, region);
        if layer.get_tile_set().is_none() {
            layer.set_tile_set(tile_set);
        }
        borrowed
    }

    /// Hides nodes and switches them off, until the layer is given back.
    pub fn also_hide(&mut self, nodes: &[Gd<Node>]) {
        let Some(layer) = self.get_layer() else { return };
        let state_of = |node: &Gd<Node>| {
            varray![&layer.get_path_to(node), &node.get("visible"), node.get_process_mode()]
        };
        let states: Array<VarArray> = nodes.iter().map(state_of).collect();
        self.base_mut().set_meta(HIDDEN, &states.to_variant());
        nodes.iter().for_each(switch_off);
    }

    pub fn give_back(&self) {
        let (Some(mut layer), Some(region)) = (self.get_layer(), read_meta(&self.base(), REGION))
        else {
            return;
        };
        for state in
            read_meta::<Array<VarArray>>(&self.base(), HIDDEN).unwrap_or_default().iter_shared()
        {
            if let Some(mut node) = layer.get_node_or_null(&state.at(0).to::<NodePath>()) {
                node.set("visible", &state.at(1));
                node.set("process_mode", &state.at(2));
            }
        }
        erase(&mut layer, region);
        let cells = read_meta(&self.base(), CELLS).unwrap_or_default();
        paint(
            &mut layer,
            cells_in(&cells).filter(|(cell, _)| region.contains_point(cell_vector(*cell))),
        );
        layer.set_collision_enabled(read_meta(&self.base(), HAD_COLLISION).unwrap_or(true));
        if read_meta(&self.base(), HAD_TILE_SET) == Some(false) {
            layer.set_tile_set(Gd::null_arg());
        }
        layer.update_internals();
    }
}

fn erase(layer: &mut Gd<TileMapLayer>, region: Rect2i) {
    if region.encloses(layer.get_used_rect()) {
        return layer.clear();
    }
    let data = layer.get_tile_map_data_as_array();
    cells_in(&data)
        .map(|(cell, _)| cell_vector(cell))
        .filter(|cell| region.contains_point(*cell))
        .for_each(|cell| layer.erase_cell(cell));
}

/// The user's layers that a built map has painted into, in the order in which it took them.
pub fn borrowed_layers_of(map: &Gd<Node>) -> Vec<Gd<FootholdBorrowedLayer>> {
    map.get_children().iter_shared().filter_map(|child| child.try_cast().ok()).collect()
}
