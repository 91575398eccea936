//! A long run-up, and a gap that takes a sprint. In a twist the run goes on over a second gap.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat =
    Beat { name: "long_jump", role: BeatRole::Phrase, needs: &[Need::Sprint, Need::Pits], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let skilled = &reach.skilled;
    let jumps = if context.step == Step::Twist && !context.is_cramped { 2 } else { 1 };
    (0..jumps).try_fold(Sketch::level(skilled.sprint_lip + 1), |way, _| {
        let gap = context.skill_gap(skilled.sprint_gap);
        context.crossing(way, gap, [skilled.sprint_lip, 0])
    })
}
