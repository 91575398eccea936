//! What the abilities share during a tick, and keep from one tick to the next.

use super::{air_jump, jump, jump_buffer};
use crate::controls::{Input, Senses};
use crate::terrain::Point;

/// What a character carries from one tick to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// In tiles a second. The caller zeroes the part that a collision stops.
    pub velocity: Point,
    /// Set for the one tick in which the caller must move the body [`Motor::DROP_TILES`](crate::motion::Motor::DROP_TILES) down, past a platform's top.
    pub drops: bool,
    /// Set for the one tick in which a jump begins.
    pub jumps: bool,
    pub(crate) jump_was_held: bool,
    pub(super) jump_buffer: jump_buffer::BufferedPress,
    pub(super) jump: jump::JumpState,
    pub(super) air_jump: air_jump::AirJumpState,
}

impl Motion {
    /// A character that runs at `speed` and holds no button.
    pub fn running(speed: f64) -> Self {
        Self { velocity: Point::new(speed, 0.0), ..Self::default() }
    }
}

/// How settings in tiles and seconds become changes in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// The length of a tick, in seconds.
    pub dt: f64,
    /// Multiplies every speed and acceleration, and so the height and length of every arc.
    pub scale: f64,
}

impl Tuning {
    /// For a setting in which 0 means that there is no limit.
    pub(super) fn scaled_or_unlimited(self, value: f64) -> f64 {
        if value > 0.0 { value * self.scale } else { f64::INFINITY }
    }

    pub(super) fn ticks_in(self, seconds: f64) -> i32 {
        (seconds / self.dt).round() as i32
    }
}

/// One tick, as it is passed from ability to ability.
pub(super) struct Tick<'a> {
    pub motion: &'a mut Motion,
    pub input: Input,
    pub senses: Senses,
    pub is_jump_just_pressed: bool,
    /// Whether the body stood as the tick began.
    pub was_standing: bool,
    /// Whether it still does. An ability that takes it off the floor clears this.
    pub is_standing: bool,
}

impl<'a> Tick<'a> {
    #[inline]
    pub fn begin(motion: &'a mut Motion, input: Input, senses: Senses) -> Self {
        // An engine may report a floor while the body rises through a one-way tile.
        let is_standing = senses.on_floor && motion.velocity.y >= 0.0;
        let is_jump_just_pressed = input.jump && !motion.jump_was_held;
        motion.jump_was_held = input.jump;
        motion.drops = false;
        motion.jumps = false;
        Self { motion, input, senses, is_jump_just_pressed, was_standing: is_standing, is_standing }
    }
}
