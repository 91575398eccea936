//! A pillar in a pit that is taller than the jump. The player catches its side, and climbs over it.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat = Beat {
    name: "wall_crossing",
    role: BeatRole::Phrase,
    needs: &[Need::WallClimb, Need::Pits],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let height = context.wall_height().min(reach.skilled.wall + 2);
    let gap = context.gap(1).max(reach.footing);
    let pillar = context.landing(4, 2).max(reach.footing);
    if context.step == Step::Introduce {
        let ditch = context.lip().floor(gap, -1);
        return Some(context.way_down(ditch.floor(pillar, height)));
    }
    let first = context.lip().pit(gap).floor(pillar, height);
    Some(if context.step == Step::Twist && !context.is_cramped {
        // A low sill behind the first pillar is the take-off for a second.
        let second = context.way_down(first).pit(context.gap(1)).floor(pillar, height);
        context.way_down(second)
    } else {
        context.way_down(first)
    })
}
