//! Chooses the physics layers of a map, from those that its tiles and its player use.

use std::collections::BTreeMap;

use super::{Brush, LearnedLooks, Prefab};
use crate::actors::{ENEMY_LAYER, PLAYER_LAYER, PhysicsLayers};
use crate::catalog::Slot;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct LayerOptions {
    /// The physics layers to put the terrain on. With 0 it stays on those of the TileSet.
    pub terrain: u32,
    /// The physics layers of the game's own player, if it has one.
    pub player: Option<u32>,
    /// The physics layers that this player collides with.
    pub players_mask: Option<u32>,
}

impl PhysicsLayers {
    pub fn new(
        brushes: &BTreeMap<Slot, Brush>,
        looks: Option<&LearnedLooks>,
        players: &[Prefab],
        layer_options: LayerOptions,
        solid: u32,
    ) -> Self {
        let forced = layer_options.terrain;
        let own = |slot| brushes.get(&slot).filter(|brush| !brush.is_shipped);
        let of_tiles = |slot| {
            own(slot).map_or(0, |brush| {
                brush.styles.iter().fold(0, |layers, style| layers | style.layers())
            })
        };
        let of_brushes =
            brushes.values().filter(|brush| !brush.is_shipped).map(|brush| brush.tile_set.clone());
        let of_looks = looks
            .iter()
            .flat_map(|looks| &looks.layers)
            .filter_map(|layer| layer.bind().get_tile_set());
        let declared: Vec<u32> = of_brushes
            .chain(of_looks)
            .flat_map(|tile_set| {
                (0..tile_set.get_physics_layers_count())
                    .map(move |layer| tile_set.get_physics_layer_collision_layer(layer))
            })
            .collect();
        let [of_ground, of_platforms] = looks.map_or_else(
            || [Slot::Ground, Slot::Platform].map(of_tiles),
            LearnedLooks::physics_layers,
        );
        let first =
            |choices: &[u32]| choices.iter().copied().find(|layers| *layers != 0).unwrap_or(1);
        let of_solid_shapes: Vec<u32> = declared.iter().map(|layers| layers & solid).collect();
        let ground = first(&[forced, of_ground, first(&of_solid_shapes), first(&declared)]);
        let platforms = first(&[forced, of_platforms, ground]);

        let taken = declared.iter().fold(ground | platforms, |taken, layers| taken | layers);
        let free_from = |preferred: u32, taken: u32| {
            (preferred.trailing_zeros()..32)
                .map(|bit| 1 << bit)
                .find(|layer| taken & layer == 0)
                .unwrap_or(preferred)
        };
        let player = players.iter().fold(0, |layers, player| {
            layers | player.own_layers().unwrap_or(free_from(PLAYER_LAYER, taken))
        });
        let player = layer_options.player.unwrap_or(player);
        let enemies = free_from(ENEMY_LAYER, taken | player);
        Self { ground, platforms, player, enemies, solid: solid | ground | platforms }
    }
}
