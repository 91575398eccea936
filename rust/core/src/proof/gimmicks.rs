//! Checks that moving platforms, falling traps and the arena's gate keep the guarantee.

use super::Proof;
use super::courses::Planner;
use super::findings::{Finding, Thing};
use super::ledges::{ALL_ROWS, Ledge, Ledges};
use super::moves::{Approach, Move};
use crate::grid::{Cell, Grid, Point, Tile, cell_of};
use crate::level::Level;
use crate::marker::{Marker, MarkerKind};

/// The free columns between a falling trap and a place where the player may rest.
const TRAP_FROM_REST: i32 = 2;
/// What a falling trap waits for beyond the time to run past it, and the least that it waits, in seconds.
const TRAP_GRACE: [f64; 2] = [0.2, 0.5];

/// A moving platform, and the way off it while it pauses at its left end.
#[derive(Clone, Debug)]
pub(crate) struct Ride {
    pub track: Marker,
    pub parked: Ledge,
    pub exit: Move,
}

impl Proof {
    /// The seconds from someone's entering a falling trap's column to its drop: enough to run past from rest.
    pub fn trap_warning(&self) -> f64 {
        let motor = &self.character.motor;
        let across = 1.0
            + 2.0 * self.character.hull.half_width
            + motor.ramp(motor.run_speed, motor.ground_gain);
        (across / motor.run_speed + TRAP_GRACE[0]).max(TRAP_GRACE[1])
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
            + motor.braking_distance(motor.run_speed);
        for step in self.route() {
            let [left, right] = extent(step);
            mark(cell_of(left - room), cell_of(right + room));
        }
        let rest = TRAP_FROM_REST + self.character.cells_wide() - 1;
        level.safe_places().chain([level.goal]).for_each(|cell| mark(cell.x - rest, cell.x + rest));
        busy
    }

    pub(super) fn unfair_traps(&self, level: &Level) -> Vec<Finding> {
        let mut traps = level.marked(MarkerKind::FallingTrap).peekable();
        let busy = traps.peek().map(|_| self.busy_columns(level)).unwrap_or_default();
        let is_unfair = |trap: &&Marker| trap.size[0] != 1 || busy[trap.cell.x as usize];
        traps
            .filter(is_unfair)
            .map(|trap| Finding::InTheWay(Thing::FallingTrap, trap.cell))
            .collect()
    }

    /// With the gate shut, every place in the arena is on the goal's ledge.
    pub(super) fn unfair_arenas(&self, level: &Level) -> Vec<Finding> {
        let is_unfair = |arena: &&Marker| {
            let gate = f64::from(arena.cell.x);
            let holds = |cell: Cell| {
                cell.x > arena.cell.x && self.ledges.under(cell) == Some(self.goal_ledge)
            };
            level.start.x >= arena.cell.x
                || !holds(level.goal)
                || !level
                    .boss
                    .is_some_and(|boss| holds(boss.cell) && boss.patrol_left > arena.cell.x)
                || level.checkpoints.iter().any(|cell| cell.x >= arena.cell.x)
                || self
                    .ledges
                    .between([gate, f64::MAX], ALL_ROWS)
                    .any(|(ledge, _)| ledge != self.goal_ledge)
        };
        level
            .marked(MarkerKind::Arena)
            .filter(is_unfair)
            .map(|arena| Finding::InTheWay(Thing::Arena, arena.cell))
            .collect()
    }

    /// Proves each moving platform as a fixed one at its left end, to which every ride returns.
    pub(super) fn plan_rides(&mut self, level: &Level) -> Vec<Finding> {
        let tracks: Vec<Marker> = level.marked(MarkerKind::MovingPlatform).copied().collect();
        self.rides.clear();
        if tracks.is_empty() {
            return Vec::new();
        }
        let mut grid = level.grid.clone();
        for Marker { cell, .. } in &tracks {
            (0..Marker::MOVER_TILES).for_each(|x| grid.set(cell.x + x, cell.y, Tile::Platform));
        }
        let ledges = Ledges::find(&grid, self.character.hull);
        let planner = Planner { grid: &grid, ledges: &ledges, character: &self.character };
        let (mut rides, mut findings) = (Vec::new(), Vec::new());
        for track in tracks {
            match self.ride(&level.grid, &planner, track) {
                Ok(ride) => rides.push(ride),
                Err(finding) => findings.push(finding),
            }
        }
        self.rides = rides;
        findings
    }

    fn ride(&self, grid: &Grid, parked: &Planner, track: Marker) -> Result<Ride, Finding> {
        let (cell, thing) = (track.cell, Thing::MovingPlatform);
        if !self.is_track_clear(grid, &track) {
            return Err(Finding::InTheWay(thing, cell));
        }
        let own = parked
            .ledges
            .under(Cell::new(cell.x, cell.y - 1))
            .ok_or(Finding::NoFooting(thing, cell))?;
        let (ledge, range) = (parked.ledges[own], parked.range());
        // Each other ledge nearby, with its index in the level as it is.
        let mut near: Vec<(usize, &Ledge, usize)> = parked
            .ledges
            .between([ledge.span[0] - range, ledge.span[1] + range], ALL_ROWS)
            .filter_map(|(index, other)| {
                Some((index, other, self.ledges.nearest(other.span[0], other.row, 1e-6)?))
            })
            .filter(|(index, ..)| *index != own)
            .collect();
        near.sort_by(|a, b| ledge.gap_to(a.1).total_cmp(&ledge.gap_to(b.1)).then(a.0.cmp(&b.0)));
        let leads_on = |&(index, other, fixed): &(usize, &Ledge, usize)| {
            self.reached[fixed]
                && parked.is_in_range(other, &ledge)
                && parked.find_move(index, own).is_some()
        };
        if !near.iter().any(leads_on) {
            return Err(Finding::OutOfReach(thing, cell));
        }
        let mut ways_off = near.iter().filter(|(_, other, fixed)| {
            self.has_way_out(*fixed) && parked.is_in_range(&ledge, other)
        });
        let exit = ways_off.find_map(|(index, _, fixed)| {
            Some(Move { to: *fixed, ..parked.find_move(own, *index)? })
        });
        Ok(Ride { track, parked: ledge, exit: exit.ok_or(Finding::Trap(cell))? })
    }

    /// Whether a rider meets nothing, and no proven move can come down on the platform.
    fn is_track_clear(&self, grid: &Grid, track: &Marker) -> bool {
        let (row, character) = (track.cell.y, &self.character);
        let has_air = |x| (row - character.cells_tall()..=row).all(|y| grid.get(x, y) == Tile::Air);
        let joins_a_floor = |x| grid.get(x, row).is_floor() && grid.get(x, row - 1) != Tile::Solid;
        let (columns, room) = (track.columns(), character.hull.half_width + character.window);
        let (left, right) = (f64::from(columns.start) - room, f64::from(columns.end) + room);
        let lands_on_it = |step: &Move| {
            let [from, to] = extent(step);
            let crosses = |pair: &[Point]| {
                pair[0].y < pair[1].y
                    && pair[0].y <= f64::from(row) + 0.3
                    && pair[1].y >= f64::from(row)
                    && (left..=right).contains(&pair[1].x)
            };
            from <= right && to >= left && self.arc(grid, step).windows(2).any(crosses)
        };
        let range = character.arcs.farthest(-f64::from(grid.height())).unwrap_or(0.0);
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
fn extent(step: &Move) -> [f64; 2] {
    let run_up = if let Approach::Running { from, .. } = step.approach { Some(from) } else { None };
    let places = step
        .window
        .into_iter()
        .chain([step.landing.x, step.target])
        .chain(run_up)
        .chain(step.detour.map(|detour| detour.x));
    places.fold([f64::MAX, f64::MIN], |[left, right], x| [left.min(x), right.max(x)])
}
