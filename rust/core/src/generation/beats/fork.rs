//! Two ways: a safe low road, and above it a high road of jumps with prizes.

use super::{Beat, Fill, Need, Role, Site, Sketch, Zone};

pub(super) const BEAT: Beat = Beat {
    name: "fork",
    role: Role::Landmark(Zone::Calm),
    needs: &[Need::Platforms],
    weights: [2.5, 1.0, 3.0, 2.0, 0.0, 0.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let (reach, ranges) = (&site.brief.reach, &site.brief.ranges);
    let high = (reach.unjumpable().min(7) + site.dice.between(0, 1)).max(site.tall() + 4);
    let (mut roads, mut x) = (Sketch::default(), reach.lip - 1);
    let ledge = ranges.width_near(3);
    for (rung, from_top) in site.rungs(high, 1).into_iter().rev().zip(0..) {
        roads = roads.platform(x + 1 - from_top % 2, ledge, rung);
    }
    x += ledge + 1;
    let first = x;
    for index in 0..site.size(2, 3) {
        let (rise, width) =
            (if index == 0 { 0 } else { site.dice.between(0, 1) }, site.landing(4, 2));
        x += if index == 0 { 1 } else { site.gap(rise) };
        roads = roads.slab(Fill::Rock, x, width, [high + rise - 1, high + rise]);
        if index > 0 {
            roads = roads.rewards(x, width, high + rise);
        }
        x += width;
    }
    let valley = Sketch::level(first + 1).floor(x - first - 1, -site.dice.between(0, 1));
    Some(Sketch { ground: valley.floor(reach.lip, 0).ground, ..roads })
}
