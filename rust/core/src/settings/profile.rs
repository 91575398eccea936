//! The ways to get a jump profile: presets, a script's constants, an arc, or JSON.

use crate::abilities::{AddedSettings, Movement};
use crate::error::Error;
use crate::json;
use crate::released::JumpProfile;

/// The names that [`JumpProfile::preset`] knows.
pub const PRESET_NAMES: [&str; 6] =
    ["floaty", "floaty_double", "snappy", "snappy_double", "classic", "godot_template"];

/// The names that [`Movement::preset`] knows: those, and the presets that have more abilities.
#[doc(hidden)]
pub const ALL_PRESET_NAMES: [&str; 7] =
    ["floaty", "floaty_double", "snappy", "snappy_double", "classic", "godot_template", "agile"];

impl JumpProfile {
    /// One of [`PRESET_NAMES`].
    pub fn preset(name: &str) -> Result<Self, Error> {
        let floaty = Self::default();
        let snappy = Self {
            run_speed: 8.0,
            jump_speed: 18.0,
            gravity: 45.0,
            fall_gravity_scale: 1.5,
            ..Self::default()
        };
        Ok(match name {
            "floaty" => floaty,
            "floaty_double" => Self { air_jumps: 1, ..floaty },
            "snappy" => snappy,
            "snappy_double" => Self { air_jumps: 1, ..snappy },
            "classic" => Self {
                run_speed: 5.6,
                jump_speed: 16.0,
                gravity: 29.0,
                fall_gravity_scale: 1.9,
                acceleration: 20.0,
                deceleration: 28.0,
                air_acceleration: 16.0,
                ..floaty
            },
            // The script template's 300 px/s, 400 px/s and 980 px/s², on 32 px tiles.
            "godot_template" => Self {
                run_speed: 9.375,
                jump_speed: 12.5,
                gravity: 30.625,
                jump_cut: 1.0,
                coyote_time: 0.0,
                jump_buffer_time: 0.0,
                can_drop_through: false,
                ..floaty
            },
            _ => return Err(no_preset(name, &PRESET_NAMES)),
        })
    }

    /// A [`plain`](Self::plain) character from a script's constants in pixels. `tile` is a tile's width and height.
    pub fn from_pixels(
        tile: [f64; 2],
        speed: f64,
        jump_velocity: f64,
        gravity: f64,
    ) -> Result<Self, Error> {
        above_zero(&[
            ("tile_size", tile[0]),
            ("tile_size", tile[1]),
            ("speed", speed),
            ("jump_velocity", jump_velocity.abs()),
            ("gravity", gravity),
        ])?;
        Self::plain(speed / tile[0], jump_velocity.abs() / tile[1], gravity / tile[1]).checked()
    }

    /// A [`plain`](Self::plain) character whose jump is so many tiles high and long, and rises for so many seconds.
    pub fn from_arc(height: f64, time_to_apex: f64, distance: f64) -> Result<Self, Error> {
        above_zero(&[("height", height), ("time_to_apex", time_to_apex), ("distance", distance)])?;
        let jump_speed = 2.0 * height / time_to_apex;
        Self::plain(distance / (2.0 * time_to_apex), jump_speed, jump_speed / time_to_apex)
            .checked()
    }

    fn checked(self) -> Result<Self, Error> {
        Movement::from(&self).checked().map(|_| self)
    }

    /// What is wrong with the numbers, one message for each fault. A profile with none can be simulated.
    pub fn faults(&self) -> Vec<String> {
        Movement::from(self).faults()
    }

    /// Every field, on one line.
    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    /// Reads a JSON object with any of the fields. The others keep their defaults.
    pub fn from_json(bytes: &[u8]) -> Result<Self, Error> {
        json::overlay(&Self::default(), json::parse(bytes)?, "a jump profile")
    }
}

impl Movement {
    /// One of [`ALL_PRESET_NAMES`].
    pub fn preset(name: &str) -> Result<Self, Error> {
        if name != "agile" {
            let profile = JumpProfile::preset(name).map_err(|_| no_preset(name, &ALL_PRESET_NAMES));
            return profile.map(|profile| Self::from(&profile));
        }
        let added = AddedSettings {
            wall_slide_speed: 4.0,
            wall_jump_scale: 0.95,
            wall_jump_push: 8.0,
            wall_jump_lock_time: 0.15,
            wall_coyote_time: 0.1,
            dash_speed: 20.0,
            dash_time: 0.2,
            dashes_on_floor: false,
            ..AddedSettings::default()
        };
        Ok(Self::new(JumpProfile::preset("snappy")?, added))
    }
}

fn no_preset(name: &str, known: &[&str]) -> Error {
    Error::setting(format!("there is no jump preset {name:?}: use one of {}", known.join(", ")))
}

fn above_zero(arguments: &[(&str, f64)]) -> Result<(), Error> {
    let wrong = arguments.iter().find(|(_, value)| !(value.is_finite() && *value > 0.0));
    wrong.map_or(Ok(()), |(name, value)| {
        Err(Error::setting(format!("{name} ({value}) is out of range: use a number above 0")))
    })
}
