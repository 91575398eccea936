//! Gives a CharacterBody2D the floor settings of a profile.

use foothold_core::AddedSettings;
use godot::classes::CharacterBody2D;
use godot::prelude::*;

/// Only the settings that a profile changes from their defaults are put on the node, so that the
/// node keeps the others as the user set them.
#[derive(Default)]
pub struct FloorSettings {
    /// Each property that is overridden, with the profile's value.
    applied: Vec<(&'static str, Variant)>,
    /// The node's own values for those.
    own: Vec<(&'static str, Variant)>,
}

impl FloorSettings {
    /// `tile_height` is in the world's pixels.
    pub fn apply(
        &mut self,
        body: &mut CharacterBody2D,
        settings: &AddedSettings,
        tile_height: f32,
    ) {
        let defaults = properties(&AddedSettings::default(), tile_height);
        let wanted: Vec<_> = properties(settings, tile_height)
            .into_iter()
            .filter(|property| !defaults.contains(property))
            .collect();
        if wanted == self.applied {
            return;
        }
        for (name, value) in self.own.drain(..) {
            body.set(name, &value);
        }
        for (name, value) in &wanted {
            self.own.push((name, body.get(*name)));
            body.set(*name, value);
        }
        self.applied = wanted;
    }
}

fn properties(settings: &AddedSettings, tile_height: f32) -> [(&'static str, Variant); 6] {
    [
        ("floor_max_angle", settings.floor_max_angle.to_radians().to_variant()),
        ("floor_snap_length", (settings.floor_snap_length * f64::from(tile_height)).to_variant()),
        ("floor_constant_speed", settings.floor_constant_speed.to_variant()),
        ("floor_stop_on_slope", settings.floor_stop_on_slope.to_variant()),
        ("floor_block_on_wall", settings.floor_block_on_wall.to_variant()),
        ("slide_on_ceiling", settings.slide_on_ceiling.to_variant()),
    ]
}
