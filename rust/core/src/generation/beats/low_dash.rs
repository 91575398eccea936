//! A gap under a roof that leaves no room for a jump, so that it has to be dashed across.
//! It is first met as a shallow ditch, which can also be climbed out of.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat =
    Beat { name: "low_dash", role: BeatRole::Phrase, needs: &[Need::Dash, Need::Pits], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let added = &reach.character.movement.added;
    let length =
        (added.dash_speed * added.dash_time * reach.character.movement.safety_margin) as i32;
    let gap = length + context.ask(1, 2) + [0, 1, -1, 2, 0][context.tried as usize % 5];
    // A body that dashes in the air has dropped a little by then.
    let mouth = context.lip().floor(2, 0);
    let way = if context.step == Step::Introduce {
        mouth.floor(gap, -1 - context.ditch_depth()).floor(reach.lip, -1)
    } else {
        context.crossing(mouth, gap, [reach.lip, -1])?
    };
    let undersides = vec![context.tall() + 1; (gap + 4) as usize];
    let top = reach.unjumpable().max(context.tall() + 3) + 1;
    Some(way.roof(reach.lip, &undersides, top).floor(reach.lip, 0))
}
