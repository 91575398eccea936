//! Searches over ledges. A move is simulated only when it is the cheapest way to a ledge that has none yet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::move_search::{DEEPEST_FALL, MovePlanner};
use super::{Character, Ledge, Move};
use crate::work::pause;

/// The rows of a fall that is tried before any deeper one.
const SHORT_FALL: i32 = 48;

/// A move that might exist: its cost, the ledge that it would add, and the known ledge at its other end.
type Candidates = BinaryHeap<Reverse<(u64, u32, u32)>>;

/// Grows faster than the distance, so that a route takes several easy moves before one hard one.
/// A leap to where the player can't see comes after every other way.
fn cost(character: &Character, from: &Ledge, to: &Ledge) -> u64 {
    const BLIND: u64 = 1 << 32;
    let gap = from.gap_to(to).max(0.0);
    let rise = f64::from(from.row - to.row);
    let climb = if rise > 0.0 { rise * rise * 0.5 } else { -rise * 0.2 };
    let blind = if character.sees(gap + character.window + 1.0, rise) { 0 } else { BLIND };
    ((1.0 + gap * gap * 0.5 + climb) * 16.0) as u64 + blind
}

/// For each ledge, the first move of a way to `goal`, if it has one.
pub(super) async fn ways_to(planner: &MovePlanner<'_>, goal: usize) -> Vec<Option<Move>> {
    let ledges = planner.ledges;
    let mut next = vec![None; ledges.len()];
    let mut candidates = Candidates::new();
    let mut settled = Some((0, goal));
    while let Some((so_far, to)) = settled {
        pause().await;
        let target = &ledges[to];
        for (from, ledge) in planner.sources_of(target) {
            if from != goal && next[from].is_none() && planner.is_in_range(ledge, target) {
                candidates.push(Reverse((
                    so_far + cost(planner.character, ledge, target),
                    from as u32,
                    to as u32,
                )));
            }
        }
        settled = std::iter::from_fn(|| candidates.pop()).find_map(|Reverse((total, from, to))| {
            let from = from as usize;
            if next[from].is_some() {
                return None;
            }
            next[from] = Some(planner.find_move(from, to as usize)?);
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
    known.for_each(|ledge| reached[ledge] = true);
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
        for (to, ledge) in planner.targets_of(source, deepest_fall) {
            if !reached[to] && planner.is_in_range(source, ledge) {
                candidates.push(Reverse((
                    cost(planner.character, source, ledge),
                    to as u32,
                    from as u32,
                )));
            }
        }
        while fresh.is_empty()
            && let Some(Reverse((_, to, from))) = candidates.pop()
        {
            let to = to as usize;
            if !reached[to] && planner.find_move(from as usize, to).is_some() {
                reached[to] = true;
                fresh.push(to);
            }
        }
    }
}
