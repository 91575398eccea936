//! The ways past enemies and timed hazards.
//!
//! Wherever the route comes near such a **danger**, it takes a **passage**: the player waits at rest in a safe place,
//! leaves within a window of the danger's round, and runs and jumps without a pause until it is safe again.
//! A passage comes near only one danger. So it holds whenever the player arrives, and whatever the others are doing.

mod danger;
mod dangers;
mod drawn_patrols;
mod hurdle;
mod open_air;
mod passing;
mod phases;
mod physics;
mod planning;
mod runner;
mod search;
mod skipping;

use std::sync::Arc;

use super::{Character, Proof, Prover};
use crate::findings::{Finding, Thing};
use crate::level::{Level, Marker, MarkerKind};
use crate::proof::way_from;
use crate::terrain::{Cell, Point, bounds};
pub(crate) use danger::Danger;
use dangers::{Dangers, body_box};
use hurdle::{Course, Hurdle};
pub(crate) use open_air::OpenArcs;
use passing::Leg;
pub(crate) use passing::{BodyState, Passing};
use runner::{Imprecision, Runner};

/// How many legs are simulated in the search for one passage. One that is not found by then counts as missing.
///
/// All try the same legs in the same order, so a longer search finds whatever a shorter one does.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    /// For a sketch. What is hard to find there is often not found among its neighbours in a stage.
    Glance = 12,
    /// For generation, which can change an enemy that is hard to get past.
    Quick = 32,
    Thorough = 2000,
}

#[derive(Clone, Debug)]
pub(crate) struct Passage {
    conflict: Conflict,
    /// Where the player waits.
    pub start: Point,
    /// The first and the last phase of the danger's round at which the player may leave, as shares of that round.
    pub window: [f64; 2],
    pub legs: Vec<Leg>,
    /// The direction to run in after the last leg, and the `x` at which the passage is over.
    pub exit: [f64; 2],
    /// Where a precise player is by then.
    pub end: Point,
    pub end_ledge: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Passages {
    pub dangers: Dangers,
    /// Those of the route come first, in its order.
    pub all: Vec<Passage>,
    /// How many of them are on the route.
    on_the_route: usize,
    /// The dangers that a way comes near, and has no proven passage for.
    pub blocked: Vec<usize>,
    /// For each ledge, the indices of the passages that begin on it. None if no way from the start or a checkpoint leads over it.
    by_ledge: Vec<Option<Vec<usize>>>,
}

/// Where a way first comes near a danger.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Conflict {
    danger: usize,
    ledge: usize,
    /// The `x` at which the way comes onto that ledge.
    from: f64,
    /// The last `x` on the way that is clear of the danger.
    x: f64,
    /// Whether it is the ledge's move that comes near it, and not a walk along the ledge.
    is_in_a_move: bool,
}

impl Passage {
    /// The place of its danger among the level's.
    pub fn danger(&self) -> usize {
        self.conflict.danger
    }

    /// The ledge that it begins on.
    pub fn ledge(&self) -> usize {
        self.conflict.ledge
    }

    /// How far from its place to wait a player may stand.
    pub fn leeway(character: &Character) -> f64 {
        character.standing_leeway().max(0.1)
    }

    /// Whether the player may leave at any time.
    pub fn is_always_open(&self) -> bool {
        self.window[1] - self.window[0] >= 1.0
    }
}

impl Proof {
    /// `level` must be the one that was proven.
    pub(crate) fn passages(&self, level: &Level) -> &Passages {
        self.passages.get_or_init(|| {
            Arc::new(planning::plan(self, &Prover::default(), level, Effort::Thorough, None))
        })
    }

    /// Looks for the passages anew, after the level's enemies have changed.
    pub(crate) fn find_passages(
        &mut self,
        prover: &Prover,
        level: &Level,
        effort: Effort,
    ) -> &Passages {
        let earlier = self.passages.take();
        self.passages =
            Arc::new(planning::plan(self, prover, level, effort, earlier.as_deref())).into();
        self.passages(level)
    }

    /// The path of a precise player's feet in each of a passage's moves.
    pub(crate) fn arcs_of(&self, level: &Level, passage: &Passage) -> Vec<Vec<Point>> {
        let dangers = &self.passages(level).dangers;
        let prover = &Prover::default();
        let course = Course { proof: self, prover, grid: &level.grid, dangers };
        let hurdle =
            Hurdle { course, danger: &dangers.all[passage.danger()], others: &[], ferries: &[] };
        let precise = Imprecision { late: [0; 2], is_weak: false };
        let arcs = Runner::waiting(course, passage.ledge(), passage.start.x, precise).and_then(
            |mut runner| {
                runner.arcs = Some(Vec::new());
                runner.run(hurdle, &passage.legs, passage.exit, &mut hurdle.any_departure())?;
                runner.arcs
            },
        );
        arcs.unwrap_or_default()
    }

    /// The falling traps that a passage would wait or jump under, and the moving platforms that it could come down on.
    pub(crate) fn in_the_way_of_passages(&self, level: &Level) -> Vec<Finding> {
        let character = &self.character;
        let room = character.hull.half_width + Passage::leeway(character);
        let passages = &self.passages(level).all;
        let finding_for = |marker: &Marker| {
            let thing = match marker.kind {
                MarkerKind::FallingTrap => Thing::FallingTrap,
                MarkerKind::MovingPlatform => Thing::MovingPlatform,
                _ => return None,
            };
            let columns = marker.columns();
            let [top, bottom] = [marker.top(), marker.cell.y + 1].map(f64::from);
            let meets = |passage: &Passage| {
                let [low, high] = bounds(&[passage.start, passage.end]);
                low.x - room < f64::from(columns.end)
                    && high.x + room > f64::from(columns.start)
                    && top < high.y
                    && bottom > low.y - character.peak_height()
            };
            passages.iter().any(meets).then_some(Finding::InTheWay(thing, marker.cell))
        };
        level.markers.iter().filter_map(finding_for).collect()
    }

    /// The `x` that a player heads for on a ledge: its move's take-off, or else the goal.
    fn objective_on(&self, ledge: usize) -> f64 {
        self.next[ledge].map_or(self.goal.x, |step| step.takeoff().x)
    }
}

impl Passages {
    /// Those of the route, in its order.
    pub fn of_the_route(&self) -> &[Passage] {
        &self.all[..self.on_the_route]
    }

    /// The next passage for a player who stands on a ledge.
    pub fn ahead(&self, proof: &Proof, ledge: usize, x: f64) -> Option<&Passage> {
        self.index_ahead(&self.dangers, proof, ledge, x).map(|index| &self.all[index])
    }

    fn index_ahead(&self, dangers: &Dangers, proof: &Proof, ledge: usize, x: f64) -> Option<usize> {
        let indices = self.by_ledge.get(ledge)?.as_ref().filter(|indices| !indices.is_empty())?;
        let floor = &proof.ledges[ledge];
        let next = dangers.on_the_way(proof, ledge, x);
        indices.iter().copied().find(|index| {
            let passage = &self.all[*index];
            next.map_or(passage.conflict.is_in_a_move, |(danger, _)| danger == passage.danger())
                && dangers.on_a_walk(proof, floor, [x, passage.start.x]).is_none()
        })
    }

    /// Whether a player who stands on a ledge is on a way that has been planned, and out of every danger's reach.
    pub fn is_on_a_way(&self, proof: &Proof, ledge: usize, feet: Point) -> bool {
        self.by_ledge.get(ledge).is_some_and(Option::is_some)
            && self.dangers.touching(body_box(proof, [feet; 2])).next().is_none()
    }

    /// Whether the route's own moves may lead into a timed hazard where they take the place of a passage.
    /// That is so if one is near, or if the passage leaves the route: the next hazard's passage then begins off the route too.
    pub fn keeps_clear_of_a_hazard(&self, proof: &Proof, passage: &Passage) -> bool {
        let first = passage.conflict.ledge;
        let mut ledges = way_from(&proof.next, first)
            .take(planning::LOOKAHEAD)
            .map(|step| step.to)
            .chain([first]);
        let leaves_the_route =
            !ledges.any(|ledge| proof.ledges.are_joined(ledge, passage.end_ledge));
        self.is_near_a_hazard(passage)
            || (leaves_the_route && self.dangers.all.iter().any(|danger| danger.timed().is_some()))
    }

    /// Whether a timed hazard is no farther from a passage than that is long.
    fn is_near_a_hazard(&self, passage: &Passage) -> bool {
        let [low, high] = bounds(&[passage.start, passage.end]);
        let margin = Point::new(high.x - low.x, high.x - low.x);
        let mut near = self.dangers.touching([low - margin, high + margin]);
        near.any(|index| self.dangers.all[index].timed().is_some())
    }

    /// A finding for each danger that has no proven way past.
    pub fn findings(&self) -> Vec<Finding> {
        self.blocked_cells().map(Finding::NoWayPast).collect()
    }

    /// The cells of the dangers that have no proven way past.
    pub fn blocked_cells(&self) -> impl Iterator<Item = Cell> {
        self.blocked.iter().map(|danger| self.dangers.all[*danger].cell)
    }
}
