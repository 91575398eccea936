//! A prize that the route passes by: in a cellar behind a drop, or in a nook high above.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Fill, Sketch, Zone};

pub(crate) const BEAT: Beat =
    Beat { name: "secret", role: BeatRole::Landmark(Zone::Calm), needs: &[], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    if context.spec.has(Need::Platforms) && context.dice.chance(0.4) {
        attic(context)
    } else {
        cellar(context)
    }
}

fn cellar(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let tall = context.tall();
    let length = context.size(4, 7);
    let depth = tall + 1 + context.dice.between(1, 2);
    let mut way = Sketch::level(2 + length).floor(reach.footing + context.tried / 2, -depth);
    way = way.slab(Fill::Air, 2, length, [-depth, tall + 1 - depth]).rewards(2, length - 1, -depth);
    for rung in context.climb(depth, 1).heights().rev() {
        way = way.floor(reach.footing - 1, rung - depth);
    }
    let mut whole = Sketch::level(reach.lip - 2);
    whole.append(&way.floor(reach.lip, 0));
    Some(whole)
}

fn attic(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let tall = context.tall();
    let height = reach.unjumpable().max(tall + 4) + context.dice.between(1, 3);
    let length = context.size(4, 5);
    let ledge = context.spec.ranges.width_near(2);
    let door = 2 + length;
    let nook = Sketch::level(door + ledge + 1 + reach.lip)
        .slab(Fill::Rock, 1, length + 1, [height - 1, height + tall + 2])
        .slab(Fill::Air, 2, length, [height, height + tall + 1])
        .rewards(2, length - 1, height)
        .platform(door, ledge, height);
    Some(nook.platforms(context.climb(height, 1).rungs(ledge, |from_top| door + 1 - from_top % 2)))
}
