//! Makes a level's scene tiles be there while it is read. Godot adds them only at the end of a
//! frame, and only inside the tree.

use godot::classes::{TileMapLayer, TileSetScenesCollectionSource};
use godot::prelude::*;

use crate::engine::{is_flushing_physics, with_root};
use crate::tiles::cells::cells_in;
use crate::tiles::tile_set::TileId;
use crate::units::cell_vector;

/// Dropping it frees the scenes that it added.
#[derive(Default)]
pub struct SceneTiles {
    added: Vec<Gd<Node>>,
    /// The layers whose scenes could not be brought up to date.
    pub stale: Vec<Gd<TileMapLayer>>,
}

impl SceneTiles {
    pub fn of(root: &Gd<Node>) -> Self {
        let mut scene_tiles = Self::default();
        let mut layers = with_root::<TileMapLayer>(root);
        while let Some(mut layer) = layers.pop() {
            let scenes = scenes_of(&layer);
            if scenes.is_empty() {
                continue;
            } else if !layer.is_inside_tree() {
                layers.extend(scene_tiles.add(&mut layer, scenes));
            } else if is_flushing_physics() {
                scene_tiles.stale.push(layer);
            } else {
                layer.update_internals();
            }
        }
        scene_tiles
    }

    /// Adds a layer's scene tiles to it, and gives the tile layers inside them.
    fn add(
        &mut self,
        layer: &mut Gd<TileMapLayer>,
        scenes: Vec<(Gd<PackedScene>, Transform2D)>,
    ) -> Vec<Gd<TileMapLayer>> {
        let mut inner = Vec::new();
        for (scene, place) in scenes {
            let Some(node) = scene.can_instantiate().then(|| scene.instantiate()).flatten() else {
                continue;
            };
            if let Ok(mut node) = node.clone().try_cast::<Node2D>() {
                let own = node.get_transform();
                node.set_transform(place * own);
            }
            layer.add_child(&node);
            inner.extend(with_root::<TileMapLayer>(&node));
            self.added.push(node);
        }
        inner
    }
}

impl Drop for SceneTiles {
    fn drop(&mut self) {
        self.added.drain(..).rev().filter(Gd::is_instance_valid).for_each(Gd::free);
    }
}

/// The scene of each cell that has one, with its place in the layer.
fn scenes_of(layer: &Gd<TileMapLayer>) -> Vec<(Gd<PackedScene>, Transform2D)> {
    let Some(tiles) = layer.get_tile_set().filter(|_| layer.is_enabled()) else {
        return Vec::new();
    };
    let ids = (0..tiles.get_source_count()).map(|index| tiles.get_source_id(index));
    let sources: Vec<(i32, Gd<TileSetScenesCollectionSource>)> =
        ids.filter_map(|id| Some((id, tiles.get_source(id)?.try_cast().ok()?))).collect();
    if sources.is_empty() {
        return Vec::new();
    }
    let data = layer.get_tile_map_data_as_array();
    let scenes = cells_in(&data).filter_map(|(cell, tile)| {
        let (_, source) = sources.iter().find(|(id, _)| *id == tile.source)?;
        let id = tile.alternative & !TileId::TRANSFORMS;
        let scene =
            source.clone().has_scene_tile_id(id).then(|| source.get_scene_tile_scene(id))??;
        Some((scene, tile.transform().translated(layer.map_to_local(cell_vector(cell)))))
    });
    scenes.collect()
}
