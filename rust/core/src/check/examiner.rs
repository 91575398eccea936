//! Answers the questions that are asked of a hand-made level, for one character.

use std::collections::BTreeMap;

use serde_json::json;

use super::doubt::{Doubt, Judgement, Objective, Status, judge, swapped};
use super::mending::{Mend, Mender};
use super::tracing::Shape;
use super::{Report, goal_area, landing_from, tracks};
use crate::abilities::Movement;
use crate::error::Error;
use crate::findings::{Finding, Thing};
use crate::level::Level;
use crate::proof::{
    Anchor, Character, LedgeStatus, Ledges, Prover, Reach, SkilledPlay, check_crowding,
};
use crate::terrain::{Cell, Point, TileKind};

/// Checks hand-made levels for one character.
pub struct Examiner {
    pub(super) prover: Prover,
    pub(super) character: Character,
}

/// A floor of a level, and whether the player gets to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    /// The cells to stand in, from left to right.
    pub cells: Vec<Cell>,
    /// The line along which the feet go.
    pub feet: Vec<Point>,
    /// Whether a proven way leads to it from the start.
    pub is_reached: bool,
    /// Whether one leads from it back to the start.
    pub leads_back: bool,
}

impl Report {
    /// [`verdict`](Self::verdict) for a level with no goal, which has these floors and so many collectibles.
    #[doc(hidden)]
    pub fn verdict_without_a_goal(&self, floors: &[Floor], collectibles: usize) -> String {
        if let [finding @ Finding::NoFooting(..)] = &self.findings[..] {
            return format!("The level has no goal, and {finding}");
        }
        let reached = floors.iter().filter(|floor| floor.is_reached).count();
        let collectibles = match self.unreachable().count() {
            0 if collectibles == 0 => "nothing is marked as a collectible".into(),
            0 => "no collectible is out of reach".into(),
            1 => "1 collectible is out of reach".into(),
            count => format!("{count} collectibles are out of reach"),
        };
        let stuck = match self.traps().count() {
            0 => "there is always a way back".into(),
            1 => "1 place has no way back".into(),
            count => format!("{count} places have no way back"),
        };
        format!(
            "The level has no goal: the player gets to {reached} of its {} floors, {collectibles}, and {stuck}",
            floors.len()
        )
    }
}

impl Judgement {
    /// [`Report::to_json`] for a level with no goal, which has these floors.
    pub fn to_json_without_a_goal(&self, floors: &[Floor]) -> String {
        let Self { status, report, .. } = self;
        let describe = |finding| Objective::Explore.describe(finding);
        let reached = floors.iter().filter(|floor| floor.is_reached);
        let document = json!({
            "status": status.name(),
            "holds": *status == Status::Holds,
            "finishable": false,
            "farthest": null,
            "reason": null,
            "traps": report.traps().collect::<Vec<_>>(),
            "unreachable": report.unreachable().map(|(thing, cell)| json!({"kind": thing.to_string(), "cell": cell})).collect::<Vec<_>>(),
            "findings": report.findings.iter().map(describe).collect::<Vec<_>>(),
            "route": [],
            "reachable": reached.flat_map(|floor| &floor.cells).collect::<Vec<_>>(),
        });
        format!("{document:#}\n")
    }
}

impl Examiner {
    pub(crate) fn new(
        prover: &Prover,
        movement: &Movement,
        view: Option<[i32; 2]>,
    ) -> Result<Self, Error> {
        Ok(Self {
            prover: prover.clone(),
            character: Character::checked(movement, view)?.thorough(),
        })
    }

    /// Checks a level that may have cells which could not be read.
    pub fn judge(
        &self,
        level: &Level,
        objective: Objective,
        doubts: &[Doubt],
    ) -> Result<Judgement, Error> {
        judge(self, level, objective, doubts)
    }

    /// Whether the enemy in a cell fills its tunnel, and no route leads around that.
    fn seals_the_way(&self, level: &Level, cell: Cell) -> bool {
        let Some(spawn) =
            level.spawns.iter().find(|spawn| spawn.cell == cell && spawn.hover() == 0)
        else {
            return false;
        };
        // The smallest enemy is half a tile high.
        let rows = (self.character.body().height + 0.5).ceil() as i32;
        let mut sealed = level.clone();
        for Cell { x, y } in spawn.cells(&level.grid) {
            if !level.grid.has_obstacle(x, y + 1 - rows..y) {
                return false;
            }
            sealed.grid.put(x, y, TileKind::Solid);
        }
        sealed.start = landing_from(level, level.start);
        !self.prover.has_a_route(&sealed, &self.character)
    }

    /// Whether a skilled player, with no margin, gets past all that breaks a level. That needs luck to be found, so false is not sure.
    pub fn is_within_skill(&self, level: &Level, objective: Objective, report: &Report) -> bool {
        let mut grid = level.grid.clone();
        let character = tracks::make_fixed(&mut grid, &self.character);
        let ledges = Ledges::find(&grid, &character);
        let mut play = SkilledPlay::new(&self.prover, &grid, &ledges, &character);
        let gets_to =
            |reach: &Reach, cell: Cell| ledges.under(cell).is_some_and(|ledge| reach.ledges[ledge]);
        let mut finishes_from = |cell: Cell| {
            let finishes = |reach: &Reach| gets_to(reach, level.goal);
            ledges.under(cell).is_some_and(|ledge| finishes(&play.reach_from(ledge, &[], finishes)))
        };
        let start = landing_from(level, level.start);
        if report.dead_end.is_some() {
            return finishes_from(start);
        }

        let mut collectibles = Vec::new();
        let mut places = Vec::new();
        for finding in report.findings.iter().filter(|finding| objective.is_broken_by(finding)) {
            match *finding {
                Finding::Trap(cell) if finishes_from(cell) => {}
                Finding::OutOfReach(Thing::Collectible, cell) => collectibles.push(cell),
                Finding::OutOfReach(Thing::Platform, cell) => {
                    places.push(Cell::new(cell.x, cell.y - 1))
                }
                Finding::OutOfReach(_, cell) => places.push(cell),
                Finding::NoWayAcross(_) => {}
                Finding::NoWayPast(cell) if !self.seals_the_way(level, cell) => {}
                _ => return false,
            }
        }
        let has_all = |reach: &Reach| {
            reach.missed.is_empty() && places.iter().all(|cell| gets_to(reach, *cell))
        };
        ledges
            .under(start)
            .is_some_and(|start| has_all(&play.reach_from(start, &collectibles, has_all)))
    }

    /// The level whose route a judgement that holds has: what could not be read is a hazard in it.
    pub fn with_doubts_as_hazards(&self, level: &Level, doubts: &[Doubt]) -> Level {
        swapped(level, doubts, TileKind::Hazard, false)
    }

    /// The level as a route is looked for in it: the track of each looping platform is a hazard.
    pub fn with_barred_tracks(&self, mut level: Level) -> Level {
        tracks::bar(&mut level.grid);
        level
    }

    /// Every floor of a level with no goal.
    pub fn floors(&self, level: &Level) -> Result<Vec<Floor>, Error> {
        check_crowding(&level.grid)?;
        let ledges = Ledges::find(&self.with_barred_tracks(level.clone()).grid, &self.character);
        let mut floors: Vec<Floor> = Vec::new();
        // Shaped ground is cut into a ledge for each slope, and those of one group are one floor.
        let mut of_groups: BTreeMap<u32, usize> = BTreeMap::new();
        for status in self.statuses(level, Objective::Explore) {
            let LedgeStatus { ledge, is_reached, leads_to_the_goal: leads_back } = status;
            if ledge.anchor != Anchor::Floor {
                continue;
            }
            let next = floors.len();
            let index = ledge.group.map_or(next, |group| *of_groups.entry(group).or_insert(next));
            if index == next {
                floors.push(Floor { cells: Vec::new(), feet: Vec::new(), is_reached, leads_back });
            }
            let Floor { cells, feet, .. } = &mut floors[index];
            let first = cells.last().map_or(ledge.columns[0], |last| last.x + 1);
            cells.extend((first..=ledge.columns[1]).map(|x| ledges.standing_cell(&ledge, x)));
            feet.extend(ledges.path_along(&ledge));
        }
        Ok(floors)
    }

    /// The cell in which a standing body touches a goal that has these convex outlines, if there is any.
    pub fn place_in(&self, level: &Level, outlines: &[Vec<Point>]) -> Result<Option<Cell>, Error> {
        check_crowding(&level.grid)?;
        Ok(goal_area::standing_place(&self.prover, level, &self.character, outlines))
    }

    /// Looks for a short row of tiles that mends one of the faults of a broken level.
    /// The `tile` is the shapes that painting cell (0, 0) would add.
    pub fn mend(
        &self,
        level: &Level,
        objective: Objective,
        doubts: &[Doubt],
        broken: &Judgement,
        tile: &[Shape],
        is_free: &dyn Fn(Cell) -> bool,
    ) -> Option<Mend> {
        Mender { examiner: self, level, objective, doubts, broken, tile, is_free }.find()
    }

    pub(super) fn statuses(&self, level: &Level, objective: Objective) -> Vec<LedgeStatus> {
        let start = landing_from(level, level.start);
        let goal = if objective == Objective::Explore { start } else { level.goal };
        let bare = self.with_barred_tracks(Level::new(level.grid.clone(), start, goal));
        self.prover.ledge_statuses(&bare, &self.character)
    }
}
