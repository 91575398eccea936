//! A wide floor for a fight, sunken or walled, with a perch to escape to.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};

pub(crate) const BEAT: Beat =
    Beat { name: "arena", role: BeatRole::Landmark(Zone::Lair), needs: &[], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let floor = context.size(9, 13) + reach.footing - 3;
    let wall = context.ditch_depth();
    let arena = if context.dice.chance(0.5) && !context.is_cramped {
        let post = reach.footing - 1;
        context.lip().floor(post, wall).floor(floor, 0).floor(post, wall).floor(reach.lip, 0)
    } else {
        context.lip().floor(floor, -wall).floor(reach.lip, 0)
    };
    let width = context.spec.ranges.width_near(context.ask(4, 3));
    let middle = arena.width() / 2;
    let perch = arena.ground[middle as usize]? + (context.tall() + 3).min(reach.rise);
    let x = (arena.width() - width) / 2;
    let has_perch = context.spec.has(Need::Platforms) && width + 4 <= floor;
    Some(if has_perch { arena.platform(x, width, perch).rewards(x, width, perch) } else { arena })
}
