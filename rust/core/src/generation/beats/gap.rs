//! Jumps between level edges: over a ditch, over a chasm, and over a run of chasms.

use super::{Beat, BeatContext, BeatRole, PlannedJump};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat =
    Beat { name: "gap", role: BeatRole::Phrase, needs: &[Need::Pits], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let count = match context.step {
        Step::Introduce => {
            let width = context.gap(0).max(context.spec.reach.footing);
            return Some(
                context.lip().floor(width, -context.ditch_depth()).floor(context.spec.reach.lip, 0),
            );
        }
        Step::Develop => context.size(1, 2),
        Step::Twist => context.size(1, 3).max(2 - i32::from(context.is_cramped)),
    };
    let leaps = context.leaps(count, 0, [5, 2]);
    Some(leaps.into_iter().fold(context.lip(), |run, PlannedJump { gap, width, .. }| {
        context.chasm(run, gap, 0).floor(width, 0)
    }))
}
