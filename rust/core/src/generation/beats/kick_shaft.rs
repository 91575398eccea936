//! A door at the foot of two walls, which are climbed by kicking from one to the other. In a twist the shaft has no floor.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::{Fill, Sketch};

pub(crate) const BEAT: Beat = Beat {
    name: "kick_shaft",
    role: BeatRole::Phrase,
    needs: &[Need::WallJump, Need::Cliffs],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let height = context.wall_height();
    let inner =
        reach.character.cells_wide() + (context.dice.between(2, 3) - context.tried / 2).max(1);
    let door = context.tall() + 2;
    let way_in = context.lip().floor(2, 0);
    let shaft = if context.step == Step::Twist {
        context.chasm(way_in, inner, 0)
    } else {
        way_in.floor(inner, 0)
    };
    // The near wall is taller, so that the last kick off the far one still finds it.
    let top = height + 2 + context.tried;
    let shaft = shaft.slab(Fill::Rock, reach.lip, 2, [door, top]);
    Some(context.way_down(shaft.floor(reach.lip, height)))
}
