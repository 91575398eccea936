//! A character's run and jump, and the formulas that follow from them.

use serde::{Deserialize, Serialize};

use super::thousandths;

/// The outline of a character's collision shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BodyShape {
    /// A rectangle.
    #[default]
    Box,
    /// Rounded ends, which slip off a ledge sooner.
    Capsule,
}

/// A character's run and jump. It has no field for dashes, wall jumps or climbing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct JumpProfile {
    /// Top horizontal speed, in tiles a second.
    pub run_speed: f64,
    /// Upward speed at take-off, in tiles a second.
    pub jump_speed: f64,
    /// Gravity while rising, in tiles a second squared.
    pub gravity: f64,
    /// Whether the controller applies gravity in the take-off tick.
    pub gravity_on_takeoff: bool,
    /// Multiplies gravity while falling.
    pub fall_gravity_scale: f64,
    /// In tiles a second; 0 is no limit.
    pub max_fall_speed: f64,
    /// Horizontal, in tiles a second squared; 0 is instant.
    pub acceleration: f64,
    /// On the floor with no direction held; -1 is the same as `acceleration`.
    pub deceleration: f64,
    /// Speeding up and slowing down in the air; -1 is the same as `acceleration`.
    pub air_acceleration: f64,
    /// Multiplies upward speed when jump is released; 1 is a fixed jump.
    pub jump_cut: f64,
    /// Jumps in mid-air; 1 is a double jump.
    pub air_jumps: i64,
    /// Multiplies `jump_speed` for an air jump.
    pub air_jump_scale: f64,
    /// Seconds after leaving a ledge in which a jump still works. No route needs it.
    pub coyote_time: f64,
    /// Seconds for which a press before landing is remembered. No route needs it.
    pub jump_buffer_time: f64,
    /// Multiplies `jump_speed` for a bounce off an enemy.
    pub stomp_bounce_scale: f64,
    /// Width and height of the box around the collision shape, in tiles.
    pub body_size: [f64; 2],
    /// The collision shape within that box.
    pub body_shape: BodyShape,
    /// Whether down and jump falls through a one-way platform.
    pub can_drop_through: bool,
    /// Physics ticks a second; 0 is the host's rate, which is 60 unless the host fills it in.
    pub ticks_per_second: i64,
    /// The share of full height and distance that a map may ask for.
    pub safety_margin: f64,
}

impl Default for JumpProfile {
    fn default() -> Self {
        Self {
            run_speed: 3.0,
            jump_speed: 10.5,
            gravity: 9.81,
            gravity_on_takeoff: false,
            fall_gravity_scale: 1.0,
            max_fall_speed: 0.0,
            acceleration: 0.0,
            deceleration: -1.0,
            air_acceleration: -1.0,
            jump_cut: 0.5,
            air_jumps: 0,
            air_jump_scale: 1.0,
            coyote_time: 0.08,
            jump_buffer_time: 0.1,
            stomp_bounce_scale: 0.6,
            body_size: [0.7, 0.95],
            body_shape: BodyShape::Box,
            can_drop_through: true,
            ticks_per_second: 0,
            safety_margin: 0.9,
        }
    }
}

impl JumpProfile {
    /// A character that can only run and make one fixed jump, with these figures in tiles and seconds.
    pub fn plain(run_speed: f64, jump_speed: f64, gravity: f64) -> Self {
        Self {
            run_speed,
            jump_speed,
            gravity,
            jump_cut: 1.0,
            coyote_time: 0.0,
            jump_buffer_time: 0.0,
            stomp_bounce_scale: 0.0,
            can_drop_through: false,
            ..Self::default()
        }
    }

    /// The height of a full jump with every air jump, by the continuous formula.
    pub fn max_height(&self) -> f64 {
        self.launch_speeds().map(|speed| self.height_from(speed)).sum()
    }

    /// Seconds in the air on level ground, with each air jump taken at floor level.
    pub fn air_time(&self) -> f64 {
        self.launch_speeds()
            .map(|speed| speed / self.gravity + self.time_to_fall(self.height_from(speed)))
            .sum()
    }

    /// The distance run within [`air_time`](Self::air_time).
    pub fn max_distance(&self) -> f64 {
        self.run_speed * self.air_time()
    }

    /// [`max_height`](Self::max_height) within the safety margin.
    pub fn safe_height(&self) -> f64 {
        self.max_height() * self.safety_margin
    }

    /// [`max_distance`](Self::max_distance) within the safety margin.
    pub fn safe_distance(&self) -> f64 {
        self.max_distance() * self.safety_margin
    }

    /// Physics ticks a second, with 0 read as 60.
    pub fn tick_rate(&self) -> i64 {
        if self.ticks_per_second == 0 { 60 } else { self.ticks_per_second }
    }

    /// The profile that maps are fitted to: rounded to thousandths, with its tick rate filled in.
    pub fn settled(&self) -> Self {
        Self {
            run_speed: thousandths(self.run_speed),
            jump_speed: thousandths(self.jump_speed),
            gravity: thousandths(self.gravity),
            fall_gravity_scale: thousandths(self.fall_gravity_scale),
            max_fall_speed: thousandths(self.max_fall_speed),
            acceleration: thousandths(self.acceleration),
            deceleration: thousandths(self.deceleration),
            air_acceleration: thousandths(self.air_acceleration),
            jump_cut: thousandths(self.jump_cut),
            air_jump_scale: thousandths(self.air_jump_scale),
            coyote_time: thousandths(self.coyote_time),
            jump_buffer_time: thousandths(self.jump_buffer_time),
            stomp_bounce_scale: thousandths(self.stomp_bounce_scale),
            body_size: self.body_size.map(thousandths),
            ticks_per_second: self.tick_rate(),
            safety_margin: thousandths(self.safety_margin),
            ..*self
        }
    }

    /// Seconds to fall `depth` tiles from rest.
    pub(crate) fn time_to_fall(&self, depth: f64) -> f64 {
        let depth = depth.max(0.0);
        let gravity = self.gravity * self.fall_gravity_scale;
        let capped_after = self.max_fall_speed * self.max_fall_speed / (2.0 * gravity);
        if self.max_fall_speed > 0.0 && depth > capped_after {
            self.max_fall_speed / gravity + (depth - capped_after) / self.max_fall_speed
        } else {
            (2.0 * depth / gravity).sqrt()
        }
    }

    /// The radius of the body's rounded corners.
    pub(crate) fn corner_radius(&self) -> f64 {
        match self.body_shape {
            BodyShape::Box => 0.0,
            BodyShape::Capsule => self.body_size[0].min(self.body_size[1]) / 2.0,
        }
    }

    pub(crate) fn height_from(&self, launch_speed: f64) -> f64 {
        launch_speed * launch_speed / (2.0 * self.gravity)
    }

    fn launch_speeds(&self) -> impl Iterator<Item = f64> {
        // The clamp keeps the getters quick on a profile that has not been checked yet.
        let air_jumps = self.air_jumps.clamp(0, 100) as usize;
        std::iter::once(self.jump_speed)
            .chain(std::iter::repeat_n(self.jump_speed * self.air_jump_scale, air_jumps))
    }
}
