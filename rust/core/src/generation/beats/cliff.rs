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
    // No jump from the foot of the wall gets to its ledges, unless air jumps would make that too tall.
    let lift = if reach.character.profile.air_jumps == 0 { site.hop() - 1 } else { 0 };
    let height = reach.unjumpable().max(3) + lift + site.dice.between(0, 2 - site.tried.min(2));
    let ledge = ranges.width_near(site.landing(3, 2));
    let apart = if site.tried < 2 && !site.is_cramped {
        site.ask(1, (reach.gap / 2).clamp(1, 3))
    } else {
        0
    };
    let wall = reach.lip + 2 * ledge + apart;
    let mut cliff = Sketch::level(wall).floor(reach.lip, height);
    for (rung, from_top) in site.rungs(height, 2).into_iter().rev().zip(0..) {
        let x = if from_top % 2 == 0 { wall - ledge - from_top.min(1) } else { reach.lip };
        cliff = cliff.platform(x, ledge, rung);
    }
    Some(if site.heading < 0 { cliff.reversed() } else { cliff })
}
