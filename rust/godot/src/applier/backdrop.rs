//! The sky and the parallax layers behind a map.

use godot::classes::canvas_item::TextureRepeat;
use godot::classes::{ClassDb, Sprite2D};
use godot::prelude::*;

use super::Dressing;
use crate::units::TileScale;

/// Behind everything that a game is likely to have.
const Z_INDEX: i32 = -100;
/// How far a layer reaches past each end of the map, in tiles, for cameras that are zoomed out.
const OVERHANG: f32 = 64.0;

/// `size` is the map's, in pixels, and `origin_x` its left edge in the world.
pub fn build(dressing: &Dressing, scale: TileScale, size: Vector2, origin_x: f32) -> Gd<Node2D> {
    let mut backdrop = Node2D::new_alloc();
    backdrop.set_z_index(Z_INDEX);

    let mut sky = Sprite2D::new_alloc();
    sky.set_name("Sky");
    sky.set_texture(&dressing.sky);
    sky.set_centered(false);
    let overhang = OVERHANG * scale.size().x;
    sky.set_position(Vector2::new(-overhang, 0.0));
    sky.set_scale((size + Vector2::new(2.0 * overhang, 0.0)) / dressing.sky.get_size());
    backdrop.add_child(&sky);

    for (index, (texture, scroll)) in dressing.backgrounds.iter().enumerate() {
        let zoom = scale.of_art();
        let mut strip = Sprite2D::new_alloc();
        strip.set_name("Strip");
        strip.set_texture(texture);
        strip.set_centered(false);
        strip.set_texture_repeat(TextureRepeat::ENABLED);
        strip.set_region_enabled(true);
        strip.set_region_rect(Rect2::new(
            Vector2::ZERO,
            Vector2::new((size.x + 2.0 * overhang) / zoom.x, texture.get_size().y),
        ));
        strip.set_scale(zoom);
        strip.set_position(Vector2::new(-overhang, size.y - texture.get_size().y * zoom.y));

        // The 4.3 API marks Parallax2D as experimental, so it has no Rust type.
        let mut layer: Gd<Node2D> = ClassDb::singleton().instantiate("Parallax2D").to();
        layer.set_name(&format!("Layer{}", index + 1));
        layer.set("scroll_scale", &Vector2::new(*scroll, 1.0).to_variant());
        // Parallax is measured from the world's origin, not from the map's.
        layer.set("scroll_offset", &Vector2::new(-origin_x * (1.0 - scroll), 0.0).to_variant());
        layer.add_child(&strip);
        backdrop.add_child(&layer);
    }
    backdrop
}
