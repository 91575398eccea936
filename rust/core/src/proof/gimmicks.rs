//! Checks that moving platforms and falling traps keep the guarantee.

use super::ledges::ALL_ROWS;
use super::move_search::MovePlanner;
use super::{Approach, Ledge, Ledges, Move, Proof, Prover};
use crate::findings::{Finding, Thing};
use crate::level::{Level, Marker, MarkerKind};
use crate::movers::FallingTrap;
use crate::terrain::{Cell, Grid, Point, TileKind, cell_of};

/// The free columns between a falling trap and a place where the player may rest.
const TRAP_FROM_REST: i32 = 2;

/// A moving platform, and the way off it while it pauses at its left end.
#[derive(Clone, Debug)]
pub(crate) struct Ride {
    pub track: Marker,
    pub parked: Ledge,
    pub exit: Move,
}

/// A ledge near a moving platform.
struct Neighbour {
    ledge: Ledge,
    /// Among the ledges of the level with its platforms parked.
    index: usize,
    /// Among those of the level as it is.
    own_index: usize,
}

impl Proof {
    /// The seconds from someone's entering a falling trap's column to its drop: enough to run past from rest.
    pub fn trap_warning(&self) -> f64 {
        let motor = &self.character.motor;
        let across = 1.0
            + 2.0 * self.character.hull.half_width
            + motor.ramp(motor.run().top_speed, motor.run().ground_gain);
        FallingTrap::fair_warning(across / motor.run().top_speed)
    }

    /// For each column, whether a player on the route may slow down or be in the air there.
    pub(crate) fn busy_columns(&self, level: &Level) -> Vec<bool> {
        let mut busy = vec![false; level.grid.width() as usize];
        let last = level.grid.width() - 1;
        let mut mark = |left: i32, right: i32| {
            busy[left.clamp(0, last) as usize..=right.clamp(0, last) as usize].fill(true)
        };
        let motor = &self.character.motor;
        let room = self.character.hull.half_width
            + self.character.window
            + motor.braking_distance(motor.run().top_speed);
        for step in self.route() {
            let [left, right] = extent(step);
            mark(cell_of(left - room), cell_of(right + room));
        }
        let rest = TRAP_FROM_REST + self.character.cells_wide() - 1;
        level.safe_places().chain([level.goal]).for_each(|cell| mark(cell.x - rest, cell.x + rest));
        busy
    }

    pub(super) fn unfair_falling_traps(&self, level: &Level) -> Vec<Finding> {
        let mut traps = level.marked(MarkerKind::FallingTrap).peekable();
        let busy = traps.peek().map(|_| self.busy_columns(level)).unwrap_or_default();
        let is_unfair = |trap: &&Marker| trap.size[0] != 1 || busy[trap.cell.x as usize];
        traps
            .filter(is_unfair)
            .map(|trap| Finding::InTheWay(Thing::FallingTrap, trap.cell))
            .collect()
    }

    /// Proves each moving platform as a fixed one at its left end, to which every ride returns.
    pub(super) fn plan_rides(&mut self, prover: &Prover, level: &Level) -> Vec<Finding> {
        let tracks: Vec<Marker> = level.marked(MarkerKind::MovingPlatform).copied().collect();
        self.rides.clear();
        if tracks.is_empty() {
            return Vec::new();
        }
        let mut grid = level.grid.clone();
        for Marker { cell, .. } in &tracks {
            (0..Marker::MOVER_TILES).for_each(|x| grid.put(cell.x + x, cell.y, TileKind::Platform));
        }
        let reach = self.character.farthest_safe(-f64::from(grid.height())).unwrap_or(0.0);
        let around = reach as i32 + Marker::MOVER_TILES + 2 * self.character.cells_wide();
        let mut near: Vec<[i32; 2]> =
            tracks.iter().map(|track| [track.cell.x - around, track.cell.x + around]).collect();
        near.sort_unstable();
        let ledges = Ledges::find_in(&grid, &self.character, &near);
        let planner =
            MovePlanner { prover, grid: &grid, ledges: &ledges, character: &self.character };
        let mut rides = Vec::new();
        let mut findings = Vec::new();
        for track in tracks {
            match self.ride(&level.grid, &planner, track) {
                Ok(ride) => rides.push(ride),
                Err(finding) => findings.push(finding),
            }
        }
        self.rides = rides;
        findings
    }

    fn ride(&self, grid: &Grid, parked: &MovePlanner, track: Marker) -> Result<Ride, Finding> {
        let cell = track.cell;
        let thing = Thing::MovingPlatform;
        if !self.is_track_clear(parked.prover, grid, &track) {
            return Err(Finding::InTheWay(thing, cell));
        }
        let own = parked
            .ledges
            .under(Cell::new(cell.x, cell.y - 1))
            .ok_or(Finding::NoFooting(thing, cell))?;
        // The pilot takes it for a level ledge of its own, whatever is near it.
        let ledge = Ledge { group: None, ..parked.ledges[own] };
        let range = parked.range();
        let nearby =
            parked.ledges.between([ledge.span[0] - range, ledge.span[1] + range], ALL_ROWS);
        let neighbour = |(index, ledge): (usize, Ledge)| {
            let Ledge { span, row, anchor, .. } = ledge;
            let middle = f64::midpoint(span[0], span[1]);
            let x = if ledge.group.is_some() { middle } else { span[0] };
            let own_index = self
                .ledges
                .nearest(x, row, 1e-6)
                .filter(|own| self.ledges[*own].anchor == anchor)?;
            Some(Neighbour { ledge, index, own_index })
        };
        let mut near: Vec<Neighbour> = nearby
            .filter(|(index, _)| *index != own)
            .filter_map(|(index, ledge)| neighbour((index, *ledge)))
            .collect();
        let distance = |other: &Neighbour| {
            ledge.gap_to(&other.ledge).max(0.0) + f64::from((other.ledge.row - ledge.row).abs())
        };
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.index.cmp(&b.index)));
        let leads_onto_it = |other: &Neighbour| {
            self.reached[other.own_index]
                && parked.is_in_range(&other.ledge, &ledge)
                && parked.find_move(other.index, own).is_some()
        };
        if !near.iter().any(leads_onto_it) {
            return Err(Finding::OutOfReach(thing, cell));
        }
        let mut ways_off = near.iter().filter(|other| {
            self.has_way_out(other.own_index) && parked.is_in_range(&ledge, &other.ledge)
        });
        let exit = ways_off.find_map(|other| {
            Some(Move { to: other.own_index, ..parked.find_move(own, other.index)? })
        });
        Ok(Ride { track, parked: ledge, exit: exit.ok_or(Finding::Trap(cell))? })
    }

    /// Whether a rider meets nothing, and no proven move can come down on the platform.
    pub(crate) fn is_track_clear(&self, prover: &Prover, grid: &Grid, track: &Marker) -> bool {
        let row = track.cell.y;
        let character = &self.character;
        let has_air = |x| (row - character.cells_tall()..=row).all(|y| grid.kind_at(x, y).is_air());
        let joins_a_floor =
            |x| grid.kind_at(x, row).is_floor() && !grid.kind_at(x, row - 1).is_solid();
        let columns = track.columns();
        let room = character.hull.half_width + character.window;
        let left = f64::from(columns.start) - room;
        let right = f64::from(columns.end) + room;
        let lands_on_it = |step: &Move| {
            // A chain of wall jumps has no one arc, and may swing far out.
            let swing = if step.walls.is_some() { character.movement.max_distance() } else { 0.0 };
            let [from, to] = extent(step);
            let [from, to] = [from - swing, to + swing];
            let crosses = |pair: &[Point]| {
                pair[0].y < pair[1].y
                    && pair[0].y <= f64::from(row) + 0.3
                    && pair[1].y >= f64::from(row)
                    && (left..=right).contains(&pair[1].x)
            };
            let passes_its_row = (step.landing.y - character.peak_height()..=f64::from(step.row))
                .contains(&row.into());
            // A single arc is nowhere lower than its two ends.
            let stays_above_it = !step.is_shaped
                && step.walls.is_none()
                && step.script.later_presses() == 0
                && step.y.max(step.landing.y) + 0.5 < f64::from(row);
            from <= right
                && to >= left
                && !stays_above_it
                && (swing > 0.0 && passes_its_row
                    || self.arc_by(prover, grid, step).windows(2).any(crosses))
        };
        let range = character.outer_envelope.farthest(-f64::from(grid.height())).unwrap_or(0.0);
        track.size[0] > Marker::MOVER_TILES
            && track.size[1] == 1
            && columns.clone().all(has_air)
            && ![columns.start - 1, columns.end].into_iter().any(joins_a_floor)
            && !self
                .ledges
                .between([left - range, right + range], ALL_ROWS)
                .filter_map(|(ledge, _)| self.next[ledge].as_ref())
                .any(lands_on_it)
    }
}

/// The least and greatest `x` of a move, with its run-up.
pub(super) fn extent(step: &Move) -> [f64; 2] {
    let run_up = if let Approach::Running { from, .. } = step.approach { Some(from) } else { None };
    let places = step
        .window
        .into_iter()
        .chain([step.landing.x, step.target])
        .chain(run_up)
        .chain(step.detour.map(|detour| detour.x));
    places.fold([f64::MAX, f64::MIN], |[left, right], x| [left.min(x), right.max(x)])
}
