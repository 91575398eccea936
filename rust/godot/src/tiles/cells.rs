//! Reads and paints the cells of a TileMapLayer.

use std::collections::HashMap;

use foothold_core::Cell;
use godot::classes::TileMapLayer;
use godot::prelude::*;

use super::tile_set::TileId;
use crate::units::cell_vector;

pub const BYTES_A_CELL: usize = 12;

/// Reads `tile_map_data`: a version, and then six 16-bit fields a cell.
pub fn cells_in(data: &PackedByteArray) -> impl Iterator<Item = (Cell, TileId)> + '_ {
    let cell = |bytes: &[u8]| {
        let [x, y, source, atlas_x, atlas_y, alternative] = std::array::from_fn(|field| {
            i32::from(i16::from_le_bytes([bytes[2 * field], bytes[2 * field + 1]]))
        });
        (source != -1).then_some((
            Cell::new(x, y),
            TileId { source: source & 0xffff, atlas: Vector2i::new(atlas_x, atlas_y), alternative },
        ))
    };
    data.as_slice().get(2..).unwrap_or_default().chunks_exact(BYTES_A_CELL).filter_map(cell)
}

pub fn paint(layer: &mut Gd<TileMapLayer>, cells: impl Iterator<Item = (Cell, TileId)>) {
    for (cell, tile) in cells {
        layer
            .set_cell_ex(cell_vector(cell))
            .source_id(tile.source)
            .atlas_coords(tile.atlas)
            .alternative_tile(tile.alternative)
            .done();
    }
}

/// How many of a layer's cells have a shape that a body with `mask` collides with.
pub fn colliding_cells(layer: &Gd<TileMapLayer>, mask: u32) -> usize {
    if layer.is_enabled() && layer.is_collision_enabled() {
        cells_with_shapes(layer, mask)
    } else {
        0
    }
}

/// Like `colliding_cells`, but whether or not the layer is switched on.
pub fn cells_with_shapes(layer: &Gd<TileMapLayer>, mask: u32) -> usize {
    let Some(tiles) = layer.get_tile_set() else { return 0 };
    let mut known: HashMap<TileId, bool> = HashMap::new();
    let collides =
        |tile: TileId| tile.polygons(&tiles).iter().any(|polygon| polygon.layers & mask != 0);
    let data = layer.get_tile_map_data_as_array();
    cells_in(&data)
        .filter(|(_, tile)| *known.entry(*tile).or_insert_with(|| collides(*tile)))
        .count()
}
