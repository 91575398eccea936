//! Proposes the moves that need a skill: a sprint, a dash or wall jumps.

use std::ops::ControlFlow::{self, Continue};
use std::ops::RangeInclusive;

use super::move_search::{DEEPEST_FALL, EPSILON, MovePlanner, MoveSearch};
use super::trial::Trial;
use super::{Anchor, End, Ledge, Move, WallPlan};
use crate::abilities::{AbilitySet, Envelope};
use crate::controls::{Departure, Script};
use crate::terrain::{Cell, cell_of};

/// No move climbs more rows of wall than this.
const TALLEST_CLIMB: i32 = 48;
/// How far below its take-off a body may catch a wall, in rows.
const LOWEST_CATCH: i32 = 2;
/// No move slides farther across than this, in tiles.
const LONGEST_SLIDE: f64 = 48.0;

/// How many scripts are tried for the way to the first wall, of those without a dash and of those with one.
const WAYS_TO_A_WALL: usize = 3;
/// The shares of a wall jump's height that the last one is left to climb. With the last of them, the body never steers for the landing.
const LAST_CLIMBS: [f64; 3] = [0.7, 0.35, -100.0];

/// How much a move asks of the player. A route asks for no more than it has to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Technique {
    Jumps,
    /// Being thrown by a spring.
    Spring,
    /// A sprint, a dash, or both.
    Speed,
    /// Wall jumps, after any jump or dash.
    Walls,
}

impl<'a> MovePlanner<'a> {
    /// Those that the character has for a route.
    pub fn techniques(&self) -> impl Iterator<Item = Technique> + use<> {
        let skills = self.character.skills;
        let has_speed = !skills.without(AbilitySet::WALL_JUMP).is_empty();
        let speed = has_speed.then_some(Technique::Speed);
        let walls = skills.has(AbilitySet::WALL_JUMP).then_some(Technique::Walls);
        let spring = self.ledges.launch_envelope.is_some().then_some(Technique::Spring);
        [Some(Technique::Jumps), spring, speed, walls].into_iter().flatten()
    }

    /// The ledges that a move from `ledge` could possibly end on, among those that `is_wanted`.
    pub fn targets_of(
        &self,
        technique: Technique,
        ledge: &Ledge,
        deepest_fall: i32,
        is_wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (usize, &'a Ledge)> {
        let rises = self.rises(technique);
        let rows = ledge.row - rises.end()..=ledge.row + deepest_fall.min(-rises.start());
        let near = self.ledges.between(self.columns_around(technique, ledge), rows);
        near.filter(move |(index, to)| {
            is_wanted(*index) && self.might_connect(technique, ledge, to)
        })
    }

    /// The ledges that a move to `ledge` could possibly begin on, among those that `is_wanted`.
    pub fn sources_of(
        &self,
        technique: Technique,
        ledge: &Ledge,
        is_wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (usize, &'a Ledge)> {
        let rises = self.rises(technique);
        let rows = ledge.row + rises.start()..=ledge.row + rises.end();
        let near = self.ledges.between(self.columns_around(technique, ledge), rows);
        near.filter(move |(index, from)| {
            is_wanted(*index) && self.might_connect(technique, from, ledge)
        })
    }

    pub fn find_move_by(&self, technique: Technique, from: usize, to: usize) -> Option<Move> {
        self.find_move_through(technique, from, to, None)
    }

    pub fn move_through_by_a_skill(&self, from: usize, to: usize, cell: Cell) -> Option<Move> {
        let might_connect = |technique: &Technique| {
            from != to && self.might_connect(*technique, &self.ledges[from], &self.ledges[to])
        };
        let mut techniques = self.techniques().skip(1).filter(might_connect);
        techniques.find_map(|technique| self.find_move_through(technique, from, to, Some(cell)))
    }

    fn find_move_through(
        &self,
        technique: Technique,
        from: usize,
        to: usize,
        through: Option<Cell>,
    ) -> Option<Move> {
        let attempt = || self.attempt(from, to, through);
        let sprinting = || {
            let character = self.character.sprinter()?;
            Some(MovePlanner { character, ..*self }.attempt(from, to, through))
        };
        let with_sprint = |found: ControlFlow<Move>| {
            found.break_value().map(|step| Move { sprints: true, ..step })
        };
        let dashes = self.character.skills.has(AbilitySet::DASH);
        match technique {
            Technique::Jumps | Technique::Spring => attempt().try_every_course().break_value(),
            Technique::Speed => sprinting()
                .and_then(|mut search| with_sprint(search.try_every_course()))
                .or_else(|| dashes.then(|| attempt().try_dashes().break_value())?)
                .or_else(|| with_sprint(sprinting().filter(|_| dashes)?.try_dashes())),
            Technique::Walls => attempt().try_walls(dashes).break_value(),
        }
    }

    /// The rows that a move can gain.
    fn rises(&self, technique: Technique) -> RangeInclusive<i32> {
        let rows = |envelope: &Envelope| envelope.peak_height() as i32 + 1;
        let [least, most] = match technique {
            Technique::Jumps => [-DEEPEST_FALL, self.highest_rise()],
            Technique::Spring => {
                [-DEEPEST_FALL, self.ledges.launch_envelope.as_ref().map_or(0, rows)]
            }
            Technique::Speed => [-DEEPEST_FALL, rows(&self.character.outer_envelope)],
            Technique::Walls => [-LOWEST_CATCH, TALLEST_CLIMB],
        };
        least..=most + self.ledges.row_slack()
    }

    /// The greatest distance of a move that gains `rise`.
    fn farthest(&self, technique: Technique, rise: f64) -> Option<f64> {
        let character = self.character;
        let with_all = |rise: f64| character.outer_envelope.farthest(rise);
        match technique {
            Technique::Jumps => character.farthest_safe(rise),
            Technique::Spring => self.ledges.launch_envelope.as_ref()?.farthest(rise),
            Technique::Speed => with_all(rise),
            // To the wall, and a jump on from there.
            Technique::Walls => {
                Some(with_all(-f64::from(LOWEST_CATCH))? + character.farthest_safe(0.0)?)
            }
        }
    }

    fn columns_around(&self, technique: Technique, ledge: &Ledge) -> [f64; 2] {
        let depth = f64::from(self.grid.height());
        let slide = if ledge.group.is_some() { depth.min(LONGEST_SLIDE) } else { 0.0 };
        let range = self.farthest(technique, -depth).unwrap_or(0.0).max(slide);
        [ledge.span[0] - range, ledge.span[1] + range]
    }

    pub fn might_connect(&self, technique: Technique, from: &Ledge, to: &Ledge) -> bool {
        let suits = match technique {
            Technique::Jumps => from.anchor != Anchor::Spring,
            Technique::Spring => from.anchor == Anchor::Spring,
            Technique::Speed | Technique::Walls => {
                from.anchor == Anchor::Floor && to.anchor == Anchor::Floor
            }
        };
        // A ladder is caught before the body gets to its middle, and a steep slope carries a falling body along.
        let spare = if to.anchor == Anchor::Ladder { 1.0 } else { self.longest_slide(from, to) };
        let farthest = || self.farthest(technique, from.least_rise_to(to));
        suits && farthest().is_some_and(|farthest| from.gap_to(to) <= farthest + spare)
    }

    fn longest_slide(&self, from: &Ledge, to: &Ledge) -> f64 {
        let slides = from.group.is_some() && to.group.is_some();
        if slides { f64::from(to.row - from.row).max(0.0) } else { 0.0 }
    }
}

/// Lengths in here run along a course's direction, so that left mirrors right.
impl MoveSearch<'_> {
    fn try_dashes(&mut self) -> ControlFlow<Move> {
        self.dashes = true;
        let direction = self.ahead();
        self.try_jumps(direction)?;
        let gap = self.from.gap_to(self.trial.to);
        if self.rise > 0.0 || gap <= 0.0 {
            return Continue(());
        }
        let edge = self.from.along(direction)[1];
        let window = self.window_ending_at(direction, edge);
        let target = self.target(direction, edge);
        self.try_takeoffs(self.course(Departure::Dash, direction, window, target), gap)?;
        if self.rise < 0.0 { self.try_falls(direction) } else { Continue(()) }
    }

    /// Toward the wall under the other ledge's near end, and toward a wall at either end of its own.
    fn try_walls(&mut self, may_dash: bool) -> ControlFlow<Move> {
        let character = self.trial.character;
        let ahead = self.ahead();
        for direction in [ahead, -ahead] {
            let [rear, front] = self.from.along(direction);
            let to_front = self.trial.to.along(direction)[1];
            let beside_it = self.beside_other_ledge(direction);
            if beside_it >= rear - 2.0 * EPSILON {
                self.try_wall_ahead_of(front.min(beside_it), direction, may_dash)?;
            }
            let is_near = front - to_front <= character.farthest_safe(0.0).unwrap_or(0.0);
            if beside_it < front && is_near && self.from.end(direction) != End::Hazard {
                self.try_wall_ahead_of(front, direction, may_dash)?;
            }
        }
        Continue(())
    }

    fn try_wall_ahead_of(
        &mut self,
        front: f64,
        direction: f64,
        may_dash: bool,
    ) -> ControlFlow<Move> {
        let character = self.trial.character;
        let Some(gap) = self.distance_to_a_wall(front, direction) else { return Continue(()) };
        if !self.leads_up(front + gap, direction) {
            return Continue(());
        }
        let window = self.window_ending_at(direction, front - (0.5 - gap).max(0.0));
        let target = self.target(direction, front + gap);
        let course = self.course(Departure::Jump, direction, window, target);

        let rise = -f64::from(LOWEST_CATCH);
        let jumps = character.scripts(Departure::Jump, rise, gap);
        let mut scripts: Vec<Script> = jumps
            .filter(|script| !character.envelope.is_a_tap(script))
            .take(WAYS_TO_A_WALL)
            .collect();
        let is_far = character.farthest_safe(0.0).is_none_or(|farthest| gap > farthest / 2.0);
        if may_dash && is_far {
            let dashes = character.dash_scripts(Departure::Jump, rise, gap);
            scripts.extend(dashes.into_iter().take(WAYS_TO_A_WALL));
        }

        let kick = character.motor.abilities.wall.kick_height() * character.margin;
        let row = self.trial.to.heights[usize::from(direction < 0.0)];
        let plan = |share: f64, alternates| WallPlan {
            exit_y: row + share * kick,
            alternates,
            wait: character.slip + 1,
        };
        // Where it comes back to the same wall, holding toward that is much like steering for the ledge on top.
        let plans = LAST_CLIMBS.map(|share| plan(share, true)).into_iter();
        let plans = plans.chain([plan(LAST_CLIMBS[0], false)]);
        for script in scripts {
            for approach in self.approaches(&course, gap - 0.5).into_iter().flatten() {
                for plan in plans.clone() {
                    self.try_move(Move { script, approach, walls: Some(plan), ..course })?;
                }
            }
        }
        Continue(())
    }

    /// Whether the wall that stops the body at `stop` could be the way to the other ledge:
    /// that is within a jump of it, and nothing roofs over the body on the way up.
    fn leads_up(&self, stop: f64, direction: f64) -> bool {
        let Trial { character, grid, to, .. } = self.trial;
        let [rear, front] = to.along(direction);
        let jump = character.farthest_safe(0.0).unwrap_or(0.0);
        let column = cell_of(stop * direction);
        let is_open = |x: i32| (to.row..self.from.row).all(|y| !grid.kind_at(x, y).is_solid());
        let mut near_the_wall =
            (0..=character.cells_wide()).map(|back| column - back * direction as i32);
        (rear - jump..=front + jump).contains(&stop) && near_the_wall.any(is_open)
    }

    /// How far the body has to go from a take-off to touch the first solid cell that a jump could.
    fn distance_to_a_wall(&self, front: f64, direction: f64) -> Option<f64> {
        let character = self.trial.character;
        let half_width = character.hull.half_width;
        let range = character.outer_envelope.farthest(-f64::from(LOWEST_CATCH))?;
        let row = self.from.row;
        let highest = row - character.peak_height() as i32 - character.cells_tall();
        let [first, last] = self.from.columns;
        let side = (front + half_width) * direction;
        let first_column = cell_of(side + direction * 0.01);
        let mut columns = (0..=range as i32 + 1).map(|step| first_column + step * direction as i32);
        let column = columns.find(|x| {
            let lowest = if (first..=last).contains(x) { row - 1 } else { row + LOWEST_CATCH - 1 };
            (highest..=lowest).any(|y| self.trial.grid.has_a_wall(*x, y))
        })?;
        let face = f64::from(column + i32::from(direction < 0.0));
        (0..self.trial.grid.width())
            .contains(&column)
            .then_some(((face - side) * direction).max(0.0))
    }
}
