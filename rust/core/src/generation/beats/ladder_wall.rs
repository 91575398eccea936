//! A wall that is taller than the jump, with a ladder up it. In a twist, the ladder begins above spikes, and is caught with a jump.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};

pub(crate) const BEAT: Beat = Beat {
    name: "ladder_wall",
    role: BeatRole::Landmark(Zone::Challenge),
    needs: &[Need::Ladders],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let top = context.ladder_height();
    let mut wall = if context.step == Step::Twist && context.tried < 2 {
        let width = context.gap(1).min(4);
        let bed = context.spike_bed(
            context.lip(),
            width + context.spec.supplies.lifts.ladder_from_wall,
            0,
        );
        bed.ladder(reach.lip + width - 1, [1, top]).floor(reach.lip, top)
    } else {
        context.laddered_wall(context.lip(), [reach.lip, top])
    };
    // A second wall, set back from the first.
    if context.stays_up() && !context.is_cramped && top <= 7 && context.dice.chance(0.35) {
        let upper = top + context.ladder_height();
        wall = context.laddered_wall(wall, [reach.lip, upper]);
    }
    Some(context.onward(wall))
}
