//! The independent check of a finished level against the guarantee.
//!
//! A level is cut into ledges, and moves between them are simulated tick by tick. Ways *out* of a
//! ledge are judged cautiously, and ways *into* a ledge with no way out generously.

mod airborne;
mod anchor_search;
mod anchors;
mod arena;
mod bundles;
mod character;
mod collecting;
mod crossings;
mod dead_ends;
#[cfg(test)]
mod envelope_tests;
mod errand;
mod fairness;
mod flight;
mod flight_cache;
mod flight_range;
mod floors;
mod flying;
mod gimmicks;
mod inspection;
mod ledge;
mod ledge_groups;
mod ledge_lookup;
mod ledges;
mod lid;
mod move_search;
mod moves;
mod passages;
mod passing_enemies;
mod prover;
mod search;
mod shaped_cache;
mod shaped_flight;
mod shaped_flood;
mod shaped_ground;
mod shaped_trial;
mod skill_search;
mod skilled_play;
mod stops;
mod surface;
mod surface_finder;
mod survey;
mod trial;
mod wall_flight;
mod windows;

pub use crate::abilities::TAKEOFF_WINDOW;
pub use crate::findings::{Finding, Thing};
pub use crate::released::MoveKind;
pub(crate) use anchors::Ladder;
pub(crate) use character::{CLEARANCE, Character};
pub(crate) use crossings::{Crossing, Crossings, Hop};
pub(crate) use flying::{Flying, PressError};
pub(crate) use gimmicks::Ride;
pub(crate) use ledge::{Anchor, End, Ledge};
pub(crate) use ledges::{Ledges, check_crowding};
pub use moves::Move;
pub(crate) use moves::{Approach, WallPlan};
pub(crate) use passages::{BodyState, Danger, Effort, Passage, Passages, Passing};
pub(crate) use prover::Prover;
pub(crate) use shaped_ground::Ground;
pub(crate) use skilled_play::{Reach, SkilledPlay};
pub(crate) use stops::{StopLedge, Stops};
use surface::Surface;
pub(crate) use survey::LedgeStatus;
pub use windows::Window;

use std::sync::{Arc, OnceLock};

use crate::error::Error;
use crate::level::Level;
use crate::released::JumpProfile;
use crate::terrain::{Cell, Grid, Point};

/// The way to the goal from every ledge that has one.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(crate) character: Character,
    pub(crate) ledges: Ledges,
    /// For each ledge, the first move on its way to the goal.
    pub(crate) next: Vec<Option<Move>>,
    /// For each ledge, whether the player can be sure to get to it.
    reached: Vec<bool>,
    pub(crate) rides: Vec<Ride>,
    pub(crate) errand: Option<errand::Errand>,
    /// They are looked for when they are first needed.
    passages: OnceLock<Arc<Passages>>,
    pub(crate) goal_ledge: usize,
    pub(crate) start_ledge: usize,
    start: Point,
    goal: Point,
}

/// Checks the guarantee, apart from the ways past enemies. [`check`](crate::check::check) looks for those too.
pub fn prove(level: &Level, profile: &JumpProfile) -> Result<Proof, Error> {
    prove_in_view(level, profile, None)
}

/// [`prove`], with a route that keeps its landings within `view` wherever it can.
/// Falling traps and moving platforms are judged against the route, so a generated level needs its own view.
pub fn prove_in_view(
    level: &Level,
    profile: &JumpProfile,
    view: Option<[i32; 2]>,
) -> Result<Proof, Error> {
    Prover::default().prove_checked(level, &Character::checked(&profile.into(), view)?)
}

fn way_from(next: &[Option<Move>], ledge: usize) -> impl Iterator<Item = &Move> {
    std::iter::successors(next[ledge].as_ref(), |step| next[step.to].as_ref())
}

impl Proof {
    /// Whether the player can be sure to come to stand in a cell.
    pub(crate) fn reaches(&self, cell: Cell) -> bool {
        self.ledges.under(cell).is_some_and(|ledge| self.reached[ledge])
    }

    /// Whether a player who stands in a cell has a way to the goal.
    pub(crate) fn leads_on_from(&self, cell: Cell) -> bool {
        self.ledges.under(cell).is_some_and(|ledge| self.has_way_out(ledge))
    }

    /// The middle of each ledge that the player can't be sure to get to.
    pub(crate) fn unreached(&self) -> impl Iterator<Item = Cell> {
        let missed = (0..self.ledges.len())
            .filter(|ledge| !self.reached[*ledge])
            .map(|ledge| &self.ledges[ledge])
            .filter(|ledge| ledge.anchor == Anchor::Floor);
        missed.map(Ledge::middle_cell)
    }

    /// Each move of the route, with the ledge that it leaves.
    pub(crate) fn legs_of_route(&self) -> impl Iterator<Item = (&Ledge, &Move)> {
        self.route().map(|step| (&self.ledges[step.from], step))
    }

    /// The ledges that the route walks along, in order.
    pub(crate) fn floors_of_route(&self) -> impl Iterator<Item = &Ledge> {
        let arrivals = std::iter::once(self.start_ledge).chain(self.route().map(|step| step.to));
        let departures = self.route().map(|step| step.from).chain([self.goal_ledge]);
        let walked = arrivals
            .zip(departures)
            .flat_map(|(first, last)| self.ledges.way_within_a_group(first, last));
        walked.map(|ledge| &self.ledges[ledge]).filter(|ledge| ledge.anchor == Anchor::Floor)
    }

    /// The places to stand that have no way to the goal, whether or not the player can get there.
    pub(crate) fn dead_ends(&self) -> impl Iterator<Item = Cell> {
        let stuck = (0..self.ledges.len()).filter(|ledge| !self.has_way_out(*ledge));
        stuck.map(|ledge| self.ledges[ledge].cell_nearest(i32::MIN))
    }

    fn has_way_out(&self, ledge: usize) -> bool {
        self.ledges.are_joined(ledge, self.goal_ledge) || self.next[ledge].is_some()
    }

    /// The moves from the start to the goal. Between two of them the player runs along a ledge.
    pub fn route(&self) -> impl Iterator<Item = &Move> {
        way_from(&self.next, self.start_ledge)
    }

    /// Where the player's feet begin.
    pub fn start(&self) -> Point {
        self.start
    }

    /// Where the player's feet are at the goal.
    pub fn goal(&self) -> Point {
        self.goal
    }

    /// Where the feet of a player who stands in `cell` are, clear of any wall. None if none can stand there.
    pub fn standing_point(&self, cell: Cell) -> Option<Point> {
        self.ledges.under(cell).map(|ledge| self.ledges.standing_point(ledge, cell))
    }

    /// The path of the feet during a move, one point a tick, in the grid that was proven.
    pub fn arc(&self, grid: &Grid, step: &Move) -> Vec<Point> {
        self.arc_by(&Prover::default(), grid, step)
    }

    /// The same from a prover, which may remember it.
    pub(crate) fn arc_by(&self, prover: &Prover, grid: &Grid, step: &Move) -> Vec<Point> {
        match self.ledges.crossings.of(step) {
            Some(crossing) => crossing.path().collect(),
            None if step.rides => {
                let way = step.landing - step.takeoff();
                let count = (8.0 * way.length()) as i32 + 1;
                let along =
                    |index: i32| step.takeoff() + way * (f64::from(index) / f64::from(count));
                (0..=count).map(along).collect()
            }
            None => self.trial_of(prover, grid, step).arc(step),
        }
    }

    fn trial_of<'a>(&'a self, prover: &'a Prover, grid: &'a Grid, step: &Move) -> trial::Trial<'a> {
        let ledges = &self.ledges;
        trial::Trial {
            prover,
            grid,
            ledges,
            character: self.character.during(step),
            to: &ledges[step.to],
        }
    }

    /// About how many seconds the route takes at full speed.
    pub fn seconds(&self) -> f64 {
        let motor = &self.character.motor;
        let mut at = self.start;
        let mut seconds = 0.0;
        for step in self.route() {
            let way = step.takeoff() - at;
            seconds += match self.ledges[step.from].anchor {
                Anchor::Floor => way.x.abs() / motor.run().top_speed,
                Anchor::Ladder => way.y.abs() / motor.abilities.climb.speed,
                Anchor::Spring => 0.0,
            } + f64::from(step.ticks) * motor.dt;
            at = step.landing;
        }
        seconds + (self.goal.x - at.x).abs() / motor.run().top_speed
    }
}
