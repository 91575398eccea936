//! Finds the grid of tiles that a scene is drawn on.

use godot::classes::{PhysicsBody2D, TileMapLayer};
use godot::prelude::*;

use crate::applier::MapApplier;
use crate::engine::{all_under, global_transform_of};
use crate::tiles::cells::colliding_cells;
use crate::units::ART_TILE;

/// The layer with the most cells that the player collides with.
pub fn main_layer(layers: &[Gd<TileMapLayer>], mask: u32) -> Option<&Gd<TileMapLayer>> {
    let counted = layers.iter().map(|layer| (cells_that_count(layer, mask), layer));
    counted.filter(|(count, _)| *count > 0).max_by_key(|(count, _)| *count).map(|(_, layer)| layer)
}

/// From the grid's tiles to a layer's cells.
pub fn to_cells_of(layer: &Gd<TileMapLayer>, to_world: Transform2D) -> Option<Transform2D> {
    let size = layer.get_tile_set()?.get_tile_size().to_vector2();
    let from_cells = global_transform_of(&layer.clone().upcast()).scaled_local(size);
    (from_cells.determinant() != 0.0).then(|| from_cells.affine_inverse() * to_world)
}

/// From tiles to the world: by the built map, or else by the main layer.
pub fn find(
    applier: Option<&Gd<MapApplier>>,
    main_layer: Option<&Gd<TileMapLayer>>,
    stated: Vector2i,
) -> Transform2D {
    let of_map = applier.and_then(|applier| {
        Some((applier.bind().made()?.try_cast::<Node2D>().ok()?, applier.bind().built_tile_size()))
    });
    let of_layer = || {
        let layer = main_layer?;
        Some((layer.clone().upcast(), layer.get_tile_set()?.get_tile_size()))
    };
    let (transform, tile) =
        of_map.or_else(of_layer).map_or((Transform2D::IDENTITY, ART_TILE), |(node, tile)| {
            (global_transform_of(&node), tile)
        });
    // Gravity pulls down in the world, however the layer is turned.
    let size = if stated.x > 0 && stated.y > 0 {
        stated.to_vector2()
    } else {
        tile.to_vector2() * transform.scale().abs()
    };
    Transform2D::IDENTITY.scaled(size).translated(transform.origin)
}

/// Counts a layer's colliding cells. Bodies under the layer count too: generated or baked
/// collision, and scene tiles.
fn cells_that_count(layer: &Gd<TileMapLayer>, mask: u32) -> usize {
    let bodies = all_under::<PhysicsBody2D>(layer);
    let is_ground = |body: &&Gd<PhysicsBody2D>| {
        body.is_class("StaticBody2D") && body.get_collision_layer() & mask != 0
    };
    let shapes: usize =
        bodies.iter().filter(is_ground).map(|body| body.clone().get_shape_owners().len()).sum();
    colliding_cells(layer, mask) + shapes
}
