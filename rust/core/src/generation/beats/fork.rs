//! The place where a high road leaves the ground. The road is laid later, above the beats that follow.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};

pub(crate) const BEAT: Beat =
    Beat { name: "fork", role: BeatRole::Landmark(Zone::Calm), needs: &[Need::Platforms], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let spec = context.spec;
    Some(Sketch::level(spec.reach.lip + spec.ranges.width_near(2) + context.size(2, 4)))
}
