//! Chooses the beats of a chapter, and their order, from sketches that are not yet proven.
//!
//! A chapter has one or two **motifs**: ideas that are introduced early, come back in other forms, and meet in a
//! **climax** near its end. What the settings ask for is planned first, and landmarks take the room that is left.

mod choosing;
mod drafting;
mod order;

use crate::blueprint::Step;
use crate::dice::Dice;
use crate::generation::beats::{BEATS, Beat};
use crate::generation::encounters::Staged;
use crate::generation::fitting::StageSpec;

/// About the columns of a phrase with all of its steps, and of a landmark.
const TYPICAL_IDEA: i32 = 40;
const TYPICAL_LANDMARK: i32 = 12;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// One of [`BEATS`].
    Beat(usize),
    Piece(usize),
    /// One of the style's own beats.
    Own(usize),
    /// The next of the chapter's encounters.
    Encounter,
    /// The ground on which a fork's high road comes down.
    Merge,
}

/// Why the chapter can't do without a beat.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Duty {
    None,
    /// It brings a pit that the density asks for.
    Pit,
    /// It brings a cliff that the density asks for, or a part of a winding route's height.
    Height,
    /// It makes its chapter need a skill.
    Skill,
    /// The same for a ladder or a spring.
    Lift,
}

/// What comes before a beat.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lead {
    OpenGround,
    /// Open ground, and then a rest for a checkpoint. A hard stretch begins with this.
    Rest,
    /// Nothing: it goes on from the beat before it.
    Joined,
}

#[derive(Clone)]
pub(crate) struct PlannedBeat {
    pub source: Source,
    pub step: Step,
    /// The same dice give the same sketch again.
    pub dice: Dice,
    pub form: Form,
    pub duty: Duty,
    pub lead: Lead,
    pub size: Size,
}

/// How a beat is drawn. The first three are as in its context.
#[derive(Clone, Copy, Default)]
pub(crate) struct Form {
    pub is_cramped: bool,
    pub has_peak: bool,
    pub is_over_pits: bool,
    /// Whether an idea is only introduced.
    pub is_brief: bool,
    /// 1 if it must lead up, and -1 if it must lead down.
    pub heading: Option<i32>,
    /// Which of an own beat's drawings it is.
    pub drawing: usize,
    /// How many harder sketches of it are known to fail.
    pub first_try: i32,
}

/// What its first sketch was like.
#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    /// Without the columns that it shares with the beat before it.
    pub width: i32,
    pub floorless: i32,
    pub pits: i32,
    pub rise: i32,
    pub has_a_roof: bool,
    pub is_timed: bool,
}

pub(crate) struct Plan {
    pub beats: Vec<PlannedBeat>,
    /// Whether it lacks pits or cliffs that the densities ask for, though it is wide enough for them.
    pub falls_short: bool,
}

pub(crate) struct Planner<'a> {
    pub spec: &'a StageSpec,
    pub dice: &'a mut Dice,
    /// For the choice of kinds alone.
    pub kinds: &'a mut Dice,
    pub ease: f64,
    /// The chapter's middle, and the ground's height at its beginning.
    pub x: i32,
    pub altitude: i32,
    /// For each of [`BEATS`], whether the player has met it.
    pub is_known: Vec<bool>,
    /// The encounters that have been cast for the chapter.
    pub encounters: &'a [Staged],
    /// How many timed beats it should have.
    pub timed: i32,
    /// Whether the map will be cut into segments, which a high road or a keep would not survive.
    pub has_seams: bool,
}

impl Planner<'_> {
    /// The beats for `width` columns, which get the pits and cliffs of `tiles` of the stage. `thinning` leaves more open ground.
    pub fn plan(self, width: i32, tiles: i32, thinning: f64) -> Plan {
        let mut choice = choosing::Choice::new(self, width, thinning);
        let falls_short = choice.make(tiles);
        Plan { beats: order::arranged(choice), falls_short }
    }
}

impl Source {
    pub fn beat(self) -> Option<&'static Beat> {
        if let Self::Beat(kind) = self { Some(&BEATS[kind]) } else { None }
    }
}
