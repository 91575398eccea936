//! Ferries and crumbling platforms in the proof.
//!
//! Each place where one stands still is a **stop**, and an ordinary ledge. So the jumps onto and off it are proven like any other.
//! What is left to prove is that it stands still for long enough, and that nothing else meets it on its way.

use std::ops::Range;

use super::{Approach, Character, Ledges, Move, Proof, Prover, TAKEOFF_WINDOW};
use crate::controls::{Departure, Script};
use crate::findings::Finding;
use crate::terrain::{Cell, Grid, Point, Stop, Timed, TimedKind};

/// The seconds that a take-off may take beyond the run to it: a controller's delay, and the last corrections.
const SPARE_SECONDS: f64 = 0.15;
/// A player who walks off an edge waits so many tiles before it.
const BEFORE_AN_EDGE: f64 = 0.6;

/// The stops of one grid.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stops {
    /// In the order of their ledges.
    all: Vec<StopLedge>,
    /// From each of a ferry's stops to the other one of its platform.
    pub rides: Vec<Move>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct StopLedge {
    ledge: usize,
    /// Its place among the grid's timed things.
    pub timed: usize,
    pub crumbles: bool,
    pub stop: Stop,
}

impl Stops {
    /// A stop that is not a ledge of its own is left out.
    pub fn find(grid: &Grid, ledges: &Ledges, character: &Character) -> Self {
        let mut found = Self::default();
        for (index, timed) in grid.timed().iter().enumerate() {
            let on_a_ledge = |stop: Stop| {
                let ledge = ledges.under(stop.cell + Cell::new(timed.size[0] / 2, -1))?;
                let is_its_own = ledges[ledge].columns
                    == [stop.cell.x, stop.cell.x + timed.size[0] - 1]
                    && ledges[ledge].group.is_none();
                let crumbles = timed.kind == TimedKind::CrumblingPlatform;
                is_its_own.then_some(StopLedge { ledge, timed: index, crumbles, stop })
            };
            let stops: Vec<StopLedge> = timed.stops().filter_map(on_a_ledge).collect();
            for pair in stops.chunk_by(|a, b| a.stop.platform == b.stop.platform) {
                if let [first, second] = *pair {
                    let ends = [[first.ledge, second.ledge], [second.ledge, first.ledge]];
                    found.rides.extend(ends.map(|ends| ride(ledges, character, timed, ends)));
                }
            }
            found.all.extend(stops);
        }
        found.all.sort_by_key(|stop| stop.ledge);
        found
    }

    /// The stop that a ledge is.
    pub fn at(&self, ledge: usize) -> Option<&StopLedge> {
        self.all.binary_search_by_key(&ledge, |stop| stop.ledge).ok().map(|index| &self.all[index])
    }

    /// Whether both ledges are sure to be there at once, so that a jump can lead from one to the other.
    pub fn are_there_together(&self, from: usize, to: usize) -> bool {
        let Some((from, to)) = self.at(from).zip(self.at(to)) else { return true };
        (from.crumbles && to.crumbles)
            || (from.timed == to.timed && from.stop.is_second == to.stop.is_second)
    }
}

fn ride(ledges: &Ledges, character: &Character, timed: &Timed, [from, to]: [usize; 2]) -> Move {
    let [start, end] = [from, to].map(|ledge| {
        let [left, right] = ledges[ledge].span;
        ledges[ledge].point_nearest(f64::midpoint(left, right))
    });
    // The player may have to wait for the platform's way there and back, and for about as long in its pauses.
    let seconds = 5.0 * timed.seconds()[1];
    Move {
        from,
        to,
        y: start.y,
        row: ledges[from].row,
        window: [start.x; 2],
        landing: end,
        target: end.x,
        ticks: (seconds / character.motor.dt) as i32,
        direction: 1f64.copysign(end.x - start.x),
        approach: Approach::Resting,
        rides: true,
        ..Move::of(Script::new(Departure::Fall))
    }
}

impl Proof {
    /// Where a player waits for the moment to make a move.
    pub(crate) fn place_to_wait_for(&self, step: &Move) -> f64 {
        let x = match step.approach {
            Approach::Running { from, .. } => from,
            Approach::Walking { .. } => step.takeoff().x - step.direction * BEFORE_AN_EDGE,
            _ => step.takeoff().x,
        };
        let [left, right] = self.ledges.whole(&self.ledges[step.from]).span;
        let inset = (2.0 * self.character.standing_leeway()).min((right - left) / 2.0);
        x.min(right - inset).max(left + inset)
    }

    /// The most seconds until a move's take-off: from anywhere on its ledge if that is a stop, and else from the place to wait.
    fn seconds_to_take_off(&self, step: &Move) -> f64 {
        let motor = &self.character.motor;
        let top_speed = motor.run().top_speed;
        let wait = self.place_to_wait_for(step);
        let [left, right] = self.ledges[step.from].span;
        let to_the_wait =
            self.ledges.stops.at(step.from).map_or(0.0, |_| (wait - left).max(right - wait));
        // At an even acceleration, a distance takes twice as long as at the top speed. A body may have to turn twice.
        let turns = if to_the_wait > 0.0 { 2.0 } else { 1.0 };
        let ramps = turns * (motor.run_up() + motor.braking_distance(top_speed));
        let last_speed = match step.approach {
            Approach::Walking { max_speed } => max_speed.min(top_speed),
            _ => top_speed,
        };
        let last_stretch = (step.takeoff().x - wait).abs() + self.character.window / 2.0;
        (to_the_wait + ramps) / top_speed + last_stretch / last_speed + SPARE_SECONDS
    }

    /// The seconds for which a stop has to stay if a move onto it or off it is to work.
    pub(crate) fn seconds_needed_for(&self, step: &Move, crumbles: bool) -> f64 {
        let flight = f64::from(step.ticks + 2 * self.character.slip) * self.character.motor.dt;
        self.seconds_to_take_off(step) + if crumbles { 0.0 } else { flight }
    }

    /// For each of the grid's timed things, the least seconds of calm that leave a player a window. It is 0 for a hazard.
    pub(crate) fn least_calms(&self, grid: &Grid) -> Vec<f64> {
        let mut least = vec![0.0f64; grid.timed().len()];
        let stops = &self.ledges.stops;
        for step in self.next.iter().flatten().filter(|step| !stops.all.is_empty() && !step.rides) {
            let ends = [stops.at(step.from), stops.at(step.to).filter(|stop| !stop.crumbles)];
            for stop in ends.into_iter().flatten() {
                let window = TAKEOFF_WINDOW + 2.0 * self.character.motor.dt;
                least[stop.timed] =
                    least[stop.timed].max(self.seconds_needed_for(step, stop.crumbles) + window);
            }
        }
        least
    }

    /// The ferries and crumbling platforms that the route can't rely on.
    pub(super) fn unreliable_platforms(&self, prover: &Prover, grid: &Grid) -> Vec<Finding> {
        let least = self.least_calms(grid);
        let is_reliable = |(index, timed): &(usize, &Timed)| {
            let ledge_of =
                |stop: Stop| self.ledges.under(stop.cell + Cell::new(timed.size[0] / 2, -1));
            timed.kind.hurts()
                || (timed.seconds()[0] >= least[*index]
                    && timed.stops().all(|stop| {
                        ledge_of(stop).is_some_and(|ledge| self.ledges.stops.at(ledge).is_some())
                    })
                    && self.has_its_way_clear(grid, timed)
                    && !self.catches_another_move(prover, grid, *index))
        };
        let unreliable = grid.timed().iter().enumerate().filter(|entry| !is_reliable(entry));
        unreliable.map(|(_, timed)| Finding::NoWayAcross(timed.cell)).collect()
    }

    /// Whether a rider meets nothing, and a player who misses it has no floor to be stranded on.
    fn has_its_way_clear(&self, grid: &Grid, timed: &Timed) -> bool {
        let own: Vec<Cell> = timed.platform_cells().collect();
        let is_free =
            |x: i32, y: i32| grid.kind_at(x, y).is_air() || own.contains(&Cell::new(x, y));
        let rows = timed.rows();
        let overhang = self.character.cells_wide();
        let has_room = |x: i32| {
            (rows.start - self.character.cells_tall()..rows.end - 1).all(|y| is_free(x, y))
        };
        let has_no_floor = |x: i32| {
            let below = (rows.end - 1..grid.height()).find(|y| !is_free(x, *y));
            below.is_none_or(|y| y >= rows.end && grid.kind_at(x, y).hurts())
        };
        let Range { start, end } = timed.columns();
        (start - overhang..end + overhang).all(has_room) && (start..end).all(has_no_floor)
    }

    /// Whether a ferry could be in the way of a move that does not wait for it.
    fn catches_another_move(&self, prover: &Prover, grid: &Grid, index: usize) -> bool {
        let timed = &grid.timed()[index];
        let room = self.character.hull.half_width + self.character.window;
        let [left, right] =
            [f64::from(timed.columns().start) - room, f64::from(timed.columns().end) + room];
        let heights = f64::from(timed.rows().start) - 0.3..f64::from(timed.rows().end);
        let is_its_own =
            |ledge: usize| self.ledges.stops.at(ledge).is_some_and(|stop| stop.timed == index);
        let meets_it = |step: &Move| {
            let [from, to] = super::gimmicks::extent(step);
            let is_in_its_way =
                |at: &Point| (left..right).contains(&at.x) && heights.contains(&at.y);
            from < right
                && to > left
                && !is_its_own(step.from)
                && !is_its_own(step.to)
                && self.arc_by(prover, grid, step).iter().any(is_in_its_way)
        };
        let range = self.character.span()[0].min(64.0) + 8.0;
        let near = self.ledges.between([left - range, right + range], super::ledges::ALL_ROWS);
        timed.kind == TimedKind::Ferry
            && near.filter_map(|(ledge, _)| self.next[ledge].as_ref()).any(meets_it)
    }
}
