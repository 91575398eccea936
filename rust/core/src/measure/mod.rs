//! Finds a character's jump profile by pressing its buttons in a test room. The room is the caller's.

mod enemy;
mod fit;
mod full;
mod recording;
mod rig;
mod trials;
mod tuning;

use std::ops::ControlFlow;

use crate::abilities::Motion;
use crate::motion::Motor;
use crate::released::{Buttons, Footing, JumpProfile};
use crate::terrain::Point;
#[doc(hidden)]
pub use enemy::{EnemyFault, EnemyMeasures, EnemyWatch};
#[doc(hidden)]
pub use full::{FullTrials, Measurement, RoomSetup, WallPlace};
use rig::TrialRun;

/// What is under the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Floor {
    /// Endless level ground.
    #[default]
    Solid,
    /// An endless one-way platform.
    OneWay,
    /// Nothing.
    Gone,
}

/// How to set the room up for the next tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Order {
    /// What to hold.
    pub buttons: Buttons,
    /// What to put under the body.
    pub floor: Floor,
    /// A height above the floor to put the feet at, in tiles. Its velocity stays.
    pub lift_to: Option<f64>,
}

/// What the body did in a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    /// How far it went, in tiles.
    pub moved: Point,
    /// Whether it then stood.
    pub on_floor: bool,
    /// The length of the tick.
    pub seconds: f64,
}

/// A character that was measured. Its body is left to the caller.
#[derive(Clone, Debug)]
pub struct Measured {
    /// It has no ability that was not seen.
    pub profile: JumpProfile,
    /// Where the character is unlike any profile.
    pub notes: Vec<String>,
}

/// Why a character could not be measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// It does nothing at all.
    Frozen,
    /// It moves, but does not come down on the floor.
    NeverLands,
    /// It does not run both ways.
    NeverRuns,
    /// It does not leave the floor.
    NeverJumps,
    /// It does not steer in the air.
    NoAirControl,
}

/// The trials, one tick at a time.
pub struct Trials(TrialRun<Measured>);

impl Trials {
    /// `tile_height` is in pixels, in which a script's constants are round numbers.
    pub fn new(tile_height: f64) -> Self {
        Self(TrialRun::new(|rig| trials::of_the_profile(rig, tile_height)))
    }

    /// Takes what the last order led to. Gives the next order, or once and last the outcome.
    pub fn step(&mut self, sample: Sample) -> ControlFlow<Result<Measured, Failure>, Order> {
        let RoomSetup { input, floor, lift_to, .. } = self.0.step(sample)?;
        ControlFlow::Continue(Order { buttons: input.into(), floor, lift_to })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.0.progress()
    }
}

/// The path of the feet in a profile's longest jump on level ground, from the origin to the right.
pub fn longest_arc(profile: &JumpProfile) -> Vec<Point> {
    let motor = Motor::new(profile);
    let mut motion = Motion::running(profile.run_speed);
    let mut arc = vec![Point::default()];
    let mut at = Point::default();
    let mut air_jumps = profile.air_jumps;
    while arc.len() == 1 || (at.y < 0.0 && arc.len() < 10_000) {
        let lets_go = air_jumps > 0
            && motion.jump_was_held
            && at.y + 3.0 * motion.velocity.y * motor.dt > 0.0;
        air_jumps -= i64::from(lets_go);
        motor.tick(
            &mut motion,
            rig::held(1.0, !lets_go),
            if arc.len() == 1 { Footing::Solid } else { Footing::Air },
        );
        at = Point::new(
            at.x + motion.velocity.x * motor.dt,
            (at.y + motion.velocity.y * motor.dt).min(0.0),
        );
        arc.push(at);
    }
    arc
}
