//! Two ways: a safe low road, and above it a high road of jumps with prizes.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Fill, Sketch, Zone};

pub(crate) const BEAT: Beat =
    Beat { name: "fork", role: BeatRole::Landmark(Zone::Calm), needs: &[Need::Platforms], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let ranges = &context.spec.ranges;
    let high = (reach.unjumpable().min(7) + context.dice.between(0, 1)).max(context.tall() + 4);
    let mut roads = Sketch::default();
    let mut x = reach.lip - 1;
    let ledge = ranges.width_near(3);
    roads = roads.platforms(context.climb(high, 1).rungs(ledge, |from_top| x + 1 - from_top % 2));
    x += ledge + 1;
    let first = x;
    for index in 0..context.size(2, 3) {
        let rise = if index == 0 { 0 } else { context.dice.between(0, 1) };
        let width = context.landing(4, 2);
        x += if index == 0 { 1 } else { context.gap(rise) };
        roads = roads.slab(Fill::Rock, x, width, [high + rise - 1, high + rise]);
        if index > 0 {
            roads = roads.rewards(x, width, high + rise);
        }
        x += width;
    }
    let valley = Sketch::level(first + 1).floor(x - first - 1, -context.dice.between(0, 1));
    Some(Sketch { ground: valley.floor(reach.lip, 0).ground, ..roads })
}
