//! What the counts of a level's tiles say of its author's habits, and which cells are accidents.

use std::collections::{BTreeMap, BTreeSet};

use super::examples::{DEEPEST, Sighting};
use crate::autotile::{CORNERS, DOWN, LEFT, Neighbours, RIGHT, SIDES, UP, without_loose_corners};

/// A tile is typical of some cells if it has this share of them.
const TYPICAL: f64 = 0.12;

pub(super) type Tally = BTreeMap<usize, f64>;

pub(super) fn tally<'a>(sightings: impl Iterator<Item = &'a Sighting>) -> Tally {
    let mut counts = Tally::new();
    sightings.for_each(|sighting| *counts.entry(sighting.stack).or_default() += 1.0);
    counts
}

/// The share of `these` whose stacks are usual among `those` too.
fn overlap(these: &Tally, those: &Tally) -> f64 {
    let [here, there] = [these, those].map(|tally| tally.values().sum::<f64>().max(1.0));
    let is_usual = |(stack, count): &(&usize, &f64)| {
        those.get(stack).is_some_and(|other| other / there >= TYPICAL * *count / here)
    };
    these.iter().filter(is_usual).map(|(_, count)| count).sum::<f64>() / here
}

/// A neighbour makes no difference if the cells that lack it have the tiles of the cells that have it.
pub(super) fn compared_in(sightings: &[Sighting]) -> Neighbours {
    let matters = |bit: &Neighbours| {
        // A corner counts only between two sides.
        let sides = if bit & CORNERS == 0 { 0 } else { bit.rotate_left(1) | bit.rotate_right(1) };
        let with = |joins: Neighbours| {
            tally(sightings.iter().filter(|seen| seen.spot.joins & (bit | sides) == joins | sides))
        };
        overlap(&with(0), &with(*bit)) < 0.7
    };
    let compared = (0..8).map(|bit| 1 << bit).filter(matters).fold(UP, |all, bit| all | bit);
    // An author treats left and right alike, though a level may show too little of one.
    compared | compared.reverse_bits().rotate_left(1)
}

/// Leaves out a tile that lies along one row of the level at whatever depth, as that of a frame around it does.
pub(super) fn without_strata(sightings: &[Sighting]) -> Vec<Sighting> {
    let is_inside = |seen: &&Sighting| seen.spot.joins & (UP | DOWN) == UP | DOWN;
    let mut places: BTreeMap<usize, (BTreeSet<i32>, BTreeSet<u8>)> = BTreeMap::new();
    for Sighting { spot, stack, .. } in sightings.iter().filter(is_inside) {
        let (rows, depths) = places.entry(*stack).or_default();
        rows.insert(spot.cell.y);
        depths.insert(spot.depth);
    }
    let is_a_stratum =
        |(rows, depths): &(BTreeSet<i32>, BTreeSet<u8>)| rows.len() == 1 && depths.len() >= 3;
    let has_another_fill = places.values().any(|(rows, _)| rows.len() > 1);
    let stays = |seen: &&Sighting| {
        !(has_another_fill && is_inside(seen) && is_a_stratum(&places[&seen.stack]))
    };
    let mut kept: Vec<Sighting> = sightings.iter().filter(stays).copied().collect();
    // A tile that mostly has something else under it is the ground's bottom edge.
    let in_all = tally(kept.iter());
    let lies_on_another = |seen: &Sighting, known: &Tally| {
        seen.around[2].is_some_and(|below| !known.contains_key(&below))
    };
    let on_others =
        tally(kept.iter().filter(|seen| is_inside(seen) && lies_on_another(seen, &in_all)));
    let is_a_bottom = |stack: usize| {
        on_others.get(&stack).is_some_and(|count| *count >= 3.0 && *count >= 0.7 * in_all[&stack])
    };
    for seen in kept.iter_mut().filter(|seen| has_another_fill && is_a_bottom(seen.stack)) {
        seen.spot.joins = without_loose_corners(seen.spot.joins & !DOWN);
    }
    kept
}

/// Leaves out an edge's tile where it happens to lie within the ground, as where two blocks touch, and the like.
pub(super) fn without_strays(sightings: &[Sighting], compared: Neighbours) -> Vec<Sighting> {
    let sides_of = |seen: &Sighting| seen.spot.joins & compared & SIDES;
    let in_all = tally(sightings.iter());
    let mut by_sides = BTreeMap::<Neighbours, Tally>::new();
    for seen in sightings {
        *by_sides.entry(sides_of(seen)).or_default().entry(seen.stack).or_default() += 1.0;
    }
    let is_at_home = |seen: &&Sighting| {
        let rivals = &by_sides[&sides_of(seen)];
        let own = rivals[&seen.stack];
        own >= 0.4 * in_all[&seen.stack] || rivals.values().all(|count| *count < 2.0 * own)
    };
    sightings.iter().filter(is_at_home).copied().collect()
}

/// A new band begins at each depth whose fill is unlike that of the row above.
pub(super) fn bands_of(sightings: &[Sighting]) -> Vec<u8> {
    let mut bands = vec![0];
    let mut above = Tally::new();
    for depth in 1..=DEEPEST {
        let is_fill = |seen: &&Sighting| {
            seen.spot.depth == depth
                && seen.spot.joins & (LEFT | RIGHT | DOWN) == LEFT | RIGHT | DOWN
        };
        let row = tally(sightings.iter().filter(is_fill));
        let is_telling = |row: &Tally| row.values().sum::<f64>() >= 4.0;
        let is_new = is_telling(&row) && is_telling(&above) && overlap(&row, &above) < 0.5;
        bands.push(bands[bands.len() - 1].max(1) + u8::from(is_new));
        if is_new {
            above.clear();
        }
        row.into_iter().for_each(|(stack, count)| *above.entry(stack).or_default() += count);
    }
    bands
}

/// The stacks that mostly have one and the same uncommon neighbour on some side, as the parts of a picture or a patch do.
pub(super) fn parts_of_pictures(sightings: &[Sighting]) -> BTreeSet<usize> {
    let counts = tally(sightings.iter());
    let mut meetings: BTreeMap<[usize; 3], f64> = BTreeMap::new();
    for Sighting { stack, around, .. } in sightings {
        for (side, other) in around.iter().enumerate() {
            other
                .iter()
                .for_each(|other| *meetings.entry([*stack, side, *other]).or_default() += 1.0);
        }
    }
    let binds = |([stack, _, other], times): &([usize; 3], f64)| {
        let [own, others] = [stack, other].map(|stack| counts.get(stack).copied().unwrap_or(0.0));
        let is_a_patch = stack == other && *times >= 0.5 * own && *times > 1.0;
        is_a_patch || (stack != other && *times >= 0.7 * own && *times >= 0.5 * others)
    };
    meetings.into_iter().filter(binds).map(|([stack, ..], _)| stack).collect()
}
