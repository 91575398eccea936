//! The independent check of a finished level against the guarantee.
//!
//! A level is cut into ledges, and moves between them are simulated tick by tick. Ways *out* of a
//! ledge are judged cautiously, and ways *into* a ledge with no way out generously.

mod arcs;
mod character;
mod courses;
mod fairness;
mod fan;
mod findings;
mod flight;
mod generous;
mod gimmicks;
mod ledges;
mod logbook;
mod moves;
mod room;
mod search;
mod trial;
mod windows;

pub(crate) use character::{CLEARANCE, Character};
pub use findings::{Finding, Thing};
pub(crate) use gimmicks::Ride;
pub(crate) use ledges::{End, Ledge, Ledges, check_crowding};
pub(crate) use logbook::LogbookRoom;
pub(crate) use moves::{Approach, Flying};
pub use moves::{Move, MoveKind};
pub use windows::Window;

use std::collections::BTreeSet;

use crate::error::Error;
use crate::grid::{Cell, Grid, Point, Tile, cell_of};
use crate::level::Level;
use crate::marker::MarkerKind;
use crate::settings::JumpProfile;
use courses::Planner;

/// The shortest time within which a take-off may come and still work, in seconds.
pub const TAKEOFF_WINDOW: f64 = 0.1;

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
    pub(crate) goal_ledge: usize,
    start_ledge: usize,
    start: Point,
    goal: Point,
}

/// Checks all five properties of the guarantee.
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
    let mut character = Character::new(&profile.settled().checked()?);
    character.view = view;
    check_crowding(&level.grid)?;
    prove_for(level, &character).map_err(Error::Unproven)
}

/// What a saved map is warned of if it holds only by [`Character::samples_windows`].
pub(crate) const ONLY_SAMPLED: &str = "this saved map is proven only for some take-offs of each jump, \
    so a player may have to try one again: generate it anew to have all of them proven";

pub(crate) fn prove_for(level: &Level, character: &Character) -> Result<Proof, Vec<Finding>> {
    let mut proof = survey(level, character)?;
    let findings = proof.inspect(level);
    if findings.is_empty() { Ok(proof) } else { Err(findings) }
}

/// The first half of a proof: the ways through the cells. [`Proof::inspect`] is the second.
pub(crate) fn survey(level: &Level, character: &Character) -> Result<Proof, Vec<Finding>> {
    let ledges = Ledges::find(&level.grid, character.hull);
    let ledge_of =
        |thing, cell| ledges.under(cell).ok_or_else(|| vec![Finding::NoFooting(thing, cell)]);
    let (start_ledge, goal_ledge) =
        (ledge_of(Thing::Start, level.start)?, ledge_of(Thing::Goal, level.goal)?);
    let planner = Planner { grid: &level.grid, ledges: &ledges, character };

    let next = search::ways_to(&planner, goal_ledge);
    let on_route = way_from(&next, start_ledge).map(|step| step.to);
    let reached = search::reach_from(&planner, std::iter::once(start_ledge).chain(on_route));
    if start_ledge != goal_ledge && next[start_ledge].is_none() {
        let nearest = (0..ledges.len())
            .filter(|ledge| reached[*ledge])
            .map(|ledge| ledges[ledge].cell_nearest(level.goal.x));
        let farthest = nearest
            .min_by_key(|cell| (cell.x - level.goal.x).abs() + (cell.y - level.goal.y).abs());
        return Err(vec![Finding::Unfinishable { farthest: farthest.unwrap_or(level.start) }]);
    }
    Ok(Proof {
        character: character.clone(),
        start: ledges[start_ledge].standing_point(level.start),
        goal: ledges[goal_ledge].standing_point(level.goal),
        rides: Vec::new(),
        ledges,
        next,
        reached,
        goal_ledge,
        start_ledge,
    })
}

/// Each ledge, with whether the player can be sure to get to it, and whether it has a way to the goal.
pub(crate) fn sides(level: &Level, character: &Character) -> Vec<(Ledge, bool, bool)> {
    let ledges = Ledges::find(&level.grid, character.hull);
    let planner = Planner { grid: &level.grid, ledges: &ledges, character };
    let (reached, goal) = (
        search::reach_from(&planner, ledges.under(level.start).into_iter()),
        ledges.under(level.goal),
    );
    let next = goal.map(|goal| search::ways_to(&planner, goal)).unwrap_or_default();
    (0..ledges.len())
        .map(|ledge| {
            (
                ledges[ledge],
                reached[ledge],
                goal == Some(ledge) || next.get(ledge).is_some_and(Option::is_some),
            )
        })
        .collect()
}

/// Each ledge, with whether the player can be sure to get to it from the one that `rank` puts highest.
pub(crate) fn reach_among<K: Ord>(
    grid: &Grid,
    character: &Character,
    rank: impl Fn(&Ledge) -> K,
) -> Vec<(Ledge, bool)> {
    let ledges = Ledges::find(grid, character.hull);
    let first = (0..ledges.len()).max_by_key(|ledge| rank(&ledges[*ledge]));
    let reached =
        search::reach_from(&Planner { grid, ledges: &ledges, character }, first.into_iter());
    (0..ledges.len()).map(|ledge| ledges[ledge]).zip(reached).collect()
}

/// Whether one move leads from the ledge under one of some cells to the ledge under another.
pub(crate) fn can_hop(grid: &Grid, character: &Character, from: &[Cell], to: Cell) -> bool {
    let ledges = Ledges::find(grid, character.hull);
    let planner = Planner { grid, ledges: &ledges, character };
    let Some(to) = ledges.under(to) else { return false };
    from.iter().filter_map(|cell| ledges.under(*cell)).any(|from| {
        from == to
            || planner.is_in_range(&ledges[from], &ledges[to])
                && planner.find_move(from, to).is_some()
    })
}

fn way_from(next: &[Option<Move>], ledge: usize) -> impl Iterator<Item = &Move> {
    std::iter::successors(next[ledge].as_ref(), |step| next[step.to].as_ref())
}

fn out_of_reach(level: &Level, planner: &Planner, reached: &[bool]) -> Vec<Finding> {
    let can_stand_in = |cell: Cell| planner.ledges.under(cell).is_some_and(|ledge| reached[ledge]);
    let mut findings = Vec::new();

    let is_platform = |x, y| level.grid.get(x, y) == Tile::Platform;
    for (cell, tile) in level.grid.filled() {
        if tile == Tile::Platform && !is_platform(cell.x - 1, cell.y) {
            let mut columns = (cell.x..).take_while(|x| is_platform(*x, cell.y));
            if !columns.any(|x| can_stand_in(Cell::new(x, cell.y - 1))) {
                findings.push(Finding::OutOfReach(Thing::Platform, cell));
            }
        }
    }

    let spawns = level.spawns.iter().map(|spawn| (Thing::SpawnPoint, spawn.cell));
    let checkpoints = level.checkpoints.iter().map(|cell| (Thing::Checkpoint, *cell));
    let visited = [(MarkerKind::Npc, Thing::Npc), (MarkerKind::Supply, Thing::Supply)]
        .into_iter()
        .flat_map(|(kind, thing)| level.marked(kind).map(move |marker| (thing, marker.cell)));
    let standing = spawns
        .chain(checkpoints)
        .chain(visited)
        .chain(level.boss.map(|boss| (Thing::Boss, boss.cell)));
    findings.extend(
        standing
            .filter(|(_, cell)| !can_stand_in(*cell))
            .map(|(thing, cell)| Finding::OutOfReach(thing, cell)),
    );

    findings
}

impl Proof {
    /// The breaches of every property but the first, in a level that has the surveyed cells.
    pub(crate) fn inspect(&mut self, level: &Level) -> Vec<Finding> {
        let mut findings = self.traps(level);
        let planner =
            Planner { grid: &level.grid, ledges: &self.ledges, character: &self.character };
        findings.extend(out_of_reach(level, &planner, &self.reached));
        let missed = self
            .off_the_route(level, &planner)
            .filter(|cell| !planner.can_collect(*cell, &self.reached));
        findings.extend(missed.map(|cell| Finding::OutOfReach(Thing::Collectible, cell)));
        for place in level.safe_places() {
            let threats = level.patrols().filter(|spawn| spawn.threatens(place));
            findings.extend(threats.map(|spawn| Finding::UnsafeStart { place, spawn: spawn.cell }));
        }
        findings.extend(self.unfair_traps(level));
        findings.extend(self.unfair_arenas(level));
        findings.extend(self.plan_rides(level));
        findings
    }

    pub(crate) fn traps(&self, level: &Level) -> Vec<Finding> {
        generous::traps(level, &self.character, &self.ledges, |ledge| self.has_way_out(ledge))
    }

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
            .map(|ledge| &self.ledges[ledge]);
        missed.map(Ledge::middle_cell)
    }

    /// The collectibles that a player gets neither by standing nor on an arc of the route.
    fn off_the_route(
        &self,
        level: &Level,
        planner: &Planner,
    ) -> impl Iterator<Item = Cell> + use<> {
        let aloft =
            level.collectibles.iter().filter(|cell| !planner.stands_in(**cell, &self.reached));
        let mut left: BTreeSet<Cell> = aloft.copied().collect();
        for step in self.route() {
            let [from, to] = [step.takeoff().x, step.landing.x].map(cell_of);
            let highest = self.character.peak_height() + self.character.hull.height + 1.0;
            let [top, bottom] = [step.row - highest as i32, step.row.max(cell_of(step.landing.y))];
            let near: Vec<Cell> = (from.min(to)..=from.max(to))
                .flat_map(|x| left.range(Cell::new(x, top)..=Cell::new(x, bottom)).copied())
                .collect();
            if !near.is_empty() {
                let arc = self.arc(&level.grid, step);
                let is_on_it =
                    |cell: &&Cell| arc.iter().any(|at| self.character.covers(*at, **cell));
                near.iter().filter(is_on_it).for_each(|cell| _ = left.remove(cell));
            }
        }
        left.into_iter()
    }

    /// Each move of the route, with the ledge that it leaves.
    pub(crate) fn legs_of_route(&self) -> impl Iterator<Item = (&Ledge, &Move)> {
        let ledges = std::iter::once(self.start_ledge).chain(self.route().map(|step| step.to));
        ledges.map(|ledge| &self.ledges[ledge]).zip(self.route())
    }

    /// The places to stand that have no way to the goal, whether or not the player can get there.
    pub(crate) fn dead_ends(&self) -> impl Iterator<Item = Cell> {
        let stuck = (0..self.ledges.len()).filter(|ledge| !self.has_way_out(*ledge));
        stuck.map(|ledge| self.ledges[ledge].cell_nearest(i32::MIN))
    }

    fn has_way_out(&self, ledge: usize) -> bool {
        ledge == self.goal_ledge || self.next[ledge].is_some()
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
        self.ledges.under(cell).map(|ledge| self.ledges[ledge].standing_point(cell))
    }

    /// The path of the feet during a move, one point a tick, in the grid that was proven.
    pub fn arc(&self, grid: &Grid, step: &Move) -> Vec<Point> {
        let mut points = Vec::new();
        let trial = trial::Trial { grid, character: &self.character, to: &self.ledges[step.to] };
        trial.trace(step, |point| points.push(point));
        points
    }

    /// About how many seconds the route takes at full speed.
    pub fn seconds(&self) -> f64 {
        let motor = &self.character.motor;
        let (mut x, mut seconds) = (self.start.x, 0.0);
        for step in self.route() {
            seconds +=
                (step.takeoff().x - x).abs() / motor.run_speed + f64::from(step.ticks) * motor.dt;
            x = step.landing.x;
        }
        seconds + (self.goal.x - x).abs() / motor.run_speed
    }
}
