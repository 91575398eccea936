use godot::classes::character_body_2d::MotionMode;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{CharacterBody2D, ICharacterBody2D, Input, SpriteFrames};
use godot::prelude::*;

use super::PLAYER_LAYER;
use super::controls::Controls;
use super::parts::{Parts, box_shape, standing};
use super::sprite::ActorSprite;
use crate::engine::in_editor;
use crate::units::{ART_TILE, TileScale};

/// A top-down character that walks in any direction, with arrows or WASD, or a gamepad.
///
/// An applier makes one for a top-down dungeon, unless the game has a player of its own. It makes
/// its own collision shape, and its origin is the middle of that box's bottom edge.
#[derive(GodotClass)]
#[class(tool, base = CharacterBody2D)]
pub struct FootholdWalker {
    /// In tiles a second.
    #[export(range = (0.0, 30.0, 0.1, or_greater))]
    speed: f32,
    /// Its box, in tiles. An applier sets it to the dungeon's.
    #[export]
    pub body_size: Vector2,
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    pub tile_size: Vector2i,
    /// Its look, drawn for 16 px tiles, with the animations `idle` and `run`. A child sprite is
    /// shown instead.
    #[export]
    sprite_frames: Option<Gd<SpriteFrames>>,
    built_for: Option<(Vector2, Vector2i)>,
    parts: Parts,
    look: ActorSprite,
    base: Base<CharacterBody2D>,
}

#[godot_api]
impl ICharacterBody2D for FootholdWalker {
    fn init(base: Base<CharacterBody2D>) -> Self {
        let mut body = base.to_init_gd();
        body.set_collision_layer(PLAYER_LAYER);
        body.set_motion_mode(MotionMode::FLOATING);
        body.set_wall_min_slide_angle(0.0);

        Self {
            speed: 7.0,
            body_size: Vector2::splat(0.75),
            tile_size: ART_TILE,
            sprite_frames: None,
            built_for: None,
            parts: Parts::default(),
            look: ActorSprite::default(),
            base,
        }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY => {
                self.fit_parts();
                if !in_editor() {
                    Controls::ensure_walking_actions();
                    self.base_mut().set_physics_process(true);
                }
            }
            CanvasItemNotification::PHYSICS_PROCESS if !in_editor() => self.walk(),
            _ => {}
        }
    }
}

impl FootholdWalker {
    fn walk(&mut self) {
        self.fit_parts();
        let [left, right, up, down] = Controls::WALKING;
        let direction = Input::singleton().get_vector(left, right, up, down);
        let velocity =
            direction * self.speed * TileScale::local(self.tile_size).in_world(&self.base()).size();
        self.base_mut().set_velocity(velocity);
        self.base_mut().move_and_slide();
        self.look.show(if direction == Vector2::ZERO { "idle" } else { "run" }, direction.x);
    }

    fn fit_parts(&mut self) {
        let wanted = (self.body_size, self.tile_size);
        if self.built_for.replace(wanted) == Some(wanted) {
            return;
        }
        let scale = TileScale::local(self.tile_size);
        let size = self.body_size;
        let mut parts = std::mem::take(&mut self.parts);
        let frames = self.sprite_frames.clone();
        parts.clear(&mut self.base_mut());
        parts.add(&mut self.base_mut(), box_shape(standing(scale.size() * size)));
        let look = ActorSprite::new(
            &mut self.base_mut(),
            &mut parts,
            frames,
            "art/player.tres",
            scale.of_art() * size.x.max(1.0),
        );
        self.parts = parts;
        self.look = look;
        self.look.show("idle", 0.0);
    }
}
