use foothold_core::{Movement, TileKind};
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, CharacterBody2D, IArea2D, SpriteFrames};
use godot::prelude::*;

use super::contact::{is_player, listen_for_bodies, watch_for_all};
use super::parts::{Parts, box_shape, trigger_of};
use super::sprite::ActorSprite;
use crate::engine::{announce_later, in_editor};
use crate::scenes::roles::SPRINGS;
use crate::units::{ART_TILE, TileScale};

/// A spring, which throws up a player that touches it.
///
/// It sets the `velocity.y` of any CharacterBody2D that is not an enemy. Its origin is the middle of
/// its foot. It makes its own shape, and is in the group "springs".
#[derive(GodotClass)]
#[class(tool, base = Area2D)]
pub struct FootholdSpring {
    /// The upward speed that it gives, in tiles a second. An applier sets it. With 0, a
    /// `FootholdPlayer` gets its profile's, and any other body gets the default profile's.
    #[export(range = (0.0, 100.0, 0.1, or_greater))]
    pub launch_speed: f64,
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    pub tile_size: Vector2i,
    /// Its look, drawn for 16 px tiles, with the animations `idle` and `launch`. A child sprite is
    /// shown instead.
    #[export]
    sprite_frames: Option<Gd<SpriteFrames>>,
    look: Option<ActorSprite>,
    /// The seconds for which `launch` still plays.
    recoil: f64,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for FootholdSpring {
    fn init(base: Base<Area2D>) -> Self {
        watch_for_all(base.to_init_gd());
        base.to_init_gd().add_to_group(Self::GROUP);
        Self {
            launch_speed: 0.0,
            tile_size: ART_TILE,
            sprite_frames: None,
            look: None,
            recoil: 0.0,
            base,
        }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY if self.look.is_none() => self.make_parts(),
            CanvasItemNotification::INTERNAL_PHYSICS_PROCESS => self.settle(),
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdSpring {
    /// It threw a body.
    #[signal]
    fn launched(body: Gd<Node2D>);

    #[func(gd_self)]
    fn _on_body_entered(mut this: Gd<Self>, body: Gd<Node2D>) {
        // An area reports a body a tick or two late, so a FootholdPlayer looks for springs itself.
        if body.is_class("FootholdPlayer") || !is_player(&body) {
            return;
        }
        let mut spring = this.bind_mut();
        let speed = spring.own_speed().unwrap_or_else(|| Movement::default().launch_speed());
        let tile = TileScale::local(spring.tile_size).in_world(&spring.base()).size();
        let mut character = body.clone().cast::<CharacterBody2D>();
        let across = character.get_velocity().x;
        character.set_velocity(Vector2::new(across, -speed as f32 * tile.y));
        spring.show_launch(&body);
    }
}

impl FootholdSpring {
    pub const GROUP: &str = SPRINGS;
    pub const DEFAULT_LOOK: &str = "art/village_spring.tres";

    /// Its shape, in its own pixels.
    pub fn trigger(&self) -> Rect2 {
        Transform2D::IDENTITY.scaled(TileScale::local(self.tile_size).size())
            * trigger_of(TileKind::Spring)
    }

    /// None if it leaves the speed to the profile.
    pub fn own_speed(&self) -> Option<f64> {
        Some(self.launch_speed).filter(|speed| speed.is_finite() && *speed > 0.0)
    }

    pub fn show_launch(&mut self, body: &Gd<Node2D>) {
        if let Some(look) = &mut self.look {
            look.show("launch", 0.0);
            self.recoil = look.seconds_of("launch");
        }
        self.base_mut().set_physics_process_internal(true);
        announce_later(&self.to_gd(), "launched", &[body.to_variant()]);
    }

    fn make_parts(&mut self) {
        let frames = self.sprite_frames.clone();
        let zoom = TileScale::local(self.tile_size).of_art();
        let shape = box_shape(self.trigger());
        let mut parts = Parts::default();
        parts.add(&mut self.base_mut(), shape);
        let mut look =
            ActorSprite::new(&mut self.base_mut(), &mut parts, frames, Self::DEFAULT_LOOK, zoom);
        look.show("idle", 0.0);
        self.look = Some(look);
        if !in_editor() {
            listen_for_bodies(&mut self.base_mut());
        }
    }

    fn settle(&mut self) {
        self.recoil -= self.base().get_physics_process_delta_time();
        if self.recoil <= 0.0 {
            self.look.iter_mut().for_each(|look| look.show("idle", 0.0));
            self.base_mut().set_physics_process_internal(false);
        }
    }
}
