//! A hillside that takes the stage up or down, with a terrace halfway. In a twist, a chasm cuts the terrace in two.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};

pub(crate) const BEAT: Beat = Beat {
    name: "long_slope",
    role: BeatRole::Landmark(Zone::Challenge),
    needs: &[Need::Slopes],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let pitch = context.pitch();
    let terrace = context.heading * context.size(2, 3);
    let end = terrace + context.heading * context.size(2, 3);
    let mut side = context.slope(context.lip(), pitch, [0, terrace])?;
    side = if context.step == Step::Twist && !context.is_cramped {
        let gap = context.gap(0);
        let crest = context.crest().max(reach.footing - 1);
        context.chasm(side.floor(crest, terrace), gap, terrace).floor(reach.footing, terrace)
    } else {
        side.floor(reach.footing + context.size(0, 2), terrace)
    };
    Some(context.slope(side, pitch.other(), [terrace, end])?.floor(reach.lip, end))
}
