//! Locks doors, hands out their keys, and sets each room's threat budget.

use crate::dice::Dice;
use crate::dungeon::plan::FloorPlan;
use crate::dungeon::{DoorKind, Role, RoomKind, View};

/// Locks up to `wanted` pairs of doors that no loop leads around, and tells how many.
/// Each key lies among the rooms just before its lock, so the player has one for every lock in sight, in any order.
pub(super) fn lock_doors(plan: &mut FloorPlan, wanted: usize, dice: &mut Dice) -> usize {
    let mut way_in = vec![None; plan.rooms.len()];
    plan.explore(0, |_| true).into_iter().for_each(|(room, way)| way_in[room] = way);
    let before = |room: usize| way_in[room].map(|door| plan.doors[door].room);
    let mut is_in_a_loop = vec![false; plan.rooms.len()];
    for door in (0..plan.doors.len()).step_by(2) {
        let mut ends = [plan.doors[door].room, plan.beyond(door)];
        let is_a_shortcut =
            ends.iter().all(|room| way_in[*room].is_none_or(|way| way / 2 != door / 2));
        while is_a_shortcut && ends[0] != ends[1] {
            ends.sort_by_key(|room| -plan.rooms[*room].depth);
            is_in_a_loop[ends[0]] = true;
            ends[0] = before(ends[0]).unwrap_or(0);
        }
    }

    let boss = plan.rooms.iter().position(|room| room.kind == RoomKind::Boss).unwrap_or(0);
    let to_the_boss: Vec<usize> = std::iter::successors(Some(boss), |room| before(*room)).collect();
    let can_be_locked = |room: &usize| {
        !is_in_a_loop[*room]
            && way_in[*room].map(|door| plan.doors[door]).is_some_and(|door| {
                door.kind == DoorKind::Plain
                    && (door.side.is_lateral() || plan.walker.view == View::TopDown)
            })
    };
    let mut rooms: Vec<usize> = (0..plan.rooms.len()).filter(can_be_locked).collect();
    dice.shuffle(&mut rooms);
    let halfway = rooms
        .iter()
        .copied()
        .filter(|room| to_the_boss[1..].contains(room) && plan.rooms[*room].depth > 2)
        .min_by_key(|room| (2 * plan.rooms[*room].depth - plan.rooms[boss].depth).abs());
    rooms.sort_by_key(|room| {
        (
            *room != boss,
            Some(*room) != halfway,
            before(*room) == Some(0),
            plan.rooms[*room].kind != RoomKind::Treasure,
        )
    });
    let locks: Vec<usize> =
        rooms.into_iter().take(wanted).filter_map(|room| way_in[room]).collect();
    locks
        .iter()
        .flat_map(|door| [*door, door ^ 1])
        .for_each(|door| plan.doors[door].kind = DoorKind::Locked);

    for lock in &locks {
        let zone =
            plan.explore(plan.doors[*lock].room, |door| plan.doors[door].kind == DoorKind::Plain);
        // A key is worth a detour: best in a dead end, and away from the way to the boss.
        let appeal = |(index, _): &(usize, _)| {
            let room = &plan.rooms[*index];
            match room.kind {
                RoomKind::Boss => 0.0,
                _ if room.kind == RoomKind::Start
                    || !room.keys.is_empty()
                    || *index == plan.doors[*lock].room =>
                {
                    1e-3
                }
                _ if to_the_boss.contains(index) => 0.2,
                _ => 1.0 + 3.0 * f64::from(room.doors.len() == 1),
            }
        };
        let room = zone[dice.weighted(&zone.iter().map(appeal).collect::<Vec<_>>()).unwrap_or(0)].0;
        let somewhere = plan.rooms[room].reward;
        plan.rooms[room].keys.push(somewhere);
    }
    locks.len()
}

/// Every second room on a way from the start is hard. The floor rises by at most 1 a room, so that they still alternate.
pub(super) fn set_threats(plan: &mut FloorPlan, difficulty: f64) {
    let farthest = plan.rooms.iter().map(|room| room.depth).max().unwrap_or(1);
    let scaled = |low: i32, span: f64| low + (span * difficulty + 0.5) as i32;
    let first = scaled(1, 2.0);
    let rise = scaled(2, 6.0).min(farthest);
    let hard = scaled(2, 2.0);
    for room in &mut plan.rooms {
        let floor = first + rise * (room.depth - 1) / farthest;
        room.threat = match room.kind {
            RoomKind::Combat => floor + if room.depth % 2 == 0 { hard } else { 0 },
            RoomKind::Boss => (floor + hard + 1).max(Role::Boss.cost()),
            _ => 0,
        };
    }
}
