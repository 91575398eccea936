//! A move from one ledge to another, as a rule that a player could follow with the buttons.

use crate::abilities::AbilitySet;
use crate::controls::{Button, Script};
use crate::released::MoveKind;
use crate::terrain::Point;

/// How the body must be moving when it takes off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Approach {
    /// At any speed, since the character turns at once in the air.
    Passing,
    /// No faster than this, either way.
    Standing { max_speed: f64 },
    /// At least this fast, which a run-up from `from` gives.
    Running { from: f64, min_speed: f64 },
    /// Over the edge, no faster than this.
    Walking { max_speed: f64 },
    /// From rest, with no direction pressed before it. That is needed where a running body would not stay on the floor, and for ladders.
    Resting,
    /// At any speed up to a run, since a spring does not wait.
    Thrown,
}

/// A place to steer for until the feet have passed a height: the way around a block's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Detour {
    pub x: f64,
    pub until_y: f64,
    pub rising: bool,
}

/// How a move goes on from the first wall that it meets. At each wall the body slides for a moment, and then jumps off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WallPlan {
    /// After a wall jump from this `y` or higher up, it steers for the landing.
    pub exit_y: f64,
    /// Whether it heads for the opposite wall after a lower one. If not, it comes back to the same wall.
    pub alternates: bool,
    /// For how many ticks it slides before it jumps.
    pub wait: i32,
}

/// When a move holds up or down for a ladder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct LadderPlan {
    /// Whether it holds up for as long as its detour lasts.
    pub climbs_first: bool,
    /// Whether it holds up all the way, while it steers for its landing. That takes it over the corner of a wall beside the ladder.
    pub leans: bool,
    /// Whether it holds down after its detour.
    pub descends: bool,
    /// Whether it holds up once it is near its target.
    pub grabs: bool,
}

/// A way from one ledge to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// How it begins.
    pub kind: MoveKind,
    /// Where the feet come down.
    pub landing: Point,
    /// How many ticks it is in the air.
    pub ticks: i32,
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) row: i32,
    /// The `y` of the feet in the middle of the window.
    pub(crate) y: f64,
    /// Whether it is other than from level ground to level ground in whole rows.
    pub(crate) is_shaped: bool,
    pub(crate) ladder: LadderPlan,
    /// Whether it begins or ends on a ladder.
    pub(crate) climbs: bool,
    /// 1 to the right or -1 to the left.
    pub(crate) direction: f64,
    /// The values of `x` at which the take-off works: rear first, front last.
    pub(crate) window: [f64; 2],
    pub(crate) approach: Approach,
    pub(crate) script: Script,
    pub(crate) detour: Option<Detour>,
    /// The `x` to steer for in the air.
    pub(crate) target: f64,
    pub(crate) walls: Option<WallPlan>,
    /// Whether sprint is held, from the run-up to the landing.
    pub(crate) sprints: bool,
    /// Whether it stands for a whole [ride](super::crossings). Its take-off and its script are those of the jump onto the platform.
    pub(crate) rides: bool,
}

impl Move {
    /// Whether its buttons in the air are its script's, and a direction toward its target.
    pub(super) fn is_a_plain_flight(&self) -> bool {
        self.detour.is_none()
            && self.walls.is_none()
            && self.ladder == LadderPlan::default()
            && !self.sprints
    }

    /// One that goes nowhere yet.
    pub(super) fn of(script: Script) -> Self {
        Self {
            kind: script.departure.into(),
            landing: Point::default(),
            ticks: 0,
            from: 0,
            to: 0,
            y: 0.0,
            is_shaped: false,
            ladder: LadderPlan::default(),
            climbs: false,
            row: 0,
            direction: 1.0,
            window: [0.0; 2],
            approach: Approach::Passing,
            script,
            detour: None,
            target: 0.0,
            walls: None,
            sprints: false,
            rides: false,
        }
    }

    /// Where the feet leave the ledge: the middle of the take-off window.
    pub fn takeoff(&self) -> Point {
        Point::new(f64::midpoint(self.window[0], self.window[1]), self.y)
    }

    /// How many jumps it takes in mid-air.
    pub fn air_jumps(&self) -> i32 {
        self.script.later_presses_of(Button::Jump) as i32
    }

    /// Which it uses of the wall jump, the dash, the sprint, a ladder and a spring.
    #[doc(hidden)]
    pub fn skills(&self) -> AbilitySet {
        let is_thrown = self.approach == Approach::Thrown;
        AbilitySet::WALL_JUMP
            .when(self.walls.is_some())
            .with(AbilitySet::DASH.when(self.script.uses(Button::Dash)))
            .with(AbilitySet::SPRINT.when(self.sprints))
            .with(AbilitySet::CLIMB.when(self.climbs && !is_thrown))
            .with(AbilitySet::SPRING.when(is_thrown))
    }
}
