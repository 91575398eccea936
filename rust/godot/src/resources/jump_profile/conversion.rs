//! Copies a profile's properties to and from the core's movement.

use foothold_core::{AbilitySet, AddedSettings, BodyShape, DashGravity, Movement, WallJumpNeed};
use godot::classes::Engine;
use godot::prelude::*;

use super::JumpProfile;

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
        added.turn_acceleration = self.turn_acceleration;
        added.air_turn_acceleration = self.air_turn_acceleration;
        added.floor_grip_on_takeoff = self.floor_grip_on_takeoff;
        added.brakes_in_air = self.brakes_in_air;
        added.air_deceleration = self.air_deceleration;
        added.keeps_extra_speed = self.keeps_extra_speed;
        added.sprint_speed = self.sprint_speed;
        added.easing = self.easing;
        added.stop_easing = self.stop_easing;
        added.air_easing = self.air_easing;
        added.air_stop_easing = self.air_stop_easing;
        added.jump_cut_speed = self.jump_cut_speed;
        added.jump_cut_gravity_scale = self.jump_cut_gravity_scale;
        added.apex_speed = self.apex_speed;
        added.apex_gravity_scale = self.apex_gravity_scale;
        added.apex_needs_jump = self.apex_needs_jump;
        added.jump_speed_bonus = self.jump_speed_bonus;
        added.jump_boost = self.jump_boost;
        added.air_jump_boost = self.air_jump_boost;
        added.wall_slide_speed = self.wall_slide_speed;
        added.wall_slide_gravity_scale = self.wall_slide_gravity_scale;
        added.wall_slide_needs_push = self.wall_slide_needs_push;
        added.wall_rise_speed = self.wall_rise_speed;
        added.wall_jump_scale = self.wall_jump_scale;
        added.wall_jump_push = self.wall_jump_push;
        added.wall_jump_needs = choice(WallJumpNeed::ALL, self.wall_jump_needs);
        added.wall_jump_lock_time = self.wall_jump_lock_time;
        added.wall_jump_steering = self.wall_jump_steering;
        added.brakes_after_wall_jump = self.brakes_after_wall_jump;
        added.wall_jump_alternates = self.wall_jump_alternates;
        added.wall_coyote_time = self.wall_coyote_time;
        added.air_jump_comes_first = self.air_jump_comes_first;
        added.wall_refills_air_jumps = self.wall_refills_air_jumps;
        added.dash_speed = self.dash_speed;
        added.dash_time = self.dash_time;
        added.dashes_on_floor = self.dashes_on_floor;
        added.air_dashes = self.air_dashes;
        added.wall_refills_dashes = self.wall_refills_dashes;
        added.dash_cooldown = self.dash_cooldown;
        added.dashes_eight_ways = self.dashes_eight_ways;
        added.dash_diagonal_scale = self.dash_diagonal_scale;
        added.dash_gravity = choice(DashGravity::ALL, self.dash_gravity);
        added.dash_end_scale = self.dash_end_scale;
        added.dash_end_lift = self.dash_end_lift;
        added.climb_speed = self.climb_speed;
        added.climb_side_speed = self.climb_side_speed;
        added.jumps_off_ladders = self.jumps_off_ladders;
        added.climbs_down_platforms = self.climbs_down_platforms;
        added.spring_speed = self.spring_speed;
        added.floor_max_angle = self.floor_max_angle;
        added.floor_snap_length = self.floor_snap_length;
        added.floor_constant_speed = self.floor_constant_speed;
        added.floor_stop_on_slope = self.floor_stop_on_slope;
        added.floor_block_on_wall = self.floor_block_on_wall;
        added.slide_on_ceiling = self.slide_on_ceiling;
        added.demanded_abilities = AbilitySet::from_bits(self.demanded_abilities);
        Movement::new(base, added)
    }

    pub(super) fn or_error(
        made: Result<foothold_core::JumpProfile, foothold_core::Error>,
    ) -> Option<Gd<Self>> {
        made.inspect_err(|error| godot_error!("{error}"))
            .ok()
            .map(|made| Self::from_core(&Movement::from(&made)))
    }

    pub(super) fn with_values(profile: &Movement, base: Base<Resource>) -> Self {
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
            turn_acceleration: profile.added.turn_acceleration,
            air_turn_acceleration: profile.added.air_turn_acceleration,
            floor_grip_on_takeoff: profile.added.floor_grip_on_takeoff,
            brakes_in_air: profile.added.brakes_in_air,
            air_deceleration: profile.added.air_deceleration,
            keeps_extra_speed: profile.added.keeps_extra_speed,
            sprint_speed: profile.added.sprint_speed,
            easing: profile.added.easing,
            stop_easing: profile.added.stop_easing,
            air_easing: profile.added.air_easing,
            air_stop_easing: profile.added.air_stop_easing,
            jump_cut_speed: profile.added.jump_cut_speed,
            jump_cut_gravity_scale: profile.added.jump_cut_gravity_scale,
            apex_speed: profile.added.apex_speed,
            apex_gravity_scale: profile.added.apex_gravity_scale,
            apex_needs_jump: profile.added.apex_needs_jump,
            jump_speed_bonus: profile.added.jump_speed_bonus,
            jump_boost: profile.added.jump_boost,
            air_jump_boost: profile.added.air_jump_boost,
            wall_slide_speed: profile.added.wall_slide_speed,
            wall_slide_gravity_scale: profile.added.wall_slide_gravity_scale,
            wall_slide_needs_push: profile.added.wall_slide_needs_push,
            wall_rise_speed: profile.added.wall_rise_speed,
            wall_jump_scale: profile.added.wall_jump_scale,
            wall_jump_push: profile.added.wall_jump_push,
            wall_jump_needs: profile.added.wall_jump_needs as i64,
            wall_jump_lock_time: profile.added.wall_jump_lock_time,
            wall_jump_steering: profile.added.wall_jump_steering,
            brakes_after_wall_jump: profile.added.brakes_after_wall_jump,
            wall_jump_alternates: profile.added.wall_jump_alternates,
            wall_coyote_time: profile.added.wall_coyote_time,
            air_jump_comes_first: profile.added.air_jump_comes_first,
            wall_refills_air_jumps: profile.added.wall_refills_air_jumps,
            dash_speed: profile.added.dash_speed,
            dash_time: profile.added.dash_time,
            dashes_on_floor: profile.added.dashes_on_floor,
            air_dashes: profile.added.air_dashes,
            wall_refills_dashes: profile.added.wall_refills_dashes,
            dash_cooldown: profile.added.dash_cooldown,
            dashes_eight_ways: profile.added.dashes_eight_ways,
            dash_diagonal_scale: profile.added.dash_diagonal_scale,
            dash_gravity: profile.added.dash_gravity as i64,
            dash_end_scale: profile.added.dash_end_scale,
            dash_end_lift: profile.added.dash_end_lift,
            climb_speed: profile.added.climb_speed,
            climb_side_speed: profile.added.climb_side_speed,
            jumps_off_ladders: profile.added.jumps_off_ladders,
            climbs_down_platforms: profile.added.climbs_down_platforms,
            spring_speed: profile.added.spring_speed,
            floor_max_angle: profile.added.floor_max_angle,
            floor_snap_length: profile.added.floor_snap_length,
            floor_constant_speed: profile.added.floor_constant_speed,
            floor_stop_on_slope: profile.added.floor_stop_on_slope,
            floor_block_on_wall: profile.added.floor_block_on_wall,
            slide_on_ceiling: profile.added.slide_on_ceiling,
            demanded_abilities: profile.added.demanded_abilities.bits(),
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

/// The choice with an index, or else the nearest.
fn choice<T: Copy>(all: [T; 3], index: i64) -> T {
    all[index.clamp(0, 2) as usize]
}
