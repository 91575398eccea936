//! Finds one small edit that mends a broken level: a short row of tiles to stand on.
//!
//! Many places are tried in a cutting of the level around the fault, which is quick. The few that
//! work there are then proven in the whole level.

use super::doubt::{Doubt, Judgement, Objective, Status};
use super::examiner::Examiner;
use super::tracing::{Shape, overlay};
use super::{check_for, landing_from};
use crate::findings::{Finding, Thing};
use crate::level::Level;
use crate::proof::{Anchor, LedgeStatus};
use crate::terrain::{Cell, Grid, TileKind};

/// The lengths of the rows that are tried, in cells.
const WIDTHS: [i32; 3] = [2, 3, 1];
/// How many faults are looked at, how many places are tried for each, and how many of those are proven.
const MOST_FAULTS: usize = 3;
const MOST_TRIALS: usize = 60;
const MOST_PROOFS: usize = 3;
/// How far a row may lie outside the box around a fault, in cells.
const AROUND: i32 = 3;
/// What a cutting has around that box for a run-up and a jump, and the longest side of the box.
const ROOM: i32 = 16;
const LONGEST_LINK: i32 = 64;

/// An edit that is proven to mend a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mend {
    /// The cells to paint, from left to right.
    pub cells: Vec<Cell>,
    /// The status of the level after that. It is still broken if it has other faults.
    pub status: Status,
}

pub(super) struct Mender<'a> {
    pub examiner: &'a Examiner,
    pub level: &'a Level,
    pub objective: Objective,
    pub doubts: &'a [Doubt],
    pub broken: &'a Judgement,
    pub tile: &'a [Shape],
    /// Whether a cell can be painted without replacing a tile.
    pub is_free: &'a dyn Fn(Cell) -> bool,
}

/// A way that the level lacks.
#[derive(Clone, Copy)]
struct Link {
    from: Cell,
    to: Cell,
    /// What it would do away with. None is the place where the level stops the player.
    finding: Option<Finding>,
}

fn distance(one: Cell, other: Cell) -> i32 {
    (one.x - other.x).abs() + (one.y - other.y).abs()
}

impl Mender<'_> {
    pub fn find(&self) -> Option<Mend> {
        self.links().into_iter().find_map(|link| {
            let rows = self.rows_for(link).into_iter().take(MOST_TRIALS);
            let promising = rows.filter(|cells| self.works_in_a_cutting(link, cells));
            promising.take(MOST_PROOFS).find_map(|cells| self.proven(link, cells))
        })
    }

    fn links(&self) -> Vec<Link> {
        let statuses = self.examiner.statuses(self.level, self.objective);
        let nearest_first = |place: Cell, suits: &dyn Fn(&LedgeStatus) -> bool| {
            let suitable = statuses
                .iter()
                .filter(|status| status.ledge.anchor == Anchor::Floor && suits(status));
            let mut cells: Vec<Cell> =
                suitable.map(|status| status.ledge.cell_nearest(place.x)).collect();
            cells.sort_by_key(|cell| distance(*cell, place));
            cells.into_iter()
        };
        let report = &self.broken.report;
        let link_for = |finding: &Finding| {
            let (from, to) = match *finding {
                Finding::Trap(cell) => {
                    (cell, nearest_first(cell, &|status| status.leads_to_the_goal).next()?)
                }
                Finding::OutOfReach(thing, cell) => (
                    nearest_first(cell, &|status| status.is_reached).next()?,
                    Cell::new(cell.x, cell.y - i32::from(thing == Thing::Platform)),
                ),
                _ => return None,
            };
            Some(Link { from, to, finding: Some(*finding) })
        };
        let mut links: Vec<Link> = if let Some((from, _)) = report.dead_end {
            let goal = self.level.goal;
            let is_onward = |status: &LedgeStatus| {
                let is_nearer =
                    distance(status.ledge.cell_nearest(goal.x), goal) < distance(from, goal);
                !status.is_reached && (status.leads_to_the_goal || is_nearer)
            };
            let onward = nearest_first(from, &is_onward).take(MOST_FAULTS);
            onward.map(|to| Link { from, to, finding: None }).collect()
        } else {
            let counts = |finding: &&Finding| self.objective.is_broken_by(finding);
            report.findings.iter().filter(counts).filter_map(link_for).take(MOST_FAULTS).collect()
        };
        links.retain(|link| distance(link.from, link.to) <= LONGEST_LINK);
        links
    }

    /// The rows of empty cells around a link, those that are nearest to its middle first.
    fn rows_for(&self, Link { from, to, .. }: Link) -> Vec<Vec<Cell>> {
        let Level { grid, start, goal, collectibles, checkpoints, .. } = self.level;
        let is_empty = |cell: &Cell| {
            grid.contains(*cell)
                && grid.kind_at(cell.x, cell.y).is_air()
                && !grid.kind_at(cell.x, cell.y - 1).obstructs()
                && ![from, *start, *goal]
                    .iter()
                    .chain(collectibles)
                    .chain(checkpoints)
                    .any(|at| at == cell)
                && (self.is_free)(*cell)
        };
        let mut rows: Vec<Vec<Cell>> = Vec::new();
        for width in WIDTHS {
            for left in from.x.min(to.x) - AROUND..=from.x.max(to.x) + AROUND + 1 - width {
                for y in from.y.min(to.y)..=from.y.max(to.y) + AROUND {
                    let cells: Vec<Cell> = (left..left + width).map(|x| Cell::new(x, y)).collect();
                    rows.extend(cells.iter().all(is_empty).then_some(cells));
                }
            }
        }
        // A floor is in the row below the cell that is stood in.
        let twice_the_middle = from + to + Cell::new(0, 2);
        rows.sort_by_key(|cells| distance(cells[0] + cells[cells.len() - 1], twice_the_middle) / 2);
        rows
    }

    fn paint(&self, grid: &mut Grid, cells: impl Iterator<Item = Cell>) {
        let shapes_in = |cell: Cell| self.tile.iter().map(move |shape| shape.moved(cell.corner()));
        overlay(grid, cells.flat_map(shapes_in));
    }

    fn works_in_a_cutting(&self, link: Link, cells: &[Cell]) -> bool {
        let Examiner { prover, character } = self.examiner;
        let Link { from, to, finding } = link;
        let corner = Cell::new(from.x.min(to.x) - ROOM, from.y.min(to.y) - ROOM);
        let size = [from.x - to.x, from.y - to.y].map(|side| side.abs() + 2 * ROOM);
        let mut grid = cutting(&self.level.grid, corner, size);
        self.paint(&mut grid, cells.iter().map(|cell| *cell - corner));
        let mut level = Level::new(grid, from - corner, to - corner);
        if !matches!(finding, Some(Finding::OutOfReach(Thing::Collectible, _))) {
            return prover.has_a_route(&level, character);
        }
        level.collectibles.push(level.goal);
        level.goal = level.start;
        check_for(prover, level, character).is_ok_and(|report| {
            report.finishable && report.unreachable().all(|(thing, _)| thing != Thing::Collectible)
        })
    }

    fn proven(&self, link: Link, cells: Vec<Cell>) -> Option<Mend> {
        let Examiner { prover, character } = self.examiner;
        let mut level = self.level.clone();
        self.paint(&mut level.grid, cells.iter().copied());
        let Judgement { status, report, .. } =
            self.examiner.judge(&level, self.objective, self.doubts).ok()?;
        let is_better = match link.finding {
            Some(finding) => {
                let before = &self.broken.report.findings;
                let mut faults =
                    report.findings.iter().filter(|other| self.objective.is_broken_by(other));
                report.finishable && faults.all(|other| *other != finding && before.contains(other))
            }
            None => {
                // Faults farther on were hidden before, but the row must not be one itself.
                let is_at_the_row = |finding: &Finding| {
                    cells.iter().any(|cell| distance(*cell, finding.cell()) <= 1)
                };
                level.start = landing_from(&level, level.start);
                level.goal = link.to;
                !report.findings.iter().any(is_at_the_row)
                    && (report.finishable || prover.has_a_route(&level, character))
            }
        };
        is_better.then_some(Mend { cells, status })
    }
}

fn cutting(grid: &Grid, corner: Cell, [width, height]: [i32; 2]) -> Grid {
    let mut part = Grid::new(width, height);
    for cell in (0..width).flat_map(|x| (0..height).map(move |y| Cell::new(x, y))) {
        let Cell { x, y } = cell + corner;
        match grid.kind_at(x, y) {
            TileKind::Irregular => part.put_parts(cell, grid.parts_at(x, y).to_vec()),
            kind => part.put(cell.x, cell.y, kind),
        }
    }
    part
}
