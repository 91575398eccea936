//! Narrow tops to hop along: above a safe floor, in a pit, and climbing or falling through one.

use super::{Beat, BeatContext, BeatRole, PlannedJump};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat =
    Beat { name: "pillars", role: BeatRole::Phrase, needs: &[Need::Pits], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let (count, climb) = match context.step {
        Step::Introduce => (2, 0),
        Step::Develop => (2, 1),
        Step::Twist => (context.size(2, 3), 3),
    };
    let leaps = context.leaps(count, climb, [3, 1]);
    let depth = context.ditch_depth();
    let bed = leaps.iter().map(|leap| leap.height).fold(0, i32::min) + 1 - depth;
    let pillar = |run: Sketch, PlannedJump { gap, height, width }| {
        let run = if context.step == Step::Introduce {
            run.floor(gap, -depth)
        } else {
            context.chasm(run, gap, bed)
        };
        run.floor(width, height)
    };
    Some(leaps.into_iter().fold(context.lip(), pillar))
}
