//! Heights that take an air jump: a wall, a lone rock to get over, and a wall across a chasm.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat =
    Beat { name: "vault", role: BeatRole::Phrase, needs: &[Need::AirJumps], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let least = (reach.character.first_height() + 0.5) as i32 + 1;
    let height = context.ask(least, (least + reach.rise + 1) / 2);
    Some(match context.step {
        Step::Introduce => {
            let width = reach.footing + context.size(0, 2);
            context.lip().floor(width, least).rewards(reach.lip, width, least).floor(reach.lip, 0)
        }
        Step::Develop => context
            .lip()
            .floor(context.landing(4, 2), height)
            .floor(reach.lip, height / 2 * context.heading.max(0)),
        Step::Twist => {
            let gap = context.gap(height);
            let wall = context.chasm(context.lip(), gap, 0).floor(reach.lip, height);
            if context.heading > 0 { wall } else { wall.floor(reach.lip, 0) }
        }
    })
}
