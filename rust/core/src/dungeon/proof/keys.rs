//! Tries every order of opening the locked doors.

use std::collections::BTreeSet;

use crate::dungeon::plan::FloorPlan;
use crate::dungeon::{DoorKind, DungeonConfig, RoomKind};
use crate::findings::Fault;

/// Whichever locks are open, the player has a key for another until all are. No secret door is needed for that.
pub(super) fn check(plan: &FloorPlan) -> Result<(), Fault> {
    let locks: Vec<usize> = (0..plan.doors.len())
        .step_by(2)
        .filter(|door| plan.doors[*door].kind == DoorKind::Locked)
        .collect();
    if let Some(extra) = locks.get(DungeonConfig::MAX_LOCKS) {
        return Err(Fault::at(
            plan.doors[*extra].cells.corner(),
            format!("there are too many locked doors: keep to {} pairs", DungeonConfig::MAX_LOCKS),
        ));
    }
    check_reach(plan, |_| true, |_| true, "a room is cut off from the start: add a door")?;
    check_reach(
        plan,
        |kind| kind != DoorKind::Secret,
        |kind| kind != RoomKind::Secret,
        "a room that is no secret lies behind a secret door: make that door plain",
    )?;

    // A zone is the rooms that plain doors join.
    let mut zone_of = vec![usize::MAX; plan.rooms.len()];
    let mut keys = Vec::new();
    for first in 0..plan.rooms.len() {
        if zone_of[first] == usize::MAX {
            let rooms = plan.explore(first, |door| plan.doors[door].kind == DoorKind::Plain);
            rooms.iter().for_each(|(room, _)| zone_of[*room] = keys.len());
            keys.push(rooms.iter().map(|(room, _)| plan.rooms[*room].keys.len()).sum::<usize>());
        }
    }
    let ends =
        |lock: usize| [locks[lock], locks[lock] + 1].map(|door| zone_of[plan.doors[door].room]);
    let mut tried = BTreeSet::new();
    let mut waiting = vec![(0u32, BTreeSet::from([0]))];
    while let Some((opened, zones)) = waiting.pop() {
        let has_a_key =
            zones.iter().map(|zone| keys[*zone]).sum::<usize>() > opened.count_ones() as usize;
        for lock in (0..locks.len()).filter(|lock| {
            opened & 1 << lock == 0 && ends(*lock).iter().any(|zone| zones.contains(zone))
        }) {
            if !has_a_key {
                return Err(Fault::at(
                    plan.doors[locks[lock]].cells.corner(),
                    "the player can be left without a key for this door: add one on its near side",
                ));
            } else if tried.insert(opened | 1 << lock) {
                waiting
                    .push((opened | 1 << lock, zones.iter().copied().chain(ends(lock)).collect()));
            }
        }
    }
    Ok(())
}

fn check_reach(
    plan: &FloorPlan,
    passes: fn(DoorKind) -> bool,
    is_needed: fn(RoomKind) -> bool,
    reason: &str,
) -> Result<(), Fault> {
    let reached: BTreeSet<usize> = plan
        .explore(0, |door| passes(plan.doors[door].kind))
        .into_iter()
        .map(|found| found.0)
        .collect();
    let missed = plan
        .rooms
        .iter()
        .enumerate()
        .find(|(index, room)| is_needed(room.kind) && !reached.contains(index));
    missed.map_or(Ok(()), |(_, room)| Err(Fault::at(room.inside.corner(), reason)))
}
