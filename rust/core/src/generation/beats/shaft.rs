//! A drop between two walls, past shelves of rock, to a door at the bottom.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Fill, Sketch, Zone};

pub(crate) const BEAT: Beat =
    Beat { name: "shaft", role: BeatRole::Landmark(Zone::Calm), needs: &[Need::Cliffs], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let tall = context.tall();
    let opening = reach.character.cells_wide() + context.ask(3, 2) + context.tried / 2;
    let shelf = opening + context.size(0, 2);
    let storey = tall + context.dice.between(2, 4);
    let shelves = ((reach.unjumpable() + storey - 1) / storey).max(2) + context.dice.between(0, 1);
    let inner = shelf + opening;
    let depth = (shelves + 1) * storey;
    let mut shaft = context.lip().floor(inner + 2 + reach.lip, -depth);
    shaft = shaft.slab(Fill::Roof, reach.lip + inner, 2, [tall + 1 - depth, reach.unjumpable()]);
    for index in 0..shelves {
        let is_left = index % 2 == 0;
        let top = -(index + 1) * storey;
        let x = if is_left { reach.lip } else { reach.lip + opening };
        shaft = shaft.slab(Fill::Rock, x, shelf, [top - 1, top]);
        let corner = if is_left { x } else { x + shelf - 1 };
        if index > 0 && context.spec.has(Need::Spikes) && context.ask(0, 1) == 1 {
            shaft = shaft.spikes(corner, 1, top);
        } else if index > 0 {
            shaft = shaft.rewards(corner, 1, top);
        }
    }
    Some(shaft)
}
