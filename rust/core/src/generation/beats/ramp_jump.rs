//! A ramp that ends in a jump: onto safe ground, over a pit to a slope, and out of a dip over the longest pit.

use super::{Beat, BeatContext, BeatRole, PlannedJump};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::{Pitch, Sketch};

pub(crate) const BEAT: Beat =
    Beat { name: "ramp_jump", role: BeatRole::Phrase, needs: &[Need::Slopes, Need::Pits], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let pitch = context.pitch();
    let top = context.size(2, 3);
    let crest = context.crest();
    let run_up = context.lip();
    Some(match context.step {
        // The player can get back up onto the ramp.
        Step::Introduce => {
            let top = top.min(reach.rise.max(1));
            let ramp = context.slope(run_up, pitch, [0, top])?.floor(crest, top);
            ramp.floor(reach.lip + context.size(0, 2), 0)
        }
        Step::Develop => {
            let gap = context.gap(-1);
            let landing = context.landing(3, 2).max(crest);
            let ramp = context.slope(run_up, pitch, [0, top])?.floor(crest, top);
            let far = ramp.pit(gap).floor(landing, top - 1);
            context.slope(far, Pitch::Gentle, [top - 1, 0])?.floor(reach.lip, 0)
        }
        Step::Twist => {
            let PlannedJump { gap, width, .. } = context.leaps(1, 0, [1, 1]).pop()?;
            let bottom = -context.size(1, 2);
            let dip = context.slope(run_up, pitch, [0, bottom])?.floor(reach.footing - 1, bottom);
            let top = bottom + top;
            context.slope(dip, pitch, [bottom, top])?.floor(crest, top).pit(gap).floor(width, top)
        }
    })
}
