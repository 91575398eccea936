//! A door at the foot of a tall room, and ledges from wall to wall up to its battlements.

use super::{Beat, Fill, Need, Role, Site, Sketch, Zone};

pub(super) const BEAT: Beat = Beat {
    name: "tower",
    role: Role::Landmark(Zone::Challenge),
    needs: &[Need::Cliffs],
    weights: [1.0, 0.5, 2.0, 3.0, 0.0, 1.5],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let (reach, ranges) = (&site.brief.reach, &site.brief.ranges);
    let height = reach.unjumpable().max(4) + site.dice.between(3, 7);
    let ledge = ranges.width_near(site.landing(3, 2));
    let apart = (site.gap(reach.rise / 2) - site.tried).clamp(0, 4);
    let (door, inside) = (site.tall() + site.dice.between(1, 2), reach.lip + 2);
    let wall = inside + 2 * ledge + apart;
    let battlement = height + site.dice.between(0, 2).min(reach.rise - 1);
    let mut tower = Sketch::level(wall).floor(reach.lip, height);
    tower = tower.slab(Fill::Rock, reach.lip, 2, [door, battlement]);
    if site.tried < 2 {
        tower = tower.rewards(reach.lip, 2, battlement);
    }
    for (rung, from_top) in site.rungs(height, 3).into_iter().rev().zip(0..) {
        tower = tower.platform(if from_top % 2 == 0 { inside } else { wall - ledge }, ledge, rung);
    }
    Some(tower)
}
