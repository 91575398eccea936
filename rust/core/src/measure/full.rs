//! The trials of every ability. They need more of a room than the released [`Trials`](super::Trials) do.

use std::ops::ControlFlow;

use super::rig::TrialRun;
use super::{Failure, Floor, Sample, trials};
use crate::abilities::Movement;
use crate::controls::Input;

/// Where the room's one wall is. It has no top and no bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum WallPlace {
    /// There is none.
    #[default]
    Gone,
    /// It is put so many tiles to the right of the body.
    Ahead(f64),
    /// It stays where it is, and the body must not be moved sideways.
    AsBefore,
}

/// How to set the room up for the next tick.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RoomSetup {
    /// What to hold. Its dash and sprint are not read.
    pub input: Input,
    /// The indices of the other actions to hold.
    pub others: [Option<usize>; 2],
    /// What to put under the body.
    pub floor: Floor,
    /// A height above the floor to put the feet at, in tiles. Its velocity stays.
    pub lift_to: Option<f64>,
    /// What to put beside it.
    pub wall: WallPlace,
    /// Whether the body is on a ladder, wherever it goes.
    pub has_a_ladder: bool,
    /// Whether the game's spring stands on the floor below it, if the game has one.
    pub has_a_spring: bool,
}

/// A character that was measured. Its body is left to the caller.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Measurement {
    /// It has no ability that was not seen.
    pub movement: Movement,
    /// Where the character is unlike the profile, and what follows from that.
    pub notes: Vec<String>,
    /// The index of the other action that dashes.
    pub dash_action: Option<usize>,
    /// The same for the one that sprints.
    pub sprint_action: Option<usize>,
    /// The farthest that the body was from where the profile puts it, in tiles, in moves that the profile was not fitted to.
    pub largest_difference: f64,
}

/// The trials, one tick at a time.
pub struct FullTrials(TrialRun<Measurement>);

impl FullTrials {
    /// `other_actions` are the names of the actions to try, beyond those that run, jump and drop.
    pub fn new(tile_height: f64, other_actions: Vec<String>) -> Self {
        Self(TrialRun::new(|rig| trials::of_everything(rig, tile_height, other_actions)))
    }

    /// Takes what the last setup led to. Gives the next, or once and last the outcome.
    pub fn step(&mut self, sample: Sample) -> ControlFlow<Result<Measurement, Failure>, RoomSetup> {
        self.0.step(sample)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.0.progress()
    }

    /// What is known so far, once only the other actions are left to try. One of those may end the game.
    pub fn without_other_actions(&self) -> Option<Measurement> {
        self.0.interim()
    }
}
