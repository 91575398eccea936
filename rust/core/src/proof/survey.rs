//! The first half of a proof: the ways through a level's cells.

use super::move_search::MovePlanner;
use super::{Anchor, Character, Ledge, Ledges, Proof, Prover, check_crowding, search, way_from};
use crate::error::Error;
use crate::findings::{Finding, Thing};
use crate::level::Level;
use crate::terrain::{Cell, Grid};
use crate::work::finish;

/// What the search found out about a ledge.
#[derive(Clone, Copy)]
pub(crate) struct LedgeStatus {
    pub ledge: Ledge,
    /// Whether the player can be sure to get to it.
    pub is_reached: bool,
    pub leads_to_the_goal: bool,
}

impl Prover {
    /// [`prove`](Self::prove) for a level that a user gave, which may be too crowded to try.
    pub fn prove_checked(&self, level: &Level, character: &Character) -> Result<Proof, Error> {
        check_crowding(&level.grid)?;
        self.prove(level, character).map_err(Error::Unproven)
    }

    /// The same, with a way past each enemy whose speed is known. It may [change a drawn patrol](Proof::fit_patrols).
    pub fn prove_with_enemies(
        &self,
        level: &mut Level,
        character: &Character,
    ) -> Result<Proof, Error> {
        let mut proof = self.prove_checked(level, character)?;
        let findings = proof.fit_patrols(self, level);
        if findings.is_empty() { Ok(proof) } else { Err(Error::Unproven(findings)) }
    }

    /// All of the guarantee but the ways past enemies and timed hazards.
    pub fn prove(&self, level: &Level, character: &Character) -> Result<Proof, Vec<Finding>> {
        let mut proof = self.survey(level, character)?;
        let findings = proof.inspect(self, level);
        if findings.is_empty() { Ok(proof) } else { Err(findings) }
    }

    /// Finds the route, and the way on from every other ledge. [`Proof::inspect`] does the rest of a proof.
    pub fn survey(&self, level: &Level, character: &Character) -> Result<Proof, Vec<Finding>> {
        finish(self.survey_in_steps(level, character))
    }

    pub async fn survey_in_steps(
        &self,
        level: &Level,
        character: &Character,
    ) -> Result<Proof, Vec<Finding>> {
        let ledges = Ledges::find(&level.grid, character);
        let ledge_of =
            |thing, cell| ledges.under(cell).ok_or_else(|| vec![Finding::NoFooting(thing, cell)]);
        let start_ledge = ledge_of(Thing::Start, level.start)?;
        let goal_ledge = ledge_of(Thing::Goal, level.goal)?;
        let planner = MovePlanner { prover: self, grid: &level.grid, ledges: &ledges, character };

        let next = search::ways_to(&planner, goal_ledge).await;
        let on_route = way_from(&next, start_ledge).map(|step| step.to);
        let reached =
            search::reach_from(&planner, std::iter::once(start_ledge).chain(on_route)).await;
        if !ledges.are_joined(start_ledge, goal_ledge) && next[start_ledge].is_none() {
            let nearest = (0..ledges.len())
                .filter(|ledge| reached[*ledge])
                .map(|ledge| ledges[ledge].cell_nearest(level.goal.x));
            let farthest = nearest
                .min_by_key(|cell| (cell.x - level.goal.x).abs() + (cell.y - level.goal.y).abs());
            return Err(vec![Finding::Unfinishable { farthest: farthest.unwrap_or(level.start) }]);
        }
        Ok(Proof {
            character: character.clone(),
            start: ledges.standing_point(start_ledge, level.start),
            goal: ledges.standing_point(goal_ledge, level.goal),
            rides: Vec::new(),
            errand: None,
            passages: Default::default(),
            ledges,
            next,
            reached,
            goal_ledge,
            start_ledge,
        })
    }

    /// Whether a route leads from the start to the goal. It is quicker than a survey where none does.
    pub fn has_a_route(&self, level: &Level, character: &Character) -> bool {
        let ledges = Ledges::find(&level.grid, character);
        let planner = MovePlanner { prover: self, grid: &level.grid, ledges: &ledges, character };
        let ends = ledges.under(level.start).zip(ledges.under(level.goal));
        ends.is_some_and(|(start, goal)| {
            ledges.are_joined(start, goal)
                || finish(search::ways_to(&planner, goal))[start].is_some()
        })
    }

    /// Each ledge of a level that need not be finishable.
    pub fn ledge_statuses(&self, level: &Level, character: &Character) -> Vec<LedgeStatus> {
        let ledges = Ledges::find(&level.grid, character);
        let planner = MovePlanner { prover: self, grid: &level.grid, ledges: &ledges, character };
        let reached = finish(search::reach_from(&planner, ledges.under(level.start).into_iter()));
        let goal = ledges.under(level.goal);
        let next = goal.map(|goal| finish(search::ways_to(&planner, goal))).unwrap_or_default();
        let status = |index: usize| LedgeStatus {
            ledge: ledges[index],
            is_reached: reached[index],
            leads_to_the_goal: goal.is_some_and(|goal| ledges.are_joined(index, goal))
                || next.get(index).is_some_and(Option::is_some),
        };
        (0..ledges.len()).map(status).collect()
    }

    /// Each ledge of a grid with no goal. The player begins on the one that `rank` puts highest.
    pub fn reach_among<K: Ord>(
        &self,
        grid: &Grid,
        character: &Character,
        rank: impl Fn(&Ledge) -> K,
    ) -> Vec<LedgeStatus> {
        let ledges = Ledges::find(grid, character);
        let planner = MovePlanner { prover: self, grid, ledges: &ledges, character };
        let floors = || (0..ledges.len()).filter(|ledge| ledges[*ledge].anchor == Anchor::Floor);
        let first = floors().max_by_key(|ledge| rank(&ledges[*ledge]));
        let reached = finish(search::reach_from(&planner, first.into_iter()));
        let status = |index| LedgeStatus {
            ledge: ledges[index],
            is_reached: reached[index],
            leads_to_the_goal: false,
        };
        floors().map(status).collect()
    }

    /// Whether one move leads from the ledge under one of some cells to the ledge under another.
    pub fn can_hop(&self, grid: &Grid, character: &Character, from: &[Cell], to: Cell) -> bool {
        let ledges = Ledges::find(grid, character);
        let planner = MovePlanner { prover: self, grid, ledges: &ledges, character };
        let Some(to) = ledges.under(to) else { return false };
        from.iter().filter_map(|cell| ledges.under(*cell)).any(|from| {
            ledges.are_joined(from, to)
                || planner.is_in_range(&ledges[from], &ledges[to])
                    && planner.find_move(from, to).is_some()
        })
    }
}
