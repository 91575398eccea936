//! A dash across a gap to a wall that hangs over it, and wall jumps from there up to the top.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat = Beat {
    name: "dash_to_wall",
    role: BeatRole::Phrase,
    needs: &[Need::Dash, Need::WallClimb, Need::Pits],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let skilled = &reach.skilled;
    let gap = context.skill_gap(skilled.dash_gap) - context.tried.min(1);
    let height = context.wall_height().min(skilled.wall + 2);
    let floor = (context.step == Step::Introduce).then_some(-2 - reach.unjumpable());
    let way = match floor {
        Some(floor) => context.ditch(context.lip(), gap, floor)?,
        None => context.lip().pit(gap),
    };
    Some(context.way_down(skilled.ledge_over(way, floor, [-2, height]).floor(2, height)))
}
