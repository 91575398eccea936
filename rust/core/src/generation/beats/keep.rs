//! Halls one above another. The route runs through each, climbs a shaft at its end, and runs back through the next.

use super::{
    BEATS, Beat, BeatContext, BeatRole, bridge, fire_jets, gap, pillars, pulsing_spikes, steps,
};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::{Fill, Sketch, Zone};

pub(crate) const BEAT: Beat = Beat {
    name: "keep",
    role: BeatRole::Landmark(Zone::Lair),
    needs: &[Need::Cliffs, Need::Platforms],
    draw,
};

/// The beats that a hall can hold.
const IN_HALLS: [&Beat; 6] = [
    &gap::BEAT,
    &pillars::BEAT,
    &steps::BEAT,
    &bridge::BEAT,
    &fire_jets::BEAT,
    &pulsing_spikes::BEAT,
];
const WALL: i32 = 2;
/// The least rows of rock under a hall's lowest floor.
const FLOOR: i32 = 2;

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let spec = context.spec;
    let reach = &spec.reach;
    let count = if context.tried < 3 && context.size(0, 4) == 4 { 5 } else { 3 };
    let longest = 2 * reach.lip + 2 * reach.gap + context.size(0, 4);
    let halls: Vec<Sketch> = (0..count).map(|_| hall(context, longest)).collect();
    let length = halls.iter().map(Sketch::width).max()?;
    let ledge = spec.ranges.width_near(2);
    let shaft = ledge + reach.character.cells_wide() + 1 + context.size(0, 1) + context.tried / 2;
    let left = reach.lip + WALL;
    let first = left + shaft;
    let right = first + length;

    let mut keep = Sketch::level(first);
    let mut base = 0;
    let mut halls = halls.into_iter().zip(0..).peekable();
    while let Some((hall, number)) = halls.next() {
        let leads_right = number % 2 == 0;
        let padding = context.dice.between(0, length - hall.width());
        let mut whole = Sketch::level(padding);
        whole.append(&hall);
        let whole = whole.clone().floor(length - whole.width(), 0);
        let hall = if leads_right { whole } else { whole.reversed() };
        let way_out = if leads_right { right } else { left };
        if number == 0 {
            keep.append(&hall);
            keep = keep.floor(shaft, 0);
        } else {
            keep = with_a_storey(keep, &hall, [first, base]);
            keep = keep.slab(Fill::Rock, way_out, shaft, [base - FLOOR, base]);
        }
        let Some((above, _)) = halls.peek() else { break };
        let highest = hall.tops().into_iter().flatten().max()?;
        let storey = highest + reach.sky() + context.dice.between(0, 2) + FLOOR - lowest(above);
        // The highest rung is on the side of the hall that it leads to.
        let column_of = |from_top: i32| {
            if (from_top % 2 == 0) == leads_right { way_out } else { way_out + shaft - ledge }
        };
        let rungs = Sketch::default().platforms(context.climb(storey, 2).rungs(ledge, column_of));
        keep.overlay(&rungs, 0, base);
        base += storey;
    }
    let door = context.tall() + 2;
    Some(keep.slab(Fill::Roof, reach.lip, WALL, [door, base + reach.sky()]).floor(reach.lip, base))
}

/// A beat of up to `longest` columns that ends as high as it begins, and has no pit. A hall that finds none is bare.
fn hall(context: &mut BeatContext, longest: i32) -> Sketch {
    let spec = context.spec;
    let weight = |beat: &&Beat| {
        BEATS.iter().position(|one| one.name == beat.name).map_or(0.0, |kind| spec.weights[kind])
    };
    let mut weights: Vec<f64> = IN_HALLS.iter().map(weight).collect();
    while let Some(index) = context.dice.weighted(&weights) {
        weights[index] = 0.0;
        let step = if context.dice.chance(0.7) { Step::Develop } else { Step::Introduce };
        let inner = &mut BeatContext {
            step,
            is_cramped: true,
            is_over_pits: false,
            has_peak: false,
            dice: &mut *context.dice,
            ..*context
        };
        let suits = |hall: &Sketch| {
            hall.width() <= longest
                && hall.exit_height() == 0
                && hall.ground.iter().all(Option::is_some)
        };
        // A keep that leads down is run through the other way.
        let holds =
            |hall: &Sketch| spec.reach.holds(hall) && spec.reach.holds(&hall.clone().reversed());
        if let Some(hall) = (IN_HALLS[index].draw)(inner).filter(suits).filter(holds) {
            return hall;
        }
    }
    Sketch::level(longest.min(4 * spec.reach.lip))
}

fn lowest(hall: &Sketch) -> i32 {
    hall.ground.iter().flatten().copied().fold(0, i32::min)
}

/// Adds a hall whose ground is a slab in the air. Its first column and its height 0 come to lie at `x` and `base`.
fn with_a_storey(mut keep: Sketch, hall: &Sketch, [mut x, base]: [i32; 2]) -> Sketch {
    let underside = base + lowest(hall) - FLOOR;
    let first = x;
    for run in hall.ground.chunk_by(|a, b| a == b) {
        let width = run.len() as i32;
        keep = keep.slab(Fill::Rock, x, width, [underside, base + run[0].unwrap_or(0)]);
        x += width;
    }
    keep.overlay(hall, first, base);
    keep
}
