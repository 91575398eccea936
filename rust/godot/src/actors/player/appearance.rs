//! The player's collision shape and its sprite, which both follow its profile.

use foothold_core::motion::{Input as PlayerInput, Senses};
use foothold_core::{BodyShape, Movement, Point};
use godot::classes::SpriteFrames;
use godot::prelude::*;

use super::FootholdPlayer;
use crate::actors::parts::{box_shape, outline, standing};
use crate::actors::sprite::ActorSprite;
use crate::units::TileScale;

/// What the shape and the sprite were made for.
#[derive(PartialEq)]
pub(super) struct PartsKey {
    body_size: [f64; 2],
    body_shape: BodyShape,
    tile_size: Vector2i,
    frames: Option<Gd<SpriteFrames>>,
}

impl FootholdPlayer {
    pub(super) fn fit_parts(&mut self, profile: &Movement) {
        let wanted = Some(PartsKey {
            body_size: profile.body_size,
            body_shape: profile.body_shape,
            tile_size: self.tile_size,
            frames: self.sprite_frames.clone(),
        });
        if self.built_for == wanted || !profile.faults().is_empty() {
            return;
        }
        self.built_for = wanted;
        let scale = TileScale::local(self.tile_size);
        let size = scale.pixels(Point::new(profile.body_size[0], profile.body_size[1]));
        let mut shape = box_shape(standing(size));
        let (outline, turn) = outline(size, profile.body_shape);
        shape.set_shape(&outline);
        shape.set_rotation(turn);
        let drawn_for = Movement::default().body_size;
        let stretch = Vector2::new(
            (profile.body_size[0] / drawn_for[0]) as f32,
            (profile.body_size[1] / drawn_for[1]) as f32,
        );
        let mut parts = std::mem::take(&mut self.parts);
        let frames = self.sprite_frames.clone();
        self.look.shift_to(Vector2::ZERO);
        self.look.stretch_to(Vector2::ONE);
        parts.clear(&mut self.base_mut());
        parts.add(&mut self.base_mut(), shape);
        let look = ActorSprite::new(
            &mut self.base_mut(),
            &mut parts,
            frames,
            "art/player.tres",
            scale.of_art() * stretch,
        );
        self.parts = parts;
        self.look = look;
        self.look.show("idle", 0.0);
    }

    /// Draws its sprite this many times as wide and as tall as usual.
    pub fn stretch_sprite(&mut self, stretch: Vector2) {
        self.look.stretch_to(stretch);
    }

    pub fn show_sprite(&mut self, is_shown: bool) {
        self.look.set_visible(is_shown);
    }

    pub(super) fn animate(&mut self, profile: &Movement, buttons: PlayerInput, senses: Senses) {
        let motion = &self.motion;
        let velocity = motion.velocity;
        let plain = match (self.base().is_on_floor(), velocity) {
            (_, Point { y: ..0.0, .. }) => "jump",
            (false, _) => "fall",
            (true, Point { x: 0.0, .. }) => "idle",
            (true, _) => "run",
        };
        let glide_speed = profile.added.glide_fall_speed;
        let (special, facing) = match plain {
            _ if motion.is_climbing() => ("climb", buttons.direction),
            _ if motion.is_dashing() => ("dash", velocity.x),
            "fall" if motion.is_sliding() => ("wall_slide", senses.wall.into()),
            "fall" if buttons.jump && velocity.y == glide_speed && glide_speed > 0.0 => {
                ("glide", buttons.direction)
            }
            "run" if buttons.sprint && profile.added.sprint_speed > 0.0 => {
                ("sprint", buttons.direction)
            }
            _ if motion.wall_jumps() => (plain, velocity.x),
            _ => (plain, buttons.direction),
        };
        let animation = if special != plain && self.look.has(special) { special } else { plain };
        self.look.show(animation, facing as f32);
        self.look.set_paused(animation == "climb" && velocity == Point::default());
    }
}
