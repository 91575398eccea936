//! A way to a collectible that a bot takes before it goes on to the goal.

use super::collecting::Fetch;
use super::move_search::MovePlanner;
use super::{Anchor, Character, Move, Proof, Prover, search};
use crate::level::Level;
use crate::terrain::Cell;
use crate::work::finish;

#[derive(Clone, Debug)]
pub(crate) struct Errand {
    /// For each ledge, the first move on its way to the take-off of `fetch`.
    next: Vec<Option<Move>>,
    /// The move that passes through the collectible.
    pub fetch: Move,
}

impl Prover {
    /// A proof whose route picks up what is in a cell, and ends near there. It moves the level's goal to that end.
    pub fn fetching(&self, level: &mut Level, character: &Character, cell: Cell) -> Option<Proof> {
        level.goal = level.start;
        let from_the_start = self.survey(level, character).ok()?;
        let ledges = &from_the_start.ledges;
        let planner = MovePlanner { prover: self, grid: &level.grid, ledges, character };
        let (end, errand) = match planner.way_to_collect(cell, &from_the_start.reached)? {
            Fetch::Standing(ledge) => (ledges.standing_cell(&ledges[ledge], cell.x), None),
            Fetch::By(fetch) => {
                let next = finish(search::ways_to(&planner, fetch.from));
                let landing = &ledges[fetch.to];
                let end = match landing.anchor {
                    Anchor::Floor => ledges.standing_cell(landing, fetch.landing.x.floor() as i32),
                    Anchor::Ladder | Anchor::Spring => level.start,
                };
                (end, Some(Errand { next, fetch }))
            }
        };
        level.goal = end;
        Some(Proof { errand, ..self.survey(level, character).ok()? })
    }
}

impl Proof {
    /// The first move from a ledge on the way to the collectible, if there is an errand.
    pub(crate) fn next_on_the_errand(&self, ledge: usize) -> Option<Move> {
        let Errand { next, fetch } = self.errand.as_ref()?;
        if self.ledges.are_joined(ledge, fetch.from) { Some(*fetch) } else { next[ledge] }
    }
}
