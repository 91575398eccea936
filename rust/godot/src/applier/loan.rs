use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;

use super::sheets::paint;
use super::tile_collision::cells_in;
use crate::engine::{alive, kept};
use crate::units::cell_vector;

/// Metadata. Of the layer's old `tile_map_data`, only the region is put back.
const REGION: &str = "_foothold_region";
const CELLS: &str = "_foothold_cells";
const HAD_COLLISION: &str = "_foothold_had_collision";
const HAD_TILE_SET: &str = "_foothold_had_tile_set";

/// Keeps what one of your layers held before an applier painted into it, so that `clear()` can put it back.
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
        let mut loan = Gd::from_init_fn(|base| Self { layer: Some(layer.clone()), base });
        loan.set_meta(REGION, &region.to_variant());
        loan.set_meta(CELLS, &layer.get_tile_map_data_as_array().to_variant());
        loan.set_meta(HAD_COLLISION, &layer.is_collision_enabled().to_variant());
        loan.set_meta(HAD_TILE_SET, &layer.get_tile_set().is_some().to_variant());
        erase(layer, region);
        if layer.get_tile_set().is_none() {
            layer.set_tile_set(tile_set);
        }
        loan
    }

    pub fn give_back(&self) {
        let (Some(mut layer), Some(region)) = (self.get_layer(), kept(&self.base(), REGION)) else {
            return;
        };
        erase(&mut layer, region);
        let cells = kept(&self.base(), CELLS).unwrap_or_default();
        paint(
            &mut layer,
            cells_in(&cells).filter(|(cell, _)| region.contains_point(cell_vector(*cell))),
        );
        layer.set_collision_enabled(kept(&self.base(), HAD_COLLISION).unwrap_or(true));
        if kept(&self.base(), HAD_TILE_SET) == Some(false) {
            layer.set_tile_set(Gd::null_arg());
        }
        layer.update_internals();
    }
}

fn erase(layer: &mut Gd<TileMapLayer>, region: Rect2i) {
    let data = layer.get_tile_map_data_as_array();
    cells_in(&data)
        .map(|(cell, _)| cell_vector(cell))
        .filter(|cell| region.contains_point(*cell))
        .for_each(|cell| layer.erase_cell(cell));
}

/// The loans of a built map, in the order in which they were taken.
pub fn loans_of(map: &Gd<Node>) -> Vec<Gd<FootholdBorrowedLayer>> {
    map.get_children().iter_shared().filter_map(|child| child.try_cast().ok()).collect()
}
