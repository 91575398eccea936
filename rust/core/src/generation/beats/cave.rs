//! A chamber under a jagged roof: with a rough floor, with a bed of spikes, and with a rock in a chasm.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat = Beat { name: "cave", role: BeatRole::Phrase, needs: &[], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let tall = context.tall();
    let floor = -context.dice.between(1, 2).min(reach.rise);
    let way = context.lip().floor(1, 0).floor(reach.lip + context.size(0, 2), floor);
    let way = match context.step {
        Step::Introduce => {
            way.floor(reach.footing, floor + context.dice.between(1, 2).min(reach.rise))
        }
        Step::Develop => {
            let gap = context.gap(0);
            context.spike_bed(way, gap, floor)
        }
        Step::Twist => {
            let rise = context.dice.between(0, 1);
            let near = context.gap(rise);
            let rock = context.landing(4, 2);
            let far = context.gap(0);
            context.chasm(context.chasm(way, near, floor).floor(rock, floor + rise), far, floor)
        }
    };
    let way = way.floor(reach.lip + context.size(0, 2), floor).floor(1, 0);

    let length = way.width() - reach.lip;
    let headroom =
        if context.step == Step::Introduce { 4 } else { reach.unjumpable().min(8) + context.tried };
    let vault = (floor + headroom + tall + 1).max(tall + 3);
    let underside = |x: i32| {
        let arch = tall + 2 + 2 * x.min(length - 1 - x);
        if arch <= vault { arch } else { vault + [-1, 0, 0, 1, 1][context.dice.index(5)] }
    };
    let undersides: Vec<i32> = (0..length).map(underside).collect();
    Some(
        way.roof(reach.lip, &undersides, reach.unjumpable().max(vault + 3) + 1).floor(reach.lip, 0),
    )
}
