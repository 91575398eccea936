//! Finds the grid of tiles that a scene is drawn on.

use godot::classes::{PhysicsBody2D, TileMapLayer};
use godot::prelude::*;

use crate::applier::MapApplier;
use crate::engine::{all_under, global_transform_of};
use crate::tiles::cells::colliding_cells;
use crate::units::ART_TILE;

/// From tiles to the world: by the built map, or else by the layer with the most cells that the
/// player collides with.
pub fn find(
    applier: Option<&Gd<MapApplier>>,
    layers: &[Gd<TileMapLayer>],
    mask: u32,
    stated: Vector2i,
) -> Transform2D {
    let of_map = applier.and_then(|applier| {
        Some((applier.bind().made()?.try_cast::<Node2D>().ok()?, applier.bind().built_tile_size()))
    });
    let of_layer = || {
        let counted = layers.iter().map(|layer| (cells_that_count(layer, mask), layer));
        let (_, layer) = counted.filter(|(count, _)| *count > 0).max_by_key(|(count, _)| *count)?;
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
