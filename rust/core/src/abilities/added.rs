//! The settings that the released profile has no field for.

use serde::{Deserialize, Serialize};

use super::AbilitySet;

/// The settings of the abilities that a [`JumpProfile`](crate::JumpProfile) has no field for. With the defaults, all of those are off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AddedSettings {
    /// The fastest fall while jump is held, in tiles a second; 0 is no glide.
    pub glide_fall_speed: f64,
    /// On the floor, against the way that the body is going. -1 is the same as `acceleration`, and 0 is instant.
    pub turn_acceleration: f64,
    /// The same in the air. -1 is the same as `air_acceleration`.
    pub air_turn_acceleration: f64,
    /// Whether the tick of a jump from a floor still has the floor's acceleration.
    pub floor_grip_on_takeoff: bool,
    /// Whether the body slows down in the air when no direction is held.
    pub brakes_in_air: bool,
    /// How quickly it does. -1 is the same as `air_acceleration`, and 0 is instant.
    pub air_deceleration: f64,
    /// Whether speed above the top speed wears off by the acceleration. If not, holding a direction ends it at once.
    pub keeps_extra_speed: bool,
    /// The top speed while sprint is held, in tiles a second. 0 is no sprint.
    pub sprint_speed: f64,
    /// The share of the missing speed that each tick on the floor adds, as `lerp` does. 0 uses `acceleration`.
    pub easing: f64,
    /// The same with no direction held. 0 uses `deceleration`.
    pub stop_easing: f64,
    /// The same in the air, with a direction held. 0 uses `air_acceleration`.
    pub air_easing: f64,
    /// The same in the air, with none held. 0 uses `air_deceleration`.
    pub air_stop_easing: f64,
    /// The fastest rise once jump is released, in tiles a second. 0 is no limit.
    pub jump_cut_speed: f64,
    /// Multiplies gravity for the rest of the rise once jump is released.
    pub jump_cut_gravity_scale: f64,
    /// The body is at its apex while it rises or falls more slowly than this, in tiles a second.
    pub apex_speed: f64,
    /// Multiplies gravity at the apex.
    pub apex_gravity_scale: f64,
    /// Whether it does so only while jump is held.
    pub apex_needs_jump: bool,
    /// What a jump at `run_speed` adds to `jump_speed`. A slower one adds its share of that.
    pub jump_speed_bonus: f64,
    /// Multiplies the horizontal speed as the body jumps from a floor.
    pub jump_boost: f64,
    /// The same for an air jump.
    pub air_jump_boost: f64,
    /// The fastest fall along a wall, in tiles a second. 0 is no limit.
    pub wall_slide_speed: f64,
    /// Multiplies gravity in a fall along a wall.
    pub wall_slide_gravity_scale: f64,
    /// Whether the body slides only while the direction of the wall is held.
    pub wall_slide_needs_push: bool,
    /// The fastest rise along a wall, in tiles a second. 0 is no limit.
    pub wall_rise_speed: f64,
    /// Multiplies `jump_speed` for a wall jump. 0 is no wall jump.
    pub wall_jump_scale: f64,
    /// The speed away from the wall that a wall jump gives, in tiles a second.
    pub wall_jump_push: f64,
    /// What a wall jump needs: contact alone, a slide down the wall, or a push toward it.
    pub wall_jump_needs: WallJumpNeed,
    /// The seconds after a wall jump in which steering is weakened.
    pub wall_jump_lock_time: f64,
    /// The share of steering that is left in that time. 0 locks it.
    pub wall_jump_steering: f64,
    /// Whether it still brakes as usual in that time, when no direction is held.
    pub brakes_after_wall_jump: bool,
    /// Whether each wall jump needs a wall on the other side than the last, so that a single wall can't be climbed.
    pub wall_jump_alternates: bool,
    /// The seconds after leaving a wall in which a wall jump still works. The route never needs it.
    pub wall_coyote_time: f64,
    /// Whether a press at a wall is an air jump for as long as one is left.
    pub air_jump_comes_first: bool,
    /// Whether touching a wall gives the air jumps back.
    pub wall_refills_air_jumps: bool,
    /// In tiles a second. 0 is no dash.
    pub dash_speed: f64,
    /// How many seconds a dash lasts.
    pub dash_time: f64,
    /// Whether a dash can begin on a floor.
    pub dashes_on_floor: bool,
    /// How many can begin in the air before a floor gives them back. -1 is any number.
    pub air_dashes: i64,
    /// Whether touching a wall gives them back too.
    pub wall_refills_dashes: bool,
    /// The seconds from the end of one dash until the next can begin.
    pub dash_cooldown: f64,
    /// Whether up and down aim it. If not, it goes sideways.
    pub dashes_eight_ways: bool,
    /// Multiplies `dash_speed` along each axis of a diagonal dash.
    pub dash_diagonal_scale: f64,
    /// When gravity acts during a dash: never, while it goes upward, or always.
    pub dash_gravity: DashGravity,
    /// The share of its speed that is left when it ends. 0 is back to the run's speed.
    pub dash_end_scale: f64,
    /// The upward speed that a dash ends with in the air, in tiles a second.
    pub dash_end_lift: f64,
    /// The speed up and down a ladder, in tiles a second. 0 is no climbing.
    pub climb_speed: f64,
    /// The speed to the sides on a ladder. -1 is the same as `climb_speed`.
    pub climb_side_speed: f64,
    /// Whether it can jump off a ladder.
    pub jumps_off_ladders: bool,
    /// Whether down takes it through a one-way platform onto a ladder below.
    pub climbs_down_platforms: bool,
    /// The upward speed that a spring gives, in tiles a second. 0 is one and a half times `jump_speed`.
    pub spring_speed: f64,
    /// The steepest slope that counts as a floor, in degrees.
    pub floor_max_angle: f64,
    /// How far down the body is pulled to stay on a floor, in tiles. With 0, the proof counts on no snapping.
    pub floor_snap_length: f64,
    /// Whether the speed along a slope is that on level ground.
    pub floor_constant_speed: bool,
    /// Whether a body that stands on a slope stays where it is.
    pub floor_stop_on_slope: bool,
    /// Whether a slope that is too steep stops a walking body, as a wall does.
    pub floor_block_on_wall: bool,
    /// Whether a jump goes on along a sloped ceiling. If not, it ends there.
    pub slide_on_ceiling: bool,
    /// The abilities that a route may need, if the character has them.
    pub demanded_abilities: AbilitySet,
}

impl Default for AddedSettings {
    fn default() -> Self {
        Self {
            glide_fall_speed: 0.0,
            turn_acceleration: -1.0,
            air_turn_acceleration: -1.0,
            floor_grip_on_takeoff: false,
            brakes_in_air: true,
            air_deceleration: -1.0,
            keeps_extra_speed: true,
            sprint_speed: 0.0,
            easing: 0.0,
            stop_easing: 0.0,
            air_easing: 0.0,
            air_stop_easing: 0.0,
            jump_cut_speed: 0.0,
            jump_cut_gravity_scale: 1.0,
            apex_speed: 0.0,
            apex_gravity_scale: 1.0,
            apex_needs_jump: false,
            jump_speed_bonus: 0.0,
            jump_boost: 1.0,
            air_jump_boost: 1.0,
            wall_slide_speed: 0.0,
            wall_slide_gravity_scale: 1.0,
            wall_slide_needs_push: true,
            wall_rise_speed: 0.0,
            wall_jump_scale: 0.0,
            wall_jump_push: 0.0,
            wall_jump_needs: WallJumpNeed::Contact,
            wall_jump_lock_time: 0.0,
            wall_jump_steering: 0.0,
            brakes_after_wall_jump: false,
            wall_jump_alternates: false,
            wall_coyote_time: 0.0,
            air_jump_comes_first: false,
            wall_refills_air_jumps: false,
            dash_speed: 0.0,
            dash_time: 0.2,
            dashes_on_floor: true,
            air_dashes: 1,
            wall_refills_dashes: false,
            dash_cooldown: 0.0,
            dashes_eight_ways: false,
            dash_diagonal_scale: 0.707,
            dash_gravity: DashGravity::Never,
            dash_end_scale: 0.0,
            dash_end_lift: 0.0,
            climb_speed: 0.0,
            climb_side_speed: -1.0,
            jumps_off_ladders: true,
            climbs_down_platforms: true,
            spring_speed: 0.0,
            floor_max_angle: 45.0,
            floor_snap_length: 0.0,
            floor_constant_speed: false,
            floor_stop_on_slope: true,
            floor_block_on_wall: true,
            slide_on_ceiling: true,
            demanded_abilities: AbilitySet::ALL,
        }
    }
}

/// What a wall jump needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WallJumpNeed {
    /// The body touches the wall.
    Contact,
    /// It slides down the wall.
    Slide,
    /// It touches the wall, and the wall's direction is held.
    Push,
}

impl WallJumpNeed {
    /// All of them, in the order in which they are declared.
    pub const ALL: [Self; 3] = [Self::Contact, Self::Slide, Self::Push];
}

/// When gravity acts during a dash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DashGravity {
    /// The dash goes in a straight line.
    Never,
    /// It slows an upward dash until that is level.
    Rising,
    /// The body rises and falls as it would without the dash.
    Always,
}

impl DashGravity {
    /// All of them, in the order in which they are declared.
    pub const ALL: [Self; 3] = [Self::Never, Self::Rising, Self::Always];
}
