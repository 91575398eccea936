//! Something that hurts and keeps to a rhythm: where it can be, and which departures it would spoil.

use super::phases::Phases;
use crate::level::{Habitat, Level, Spawn};
use crate::movers::gait::SWAY_TILES;
use crate::movers::{EnemyBounds, Pace};
use crate::terrain::{Cell, Grid, Point, Timed};

/// The room that is kept around it, in tiles.
const BERTH: f64 = 0.08;
/// An enemy that has less room than this to move in is taken to be everywhere in its patrol, in tiles.
const LEAST_TRAVEL: f64 = 0.3;

/// A narrower strip between two enemies is no place to wait, in tiles.
const ROOM_TO_WAIT: f64 = 1.5;
/// A passage gets no farther than this from its danger, in tiles.
const PASSAGE_RANGE: f64 = 20.0;

/// The top left and the bottom right corner of a box.
pub(super) type Corners = [Point; 2];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Danger {
    /// The cell of its spawn point, or its bottom left one.
    pub cell: Cell,
    /// The box around all that it passes through.
    pub(super) zone: Corners,
    /// The length of its round. For a patrol that is the way there and back in tiles, and for a hazard it is in seconds.
    pub round: f64,
    pub pace: Pace,
    source: Source,
}

#[derive(Clone, Debug, PartialEq)]
enum Source {
    Enemies(Marchers),
    /// One of the grid's timed things, which fills its zone from a share of its round to the end.
    Hazard {
        index: usize,
        calm_share: f64,
    },
}

/// The enemies of a spawn point. A phase of 0 has them at the left end, facing right.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Marchers {
    pub bounds: EnemyBounds,
    /// As in a [`Lineup`](crate::terrain::Lineup).
    pub places: Vec<[f64; 2]>,
    /// The `x` of the patrol's left end.
    pub left: f64,
    /// The tiles of the patrol that each of them has.
    pub stretch: f64,
    /// The `y` of the floor at each border of the patrol's columns. It has one value if the floor is level.
    floor: Vec<f64>,
    /// How far above the floor their feet can be, at the least and at the most.
    hover: [f64; 2],
}

pub(super) fn overlap([low, high]: Corners, [other_low, other_high]: Corners) -> bool {
    low.x < other_high.x && other_low.x < high.x && low.y < other_high.y && other_low.y < high.y
}

impl Danger {
    /// A level's timed hazards, and those of its enemies whose speed is known.
    pub(super) fn all_in(level: &Level) -> Vec<Self> {
        let patrols = level.spawns.iter().flat_map(|spawn| Self::of_a_spawn_point(level, spawn));
        let timed = level.grid.timed().iter().enumerate().filter(|(_, timed)| timed.kind.hurts());
        patrols.chain(timed.map(|(index, timed)| Self::of_a_hazard(index, timed))).collect()
    }

    fn of_a_hazard(index: usize, timed: &Timed) -> Self {
        let [columns, rows] = [timed.columns(), timed.rows()];
        let berth = Point::new(BERTH, BERTH);
        let low = Cell::new(columns.start, rows.start).corner() - berth;
        let high = Cell::new(columns.end, rows.end).corner() + berth;
        let pulse = timed.pulse();
        Self {
            cell: timed.cell,
            zone: [low, high],
            round: pulse.period(),
            pace: Pace { top_speed: 1.0, mean_speeds: [1.0; 2], surge: 0.0, step_back: 0.0 },
            source: Source::Hazard { index, calm_share: pulse.calm_seconds / pulse.period() },
        }
    }

    /// Enemies whose stretches of the patrol leave room to wait between them are separate dangers.
    fn of_a_spawn_point(level: &Level, spawn: &Spawn) -> Vec<Self> {
        let mut lineup = level.lineup_of(spawn);
        let Some(bounds) = lineup.bounds else { return Vec::new() };
        let stretch = f64::from(spawn.patrol_width()) - lineup.spread();
        lineup.places.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let groups = lineup.places.chunk_by(|a, b| b[0] - a[0] - stretch < ROOM_TO_WAIT);
        groups.map(|places| Self::of_a_patrol(level, spawn, bounds, places, stretch)).collect()
    }

    fn of_a_patrol(
        level: &Level,
        spawn: &Spawn,
        bounds: EnemyBounds,
        places: &[[f64; 2]],
        stretch: f64,
    ) -> Self {
        let travel = (stretch - bounds.size[0]).max(0.0);
        let sway = if spawn.habitat == Habitat::Air { SWAY_TILES } else { 0.0 };
        let marchers = Marchers {
            bounds,
            places: places.to_vec(),
            left: spawn.patrol_left.into(),
            stretch,
            floor: floor_of(&level.grid, spawn),
            hover: [-sway, sway].map(|sway| f64::from(spawn.hover()) + sway),
        };
        let [left, right] =
            [places[0][0], places[places.len() - 1][0] + stretch].map(|x| marchers.left + x);
        let highest = marchers.places.iter().map(|[_, up]| *up).fold(0.0, f64::max);
        let [top, bottom] = marchers.heights_within([left, right]);
        // An enemy that is wider than its patrol stands in the middle of it.
        let margin = BERTH + ((bounds.size[0] - stretch) / 2.0).max(0.0);
        // A smaller enemy has farther to go from end to end, and so takes longer for its round.
        let mut pace = bounds.pace;
        pace.mean_speeds[0] *= if pace.is_regular() { travel / stretch } else { 1.0 };
        Self {
            cell: spawn.cell,
            zone: [Point::new(left - margin, top - highest), Point::new(right + margin, bottom)],
            round: 2.0 * travel,
            pace,
            source: Source::Enemies(marchers),
        }
    }

    pub fn marchers(&self) -> Option<&Marchers> {
        if let Source::Enemies(marchers) = &self.source { Some(marchers) } else { None }
    }

    /// Whether it is a group whose members each go at a pace of their own.
    pub fn is_out_of_step(&self) -> bool {
        self.marchers().is_some_and(|marchers| marchers.places.len() > 1) && !self.pace.is_regular()
    }

    /// Its place among the grid's timed things, if it is one.
    pub fn timed(&self) -> Option<usize> {
        if let Source::Hazard { index, .. } = self.source { Some(index) } else { None }
    }

    /// The box that the feet stay within during a passage past it.
    pub(super) fn surroundings(&self) -> Corners {
        let range = Point::new(PASSAGE_RANGE, PASSAGE_RANGE);
        [self.zone[0] - range, self.zone[1] + range]
    }

    /// Whether it could ever touch what is in a box.
    pub(super) fn can_touch(&self, body: Corners) -> bool {
        overlap(self.zone, body)
            && self.marchers().is_none_or(|marchers| marchers.level_with(body).next().is_some())
    }

    /// Takes out of `departures` each phase at which a player must not leave, if the body is in a box so many seconds later.
    pub(super) fn spoil(&self, departures: &mut Phases, body: Corners, seconds: [f64; 2]) {
        let [least, most] = self.pace.progress(seconds);
        let marchers = match &self.source {
            Source::Enemies(marchers) => marchers,
            Source::Hazard { calm_share, .. } => {
                return departures
                    .remove([calm_share - most / self.round, 1.0 - least / self.round]);
            }
        };
        let travel = self.round / 2.0;
        let is_unforeseeable =
            travel < LEAST_TRAVEL || self.pace.mean_speeds[1] <= 0.0 || self.is_out_of_step();
        for right in marchers.level_with(body) {
            if is_unforeseeable {
                return departures.remove([0.0, 1.0]);
            }
            let left_end = marchers.left + right;
            let first = (body[0].x - BERTH - marchers.bounds.size[0] - left_end).max(0.0);
            let last = (body[1].x + BERTH - left_end).min(travel);
            if first <= last {
                for [first, last] in [[first, last], [-last, -first]] {
                    departures.remove([first - most, last - least].map(|at| at / self.round));
                }
            }
        }
    }
}

impl Marchers {
    /// For each that is at the height of a box, how far it is to the right of the leftmost one.
    fn level_with(&self, [low, high]: Corners) -> impl Iterator<Item = f64> {
        let width = self.bounds.size[0];
        let [top, bottom] = self.heights_within([low.x - width, high.x + width]);
        let is_level = move |[_, up]: &&[f64; 2]| high.y > top - up && low.y < bottom - up;
        self.places.iter().filter(is_level).map(|[right, _]| *right)
    }

    /// The least and the greatest `y` that an enemy on the spawn point's floor reaches between two values of `x`.
    pub fn heights_within(&self, span: [f64; 2]) -> [f64; 2] {
        let [mut highest, mut lowest] = [self.floor[0]; 2];
        if self.floor.len() > 1 {
            let last = self.floor.len() - 1;
            let [from, to] = span.map(|x| (x - self.left).clamp(0.0, last as f64));
            let at = |along: f64| {
                let column = (along as usize).min(last - 1);
                let [left, right] = [self.floor[column], self.floor[column + 1]];
                left + (right - left) * (along - column as f64)
            };
            let borders = self.floor.iter().take(to as usize + 1).skip(from as usize + 1).copied();
            [highest, lowest] = borders
                .chain([at(to)])
                .fold([at(from); 2], |[least, most], y| [least.min(y), most.max(y)]);
        }
        [highest - self.hover[1] - self.bounds.size[1] - BERTH, lowest - self.hover[0] + BERTH]
    }
}

fn floor_of(grid: &Grid, spawn: &Spawn) -> Vec<f64> {
    let is_level = |cell: Cell| !grid.kind_at(cell.x, cell.y + 1).is_shaped();
    if spawn.habitat == Habitat::Air || spawn.cells(grid).all(is_level) {
        return vec![spawn.cell.feet().y];
    }
    let mut cells: Vec<Cell> = spawn.cells(grid).collect();
    cells.sort_unstable();
    let edges =
        cells.iter().take(1).map(|cell| (cell, -1)).chain(cells.iter().map(|cell| (cell, 1)));
    edges.map(|(cell, side)| grid.floor_edge(*cell, side).unwrap_or(cell.feet().y)).collect()
}
