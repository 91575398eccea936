//! A wall that is taller than the jump, with ledges that zigzag up or down it.

use super::{Beat, Need, Role, Site, Sketch, Zone};

pub(super) const BEAT: Beat = Beat {
    name: "cliff",
    role: Role::Landmark(Zone::Challenge),
    needs: &[Need::Cliffs],
    weights: [2.0, 1.0, 2.0, 1.0, 0.0, 3.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let (reach, ranges) = (&site.brief.reach, &site.brief.ranges);
    let height = reach.unjumpable().max(3) + site.dice.between(0, 3 - site.tried.min(3));
    let ledge = ranges.width_near(site.landing(3, 2));
    let apart = if site.tried < 2 && !site.is_cramped {
        site.ask(1, (reach.gap / 2).clamp(1, 3))
    } else {
        0
    };
    let wall = reach.lip + 2 * ledge + apart;
    let mut cliff = Sketch::level(wall).floor(reach.lip, height);
    for (rung, from_top) in site.rungs(height, 2).into_iter().rev().zip(0..) {
        cliff =
            cliff.platform(if from_top % 2 == 0 { wall - ledge } else { reach.lip }, ledge, rung);
    }
    Some(if site.heading < 0 { cliff.reversed() } else { cliff })
}
