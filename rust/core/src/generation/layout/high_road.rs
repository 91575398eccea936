//! The upper of a fork's two roads. It passes above the beats between the fork and its merge.
//!
//! The low road has those beats' enemies and chasms, and prizes of its own. The high road has narrow landings and spikes,
//! and a larger prize at its end. A player who falls off it comes down on the low road.

use std::ops::Range;

use crate::generation::beats::BeatContext;
use crate::generation::fitting::Need;
use crate::generation::sketch::{Fill, PlacedBeat, Platform, Sketch};

/// The name of the ground on which a high road comes down.
pub(crate) const MERGE: &str = "merge";
/// About every so many of its floors is a rock with spikes on it.
const SPIKES_EVERY: i32 = 4;
/// The share of its other floors that are rock. The rest are planks, which a player can jump through.
const ROCK_SHARE: f64 = 0.7;

#[derive(Clone)]
pub(crate) struct HighRoad {
    /// From the fork's first column to the end of the merge.
    pub columns: Range<i32>,
    /// It has no ground, and counts from the fork's first column.
    pub sketch: Sketch,
}

/// A road over some beats, from a fork to a merge. None if the low road has no risk, or a jump of the road fails.
pub(crate) fn lay(beats: &[PlacedBeat], context: &mut BeatContext) -> Option<HighRoad> {
    let spec = context.spec;
    let reach = &spec.reach;
    let [fork, passed @ .., merge] = beats else { return None };
    let is_risky = |beat: &PlacedBeat| {
        !beat.contents.spawns.is_empty()
            || beat.sketch.pits() > 0
            || beat.sketch.slabs.iter().any(|slab| slab.fill == Fill::Spikes)
    };
    let risky: Vec<&PlacedBeat> = passed.iter().filter(|beat| is_risky(beat)).collect();
    let guarded = risky.last()?;

    let mut tops: Vec<Option<i32>> = Vec::new();
    let mut base = 0;
    let mut road = Sketch::default();
    for beat in beats {
        tops.extend(beat.sketch.tops().into_iter().map(|top| top.map(|top| top + base)));
        base += beat.sketch.exit_height();
        if beat.x == guarded.x {
            road = road.rewards(tops.len() as i32 - 2, 2, base);
        }
    }
    let least = least_heights(&tops, context);
    let least_over =
        |x: i32, width: i32| least.iter().skip(x as usize).take(width as usize).copied().max();

    let ledge = spec.ranges.width_near(3);
    let entry = 1..fork.sketch.width() - 1;
    let mut last = Platform {
        x: entry.end - ledge,
        width: ledge,
        height: least_over(0, fork.sketch.width())?,
    };
    road = road.platforms(context.wandering_rungs(entry, last.x, last.height)).platforms([last]);
    // It ends where a player who runs off it comes down on the merge.
    let end = merge.x - fork.x - 1;
    let beside_spikes = reach.room_around([1, 1]).filter(|_| spec.has(Need::Spikes));
    let mut until_spikes = context.dice.between(0, 1);
    let mut last_spikes = None;
    while last.x + last.width + reach.narrowest_pit() + spec.ranges.width[0] <= end {
        let edge = last.x + last.width;
        let rock = beside_spikes
            .map(|room| 2 * room + 1)
            .filter(|width| until_spikes <= 0 && edge + reach.gap + width <= end);
        let mut width = rock.unwrap_or_else(|| spec.ranges.width_near(context.landing(4, 1)));
        let wish = context.gap(0).min(end - edge - width).max(reach.narrowest_pit());
        if rock.is_none()
            && end - (edge + wish + width) < reach.narrowest_pit() + spec.ranges.width[0]
        {
            width = spec.ranges.width_near(end - edge - wish);
        }
        let sway = context.dice.between(0, 2);
        last = (reach.narrowest_pit()..=wish).rev().find_map(|gap| {
            let least = least_over(edge + gap, width)?.max(last.height - 2);
            let leads_there = |height: &i32| {
                reach.hops(width.min(last.width).min(reach.lip), gap, height - last.height)
            };
            let height = [least + sway, least].into_iter().find(leads_there)?;
            Some(Platform { x: edge + gap, width, height })
        })?;
        until_spikes -= 1;
        road = if rock.is_some() {
            until_spikes = context.dice.between(SPIKES_EVERY - 2, SPIKES_EVERY + 1);
            last_spikes = Some(last.x);
            let pad = road.slab(Fill::Rock, last.x, width, [last.height - 1, last.height]);
            pad.spikes(last.x + width / 2, 1, last.height)
        } else if context.dice.chance(ROCK_SHARE) {
            road.slab(Fill::Rock, last.x, width, [last.height - 1, last.height])
        } else {
            road.platforms([last])
        };
    }
    let has_its_risk = beside_spikes.is_none() || last_spikes.is_some();
    let prize = if last_spikes == Some(last.x) {
        [last.x + last.width - 2, 2]
    } else {
        [last.x, last.width]
    };
    has_its_risk.then(|| HighRoad {
        columns: fork.x..merge.end(),
        sketch: road.rewards(prize[0], prize[1], last.height),
    })
}

/// For each column, the lowest that the road may be there: clear of the jumps below it, and in time for what comes later.
fn least_heights(tops: &[Option<i32>], context: &BeatContext) -> Vec<i32> {
    let reach = &context.spec.reach;
    let near = reach.gap as usize;
    let highest_near = |x: usize| {
        tops[x.saturating_sub(near)..tops.len().min(x + near + 1)].iter().flatten().max()
    };
    let mut least: Vec<i32> = (0..tops.len())
        .map(|x| highest_near(x).map_or(i32::MIN / 2, |top| top + reach.sky() + 1))
        .collect();
    // It gains a row in so many columns, at the most.
    let run = (2 * (reach.gap + reach.lip) / reach.rise).max(2) as usize;
    for x in (0..least.len()).rev() {
        let later = least.get(x + 1).map(|later| later - i32::from(x % run == 0));
        least[x] = least[x].max(later.unwrap_or(i32::MIN));
    }
    least
}
