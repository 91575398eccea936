//! Searches over ledges. A move is simulated only when it is the cheapest way to a ledge that has none yet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::move_search::{DEEPEST_FALL, MovePlanner};
use super::skill_search::Technique;
use super::{Character, Ledge, Move};
use crate::work::pause;

/// The rows of a fall that is tried before any deeper one.
const SHORT_FALL: i32 = 48;

/// A ride comes after every way of plain jumps, and before a skill. That of a ferry costs nothing, since it is the only way to use one.
const RIDE_COST: u64 = 1 << 20;

/// A move that might exist: its cost, the ledge that it would add, the known ledge at its other end, and how it is made.
/// With no technique it is a ride, which is proven already.
type Candidates = BinaryHeap<Reverse<(u64, u32, u32, Option<Technique>)>>;

fn find(
    planner: &MovePlanner,
    technique: Option<Technique>,
    from: usize,
    to: usize,
) -> Option<Move> {
    match technique {
        Some(_) if !planner.ledges.stops.are_there_together(from, to) => None,
        Some(technique) => planner.find_move_by(technique, from, to),
        None => planner.ledges.rides().find(|ride| (ride.from, ride.to) == (from, to)).copied(),
    }
}

/// Grows faster than the distance, so that a route takes several easy moves before one hard one.
/// A leap to where the player can't see comes after every other way, and a skill after every way of plain jumps.
fn cost(character: &Character, technique: Technique, from: &Ledge, to: &Ledge) -> u64 {
    const BLIND: u64 = 1 << 32;
    const SKILL: u64 = 1 << 20;
    let for_skill = match technique {
        Technique::Jumps | Technique::Spring => 0,
        Technique::Speed => 2 * SKILL,
        Technique::Walls => 3 * SKILL,
    };
    let gap = from.gap_to(to).max(0.0);
    let rise = f64::from(from.row - to.row);
    let climb = if rise > 0.0 { rise * rise * 0.5 } else { -rise * 0.2 };
    // The camera follows a climb.
    let seen_rise =
        if matches!(technique, Technique::Walls | Technique::Spring) { 0.0 } else { rise };
    let blind = if character.sees(gap + character.window + 1.0, seen_rise) { 0 } else { BLIND };
    ((1.0 + gap * gap * 0.5 + climb) * 16.0) as u64 + blind + for_skill
}

/// For each ledge, the first move of a way to `goal`, if it has one.
pub(super) async fn ways_to(planner: &MovePlanner<'_>, goal: usize) -> Vec<Option<Move>> {
    let ledges = planner.ledges;
    let mut next: Vec<Option<Move>> = vec![None; ledges.len()];
    let mut candidates = Candidates::new();
    let mut settled = Some((0, goal));
    while let Some((so_far, newest)) = settled {
        pause().await;
        for to in ledges.joined_to(newest) {
            let target = &ledges[to];
            // A ferry may leave as soon as it has been landed on, so it is no stepping stone.
            let may_be_landed_on = ledges
                .stops
                .at(to)
                .is_none_or(|stop| stop.crumbles || next[to].is_some_and(|step| step.rides));
            for technique in planner.techniques().filter(|_| may_be_landed_on) {
                let has_no_way =
                    |from: usize| next[from].is_none() && !ledges.are_joined(from, goal);
                for (from, ledge) in planner.sources_of(technique, target, has_no_way) {
                    let total = so_far + cost(planner.character, technique, ledge, target);
                    candidates.push(Reverse((total, from as u32, to as u32, Some(technique))));
                }
            }
            for ride in
                ledges.rides().filter(|ride| ride.to == to && !ledges.are_joined(ride.from, goal))
            {
                let cost = if ledges.stops.at(to).is_some() { 0 } else { RIDE_COST };
                candidates.push(Reverse((so_far + cost, ride.from as u32, to as u32, None)));
            }
        }
        let mut cheapest_first = std::iter::from_fn(|| candidates.pop());
        settled = cheapest_first.find_map(|Reverse((total, from, to, technique))| {
            let from = from as usize;
            if next[from].is_some() {
                return None;
            }
            let step = find(planner, technique, from, to as usize)?;
            ledges.joined_to(from).for_each(|ledge| next[ledge] = Some(step));
            Some((total, from))
        });
    }
    next
}

/// For each ledge, whether it can be reached from one of the `known` ones.
pub(super) async fn reach_from(
    planner: &MovePlanner<'_>,
    known: impl Iterator<Item = usize>,
) -> Vec<bool> {
    let mut reached = vec![false; planner.ledges.len()];
    known.flat_map(|ledge| planner.ledges.joined_to(ledge)).for_each(|ledge| reached[ledge] = true);
    // In a tower each ledge has hundreds below it, and nearly all of those are reached from nearer by.
    for deepest_fall in [SHORT_FALL, DEEPEST_FALL] {
        if reached.contains(&false)
            && (deepest_fall == SHORT_FALL || planner.grid.height() > SHORT_FALL)
        {
            spread(planner, &mut reached, deepest_fall).await;
        }
    }
    reached
}

async fn spread(planner: &MovePlanner<'_>, reached: &mut [bool], deepest_fall: i32) {
    let ledges = planner.ledges;
    let mut fresh: Vec<usize> = (0..ledges.len()).filter(|ledge| reached[*ledge]).collect();
    let mut candidates = Candidates::new();
    while let Some(from) = fresh.pop() {
        pause().await;
        let source = &ledges[from];
        for technique in planner.techniques() {
            let is_new = |to: usize| !reached[to];
            for (to, ledge) in planner.targets_of(technique, source, deepest_fall, is_new) {
                let cost = cost(planner.character, technique, source, ledge);
                candidates.push(Reverse((cost, to as u32, from as u32, Some(technique))));
            }
        }
        for ride in ledges.rides().filter(|ride| ride.from == from) {
            candidates.push(Reverse((RIDE_COST, ride.to as u32, from as u32, None)));
        }
        while fresh.is_empty()
            && let Some(Reverse((_, to, from, technique))) = candidates.pop()
        {
            let to = to as usize;
            if !reached[to] && find(planner, technique, from as usize, to).is_some() {
                fresh.extend(ledges.joined_to(to));
                fresh.iter().for_each(|ledge| reached[*ledge] = true);
            }
        }
    }
}
