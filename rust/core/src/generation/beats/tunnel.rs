//! A low way through a rock: straight, with a dip, and with a short jump under the roof.

use super::{Beat, Role, Site, Sketch, Step};

pub(super) const BEAT: Beat = Beat {
    name: "tunnel",
    role: Role::Phrase,
    needs: &[],
    weights: [1.5, 5.0, 0.0, 2.0, 0.0, 0.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let (reach, low) = (&site.brief.reach, site.tall() + 1);
    let mouth = reach.footing + site.size(0, 2);
    let way = site.lip().floor(mouth, 0);
    let (way, vault) = match site.step {
        Step::Introduce => (way, low),
        Step::Develop => (
            way.floor(reach.footing + site.size(0, 3), -site.ask(1, 2).min(reach.rise)),
            low + 1 + site.tried,
        ),
        Step::Twist => {
            // The roof cuts the jump short.
            let gap = (site.gap(0) * 2 / 3).max(reach.narrowest_pit());
            (site.chasm(way, gap, 0), low + site.ask(3, 2).max(gap / 2) + site.tried)
        }
    };
    let way = way.floor(mouth, 0);
    let length = way.width() - reach.lip;
    let underside =
        |x: i32| match x.min(length - 1 - x) {
            0 => low + 1,
            inward => (vault - (mouth - 2 - inward).max(0) * 2)
                .clamp(low, vault)
                .min(if inward == 1 { low } else { vault }),
        };
    let undersides: Vec<i32> = (0..length).map(underside).collect();
    let top = reach.unjumpable().max(vault + 2) + 1 + site.dice.between(0, 1);
    Some(way.roof(reach.lip, &undersides, top).floor(reach.lip, 0))
}
