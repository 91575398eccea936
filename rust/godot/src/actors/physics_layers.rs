//! Which physics layers a map and its actors are on.

use godot::classes::CollisionObject2D;
use godot::prelude::*;

use super::{ENEMY_LAYER, PLAYER_LAYER};
use crate::engine::read_meta;

const KEPT: &str = "_foothold_physics_layers";

const KEPT_SOLID: &str = "_foothold_solid_layers";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhysicsLayers {
    pub ground: u32,
    pub platforms: u32,
    pub player: u32,
    pub enemies: u32,
    /// The layers on which a tile's shape counts as terrain. Generated collision replaces those
    /// shapes, and keeps the others.
    pub solid: u32,
}

impl PhysicsLayers {
    pub const DEFAULT: Self =
        Self { ground: 1, platforms: 1, player: PLAYER_LAYER, enemies: ENEMY_LAYER, solid: 1 };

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

    /// Makes one of the addon's bodies collide with the terrain, and moves it from a default layer
    /// to `layer`.
    pub fn fit(self, body: &mut CollisionObject2D, default: u32, layer: u32) {
        if body.get_collision_layer() == default {
            body.set_collision_layer(layer);
        }
        let own = body.get_collision_mask();
        body.set_collision_mask(self.terrain() | if own == Self::DEFAULT.ground { 0 } else { own });
    }

    /// Stores the layers in a node's metadata, so that it has them again when its scene is loaded.
    pub fn keep_in(self, node: &mut Node) {
        let layers = Vector4i::from_array(
            [self.ground, self.platforms, self.player, self.enemies].map(u32::cast_signed),
        );
        node.set_meta(KEPT, &layers.to_variant());
        node.set_meta(KEPT_SOLID, &self.solid.to_variant());
    }

    pub fn kept_in(node: &Node) -> Self {
        read_meta(node, KEPT).map_or(Self::DEFAULT, |layers: Vector4i| {
            let [ground, platforms, player, enemies] = layers.to_array().map(i32::cast_unsigned);
            // Release 0.1.0 replaced the shapes of every layer.
            let solid = read_meta(node, KEPT_SOLID).unwrap_or(u32::MAX);
            Self { ground, platforms, player, enemies, solid }
        })
    }
}
