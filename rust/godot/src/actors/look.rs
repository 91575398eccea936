//! An actor's animated sprite.

use godot::classes::canvas_item::TextureFilter;
use godot::classes::{AnimatedSprite2D, SpriteFrames};
use godot::prelude::*;

use super::parts::Parts;
use crate::engine::{alive, in_editor, load_shipped};

#[derive(Default)]
pub struct Look {
    sprite: Option<Gd<AnimatedSprite2D>>,
    animation: &'static str,
}

impl Look {
    /// Uses the actor's own AnimatedSprite2D if it has one. Otherwise it shows `frames`, or the
    /// shipped `fallback` if the actor has nothing else to show.
    pub fn new(
        actor: &mut Node,
        parts: &mut Parts,
        frames: Option<Gd<SpriteFrames>>,
        fallback: &str,
        scale: Vector2,
    ) -> Self {
        let children = actor.get_children();
        if let Some(own) = children.iter_shared().find_map(|child| child.try_cast().ok()) {
            return Self { sprite: (!in_editor()).then_some(own), animation: "" };
        }
        let is_drawn = |child: Gd<Node>| {
            ["Sprite2D", "Polygon2D", "ColorRect", "TextureRect"]
                .iter()
                .any(|class| child.is_class(*class))
        };
        let shipped =
            || load_shipped(fallback).inspect_err(|message| godot_error!("{message}")).ok();
        let Some(frames) =
            frames.or_else(|| (!children.iter_shared().any(is_drawn)).then(shipped).flatten())
        else {
            return Self::default();
        };
        let mut sprite = AnimatedSprite2D::new_alloc();
        sprite.set_sprite_frames(&frames);
        let frame = frames.get_frame_texture(&sprite.get_animation(), 0);
        sprite.set_offset(Vector2::new(0.0, -frame.map_or(0.0, |frame| frame.get_size().y) / 2.0));
        sprite.set_scale(scale);
        sprite.set_texture_filter(TextureFilter::NEAREST);
        Self { sprite: Some(parts.add(actor, sprite)), animation: "" }
    }

    /// Plays an animation if the frames have it, and faces left if `facing` is below 0.
    pub fn show(&mut self, animation: &'static str, facing: f32) {
        let Some(mut sprite) = alive(&self.sprite) else { return };
        if facing != 0.0 {
            sprite.set_flip_h(facing < 0.0);
        }
        if std::mem::replace(&mut self.animation, animation) != animation
            && sprite.get_sprite_frames().is_some_and(|frames| frames.has_animation(animation))
        {
            sprite.play_ex().name(animation).done();
        }
    }
}
