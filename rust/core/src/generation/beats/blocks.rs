//! Solid blocks that float above level ground, in tiers that lead to a prize.

use super::{Beat, Fill, Role, Site, Sketch, Zone};

pub(super) const BEAT: Beat = Beat {
    name: "blocks",
    role: Role::Landmark(Zone::Challenge),
    needs: &[],
    weights: [2.0, 0.5, 2.0, 1.5, 0.0, 0.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let (reach, tall) = (&site.brief.reach, site.tall());
    let stone = site.dice.between(1, 2).min(reach.rise);
    let run = site.lip().floor(reach.footing - 1, stone);
    let (mut blocks, mut x, mut height) = (Sketch::default(), run.width(), stone);
    let tiers = site.size(1, 3);
    for tier in 1..=tiers {
        // The first leaves room to run under it.
        let rise =
            site.dice.between(1, (reach.rise + 1) / 2).max(tall + 3 - height).min(reach.rise);
        let width = site.landing(5, 2);
        (x, height) = (x + site.gap(rise).min(4), height + rise);
        blocks = blocks.slab(Fill::Rock, x, width, [height - 1, height]);
        if tier == tiers {
            blocks = blocks.rewards(x, width, height);
        }
        x += width;
    }
    let floor = x + reach.lip - run.width();
    Some(Sketch { ground: run.floor(floor, 0).ground, ..blocks })
}
