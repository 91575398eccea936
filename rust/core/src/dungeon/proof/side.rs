//! Gives rooms to the proof of stages.
//!
//! A room is proven with its doors shut, as in a fight. Each way through a door is proven on both
//! rooms, with every other door as a hazard: no proven move touches one, so it may be open or shut.
//! Both are done with all obstacles whole, and with all broken.

use super::stops;
use crate::dungeon::plan::{Plan, Window};
use crate::dungeon::{Area, Fault};
use crate::grid::{Cell, Tile};
use crate::level::Level;
use crate::proof::{Finding, Proof, survey};

/// The ways through a window.
pub(crate) struct Survey {
    pub level: Level,
    pub proof: Proof,
    pub origin: Cell,
}

impl Survey {
    /// From one cell to another, in a room or in the two that a `passed` door joins.
    pub fn new(
        plan: &Plan,
        room: usize,
        passed: Option<usize>,
        has_obstacles: bool,
        [from, to]: [Cell; 2],
    ) -> Result<Self, Fault> {
        let window = plan.window(
            room,
            passed,
            if passed.is_some() { Tile::Hazard } else { Tile::Solid },
            has_obstacles,
        );
        let rooms = std::iter::once(room).chain(passed.map(|door| plan.beyond(door)));
        let spawns = rooms
            .flat_map(|room| &plan.rooms[room].posts)
            .map(|post| post.spawn().moved(-window.origin))
            .collect();
        let (start, goal) = (window.local(from), window.local(to));
        let Window { grid, origin } = window;
        let level = Level { spawns, ..Level::new(grid, start, goal) };
        match survey(&level, &plan.walker.character) {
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

    fn check_left(&self, mut places: impl Iterator<Item = Cell>) -> Result<(), Fault> {
        let stuck = places.find(|cell| !self.proof.leads_on_from(*cell - self.origin));
        let trap = || self.proof.traps(&self.level).first().map(|trap| trap.cell() + self.origin);
        stuck.or_else(trap).map_or(Ok(()), |cell| {
            Err(Fault::at(cell, "a player can't be sure to get on to a door: add a way out"))
        })
    }
}

const NO_FOOTING: &str =
    "a door is blocked, since the body can't stand before it: give it a floor and room";

/// With obstacles, and without them too if there are any.
fn states(plan: &Plan, rooms: [usize; 2]) -> impl Iterator<Item = bool> {
    let has_any = rooms.iter().any(|room| !plan.rooms[*room].obstacles.is_empty());
    [true, false].into_iter().take(1 + usize::from(has_any))
}

fn arrivals(plan: &Plan, room: usize) -> impl Iterator<Item = (&'static str, Cell)> {
    plan.doors_of(room).map(|door| ("a door", door.arrival))
}

pub(super) fn check_room(plan: &Plan, room: usize) -> Result<(), Fault> {
    let (hub, inside) = (plan.doors[plan.rooms[room].doors[0]].arrival, plan.rooms[room].inside);
    let window = plan.window(room, None, Tile::Solid, true);
    for door in plan.doors_of(room).filter(|door| door.side.is_lateral()) {
        let before = plan.apron(door).shared_with(inside).into_iter().flat_map(Area::cells);
        if let Some(cell) =
            before.into_iter().find(|cell| matches!(window.get(*cell), Tile::Solid | Tile::Hazard))
        {
            return Err(Fault::at(
                cell,
                format!("the {} door is blocked: clear the cells before it", door.side.name()),
            ));
        }
    }
    for has_obstacles in states(plan, [room; 2]) {
        let survey = Survey::new(plan, room, None, has_obstacles, [hub; 2])?;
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
        survey.check_left(std::iter::empty())?;
    }
    Ok(())
}

pub(super) fn check_crossing(plan: &Plan, door: usize) -> Result<(), Fault> {
    let (room, beyond) = (plan.doors[door].room, plan.beyond(door));
    states(plan, [room, beyond]).try_for_each(|has_obstacles| {
        let survey = Survey::new(
            plan,
            room,
            Some(door),
            has_obstacles,
            [door, door ^ 1].map(|door| plan.doors[door].arrival),
        )?;
        survey.check_reached(stops(plan, beyond))?;
        survey.check_left(arrivals(plan, room).chain(stops(plan, room)).map(|place| place.1))
    })
}
