//! The chain that a falling trap hangs on, and the frame that holds it where there is no roof.

use godot::classes::canvas_item::{TextureFilter, TextureRepeat};
use godot::classes::{Sprite2D, Texture2D};
use godot::prelude::*;

use super::parts::Parts;
use crate::engine::{alive, load_shipped};
use crate::units::{ART_TILE, TileScale};

/// From the stone's middle to each post of the frame, in tiles.
const POST_DISTANCE: f32 = 0.625;
/// From the stone's top to the frame's gable, in tiles.
const GABLE_DISTANCE: f32 = 0.375;

/// It is only a picture. Heights are in tiles above the floor.
pub struct TrapSupport {
    chain: Option<Gd<Sprite2D>>,
    /// The height of the chain's upper end.
    anchor: f32,
}

impl TrapSupport {
    /// `top` is the height of the hanging stone's top. Without a `roof`, it gets a frame.
    pub fn new(trap: &mut Node, scale: TileScale, top: f32, roof: Option<f32>) -> Self {
        let mut picture = Node2D::new_alloc();
        picture.set_scale(scale.of_art());
        picture.set_texture_filter(TextureFilter::NEAREST);
        picture.set_draw_behind_parent(true);
        let anchor = roof.unwrap_or(top + GABLE_DISTANCE);
        let chain = add_strip(&mut picture, "art/trap_chain.png", 0.0, anchor);
        if roof.is_none() {
            for x in [-POST_DISTANCE, POST_DISTANCE] {
                let post = add_strip(&mut picture, "art/trap_post.png", x, anchor);
                post.into_iter().for_each(|post| lengthen(post, anchor));
            }
            if let Some(mut gable) = add_strip(&mut picture, "art/trap_gable.png", 0.0, anchor) {
                gable.set_region_enabled(false);
                let height = gable.get_rect().size.y;
                gable.translate(Vector2::UP * height);
            }
        }
        Parts::default().add(trap, picture);
        Self { chain, anchor }
    }

    /// Lets the chain out until it ends at a height.
    pub fn reach_down_to(&self, height: f32) {
        if let Some(chain) = alive(&self.chain) {
            lengthen(chain, (self.anchor - height).max(0.0));
        }
    }
}

/// Adds an image that repeats downward from a height, with its middle at `x`.
fn add_strip(picture: &mut Node2D, file: &str, x: f32, height: f32) -> Option<Gd<Sprite2D>> {
    let image: Gd<Texture2D> =
        load_shipped(file).inspect_err(|message| godot_error!("{message}")).ok()?;
    let mut strip = Sprite2D::new_alloc();
    strip.set_texture(&image);
    strip.set_centered(false);
    strip.set_region_enabled(true);
    strip.set_region_rect(Rect2::new(Vector2::ZERO, image.get_size()));
    strip.set_texture_repeat(TextureRepeat::ENABLED);
    let top_middle = Vector2::new(x, -height) * ART_TILE.to_vector2();
    strip.set_position(top_middle + Vector2::LEFT * image.get_size().x / 2.0);
    picture.add_child(&strip);
    Some(strip)
}

fn lengthen(mut strip: Gd<Sprite2D>, tiles: f32) {
    let width = strip.get_region_rect().size.x;
    strip.set_region_rect(Rect2::from_components(0.0, 0.0, width, tiles * ART_TILE.y as f32));
}
