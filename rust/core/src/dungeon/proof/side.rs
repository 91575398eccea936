//! Gives rooms to the proof of stages.
//!
//! A room is proven with its doors shut, as in a fight. Each way through a door is proven on both
//! rooms, with every other door as a hazard: no proven move touches one, so it may be open or shut.
//! Both are done with all obstacles whole, and with all broken.

use super::stops;
use crate::dungeon::Area;
use crate::dungeon::plan::{FloorPlan, RoomCutout};
use crate::findings::{Fault, Finding};
use crate::level::Level;
use crate::proof::{Proof, Prover};
use crate::terrain::{Cell, TileKind};

/// The ways through a cutout.
pub(crate) struct RoomSurvey {
    pub level: Level,
    pub proof: Proof,
    pub origin: Cell,
}

impl RoomSurvey {
    /// From one cell to another, in a room or in the two that a `passed` door joins.
    pub fn new(
        prover: &Prover,
        plan: &FloorPlan,
        room: usize,
        passed: Option<usize>,
        has_obstacles: bool,
        [from, to]: [Cell; 2],
    ) -> Result<Self, Fault> {
        let cutout = plan.cutout(
            room,
            passed,
            if passed.is_some() { TileKind::Hazard } else { TileKind::Solid },
            has_obstacles,
        );
        let rooms = std::iter::once(room).chain(passed.map(|door| plan.beyond(door)));
        let spawns = rooms
            .flat_map(|room| &plan.rooms[room].posts)
            .map(|post| post.spawn().moved(-cutout.origin))
            .collect();
        let start = cutout.local(from);
        let goal = cutout.local(to);
        let RoomCutout { grid, origin } = cutout;
        let level = Level { spawns, ..Level::new(grid, start, goal) };
        match prover.survey(&level, &plan.walker.character) {
            Ok(proof) => Ok(Self { level, proof, origin }),
            Err(findings) => Err(match findings[0] {
                Finding::NoFooting(_, cell) => Fault::at(cell + origin, NO_FOOTING),
                other => Fault::at(
                    other.cell() + origin,
                    "no safe jump leads on toward a door: ease the gap, rise or roof there",
                ),
            }),
        }
    }

    fn check_reached(
        &self,
        mut places: impl Iterator<Item = (&'static str, Cell)>,
    ) -> Result<(), Fault> {
        places.find(|place| !self.proof.reaches(place.1 - self.origin)).map_or(Ok(()), |(what, cell)| {
            Err(Fault::at(cell, format!("the passage to {what} is blocked: give it a floor and room, and ledges that lead there")))
        })
    }

    fn check_left(
        &self,
        prover: &Prover,
        mut places: impl Iterator<Item = Cell>,
    ) -> Result<(), Fault> {
        let stuck = places.find(|cell| !self.proof.leads_on_from(*cell - self.origin));
        let dead_end = || {
            self.proof
                .reachable_dead_ends(prover, &self.level)
                .first()
                .map(|finding| finding.cell() + self.origin)
        };
        stuck.or_else(dead_end).map_or(Ok(()), |cell| {
            Err(Fault::at(cell, "a player can't be sure to get on to a door: add a way out"))
        })
    }
}

const NO_FOOTING: &str =
    "a door is blocked, since the body can't stand before it: give it a floor and room";

/// With obstacles, and without them too if there are any.
fn states(plan: &FloorPlan, rooms: [usize; 2]) -> impl Iterator<Item = bool> {
    let has_any = rooms.iter().any(|room| !plan.rooms[*room].obstacles.is_empty());
    [true, false].into_iter().take(1 + usize::from(has_any))
}

fn arrivals(plan: &FloorPlan, room: usize) -> impl Iterator<Item = (&'static str, Cell)> {
    plan.doors_of(room).map(|door| ("a door", door.arrival))
}

pub(super) fn check_room(prover: &Prover, plan: &FloorPlan, room: usize) -> Result<(), Fault> {
    let hub = plan.doors[plan.rooms[room].doors[0]].arrival;
    let inside = plan.rooms[room].inside;
    let cutout = plan.cutout(room, None, TileKind::Solid, true);
    for door in plan.doors_of(room).filter(|door| door.side.is_lateral()) {
        let before = plan.apron(door).shared_with(inside).into_iter().flat_map(Area::cells);
        let is_in_the_way =
            |cell: &Cell| cutout.get(*cell).obstructs() || cutout.get(*cell).is_shaped();
        if let Some(cell) = before.into_iter().find(is_in_the_way) {
            return Err(Fault::at(
                cell,
                format!("the {} door is blocked: clear the cells before it", door.side.name()),
            ));
        }
    }
    for has_obstacles in states(plan, [room; 2]) {
        let survey = RoomSurvey::new(prover, plan, room, None, has_obstacles, [hub; 2])?;
        let posts = plan.rooms[room].posts.iter().map(|post| ("a spawn point", post.cell));
        survey.check_reached(arrivals(plan, room).chain(stops(plan, room)).chain(posts))?;
        let mut missed = survey.proof.unreached().map(|cell| cell + survey.origin);
        if let Some(cell) =
            missed.find(|cell| has_obstacles && inside.encloses(plan.walker.standing_in(*cell)))
        {
            return Err(Fault::at(
                cell,
                "an area is unreachable: add ledges that lead there, or remove its floor",
            ));
        }
        survey.check_left(prover, std::iter::empty())?;
    }
    Ok(())
}

pub(super) fn check_crossing(prover: &Prover, plan: &FloorPlan, door: usize) -> Result<(), Fault> {
    let room = plan.doors[door].room;
    let beyond = plan.beyond(door);
    states(plan, [room, beyond]).try_for_each(|has_obstacles| {
        let survey = RoomSurvey::new(
            prover,
            plan,
            room,
            Some(door),
            has_obstacles,
            [door, door ^ 1].map(|door| plan.doors[door].arrival),
        )?;
        survey.check_reached(stops(plan, beyond))?;
        survey
            .check_left(prover, arrivals(plan, room).chain(stops(plan, room)).map(|place| place.1))
    })
}
