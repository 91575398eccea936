//! A prize that the route passes by: in a cellar behind a drop, or in a nook high above.

use super::{Beat, Fill, Need, Role, Site, Sketch, Zone};

pub(super) const BEAT: Beat = Beat {
    name: "secret",
    role: Role::Landmark(Zone::Calm),
    needs: &[],
    weights: [2.0, 2.5, 1.5, 3.0, 0.0, 1.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    if site.brief.has(Need::Platforms) && site.dice.chance(0.4) {
        attic(site)
    } else {
        cellar(site)
    }
}

fn cellar(site: &mut Site) -> Option<Sketch> {
    let (reach, tall) = (&site.brief.reach, site.tall());
    let (length, depth) = (site.size(4, 7), tall + 1 + site.dice.between(1, 2));
    let mut way = Sketch::level(2 + length).floor(reach.footing + site.tried / 2, -depth);
    way = way.slab(Fill::Air, 2, length, [-depth, tall + 1 - depth]).rewards(2, length - 1, -depth);
    for rung in site.rungs(depth, 1) {
        way = way.floor(reach.footing - 1, rung - depth);
    }
    let mut whole = Sketch::level(reach.lip - 2);
    whole.append(&way.floor(reach.lip, 0));
    Some(whole)
}

fn attic(site: &mut Site) -> Option<Sketch> {
    let (reach, tall) = (&site.brief.reach, site.tall());
    let (height, length) =
        (reach.unjumpable().max(tall + 4) + site.dice.between(1, 3), site.size(4, 5));
    let (ledge, door) = (site.brief.ranges.width_near(2), 2 + length);
    let mut nook = Sketch::level(door + ledge + 1 + reach.lip)
        .slab(Fill::Rock, 1, length + 1, [height - 1, height + tall + 2])
        .slab(Fill::Air, 2, length, [height, height + tall + 1])
        .rewards(2, length - 1, height)
        .platform(door, ledge, height);
    for (rung, from_top) in site.rungs(height, 1).into_iter().rev().zip(0..) {
        nook = nook.platform(door + 1 - from_top % 2, ledge, rung);
    }
    Some(nook)
}
