use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, IArea2D, SpriteFrames};
use godot::prelude::*;

use super::PLAYER_LAYER;
use super::look::Look;
use super::parts::{Parts, box_shape, standing};
use crate::engine::announce;
use crate::units::{ART_TILE, TileScale};

/// The flag at the end of a stage. Its origin is the middle of its foot.
#[derive(GodotClass)]
#[class(tool, base = Area2D)]
pub struct FootholdGoal {
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    pub tile_size: Vector2i,
    /// Its look, drawn for 16 px tiles, with the animation `idle`. A child sprite is shown instead.
    #[export]
    sprite_frames: Option<Gd<SpriteFrames>>,
    look: Option<Look>,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for FootholdGoal {
    fn init(base: Base<Area2D>) -> Self {
        base.to_init_gd().set_collision_layer(0);
        base.to_init_gd().set_collision_mask(PLAYER_LAYER);
        Self { tile_size: ART_TILE, sprite_frames: None, look: None, base }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::READY && self.look.is_none() {
            let (scale, frames, mut parts) =
                (TileScale::local(self.tile_size), self.sprite_frames.clone(), Parts::default());
            parts.add(
                &mut self.base_mut(),
                box_shape(standing(scale.size() * Vector2::new(1.0, 2.0))),
            );
            let look = Look::new(
                &mut self.base_mut(),
                &mut parts,
                frames,
                "art/goal.tres",
                scale.of_art(),
            );
            self.look.insert(look).show("idle", 0.0);
            let entered = self.base().callable("_on_body_entered");
            self.base_mut().connect("body_entered", &entered);
        }
    }
}

#[godot_api]
impl FootholdGoal {
    /// A CharacterBody2D on a layer of its `collision_mask` came to it.
    #[signal]
    fn reached(body: Gd<Node2D>);

    #[func(gd_self)]
    fn _on_body_entered(this: Gd<Self>, body: Gd<Node2D>) {
        if body.is_class("CharacterBody2D") {
            announce(&this, "reached", &[body.to_variant()]);
        }
    }
}
