//! Ridges with sloped sides: with a hollow between them, with a pit between them, and as the teeth of a saw.

use super::{Beat, BeatContext, BeatRole, PlannedJump};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::{Pitch, Sketch};

pub(crate) const BEAT: Beat =
    Beat { name: "ridge_run", role: BeatRole::Phrase, needs: &[Need::Slopes, Need::Pits], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let pitch = context.pitch();
    let top = context.size(1, 2) + i32::from(pitch == Pitch::Steep);
    let crest = context.crest();
    let near = context.slope(context.lip(), pitch, [0, top])?.floor(crest, top);
    let far = match context.step {
        Step::Introduce => {
            let hollow = context.slope(near, Pitch::Steep, [top, 0])?.floor(reach.footing - 1, 0);
            context.slope(hollow, Pitch::Steep, [0, top])?.floor(crest, top)
        }
        Step::Develop => near.pit(context.gap(0)).floor(context.landing(3, 1).max(crest), top),
        // Each jump comes down at the foot of the next tooth, and the last is the longest.
        Step::Twist => {
            let mut saw = near;
            for _ in 0..context.size(0, 2).max(i32::from(!context.is_cramped)) {
                let foot = saw.pit(context.gap(-1)).floor(context.landing(3, 1), top - 1);
                saw = context.slope(foot, Pitch::Gentle, [top - 1, top])?.floor(crest, top);
            }
            let PlannedJump { gap, width, .. } = context.leaps(1, 0, [1, 1]).pop()?;
            saw.pit(gap).floor(width, top)
        }
    };
    Some(context.slope(far, pitch, [top, 0])?.floor(reach.lip, 0))
}
