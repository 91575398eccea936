mod conversion;

use foothold_core::Movement;
use godot::classes::IResource;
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
    /// The top speed while sprint is held, in tiles a second. 0 is no sprint.
    #[export]
    #[var(set)]
    sprint_speed: f64,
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
    /// The fastest rise once jump is released, in tiles a second. 0 is no limit.
    #[export_group(name = "Shape of the Jump")]
    #[export]
    #[var(set)]
    jump_cut_speed: f64,
    /// Multiplies gravity for the rest of the rise once jump is released.
    #[export]
    #[var(set)]
    jump_cut_gravity_scale: f64,
    /// The body is at its apex while it rises or falls more slowly than this, in tiles a second.
    #[export]
    #[var(set)]
    apex_speed: f64,
    /// Multiplies gravity at the apex.
    #[export]
    #[var(set)]
    apex_gravity_scale: f64,
    /// Whether it does so only while jump is held.
    #[export]
    #[var(set)]
    apex_needs_jump: bool,
    /// What a jump at `run_speed` adds to `jump_speed`. A slower one adds its share of that.
    #[export]
    #[var(set)]
    jump_speed_bonus: f64,
    /// Multiplies the horizontal speed as the body jumps from a floor.
    #[export]
    #[var(set)]
    jump_boost: f64,
    /// The same for an air jump.
    #[export]
    #[var(set)]
    air_jump_boost: f64,
    /// Horizontal, in tiles a second squared. 0 is instant.
    #[export_group(name = "Acceleration")]
    #[export]
    #[var(set)]
    acceleration: f64,
    /// On the floor with no direction held. -1 is the same as `acceleration`, and 0 is instant.
    #[export]
    #[var(set)]
    deceleration: f64,
    /// In the air. -1 is the same as `acceleration`, and 0 is instant.
    #[export]
    #[var(set)]
    air_acceleration: f64,
    /// On the floor, against the way that the body is going. -1 is the same as `acceleration`, and
    /// 0 is instant.
    #[export]
    #[var(set)]
    turn_acceleration: f64,
    /// The same in the air. -1 is the same as `air_acceleration`.
    #[export]
    #[var(set)]
    air_turn_acceleration: f64,
    /// Whether the tick of a jump from a floor still has the floor's acceleration.
    #[export]
    #[var(set)]
    floor_grip_on_takeoff: bool,
    /// Whether the body slows down in the air when no direction is held.
    #[export]
    #[var(set)]
    brakes_in_air: bool,
    /// How quickly it does. -1 is the same as `air_acceleration`, and 0 is instant.
    #[export]
    #[var(set)]
    air_deceleration: f64,
    /// Whether speed above the top speed wears off by the acceleration. If not, holding a direction
    /// ends it at once.
    #[export]
    #[var(set)]
    keeps_extra_speed: bool,
    /// The share of the missing speed that each tick on the floor adds, as `lerp` does. 0 uses
    /// `acceleration`.
    #[export_group(name = "Easing")]
    #[export]
    #[var(set)]
    easing: f64,
    /// The same with no direction held. 0 uses `deceleration`.
    #[export]
    #[var(set)]
    stop_easing: f64,
    /// The same in the air, with a direction held. 0 uses `air_acceleration`.
    #[export]
    #[var(set)]
    air_easing: f64,
    /// The same in the air, with none held. 0 uses `air_deceleration`.
    #[export]
    #[var(set)]
    air_stop_easing: f64,
    /// The fastest fall along a wall, in tiles a second. 0 is no limit.
    #[export_group(name = "Walls")]
    #[export]
    #[var(set)]
    wall_slide_speed: f64,
    /// Multiplies gravity in a fall along a wall.
    #[export]
    #[var(set)]
    wall_slide_gravity_scale: f64,
    /// Whether the body slides only while the direction of the wall is held.
    #[export]
    #[var(set)]
    wall_slide_needs_push: bool,
    /// The fastest rise along a wall, in tiles a second. 0 is no limit.
    #[export]
    #[var(set)]
    wall_rise_speed: f64,
    /// Multiplies `jump_speed` for a wall jump. 0 is no wall jump.
    #[export]
    #[var(set)]
    wall_jump_scale: f64,
    /// The speed away from the wall that a wall jump gives, in tiles a second.
    #[export]
    #[var(set)]
    wall_jump_push: f64,
    /// What a wall jump needs: contact alone, a slide down the wall, or a push toward it.
    #[export(enum = (Contact = 0, Slide = 1, Push = 2))]
    #[var(set)]
    wall_jump_needs: i64,
    /// The seconds after a wall jump in which steering is weakened.
    #[export]
    #[var(set)]
    wall_jump_lock_time: f64,
    /// The share of steering that is left in that time. 0 locks it.
    #[export]
    #[var(set)]
    wall_jump_steering: f64,
    /// Whether it still brakes as usual in that time, when no direction is held.
    #[export]
    #[var(set)]
    brakes_after_wall_jump: bool,
    /// Whether each wall jump needs a wall on the other side than the last, so that a single wall
    /// can't be climbed.
    #[export]
    #[var(set)]
    wall_jump_alternates: bool,
    /// The seconds after leaving a wall in which a wall jump still works. The route never needs it.
    #[export]
    #[var(set)]
    wall_coyote_time: f64,
    /// Whether a press at a wall is an air jump for as long as one is left.
    #[export]
    #[var(set)]
    air_jump_comes_first: bool,
    /// Whether touching a wall gives the air jumps back.
    #[export]
    #[var(set)]
    wall_refills_air_jumps: bool,
    /// In tiles a second. 0 is no dash.
    #[export_group(name = "Dash")]
    #[export]
    #[var(set)]
    dash_speed: f64,
    /// How many seconds a dash lasts.
    #[export]
    #[var(set)]
    dash_time: f64,
    /// Whether a dash can begin on a floor.
    #[export]
    #[var(set)]
    dashes_on_floor: bool,
    /// How many can begin in the air before a floor gives them back. -1 is any number.
    #[export]
    #[var(set)]
    air_dashes: i64,
    /// Whether touching a wall gives them back too.
    #[export]
    #[var(set)]
    wall_refills_dashes: bool,
    /// The seconds from the end of one dash until the next can begin.
    #[export]
    #[var(set)]
    dash_cooldown: f64,
    /// Whether up and down aim it. If not, it goes sideways.
    #[export]
    #[var(set)]
    dashes_eight_ways: bool,
    /// Multiplies `dash_speed` along each axis of a diagonal dash.
    #[export]
    #[var(set)]
    dash_diagonal_scale: f64,
    /// When gravity acts during a dash: never, while it goes upward, or always.
    #[export(enum = (Never = 0, Rising = 1, Always = 2))]
    #[var(set)]
    dash_gravity: i64,
    /// The share of its speed that is left when it ends. 0 is back to the run's speed.
    #[export]
    #[var(set)]
    dash_end_scale: f64,
    /// The upward speed that a dash ends with in the air, in tiles a second.
    #[export]
    #[var(set)]
    dash_end_lift: f64,
    /// The speed up and down a ladder, in tiles a second. 0 is no climbing.
    #[export_group(name = "Ladders and Springs")]
    #[export]
    #[var(set)]
    climb_speed: f64,
    /// The speed to the sides on a ladder. -1 is the same as `climb_speed`.
    #[export]
    #[var(set)]
    climb_side_speed: f64,
    /// Whether the character can jump off a ladder.
    #[export]
    #[var(set)]
    jumps_off_ladders: bool,
    /// Whether down takes it through a one-way platform onto a ladder below.
    #[export]
    #[var(set)]
    climbs_down_platforms: bool,
    /// The upward speed that a spring gives, in tiles a second. With 0, generated maps have no
    /// springs, and those in your own levels give one and a half times `jump_speed`.
    #[export]
    #[var(set)]
    spring_speed: f64,
    /// The steepest slope that counts as a floor, in degrees.
    #[export_group(name = "Slopes")]
    #[export]
    #[var(set)]
    floor_max_angle: f64,
    /// How far down the body is pulled to stay on a floor, in tiles. With 0, the proof counts on
    /// no snapping.
    #[export]
    #[var(set)]
    floor_snap_length: f64,
    /// Whether the speed along a slope is that on level ground.
    #[export]
    #[var(set)]
    floor_constant_speed: bool,
    /// Whether a body that stands on a slope stays where it is.
    #[export]
    #[var(set)]
    floor_stop_on_slope: bool,
    /// Whether a slope that is too steep stops a walking body, as a wall does.
    #[export]
    #[var(set)]
    floor_block_on_wall: bool,
    /// Whether a jump goes on along a sloped ceiling. If not, it ends there.
    #[export]
    #[var(set)]
    slide_on_ceiling: bool,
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
    /// The abilities that a map may ask for, if the character has them. Take one out for an early
    /// level that must be finishable without it.
    #[export(flags = (AirJump = 1, Glide = 2, WallJump = 4, Dash = 8, Sprint = 16))]
    #[var(set)]
    demanded_abilities: i64,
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
    set_turn_acceleration => turn_acceleration: f64,
    set_air_turn_acceleration => air_turn_acceleration: f64,
    set_floor_grip_on_takeoff => floor_grip_on_takeoff: bool,
    set_brakes_in_air => brakes_in_air: bool,
    set_air_deceleration => air_deceleration: f64,
    set_keeps_extra_speed => keeps_extra_speed: bool,
    set_sprint_speed => sprint_speed: f64,
    set_easing => easing: f64,
    set_stop_easing => stop_easing: f64,
    set_air_easing => air_easing: f64,
    set_air_stop_easing => air_stop_easing: f64,
    set_jump_cut_speed => jump_cut_speed: f64,
    set_jump_cut_gravity_scale => jump_cut_gravity_scale: f64,
    set_apex_speed => apex_speed: f64,
    set_apex_gravity_scale => apex_gravity_scale: f64,
    set_apex_needs_jump => apex_needs_jump: bool,
    set_jump_speed_bonus => jump_speed_bonus: f64,
    set_jump_boost => jump_boost: f64,
    set_air_jump_boost => air_jump_boost: f64,
    set_wall_slide_speed => wall_slide_speed: f64,
    set_wall_slide_gravity_scale => wall_slide_gravity_scale: f64,
    set_wall_slide_needs_push => wall_slide_needs_push: bool,
    set_wall_rise_speed => wall_rise_speed: f64,
    set_wall_jump_scale => wall_jump_scale: f64,
    set_wall_jump_push => wall_jump_push: f64,
    set_wall_jump_needs => wall_jump_needs: i64,
    set_wall_jump_lock_time => wall_jump_lock_time: f64,
    set_wall_jump_steering => wall_jump_steering: f64,
    set_brakes_after_wall_jump => brakes_after_wall_jump: bool,
    set_wall_jump_alternates => wall_jump_alternates: bool,
    set_wall_coyote_time => wall_coyote_time: f64,
    set_air_jump_comes_first => air_jump_comes_first: bool,
    set_wall_refills_air_jumps => wall_refills_air_jumps: bool,
    set_dash_speed => dash_speed: f64,
    set_dash_time => dash_time: f64,
    set_dashes_on_floor => dashes_on_floor: bool,
    set_air_dashes => air_dashes: i64,
    set_wall_refills_dashes => wall_refills_dashes: bool,
    set_dash_cooldown => dash_cooldown: f64,
    set_dashes_eight_ways => dashes_eight_ways: bool,
    set_dash_diagonal_scale => dash_diagonal_scale: f64,
    set_dash_gravity => dash_gravity: i64,
    set_dash_end_scale => dash_end_scale: f64,
    set_dash_end_lift => dash_end_lift: f64,
    set_climb_speed => climb_speed: f64,
    set_climb_side_speed => climb_side_speed: f64,
    set_jumps_off_ladders => jumps_off_ladders: bool,
    set_climbs_down_platforms => climbs_down_platforms: bool,
    set_spring_speed => spring_speed: f64,
    set_floor_max_angle => floor_max_angle: f64,
    set_floor_snap_length => floor_snap_length: f64,
    set_floor_constant_speed => floor_constant_speed: bool,
    set_floor_stop_on_slope => floor_stop_on_slope: bool,
    set_floor_block_on_wall => floor_block_on_wall: bool,
    set_slide_on_ceiling => slide_on_ceiling: bool,
    set_demanded_abilities => demanded_abilities: i64,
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
    /// The `wall_jump_needs` of a character that only has to touch the wall.
    #[constant]
    const WALL_JUMP_ON_CONTACT: i64 = 0;
    /// The same for one that has to slide down it.
    #[constant]
    const WALL_JUMP_FROM_SLIDE: i64 = 1;
    /// The same for one that has to hold toward it.
    #[constant]
    const WALL_JUMP_ON_PUSH: i64 = 2;
    /// The `dash_gravity` of a dash that goes in a straight line.
    #[constant]
    const DASH_GRAVITY_NEVER: i64 = 0;
    /// The same for one that gravity slows only while it goes upward.
    #[constant]
    const DASH_GRAVITY_RISING: i64 = 1;
    /// The same for one that rises and falls as usual.
    #[constant]
    const DASH_GRAVITY_ALWAYS: i64 = 2;
    /// The flag of the air jump in `demanded_abilities`.
    #[constant]
    const ABILITY_AIR_JUMP: i64 = 1;
    /// The flag of the glide in `demanded_abilities`.
    #[constant]
    const ABILITY_GLIDE: i64 = 2;
    /// The flag of the wall jump in `demanded_abilities`.
    #[constant]
    const ABILITY_WALL_JUMP: i64 = 4;
    /// The flag of the dash in `demanded_abilities`.
    #[constant]
    const ABILITY_DASH: i64 = 8;
    /// The flag of the sprint in `demanded_abilities`.
    #[constant]
    const ABILITY_SPRINT: i64 = 16;
    /// All of those flags.
    #[constant]
    const ABILITY_ALL: i64 = 31;

    /// A new copy of a preset, or null if `name` is not one of `get_preset_names()`.
    #[func]
    pub fn preset(name: GString) -> Option<Gd<Self>> {
        let preset = Movement::preset(&name.to_string());
        preset.inspect_err(|error| godot_error!("{error}")).ok().as_ref().map(Self::from_core)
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

    /// `floaty`, `floaty_double`, `snappy`, `snappy_double`, `classic`, `godot_template` and `agile`.
    #[func]
    fn get_preset_names() -> PackedStringArray {
        crate::engine::string_array(foothold_core::settings::ALL_PRESET_NAMES)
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
