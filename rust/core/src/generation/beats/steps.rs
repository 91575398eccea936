//! Stairs of rock: a mound, a long flight up or down, and two flights with a chasm between.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat = Beat { name: "steps", role: BeatRole::Phrase, needs: &[], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let tread = context.landing(2, 1).max(reach.character.cells_wide() + 1) + context.tried;
    let riser = context.ask(1, 2).min(reach.rise);
    let flight = |stairs: Sketch, count: i32, way: i32| {
        let base = stairs.exit_height();
        (1..=count).fold(stairs, |stairs, index| stairs.floor(tread, base + way * index * riser))
    };
    let stairs = match context.step {
        Step::Introduce => {
            let count = context.size(2, 3);
            flight(flight(context.lip(), count, 1).floor(1, count * riser), count, -1)
        }
        Step::Develop => flight(context.lip(), context.size(3, 5), context.heading),
        Step::Twist => {
            let count = context.size(2, 3);
            let top = count * riser;
            let gap = context.gap(0);
            let near = flight(context.lip(), count, 1).floor(reach.lip - tread, top);
            flight(
                context.chasm(near, gap, 0).floor(tread.max(reach.footing), top),
                context.size(1, count),
                -1,
            )
        }
    };
    let exit = stairs.exit_height();
    Some(stairs.floor(reach.lip - tread + 1, exit))
}
