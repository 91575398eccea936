//! A wall that is taller than the jump, with ledges that zigzag up or down it.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};

pub(crate) const BEAT: Beat =
    Beat { name: "cliff", role: BeatRole::Landmark(Zone::Challenge), needs: &[Need::Cliffs], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let ranges = &context.spec.ranges;
    // The wall is made taller by nearly a hop, so that its rungs are really needed. With air jumps it is tall enough already.
    let lift = if reach.character.envelope.rises_again() { 0 } else { context.hop() - 1 };
    let height =
        reach.unjumpable().max(3) + lift + context.dice.between(0, 2 - context.tried.min(2));
    let ledge = ranges.width_near(context.landing(3, 2));
    let apart = if context.tried < 2 && !context.is_cramped {
        context.ask(1, (reach.gap / 2).clamp(1, 3))
    } else {
        0
    };
    let wall = reach.lip + 2 * ledge + apart;
    let column_of =
        |from_top: i32| if from_top % 2 == 0 { wall - ledge - from_top.min(1) } else { reach.lip };
    let rungs = context.climb(height, 2).rungs(ledge, column_of);
    let cliff = Sketch::level(wall).floor(reach.lip, height).platforms(rungs);
    Some(if context.heading < 0 { cliff.reversed() } else { cliff })
}
