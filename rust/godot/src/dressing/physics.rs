//! Which physics layers a map and its actors are on.

use std::collections::BTreeMap;

use godot::classes::CollisionObject2D;
use godot::prelude::*;

use super::{Brush, Looks, Prefab};
use crate::actors::{ENEMY_LAYER, PLAYER_LAYER};
use crate::catalog::Slot;
use crate::engine::kept;

const KEPT: &str = "_foothold_physics_layers";
const KEPT_SOLID: &str = "_foothold_solid_layers";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhysicsLayers {
    pub ground: u32,
    pub platforms: u32,
    pub player: u32,
    pub enemies: u32,
    /// Those on which a tile's shape counts as terrain. Generated collision replaces those shapes, and keeps the others.
    pub solid: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct LayerWishes {
    /// 0 is the TileSet's own.
    pub terrain: u32,
    /// Those of a player that the game has already.
    pub player: Option<u32>,
    /// Those that such a player collides with.
    pub players_mask: Option<u32>,
}

impl PhysicsLayers {
    pub const DEFAULT: Self =
        Self { ground: 1, platforms: 1, player: PLAYER_LAYER, enemies: ENEMY_LAYER, solid: 1 };

    pub fn new(
        brushes: &BTreeMap<Slot, Brush>,
        looks: Option<&Looks>,
        players: &[Prefab],
        wishes: LayerWishes,
        solid: u32,
    ) -> Self {
        let forced = wishes.terrain;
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
        let [of_ground, of_platforms] = looks
            .map_or_else(|| [Slot::Ground, Slot::Platform].map(of_tiles), Looks::physics_layers);
        let first =
            |choices: &[u32]| choices.iter().copied().find(|layers| *layers != 0).unwrap_or(1);
        let of_solid_shapes: Vec<u32> = declared.iter().map(|layers| layers & solid).collect();
        let ground = first(&[forced, of_ground, first(&of_solid_shapes), first(&declared)]);
        let platforms = first(&[forced, of_platforms, ground]);

        let taken = declared.iter().fold(ground | platforms, |taken, layers| taken | layers);
        let free_from = |wish: u32, taken: u32| {
            (wish.trailing_zeros()..32)
                .map(|bit| 1 << bit)
                .find(|layer| taken & layer == 0)
                .unwrap_or(wish)
        };
        let player = players.iter().fold(0, |layers, player| {
            layers | player.own_layers().unwrap_or(free_from(PLAYER_LAYER, taken))
        });
        let player = wishes.player.unwrap_or(player);
        let enemies = free_from(ENEMY_LAYER, taken | player);
        Self { ground, platforms, player, enemies, solid: solid | ground | platforms }
    }

    /// Every shape of a shipped tile is terrain, whichever layer the terrain is put on.
    pub fn for_tiles(self, are_shipped: bool) -> Self {
        Self { solid: if are_shipped { u32::MAX } else { self.solid }, ..self }
    }

    pub fn terrain(self) -> u32 {
        self.ground | self.platforms
    }

    /// The layers of the ground or of the platforms, if a body with `mask` falls through those.
    pub fn missed_by(self, mask: u32) -> u32 {
        [self.ground, self.platforms].into_iter().find(|layers| layers & mask == 0).unwrap_or(0)
    }

    /// Makes one of the addon's bodies collide with the terrain, and moves it from a default layer to `layer`.
    pub fn fit(self, body: &mut CollisionObject2D, default: u32, layer: u32) {
        if body.get_collision_layer() == default {
            body.set_collision_layer(layer);
        }
        let own = body.get_collision_mask();
        body.set_collision_mask(self.terrain() | if own == Self::DEFAULT.ground { 0 } else { own });
    }

    /// Leaves them in a node that needs them again when its scene is loaded.
    pub fn keep_in(self, node: &mut Node) {
        let layers = Vector4i::from_array(
            [self.ground, self.platforms, self.player, self.enemies].map(u32::cast_signed),
        );
        node.set_meta(KEPT, &layers.to_variant());
        node.set_meta(KEPT_SOLID, &self.solid.to_variant());
    }

    pub fn kept_in(node: &Node) -> Self {
        kept(node, KEPT).map_or(Self::DEFAULT, |layers: Vector4i| {
            let [ground, platforms, player, enemies] = layers.to_array().map(i32::cast_unsigned);
            // Release 0.1.0 replaced the shapes of every layer.
            let solid = kept(node, KEPT_SOLID).unwrap_or(u32::MAX);
            Self { ground, platforms, player, enemies, solid }
        })
    }
}
