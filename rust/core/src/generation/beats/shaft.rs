//! A drop between two walls, past shelves of rock, to a door at the bottom.

use super::{Beat, Fill, Need, Role, Site, Sketch, Zone};

pub(super) const BEAT: Beat = Beat {
    name: "shaft",
    role: Role::Landmark(Zone::Calm),
    needs: &[Need::Cliffs],
    weights: [1.0, 3.0, 0.5, 2.0, 0.0, 0.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let (reach, tall) = (&site.brief.reach, site.tall());
    let opening = reach.character.cells_wide() + site.ask(3, 2) + site.tried / 2;
    let (shelf, storey) = (opening + site.size(0, 2), tall + site.dice.between(2, 4));
    let shelves = ((reach.unjumpable() + storey - 1) / storey).max(2) + site.dice.between(0, 1);
    let (inner, depth) = (shelf + opening, (shelves + 1) * storey);
    let mut shaft = site.lip().floor(inner + 2 + reach.lip, -depth);
    shaft = shaft.slab(Fill::Roof, reach.lip + inner, 2, [tall + 1 - depth, reach.unjumpable()]);
    for index in 0..shelves {
        let (is_left, top) = (index % 2 == 0, -(index + 1) * storey);
        let x = if is_left { reach.lip } else { reach.lip + opening };
        shaft = shaft.slab(Fill::Rock, x, shelf, [top - 1, top]);
        let corner = if is_left { x } else { x + shelf - 1 };
        if index > 0 && site.brief.has(Need::Spikes) && site.ask(0, 1) == 1 {
            shaft = shaft.spikes(corner, 1, top);
        } else if index > 0 {
            shaft = shaft.rewards(corner, 1, top);
        }
    }
    Some(shaft)
}
