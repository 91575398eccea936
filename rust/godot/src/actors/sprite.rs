//! An actor's animated sprite.

use godot::classes::canvas_item::TextureFilter;
use godot::classes::{AnimatedSprite2D, SpriteFrames};
use godot::prelude::*;

use super::parts::{Parts, box_shape, standing};
use crate::engine::{alive, in_editor, load_shipped};
use crate::units::TileScale;

/// The name of a child that holds the user's look for an actor, with its feet at the origin.
pub const ART: &str = "Art";

#[derive(Default)]
pub struct ActorSprite {
    sprite: Option<Gd<AnimatedSprite2D>>,
    art: Option<Gd<Node2D>>,
    animation: &'static str,
    shift: Vector2,
    stretch: Option<Vector2>,
    /// Whether the sprite was made here, and stands on the origin.
    is_made: bool,
    is_paused: bool,
}

impl ActorSprite {
    /// Uses the actor's own art or AnimatedSprite2D if it has one. Otherwise it shows `frames`, or
    /// the shipped `fallback` if the actor has nothing else to show.
    pub fn new(
        actor: &mut Node,
        parts: &mut Parts,
        frames: Option<Gd<SpriteFrames>>,
        fallback: &str,
        scale: Vector2,
    ) -> Self {
        let children = actor.get_children();
        let art: Option<Gd<Node2D>> = actor.try_get_node_as(ART);
        let in_art = art.iter().flat_map(|art| {
            art.find_children_ex("*").type_("AnimatedSprite2D").owned(false).done().front()
        });
        let mut own = children
            .iter_shared()
            .chain(in_art)
            .find_map(|child| child.try_cast::<AnimatedSprite2D>().ok());
        if in_editor() && (own.is_some() || art.is_some()) {
            return Self::default();
        } else if own.is_some() || art.is_some() {
            own.iter_mut()
                .filter(|sprite| art.is_some() && sprite.get_sprite_frames().is_some())
                .for_each(|sprite| sprite.play());
            return Self { sprite: own, art, ..Self::default() };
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
        Self { sprite: Some(parts.add(actor, sprite)), is_made: true, ..Self::default() }
    }

    pub fn has(&self, animation: &str) -> bool {
        let frames = alive(&self.sprite).and_then(|sprite| sprite.get_sprite_frames());
        frames.is_some_and(|frames| frames.has_animation(animation))
    }

    /// Plays an animation if the frames have it, and faces left if `facing` is below 0.
    pub fn show(&mut self, animation: &'static str, facing: f32) {
        match (alive(&self.art), alive(&self.sprite)) {
            _ if facing == 0.0 => {}
            (Some(mut art), _) => {
                let scale = art.get_scale();
                art.set_scale(Vector2::new(scale.x.copysign(facing), scale.y));
            }
            (None, Some(mut sprite)) => sprite.set_flip_h(facing < 0.0),
            (None, None) => {}
        }
        if std::mem::replace(&mut self.animation, animation) != animation
            && self.has(animation)
            && let Some(mut sprite) = alive(&self.sprite)
        {
            sprite.play_ex().name(animation).done();
            self.is_paused = false;
        }
    }

    /// How long an animation takes, or 0 if the frames lack it.
    pub fn seconds_of(&self, animation: &str) -> f64 {
        let frames = alive(&self.sprite).and_then(|sprite| sprite.get_sprite_frames());
        frames.filter(|frames| frames.has_animation(animation)).map_or(0.0, |frames| {
            f64::from(frames.get_frame_count(animation))
                / frames.get_animation_speed(animation).max(1.0)
        })
    }

    /// Stops the animation at its frame, or lets it go on.
    pub fn set_paused(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused
            && let Some(mut sprite) = alive(&self.sprite)
        {
            if is_paused { sprite.pause() } else { sprite.play() }
        }
    }

    /// Hangs the sprite from the origin, in place of standing it there.
    pub fn hanging(self) -> Self {
        if let Some(mut sprite) = alive(&self.sprite).filter(|_| self.is_made) {
            let offset = sprite.get_offset();
            sprite.set_offset(-offset);
        }
        self
    }

    /// Draws it this many pixels away from where it was.
    pub fn shift_to(&mut self, shift: Vector2) {
        let step = shift - std::mem::replace(&mut self.shift, shift);
        if let Some(mut node) = self.node().filter(|_| step != Vector2::ZERO) {
            node.translate(step);
        }
    }

    /// Scales it by this, from the scale that it had.
    pub fn stretch_to(&mut self, stretch: Vector2) {
        let step = stretch / self.stretch.replace(stretch).unwrap_or(Vector2::ONE);
        if let Some(mut node) = self.node().filter(|_| step != Vector2::ONE) {
            node.apply_scale(step);
        }
    }

    pub fn set_visible(&self, is_visible: bool) {
        if let Some(mut node) = self.node() {
            node.set_visible(is_visible);
        }
    }

    fn node(&self) -> Option<Gd<Node2D>> {
        alive(&self.art).or(alive(&self.sprite).map(Gd::upcast))
    }
}

/// Gives an area a box of `size` tiles and a look, and plays `idle`.
pub fn furnish_area(
    area: &mut Node,
    size: Vector2,
    tile_size: Vector2i,
    frames: Option<Gd<SpriteFrames>>,
    fallback: &str,
) -> ActorSprite {
    let scale = TileScale::local(tile_size);
    let mut parts = Parts::default();
    parts.add(area, box_shape(standing(scale.size() * size)));
    let mut look = ActorSprite::new(area, &mut parts, frames, fallback, scale.of_art());
    look.show("idle", 0.0);
    look
}
