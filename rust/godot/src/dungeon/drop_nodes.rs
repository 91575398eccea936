//! The nodes that show what lies on a dungeon's floor.

use std::collections::BTreeMap;

use foothold_core::dungeon::{Area, Drop};
use godot::classes::{AnimatedSprite2D, Sprite2D, SpriteFrames, Texture2D};
use godot::prelude::*;

use crate::engine::load_shipped;
use crate::scenes::measure;
use crate::units::TileScale;

/// By the index of each drop.
#[derive(Default)]
pub struct DropNodes(BTreeMap<usize, Gd<Node2D>>);

impl DropNodes {
    pub fn is_shown(&self, index: usize) -> bool {
        self.0.contains_key(&index)
    }

    pub fn insert(&mut self, index: usize, node: Gd<Node2D>) {
        self.0.insert(index, node);
    }

    pub fn remove(&mut self, index: usize) {
        if let Some(mut node) = self.0.remove(&index).filter(Gd::is_instance_valid) {
            node.queue_free();
        }
    }

    pub fn free_all(self) {
        for mut node in self.0.into_values().filter(Gd::is_instance_valid) {
            node.queue_free();
        }
    }
}

/// A drop's node in its place. `look` is the user's entry of `drop_looks`.
pub fn make_drop_node(drop: &Drop, look: Option<Variant>, scale: TileScale) -> Gd<Node2D> {
    let mut node =
        look.as_ref().and_then(node_of).unwrap_or_else(|| default_node(&drop.item, scale));
    node.set_position(scale.pixels(Area::of(drop.cell).middle()));
    node.set_meta("item", &drop.item.to_variant());
    node
}

fn default_node(item: &str, scale: TileScale) -> Gd<Node2D> {
    let file = match item {
        Drop::KEY => "art/key.tres",
        Drop::TREASURE => "art/chest.tres",
        _ => "art/coin.tres",
    };
    let mut sprite =
        load_shipped(file).map_or_else(|_| Node2D::new_alloc(), |frames| animated(&frames));
    sprite.set_scale(scale.of_art());
    sprite
}

fn node_of(look: &Variant) -> Option<Gd<Node2D>> {
    if let Ok(texture) = look.try_to::<Gd<Texture2D>>() {
        let mut sprite = Sprite2D::new_alloc();
        sprite.set_texture(&texture);
        return Some(sprite.upcast());
    }
    look.try_to()
        .ok()
        .map(|frames| animated(&frames))
        .or_else(|| measure::instance(&look.try_to().ok()?))
}

fn animated(frames: &Gd<SpriteFrames>) -> Gd<Node2D> {
    let mut sprite = AnimatedSprite2D::new_alloc();
    sprite.set_sprite_frames(frames);
    if frames.has_animation(&sprite.get_animation()) {
        sprite.play();
    }
    sprite.upcast()
}
