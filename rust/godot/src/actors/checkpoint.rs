use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, IArea2D, SpriteFrames};
use godot::prelude::*;

use super::FootholdPlayer;
use super::contact::{is_player, listen_for_bodies, report, watch_for_players};
use super::sprite::{ActorSprite, furnish_area};
use crate::units::ART_TILE;

/// Tall enough that a jump past it counts.
const SIZE_TILES: Vector2 = Vector2::new(1.0, 6.0);

/// A place to come back to. The first touch lights it, and makes it a `FootholdPlayer`'s
/// `respawn_position`.
#[derive(GodotClass)]
#[class(tool, base = Area2D)]
pub struct FootholdCheckpoint {
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    pub tile_size: Vector2i,
    /// Its look, drawn for 16 px tiles, with the animations `idle` and `lit`. A child sprite is
    /// shown instead.
    #[export]
    sprite_frames: Option<Gd<SpriteFrames>>,
    look: Option<ActorSprite>,
    is_lit: bool,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for FootholdCheckpoint {
    fn init(base: Base<Area2D>) -> Self {
        watch_for_players(base.to_init_gd());
        Self { tile_size: ART_TILE, sprite_frames: None, look: None, is_lit: false, base }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::READY && self.look.is_none() {
            let tile_size = self.tile_size;
            let frames = self.sprite_frames.clone();
            let look = furnish_area(
                &mut self.base_mut(),
                SIZE_TILES,
                tile_size,
                frames,
                "art/checkpoint.tres",
            );
            self.look = Some(look);
            listen_for_bodies(&mut self.base_mut());
        }
    }
}

#[godot_api]
impl FootholdCheckpoint {
    /// A player came to it for the first time.
    #[signal]
    fn reached(body: Gd<Node2D>);

    #[func(gd_self)]
    fn _on_body_entered(mut this: Gd<Self>, body: Gd<Node2D>) {
        if !is_player(&body) || std::mem::replace(&mut this.bind_mut().is_lit, true) {
            return;
        }
        for look in this.bind_mut().look.iter_mut() {
            look.show("lit", 0.0);
        }
        if let Ok(mut player) = body.clone().try_cast::<FootholdPlayer>() {
            let place = body.get_transform() * body.to_local(this.get_global_position());
            player.bind_mut().respawn_position = place;
        }
        report(
            &this,
            ("reached", &[body.to_variant()]),
            ("checkpoint_reached", &[this.to_variant()]),
        );
    }
}
