//! A gap that takes a jump and a dash. In a twist there are two, with a small rock between them.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::{Fill, Sketch};

pub(crate) const BEAT: Beat =
    Beat { name: "dash_gap", role: BeatRole::Phrase, needs: &[Need::Dash, Need::Pits], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let skilled = &reach.skilled;
    let mut way = context.lip();
    let mut height = -skilled.dash_drop;
    if context.step == Step::Twist && !context.is_cramped {
        let gap = context.skill_gap(skilled.dash_gap);
        let width = context.landing(5, 3).max(reach.lip);
        way = way.pit(gap + width).slab(Fill::Rock, reach.lip + gap, width, [height - 1, height]);
        height -= skilled.dash_drop;
    }
    let gap = context.skill_gap(skilled.dash_gap);
    context.crossing(way, gap, [reach.lip, height])
}
