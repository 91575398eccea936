//! A chamber under a jagged roof: with a rough floor, with a bed of spikes, and with a rock in a chasm.

use super::{Beat, Role, Site, Sketch, Step};

pub(super) const BEAT: Beat = Beat {
    name: "cave",
    role: Role::Phrase,
    needs: &[],
    weights: [0.7, 6.0, 0.0, 1.0, 0.0, 0.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let (reach, tall) = (&site.brief.reach, site.tall());
    let floor = -site.dice.between(1, 2).min(reach.rise);
    let way = site.lip().floor(1, 0).floor(reach.lip + site.size(0, 2), floor);
    let way = match site.step {
        Step::Introduce => {
            way.floor(reach.footing, floor + site.dice.between(1, 2).min(reach.rise))
        }
        Step::Develop => {
            let gap = site.gap(0);
            site.spike_bed(way, gap, floor)
        }
        Step::Twist => {
            let rise = site.dice.between(0, 1);
            let (near, rock, far) = (site.gap(rise), site.landing(4, 2), site.gap(0));
            site.chasm(site.chasm(way, near, floor).floor(rock, floor + rise), far, floor)
        }
    };
    let way = way.floor(reach.lip + site.size(0, 2), floor).floor(1, 0);

    let length = way.width() - reach.lip;
    let headroom =
        if site.step == Step::Introduce { 4 } else { reach.unjumpable().min(8) + site.tried };
    let vault = (floor + headroom + tall + 1).max(tall + 3);
    let underside = |x: i32| {
        let arch = tall + 2 + 2 * x.min(length - 1 - x);
        if arch <= vault { arch } else { vault + [-1, 0, 0, 1, 1][site.dice.index(5)] }
    };
    let undersides: Vec<i32> = (0..length).map(underside).collect();
    Some(
        way.roof(reach.lip, &undersides, reach.unjumpable().max(vault + 3) + 1).floor(reach.lip, 0),
    )
}
