//! What a door and an obstacle share: a box of cells, and a picture in each.

use godot::classes::{SpriteFrames, StaticBody2D};
use godot::prelude::*;

use super::ART;
use super::parts::{Parts, box_shape, standing};
use crate::engine::load_shipped;
use crate::units::TileScale;

#[derive(Default)]
pub struct Block {
    /// In pixels.
    pub bounds: Rect2,
    tiles: Vector2i,
    /// None if the node has a look of its own.
    frames: Option<Gd<SpriteFrames>>,
}

/// Whether the user has given a node a child that is its look.
pub fn has_own_look(node: &Node) -> bool {
    let is_a_look = |child: Gd<Node>| {
        child.get_name() == ART
            || ["Sprite2D", "AnimatedSprite2D", "Polygon2D"]
                .iter()
                .any(|class| child.is_class(*class))
    };
    node.get_children().iter_shared().any(is_a_look)
}

impl Block {
    /// Gives a body its shape.
    pub fn fit(body: &mut StaticBody2D, tiles: Vector2i, tile_size: Vector2i, art: &str) -> Self {
        let tiles = tiles.clamp(Vector2i::ONE, Vector2i::splat(256));
        let bounds = standing(TileScale::local(tile_size).size() * tiles.to_vector2());
        let frames = (!has_own_look(body))
            .then(|| load_shipped(art).inspect_err(|message| godot_error!("{message}")).ok());
        body.set_collision_mask(0);
        Parts::default().add(body, box_shape(bounds));
        Self { bounds, tiles, frames: frames.flatten() }
    }

    pub fn is_fitted(&self) -> bool {
        self.bounds.has_area()
    }

    pub fn draw_in_each_cell(&self, body: &mut StaticBody2D, animation: &str) {
        for x in 0..self.tiles.x {
            for y in 0..self.tiles.y {
                self.draw_at(body, animation, Vector2::new(x as f32, y as f32));
            }
        }
    }

    pub fn draw_in_the_middle(&self, body: &mut StaticBody2D, animation: &str) {
        self.draw_at(body, animation, (self.tiles - Vector2i::ONE).to_vector2() / 2.0);
    }

    fn draw_at(&self, body: &mut StaticBody2D, animation: &str, cell: Vector2) {
        let tile = self.bounds.size / self.tiles.to_vector2();
        if let Some(picture) =
            self.frames.as_ref().and_then(|frames| frames.get_frame_texture(animation, 0))
        {
            body.draw_texture_rect(
                &picture,
                Rect2::new(self.bounds.position + cell * tile, tile),
                false,
            );
        }
    }
}
