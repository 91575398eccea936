//! Darkens Foothold's own ground with its depth, so that the eye goes to the surface.

use std::ops::Range;

use foothold_core::scenery::depths;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Sprite2D};
use godot::prelude::*;

use super::build::Build;
use crate::catalog::Slot;
use crate::engine::add_named;

/// The shade's opacity in a cell that is so many cells from the open air. A small edit of the surface leaves none hanging in the air.
const OPACITIES: [u8; 8] = [0, 0, 0, 30, 60, 85, 105, 120];
/// A texture may be no larger than 2048 pixels on some devices.
const PIECE_TILES: i32 = 1024;

impl Build {
    /// Adds it for some columns of a stage.
    pub(super) fn add_shade(&self, root: &Gd<Node2D>, columns: Range<i32>) {
        let is_ours = self.asset_set.brush(Slot::Ground).is_some_and(|brush| brush.is_shipped);
        let Some(map) =
            self.blueprint.stage().filter(|map| is_ours && self.back_walls && !map.climbs)
        else {
            return;
        };
        let grid = &map.level().grid;
        for first in columns.clone().step_by(PIECE_TILES as usize) {
            let width = PIECE_TILES.min(columns.end - first);
            // The filter blends each piece with one more column on each side, so that two pieces meet without a seam.
            let depths = depths(grid, first - 1..first + width + 1, OPACITIES.len() as u8 - 1);
            let pixels: Vec<u8> =
                depths.into_iter().flat_map(|depth| [0, OPACITIES[usize::from(depth)]]).collect();
            let image = Image::create_from_data(
                width + 2,
                grid.height(),
                false,
                Format::LA8,
                &pixels.into(),
            );
            let mut shade = Sprite2D::new_alloc();
            shade.set_texture(
                image.and_then(|image| ImageTexture::create_from_image(&image)).as_ref(),
            );
            shade.set_texture_filter(TextureFilter::LINEAR);
            shade.set_centered(false);
            shade.set_region_enabled(true);
            shade.set_region_rect(Rect2::from_components(
                1.0,
                0.0,
                width as f32,
                grid.height() as f32,
            ));
            shade.set_scale(self.scale().size());
            shade.set_position(Vector2::new(first as f32 * self.scale().size().x, 0.0));
            shade.set_meta("_edit_lock_", &true.to_variant());
            add_named(root, &format!("Shade{}", (first - columns.start) / PIECE_TILES + 1), &shade);
        }
    }
}
