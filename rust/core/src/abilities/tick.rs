//! What the abilities share during a tick, and keep from one tick to the next.

use super::{air_jump, climb, dash, jump, jump_buffer, wall};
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
    pub(super) wall: wall::WallState,
    pub(super) dash: dash::DashState,
    pub(super) climb: climb::ClimbState,
}

impl Motion {
    /// A character that runs at `speed` and holds no button.
    pub fn running(speed: f64) -> Self {
        Self { velocity: Point::new(speed, 0.0), ..Self::default() }
    }

    /// Ends a dash, lets go of a ladder and forgets the walls, as after a respawn.
    #[doc(hidden)]
    pub fn come_to_rest(&mut self) {
        self.wall = wall::WallState::default();
        self.dash = dash::DashState::default();
        self.climb = climb::ClimbState::default();
    }

    /// Whether it holds on to a ladder.
    #[doc(hidden)]
    pub fn is_climbing(&self) -> bool {
        self.climb.is_active
    }

    /// Whether a dash is under way.
    #[doc(hidden)]
    pub fn is_dashing(&self) -> bool {
        self.dash.is_active
    }

    /// Whether a dash began in this tick.
    #[doc(hidden)]
    pub fn dashes(&self) -> bool {
        self.dash.has_just_begun
    }

    /// Whether it slides down a wall.
    #[doc(hidden)]
    pub fn is_sliding(&self) -> bool {
        self.wall.is_sliding
    }

    /// Whether it jumped off a wall in this tick.
    #[doc(hidden)]
    pub fn wall_jumps(&self) -> bool {
        self.wall.has_just_jumped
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
    /// Whether a jump began in the tick before this one.
    pub has_just_jumped: bool,
    /// What gravity has added to the downward speed in this tick.
    pub fall_gain: f64,
    pub is_weightless: bool,
    pub is_sprinting: bool,
    /// The share of the usual steering that there is in this tick.
    pub steering: f64,
}

impl<'a> Tick<'a> {
    #[inline]
    pub fn begin(motion: &'a mut Motion, input: Input, senses: Senses) -> Self {
        // An engine may report a floor while the body rises through a one-way tile.
        let is_standing = senses.on_floor && motion.velocity.y >= 0.0;
        let is_jump_just_pressed = input.jump && !motion.jump_was_held;
        motion.jump_was_held = input.jump;
        motion.drops = false;
        let has_just_jumped = std::mem::take(&mut motion.jumps);
        Self {
            motion,
            input,
            senses,
            is_jump_just_pressed,
            was_standing: is_standing,
            is_standing,
            has_just_jumped,
            fall_gain: 0.0,
            is_weightless: false,
            is_sprinting: false,
            steering: 1.0,
        }
    }
}
