//! Fills tile layers.

use foothold_core::autotile::{Lookup, neighbours_of};
use foothold_core::{Blueprint, Tile};
use godot::classes::TileMapLayer;
use godot::prelude::*;

use crate::units::cell_vector;

/// A tile of a TileSet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileId {
    pub source: i32,
    pub atlas: Vector2i,
    pub alternative: i32,
}

/// Paints every cell of one kind, with edges and corners.
pub fn paint(layer: &mut Gd<TileMapLayer>, map: &Blueprint, kind: Tile, lookup: &Lookup<TileId>) {
    let grid = &map.level().grid;
    for (cell, _) in grid.filled().filter(|(_, tile)| *tile == kind) {
        let tile = lookup.pick(neighbours_of(grid, cell, kind), map.seed, cell);
        layer
            .set_cell_ex(cell_vector(cell))
            .source_id(tile.source)
            .atlas_coords(tile.atlas)
            .alternative_tile(tile.alternative)
            .done();
    }
}

/// Makes the layer's bodies now, instead of at the end of the frame.
pub fn make_collision_ready(layer: &mut Gd<TileMapLayer>) {
    layer.update_internals();
}
