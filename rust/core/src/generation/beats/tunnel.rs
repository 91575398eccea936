//! A low way through a rock: straight, with a dip, and with a short jump under the roof.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat = Beat { name: "tunnel", role: BeatRole::Phrase, needs: &[], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let low = context.tall() + 1;
    let mouth = reach.footing + context.size(0, 2);
    let way = context.lip().floor(mouth, 0);
    let (way, vault) = match context.step {
        Step::Introduce => (way, low),
        Step::Develop => (
            way.floor(reach.footing + context.size(0, 3), -context.ask(1, 2).min(reach.rise)),
            low + 1 + context.tried,
        ),
        Step::Twist => {
            // The roof cuts the jump short.
            let gap = (context.gap(0) * 2 / 3).max(reach.narrowest_pit());
            (context.chasm(way, gap, 0), low + context.ask(3, 2).max(gap / 2) + context.tried)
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
    let top = reach.unjumpable().max(vault + 2) + 1 + context.dice.between(0, 1);
    Some(way.roof(reach.lip, &undersides, top).floor(reach.lip, 0))
}
