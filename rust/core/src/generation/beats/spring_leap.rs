//! A spring that throws the player to a high bank: across level ground, across a pit, and from a pillar in the pit.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat =
    Beat { name: "spring_leap", role: BeatRole::Phrase, needs: &[Need::Springs, Need::Pits], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let top = reach.unjumpable();
    let gap = (context.gap(0) * 3 / 4 - context.tried).max(reach.narrowest_pit());
    let mut way = context.lip();
    if context.step == Step::Twist {
        let near = context.gap(0);
        // A pillar that is only the spring comes first. The wider ones have room to stand on.
        way = way.pit(near).floor(context.tried * reach.footing / 2, 0);
    }
    let x = way.width();
    way = way.floor(1, 0).spring(x, 0);
    let way = if context.step == Step::Introduce {
        way.floor(gap.max(reach.footing), 0)
    } else {
        way.pit(gap)
    };
    Some(context.onward(way.floor(reach.lip, top)))
}
