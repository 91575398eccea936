//! What a bot has to do next to get to the goal, and the proven moves for it.

use super::proof::side::RoomSurvey;
use super::{DoorKind, Drop, Dungeon, Progress, View};
use crate::blueprint::Blueprint;
use crate::proof::Prover;
use crate::terrain::Cell;

/// The next thing to do in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    /// Go through this door.
    Pass(usize),
    /// Go to the key or the goal in this cell.
    Fetch(Cell),
    /// With the doors shut, go to the enemy of this cell.
    Fight(Cell),
}

/// One or two rooms as a stage whose goal is an errand's.
pub struct Course {
    /// For a [`Pilot`](crate::pilot::Pilot).
    pub map: Blueprint,
    /// The dungeon's cell that is its cell (0, 0).
    pub origin: Cell,
}

impl Progress {
    /// On the shortest way to the boss, with a detour for a key whenever that way needs one. None if no key is left.
    pub fn next_errand(&self, dungeon: &Dungeon) -> Option<Errand> {
        let plan = &dungeon.plan;
        let way = |passes: &dyn Fn(usize) -> bool, is_wanted: &dyn Fn(usize) -> bool| {
            let found = plan.explore(self.room, passes);
            let (target, last) = *found.iter().find(|(room, _)| is_wanted(*room))?;
            let before =
                |door: &usize| found.iter().find(|(room, _)| *room == plan.doors[*door].room)?.1;
            Some((target, std::iter::successors(last, before).collect::<Vec<_>>()))
        };
        let boss = dungeon.boss_room();
        let (_, doors) = way(&|door| self.is_found(dungeon, door), &|room| room == boss)?;
        let is_locked = |door: &usize| {
            plan.doors[*door].kind == DoorKind::Locked && !self.is_open(dungeon, *door)
        };
        let key_in = |room: usize| {
            let is_there = |cell: &&Cell| {
                self.drops
                    .iter()
                    .any(|drop| drop.cell == **cell && drop.item == Drop::KEY && !drop.is_taken)
            };
            plan.rooms[room].keys.iter().find(is_there).copied()
        };
        if self.keys > 0 || !doors.iter().any(is_locked) {
            return Some(
                doors.last().map_or(Errand::Fetch(plan.level.goal), |door| Errand::Pass(*door)),
            );
        }
        let (room, doors) =
            way(&|door| self.is_open(dungeon, door), &|room| key_in(room).is_some())?;
        doors.last().map(|door| Errand::Pass(*door)).or(key_in(room).map(Errand::Fetch))
    }

    /// The moves for an errand in the present room. None in a top-down dungeon.
    pub fn course(&self, dungeon: &Dungeon, errand: Errand) -> Option<Course> {
        let mut plan = dungeon.plan.clone();
        if plan.walker.view != View::Side {
            return None;
        }
        for [room, index] in self.broken.iter().rev() {
            plan.rooms[*room].obstacles.remove(*index);
        }
        let own = self.door.unwrap_or(plan.rooms[self.room].doors[0]);
        let arrival = |door: usize| plan.doors[door].arrival;
        let (passed, ends) = match errand {
            Errand::Pass(door) => (Some(door), [arrival(door), arrival(door ^ 1)]),
            Errand::Fetch(cell) => (Some(own), [arrival(own), cell]),
            Errand::Fight(cell) => (None, [arrival(own), cell]),
        };
        let RoomSurvey { level, proof, origin } =
            RoomSurvey::new(&Prover::default(), &plan, self.room, passed, true, ends).ok()?;
        Some(Course { map: Blueprint::bare(level, proof, dungeon.seed), origin })
    }
}
