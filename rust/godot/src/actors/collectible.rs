use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, IArea2D, SpriteFrames};
use godot::prelude::*;

use super::contact::{is_player, listen_for_bodies, report, watch_for_players};
use super::sprite::{ActorSprite, furnish_area};
use crate::engine::{alive, later};
use crate::units::ART_TILE;

/// Something to pick up. It fills one cell, and is freed when a player touches it.
#[derive(GodotClass)]
#[class(tool, base = Area2D)]
pub struct FootholdCollectible {
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    pub tile_size: Vector2i,
    /// Its look, drawn for 16 px tiles, with the animation `idle`. A child sprite is shown instead.
    #[export]
    sprite_frames: Option<Gd<SpriteFrames>>,
    look: Option<ActorSprite>,
    taker: Option<Gd<Node2D>>,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for FootholdCollectible {
    fn init(base: Base<Area2D>) -> Self {
        watch_for_players(base.to_init_gd());
        Self { tile_size: ART_TILE, sprite_frames: None, look: None, taker: None, base }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::READY && self.look.is_none() {
            let tile_size = self.tile_size;
            let frames = self.sprite_frames.clone();
            let look = furnish_area(
                &mut self.base_mut(),
                Vector2::ONE,
                tile_size,
                frames,
                "art/coin.tres",
            );
            self.look = Some(look);
            listen_for_bodies(&mut self.base_mut());
        }
    }
}

#[godot_api]
impl FootholdCollectible {
    /// A player took it. It is freed at the end of the frame.
    #[signal]
    fn collected(body: Gd<Node2D>);

    #[func]
    fn _on_body_entered(&mut self, body: Gd<Node2D>) {
        if is_player(&body) && self.taker.replace(body).is_none() {
            later(&self.to_gd(), |mut this| {
                this.queue_free();
                let taker = alive(&this.bind().taker);
                report(
                    &this,
                    ("collected", &[taker.to_variant()]),
                    ("collected", &[this.to_variant()]),
                );
            });
        }
    }
}
