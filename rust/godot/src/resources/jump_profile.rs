use foothold_core::{AddedSettings, BodyShape, Movement};
use godot::classes::{Engine, IResource};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::engine::notifying_setters;

/// How a character runs and jumps. Maps are fitted to it and proven for it.
///
/// Lengths are in tiles and times in seconds. Start from `JumpProfile.preset("snappy")`, or type in
/// the figures of your own controller.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct JumpProfile {
    /// Top horizontal speed, in tiles a second.
    #[export]
    #[var(set)]
    run_speed: f64,
    /// Upward speed at take-off, in tiles a second.
    #[export]
    #[var(set)]
    jump_speed: f64,
    /// Gravity while rising, in tiles a second squared.
    #[export]
    #[var(set)]
    gravity: f64,
    /// Jumps in mid-air. 1 is a double jump.
    #[export]
    #[var(set)]
    air_jumps: i64,
    /// Multiplies upward speed when jump is released. 1 is a fixed jump.
    #[export_group(name = "Jump and Fall")]
    #[export]
    #[var(set)]
    jump_cut: f64,
    /// Multiplies `jump_speed` for an air jump.
    #[export]
    #[var(set)]
    air_jump_scale: f64,
    /// Multiplies gravity while falling.
    #[export]
    #[var(set)]
    fall_gravity_scale: f64,
    /// In tiles a second. 0 is no limit.
    #[export]
    #[var(set)]
    max_fall_speed: f64,
    /// The fastest fall while jump is held, in tiles a second. 0 is no glide.
    #[export]
    #[var(set)]
    glide_fall_speed: f64,
    /// Whether the controller applies gravity in the take-off tick. It changes the height by up to
    /// 8%.
    #[export]
    #[var(set)]
    gravity_on_takeoff: bool,
    /// Multiplies `jump_speed` for a bounce off an enemy.
    #[export]
    #[var(set)]
    stomp_bounce_scale: f64,
    /// Whether down and jump falls through a one-way platform.
    #[export]
    #[var(set)]
    can_drop_through: bool,
    /// Horizontal, in tiles a second squared. 0 is instant.
    #[export_group(name = "Acceleration")]
    #[export]
    #[var(set)]
    acceleration: f64,
    /// On the floor with no direction held. -1 is the same as `acceleration`, and 0 is instant.
    #[export]
    #[var(set)]
    deceleration: f64,
    /// Speeding up and slowing down in the air. -1 is the same as `acceleration`, and 0 is instant.
    #[export]
    #[var(set)]
    air_acceleration: f64,
    /// Seconds after leaving a ledge in which a jump still works. The route never needs it.
    #[export_group(name = "Comforts")]
    #[export]
    #[var(set)]
    coyote_time: f64,
    /// Seconds for which a press before landing is remembered. The route never needs it.
    #[export]
    #[var(set)]
    jump_buffer_time: f64,
    /// The box around the collision shape, in tiles.
    #[export_group(name = "Body")]
    #[export]
    #[var(set)]
    body_size: Vector2,
    /// The collision shape within that box. A capsule slips off a ledge sooner.
    #[export(enum = (Box = 0, Capsule = 1))]
    #[var(set)]
    body_shape: i64,
    /// The share of full height and distance that a map may ask for.
    #[export_group(name = "Proof")]
    #[export]
    #[var(set)]
    safety_margin: f64,
    /// Physics ticks a second. 0 is the project's rate. A blueprint stores the rate that was used.
    #[export]
    #[var(set)]
    ticks_per_second: i64,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for JumpProfile {
    fn init(base: Base<Resource>) -> Self {
        Self::with_values(&Movement::default(), base)
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        super::show_limit(property);
    }
}

notifying_setters!(JumpProfile {
    set_run_speed => run_speed: f64,
    set_jump_speed => jump_speed: f64,
    set_gravity => gravity: f64,
    set_air_jumps => air_jumps: i64,
    set_jump_cut => jump_cut: f64,
    set_air_jump_scale => air_jump_scale: f64,
    set_fall_gravity_scale => fall_gravity_scale: f64,
    set_max_fall_speed => max_fall_speed: f64,
    set_glide_fall_speed => glide_fall_speed: f64,
    set_gravity_on_takeoff => gravity_on_takeoff: bool,
    set_stomp_bounce_scale => stomp_bounce_scale: f64,
    set_can_drop_through => can_drop_through: bool,
    set_acceleration => acceleration: f64,
    set_deceleration => deceleration: f64,
    set_air_acceleration => air_acceleration: f64,
    set_coyote_time => coyote_time: f64,
    set_jump_buffer_time => jump_buffer_time: f64,
    set_body_size => body_size: Vector2,
    set_body_shape => body_shape: i64,
    set_safety_margin => safety_margin: f64,
    set_ticks_per_second => ticks_per_second: i64,
});

#[godot_api(secondary)]
impl JumpProfile {
    /// The `body_shape` of a rectangle.
    #[constant]
    const BODY_BOX: i64 = 0;
    /// The `body_shape` with rounded ends.
    #[constant]
    const BODY_CAPSULE: i64 = 1;

    /// A new copy of a preset, or null if `name` is not one of `get_preset_names()`.
    #[func]
    pub fn preset(name: GString) -> Option<Gd<Self>> {
        Self::or_error(foothold_core::JumpProfile::preset(&name.to_string()))
    }

    /// A profile from the constants of a script, in pixels. `tile_size` is a number or a Vector2i,
    /// and `jump_velocity` may have either sign. It has a fixed jump and no other ability, and the
    /// default `body_size`: set what else your character has. Null, with an error, if it makes no
    /// valid profile.
    #[func]
    fn from_pixels(
        tile_size: Variant,
        speed: f64,
        jump_velocity: f64,
        gravity: f64,
    ) -> Option<Gd<Self>> {
        let tile = tile_size.try_to_relaxed::<Vector2>().map_or_else(
            |_| [tile_size.try_to_relaxed().unwrap_or(f64::NAN); 2],
            |tile| tile.to_array().map(f64::from),
        );
        Self::or_error(foothold_core::JumpProfile::from_pixels(tile, speed, jump_velocity, gravity))
    }

    /// The same from a jump's height and level distance in tiles, and its seconds of rising.
    #[func]
    fn from_arc(height: f64, time_to_apex: f64, distance: f64) -> Option<Gd<Self>> {
        Self::or_error(foothold_core::JumpProfile::from_arc(height, time_to_apex, distance))
    }

    /// `floaty`, `floaty_double`, `snappy`, `snappy_double`, `classic` and `godot_template`.
    #[func]
    fn get_preset_names() -> PackedStringArray {
        crate::engine::string_array(foothold_core::settings::PRESET_NAMES)
    }

    /// The height of a full jump with every air jump, in tiles. The getters use the continuous
    /// formulas; the proof simulates.
    #[func]
    fn get_max_height(&self) -> f64 {
        self.to_core().max_height()
    }

    /// The distance of a full jump on level ground with every air jump, in tiles.
    #[func]
    fn get_max_distance(&self) -> f64 {
        self.to_core().max_distance()
    }

    /// The seconds that the longest jump on level ground lasts.
    #[func]
    fn get_air_time(&self) -> f64 {
        self.to_core().air_time()
    }

    /// `get_max_height()` within the safety margin.
    #[func]
    fn get_safe_height(&self) -> f64 {
        self.to_core().safe_height()
    }

    /// `get_max_distance()` within the safety margin.
    #[func]
    fn get_safe_distance(&self) -> f64 {
        self.to_core().safe_distance()
    }
}

impl JumpProfile {
    pub fn from_core(profile: &Movement) -> Gd<Self> {
        Gd::from_init_fn(|base| Self::with_values(profile, base))
    }

    /// The core's profile, at the project's tick rate unless it names one.
    pub fn to_core(&self) -> Movement {
        let project_rate = || Engine::singleton().get_physics_ticks_per_second().into();
        let base = foothold_core::JumpProfile {
            run_speed: self.run_speed,
            jump_speed: self.jump_speed,
            gravity: self.gravity,
            air_jumps: self.air_jumps,
            jump_cut: self.jump_cut,
            air_jump_scale: self.air_jump_scale,
            fall_gravity_scale: self.fall_gravity_scale,
            max_fall_speed: self.max_fall_speed,
            gravity_on_takeoff: self.gravity_on_takeoff,
            stomp_bounce_scale: self.stomp_bounce_scale,
            can_drop_through: self.can_drop_through,
            acceleration: self.acceleration,
            deceleration: self.deceleration,
            air_acceleration: self.air_acceleration,
            coyote_time: self.coyote_time,
            jump_buffer_time: self.jump_buffer_time,
            safety_margin: self.safety_margin,
            body_size: [self.body_size.x.into(), self.body_size.y.into()],
            body_shape: if self.body_shape == Self::BODY_BOX {
                BodyShape::Box
            } else {
                BodyShape::Capsule
            },
            ticks_per_second: if self.ticks_per_second == 0 {
                project_rate()
            } else {
                self.ticks_per_second
            },
        };
        let mut added = AddedSettings::default();
        added.glide_fall_speed = self.glide_fall_speed;
        Movement::new(base, added)
    }

    fn or_error(
        made: Result<foothold_core::JumpProfile, foothold_core::Error>,
    ) -> Option<Gd<Self>> {
        made.inspect_err(|error| godot_error!("{error}"))
            .ok()
            .map(|made| Self::from_core(&Movement::from(&made)))
    }

    fn with_values(profile: &Movement, base: Base<Resource>) -> Self {
        Self {
            run_speed: profile.run_speed,
            jump_speed: profile.jump_speed,
            gravity: profile.gravity,
            air_jumps: profile.air_jumps,
            jump_cut: profile.jump_cut,
            air_jump_scale: profile.air_jump_scale,
            fall_gravity_scale: profile.fall_gravity_scale,
            max_fall_speed: profile.max_fall_speed,
            glide_fall_speed: profile.added.glide_fall_speed,
            gravity_on_takeoff: profile.gravity_on_takeoff,
            stomp_bounce_scale: profile.stomp_bounce_scale,
            can_drop_through: profile.can_drop_through,
            acceleration: profile.acceleration,
            deceleration: profile.deceleration,
            air_acceleration: profile.air_acceleration,
            coyote_time: profile.coyote_time,
            jump_buffer_time: profile.jump_buffer_time,
            safety_margin: profile.safety_margin,
            ticks_per_second: profile.ticks_per_second,
            body_size: Vector2::new(profile.body_size[0] as f32, profile.body_size[1] as f32),
            body_shape: if profile.body_shape == BodyShape::Box {
                Self::BODY_BOX
            } else {
                Self::BODY_CAPSULE
            },
            base,
        }
    }
}

/// Describes a jump in two sentences, for the user.
#[cfg(feature = "editor")]
pub fn describe_jump(profile: &Movement) -> String {
    let air_jumps = match profile.air_jumps {
        0 => String::new(),
        1 => ", with a double jump".into(),
        count => format!(", with {count} air jumps"),
    };
    let [width, height] = profile.body_size;
    format!(
        "It jumps {:.2} tiles high and {:.2} far{air_jumps}. Its body is {width:.2} by {height:.2}.",
        profile.max_height(),
        profile.max_distance()
    )
}
