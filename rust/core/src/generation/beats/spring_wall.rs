//! A wall that is taller than the jump, with a spring at its foot. In a twist, the way to the spring is over spikes.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};

pub(crate) const BEAT: Beat = Beat {
    name: "spring_wall",
    role: BeatRole::Landmark(Zone::Challenge),
    needs: &[Need::Springs],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let top = context.spring_height();
    let mut way = context.lip();
    if context.step == Step::Twist && context.tried < 2 {
        let width = context.gap(0).min(4);
        way = context.spike_bed(way, width, 0).floor(context.landing(2, 1), 0);
    }
    let wall = context.sprung_wall(way, [reach.lip, top]);
    Some(context.onward(wall))
}
