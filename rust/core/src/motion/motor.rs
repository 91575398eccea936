//! Turns one tick's buttons into a velocity. Collision is the caller's: a grid sweep or an engine.

use crate::grid::Point;
use crate::settings::JumpProfile;

/// What the player holds during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Buttons {
    /// From -1 for left to 1 for right.
    pub direction: f64,
    /// Whether jump is held.
    pub jump: bool,
    /// Whether down is held.
    pub down: bool,
}

/// What the body stands on as a tick begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// Nothing.
    Air,
    /// Something that it can't drop through.
    Solid,
    /// One-way platforms only.
    OneWay,
}

/// What a character carries from one tick to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// In tiles a second. The caller zeroes the part that a collision stops.
    pub velocity: Point,
    /// Set for the one tick in which the caller must move the body [`Motor::DROP_TILES`] down, past a platform's top.
    pub drops: bool,
    /// Set for the one tick in which a jump begins.
    pub jumps: bool,
    pub(crate) jump_was_held: bool,
    can_cut: bool,
    air_jumps_left: i32,
    coyote_ticks: i32,
    buffer_ticks: i32,
}

impl Motion {
    /// A character that runs at `speed` and holds no button.
    pub fn running(speed: f64) -> Self {
        Self { velocity: Point::new(speed, 0.0), ..Self::default() }
    }
}

/// A jump profile in per-tick terms.
#[derive(Clone, Debug)]
pub struct Motor {
    pub(crate) dt: f64,
    pub(crate) run_speed: f64,
    /// Changes of horizontal speed in one tick. Infinity is instant.
    pub(crate) ground_gain: f64,
    pub(crate) ground_loss: f64,
    pub(crate) air_gain: f64,
    jump_speed: f64,
    air_jump_speed: f64,
    bounce_speed: f64,
    rise_gain: f64,
    fall_gain: f64,
    max_fall_speed: f64,
    jump_cut: f64,
    gravity_on_takeoff: bool,
    can_drop_through: bool,
    air_jumps: i32,
    coyote_ticks: i32,
    buffer_ticks: i32,
}

impl Motor {
    /// How far a body is moved down when it drops through a platform, in tiles.
    pub const DROP_TILES: f64 = 0.2;

    /// The motor of a profile, at the profile's tick rate.
    pub fn new(profile: &JumpProfile) -> Self {
        Self::scaled(profile, 1.0)
    }

    /// The motor of a profile for ticks of `seconds`, as in slow motion.
    pub fn with_tick(profile: &JumpProfile, seconds: f64) -> Self {
        Self::build(profile, 1.0, seconds.max(1e-6))
    }

    /// A character whose every arc is `scale` times as high and as long.
    pub(crate) fn scaled(profile: &JumpProfile, scale: f64) -> Self {
        Self::build(profile, scale, 1.0 / profile.tick_rate() as f64)
    }

    fn build(profile: &JumpProfile, scale: f64, dt: f64) -> Self {
        let or_unlimited = |value: f64| if value > 0.0 { value * scale } else { f64::INFINITY };
        let gain =
            |rate: f64| or_unlimited(if rate < 0.0 { profile.acceleration } else { rate }) * dt;
        let jump_speed = profile.jump_speed * scale;
        Self {
            dt,
            run_speed: profile.run_speed * scale,
            ground_gain: gain(profile.acceleration),
            ground_loss: gain(profile.deceleration),
            air_gain: gain(profile.air_acceleration),
            jump_speed,
            air_jump_speed: jump_speed * profile.air_jump_scale,
            bounce_speed: jump_speed * profile.stomp_bounce_scale,
            rise_gain: profile.gravity * scale * dt,
            fall_gain: profile.gravity * profile.fall_gravity_scale * scale * dt,
            max_fall_speed: or_unlimited(profile.max_fall_speed),
            jump_cut: profile.jump_cut,
            gravity_on_takeoff: profile.gravity_on_takeoff,
            can_drop_through: profile.can_drop_through,
            air_jumps: profile.air_jumps as i32,
            coyote_ticks: (profile.coyote_time / dt).round() as i32,
            buffer_ticks: (profile.jump_buffer_time / dt).round() as i32,
        }
    }

    /// Advances a character by one tick, in the order of Godot's script template: gravity, jump, run.
    /// The caller then moves the body by `motion.velocity` times the tick's length.
    #[inline]
    pub fn tick(&self, motion: &mut Motion, buttons: Buttons, footing: Footing) {
        // An engine may report a floor while the body rises through a one-way tile.
        let mut grounded = footing != Footing::Air && motion.velocity.y >= 0.0;
        let pressed = buttons.jump && !motion.jump_was_held;
        motion.jump_was_held = buttons.jump;
        (motion.drops, motion.jumps) = (false, false);

        if grounded {
            motion.velocity.y = 0.0;
            motion.air_jumps_left = self.air_jumps;
            motion.coyote_ticks = self.coyote_ticks + 1;
        } else {
            let gain = if motion.velocity.y < 0.0 { self.rise_gain } else { self.fall_gain };
            let speed = motion.velocity.y + gain;
            motion.velocity.y =
                if speed < self.max_fall_speed { speed } else { self.max_fall_speed };
            motion.coyote_ticks = (motion.coyote_ticks - 1).max(0);
        }

        motion.buffer_ticks =
            if pressed { self.buffer_ticks + 1 } else { (motion.buffer_ticks - 1).max(0) };
        if motion.buffer_ticks > 0 {
            if grounded && buttons.down && footing == Footing::OneWay && self.can_drop_through {
                (motion.drops, motion.buffer_ticks, motion.coyote_ticks) = (true, 0, 0);
                grounded = false;
            } else if motion.coyote_ticks > 0 {
                self.launch(motion, self.jump_speed);
                grounded = false;
            } else if pressed && motion.air_jumps_left > 0 {
                motion.air_jumps_left -= 1;
                self.launch(motion, self.air_jump_speed);
            }
        }
        if motion.can_cut && !buttons.jump && !motion.jumps {
            motion.can_cut = false;
            if motion.velocity.y < 0.0 {
                motion.velocity.y *= self.jump_cut;
            }
        }

        motion.velocity.x = self.next_speed(motion.velocity.x, buttons.direction, grounded);
    }

    /// Bounces a character off an enemy, and gives its air jumps back.
    pub fn bounce(&self, motion: &mut Motion) {
        motion.velocity.y = -self.bounce_speed;
        (motion.can_cut, motion.coyote_ticks, motion.air_jumps_left) = (false, 0, self.air_jumps);
    }

    #[inline]
    pub(crate) fn next_speed(&self, speed: f64, direction: f64, grounded: bool) -> f64 {
        let gain = match (grounded, direction == 0.0) {
            (false, _) => self.air_gain,
            (true, false) => self.ground_gain,
            (true, true) => self.ground_loss,
        };
        let wanted = direction * self.run_speed;
        if (wanted - speed).abs() <= gain { wanted } else { speed + gain.copysign(wanted - speed) }
    }

    fn launch(&self, motion: &mut Motion, speed: f64) {
        motion.velocity.y = -speed + if self.gravity_on_takeoff { self.rise_gain } else { 0.0 };
        (motion.jumps, motion.can_cut, motion.buffer_ticks, motion.coyote_ticks) =
            (true, true, 0, 0);
    }
}
