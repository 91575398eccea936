//! Turns one tick's input into a velocity. Collision is the caller's: a grid sweep or an engine.

use crate::abilities::{Abilities, Motion, Movement, Running, Tuning};
use crate::controls::{Input, Senses};
use crate::released::{Buttons, Footing, JumpProfile};

/// A jump profile in per-tick terms.
#[derive(Clone, Debug)]
pub struct Motor {
    /// The length of a tick, in seconds.
    pub(crate) dt: f64,
    pub(crate) abilities: Abilities,
    /// The proof asks this for each move that it tries.
    pub(super) turns_at_once_in_air: bool,
}

impl Motor {
    /// How far a body is moved down when it drops through a platform, in tiles.
    pub const DROP_TILES: f64 = 0.2;

    /// The motor of a profile, at the profile's tick rate.
    pub fn new(profile: &JumpProfile) -> Self {
        Self::of(&profile.into())
    }

    /// The motor of a profile for ticks of `seconds`, as in slow motion.
    pub fn with_tick(profile: &JumpProfile, seconds: f64) -> Self {
        Self::of_with_tick(&profile.into(), seconds)
    }

    /// [`new`](Self::new) with every ability.
    #[doc(hidden)]
    pub fn of(movement: &Movement) -> Self {
        Self::tuned(movement, movement.tuning())
    }

    /// [`with_tick`](Self::with_tick) with every ability.
    #[doc(hidden)]
    pub fn of_with_tick(movement: &Movement, seconds: f64) -> Self {
        Self::tuned(movement, Tuning { dt: seconds.max(1e-6), ..movement.tuning() })
    }

    pub(crate) fn tuned(movement: &Movement, tuning: Tuning) -> Self {
        let abilities = Abilities::new(movement, tuning);
        let run = &abilities.run;
        let turns_at_once_in_air = run.forgets_its_speed(false)
            && (!run.floor_grip_on_takeoff || run.forgets_its_speed(true))
            && !abilities.jump.gains_height_from_speed();
        Self { dt: tuning.dt, abilities, turns_at_once_in_air }
    }

    /// Advances a character by one tick, in the order of Godot's script template: gravity, jump, run.
    /// The caller then moves the body by `motion.velocity` times the tick's length.
    pub fn tick(&self, motion: &mut Motion, buttons: Buttons, footing: Footing) {
        self.step(motion, buttons.into(), footing.into());
    }

    /// [`tick`](Self::tick) with every input and sense.
    #[doc(hidden)]
    pub fn step(&self, motion: &mut Motion, input: Input, senses: Senses) {
        self.abilities.tick(motion, input, senses);
    }

    /// Bounces a character off an enemy, and gives its air jumps back.
    pub fn bounce(&self, motion: &mut Motion) {
        self.abilities.jump.bounce(motion);
        self.abilities.air_jump.refill(motion);
    }

    /// Throws a character up off a spring, and gives its air jumps back. `speed` is in tiles a second, and None is the profile's.
    #[doc(hidden)]
    pub fn launch(&self, motion: &mut Motion, speed: Option<f64>) {
        self.abilities.spring.launch(motion, speed);
        self.abilities.air_jump.refill(motion);
    }

    #[inline]
    pub(crate) fn run(&self) -> &Running {
        &self.abilities.run
    }
}
