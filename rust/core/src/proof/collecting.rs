//! Looks for a way to touch a collectible, and to come down safely afterwards.

use std::ops::ControlFlow::{self, Continue};

use super::move_search::{DEEPEST_FALL, MovePlanner, MoveSearch};
use super::moves::Detour;
use super::{Anchor, Ledge, Move};
use crate::controls::Departure;
use crate::terrain::Cell;

/// A thorough search for a collectible tries the jumps between so many ledges.
const NEAREST_LEDGES: usize = 4;

/// How a collectible is picked up.
pub(super) enum Fetch {
    /// By a player who stands on this ledge.
    Standing(usize),
    By(Move),
}

impl MovePlanner<'_> {
    /// Whether a player who stands under `cell` on a reached ledge touches it.
    pub fn stands_in(&self, cell: Cell, reached: &[bool]) -> bool {
        self.ledges.under(cell).is_some_and(|ledge| {
            reached[ledge] && self.character.covers(self.ledges.standing_point(ledge, cell), cell)
        })
    }

    /// Whether the player can touch `cell` from a reached ledge, and come down on one.
    pub fn can_collect(&self, cell: Cell, reached: &[bool]) -> bool {
        self.way_to_collect(cell, reached).is_some()
    }

    pub fn way_to_collect(&self, cell: Cell, reached: &[bool]) -> Option<Fetch> {
        // A tower has hundreds of ledges within the deepest fall, and the near ones nearly always do.
        let near = 2 * self.highest_rise() + self.character.cells_tall();
        [near, DEEPEST_FALL + near]
            .into_iter()
            .find_map(|rows| self.way_to_collect_within(rows, cell, reached))
            .or_else(|| self.ride_through(cell, reached))
    }

    fn ride_through(&self, cell: Cell, reached: &[bool]) -> Option<Fetch> {
        let mut rides = self.ledges.crossings.all.iter().filter(|ride| reached[ride.step.from]);
        // The path of a jump depends on its timing, so only the ride itself is sure to pass a cell.
        let passing =
            rides.find(|ride| ride.ride.iter().any(|at| self.character.covers(*at, cell)));
        passing.map(|ride| Fetch::By(ride.step))
    }

    fn way_to_collect_within(&self, rows: i32, cell: Cell, reached: &[bool]) -> Option<Fetch> {
        let x = cell.feet().x;
        let ledges = self.ledges.between(self.around([x; 2]), cell.y - rows..=cell.y + rows);
        let mut near: Vec<_> = ledges.filter(|near| reached[near.0]).collect();
        let distance = |ledge: &Ledge| {
            (ledge.point_nearest(x).x - x).abs() + f64::from((ledge.row - 1 - cell.y).abs())
        };
        near.sort_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));

        let pairs_among = |count: usize| {
            let ledges = near.iter().take(count).map(|(index, _)| *index);
            ledges.clone().flat_map(move |from| ledges.clone().map(move |to| (from, to)))
        };
        let attempt = |from, to| self.attempt(from, to, Some(cell));
        let from_one_ledge = near.iter().find_map(|&(ledge, _)| {
            if self.character.covers(self.ledges.standing_point(ledge, cell), cell) {
                return Some(Fetch::Standing(ledge));
            }
            attempt(ledge, ledge).try_fetching(cell).break_value().map(Fetch::By)
        });
        let between_two = || {
            let mut pairs = pairs_among(near.len()).filter(|&(from, to)| {
                to != from && self.is_in_range(&self.ledges[from], &self.ledges[to])
            });
            pairs.find_map(|(from, to)| {
                let mut attempt = attempt(from, to);
                let by_the_way = attempt.try_every_course().break_value();
                by_the_way.or_else(|| attempt.try_fetching(cell).break_value())
            })
        };
        let by_a_skill = || {
            let count = if self.character.skills.is_empty() { 0 } else { near.len() };
            pairs_among(count).find_map(|(from, to)| self.move_through_by_a_skill(from, to, cell))
        };
        let from_any_takeoff = || {
            let count = if self.character.is_thorough { NEAREST_LEDGES } else { 0 };
            pairs_among(count)
                .find_map(|(from, to)| attempt(from, to).try_leaping_through(cell).break_value())
        };
        from_one_ledge
            .or_else(|| between_two().or_else(by_a_skill).or_else(from_any_takeoff).map(Fetch::By))
    }

    fn around(&self, [left, right]: [f64; 2]) -> [f64; 2] {
        let range = self.range();
        [left - range, right + range]
    }
}

impl MoveSearch<'_> {
    /// Up to a cell, and from there to the landing.
    fn try_fetching(&mut self, cell: Cell) -> ControlFlow<Move> {
        let x = cell.feet().x;
        let direction = if x >= self.from.point_nearest(x).x { 1.0 } else { -1.0 };
        match self.from.anchor {
            Anchor::Floor => {}
            Anchor::Ladder => return Continue(()),
            Anchor::Spring => return self.try_being_thrown(direction, Some(cell)),
        }
        let window =
            self.window_ending_at(direction, x * direction + self.trial.character.window / 2.0);
        let until_y = cell.feet().y - 0.5 + self.trial.character.hull.height;
        self.rise = self.rise.max(self.from.point_nearest(x).y - until_y);
        let detour = Some(Detour { x, until_y, rising: true });
        let course =
            self.course(Departure::Jump, direction, window, self.target(direction, x * direction));
        self.try_takeoffs(Move { detour, ..course }, 0.0)
    }

    /// From take-offs ever farther before a cell, so that the arc meets it on the way up or on the way down.
    fn try_leaping_through(&mut self, cell: Cell) -> ControlFlow<Move> {
        const SPACING: f64 = 0.4;
        if self.from.anchor != Anchor::Floor {
            return Continue(());
        }
        let character = self.trial.character;
        let x = cell.feet().x;
        let direction = if x >= self.from.point_nearest(x).x { 1.0 } else { -1.0 };
        let front = self.from.along(direction)[1].min(x * direction);
        let farthest = character.movement.max_distance();
        let fronts = (0..(farthest / SPACING) as i32).map(|step| front - f64::from(step) * SPACING);
        self.try_jumps_from(fronts, direction, self.target(direction, x * direction + 1.0), |_| 0.1)
    }
}
