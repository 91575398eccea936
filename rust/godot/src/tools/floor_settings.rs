//! How a measured body's `move_and_slide` treats slopes.

use foothold_core::AddedSettings;
use foothold_core::settings::limit_of;
use godot::classes::CharacterBody2D;
use godot::prelude::*;

/// They are kept apart from the body, since the game may free that before the measuring is over.
#[derive(Clone, Copy, Default)]
pub struct FloorSettings {
    max_degrees: f32,
    snap_pixels: f32,
    constant_speed: bool,
    stop_on_slope: bool,
    block_on_wall: bool,
    slide_on_ceiling: bool,
}

impl FloorSettings {
    pub fn of(body: &Gd<CharacterBody2D>) -> Self {
        Self {
            max_degrees: body.get_floor_max_angle().to_degrees(),
            // Godot's default of one pixel is too little to count on.
            snap_pixels: Some(body.get_floor_snap_length())
                .filter(|pixels| *pixels > 1.0)
                .unwrap_or(0.0),
            constant_speed: body.is_floor_constant_speed_enabled(),
            stop_on_slope: body.is_floor_stop_on_slope_enabled(),
            block_on_wall: body.is_floor_block_on_wall_enabled(),
            slide_on_ceiling: body.is_slide_on_ceiling_enabled(),
        }
    }

    /// `tile_height` is in pixels.
    pub fn add_to(self, added: &mut AddedSettings, tile_height: f32) {
        let within_its_limit = |name: &str, value: f32| {
            let thousandths = (f64::from(value) * 1000.0).round() / 1000.0;
            limit_of(name).map_or(thousandths, |limit| thousandths.clamp(limit.min, limit.max))
        };
        added.floor_max_angle = within_its_limit("floor_max_angle", self.max_degrees);
        added.floor_snap_length =
            within_its_limit("floor_snap_length", self.snap_pixels / tile_height);
        added.floor_constant_speed = self.constant_speed;
        added.floor_stop_on_slope = self.stop_on_slope;
        added.floor_block_on_wall = self.block_on_wall;
        added.slide_on_ceiling = self.slide_on_ceiling;
    }
}
