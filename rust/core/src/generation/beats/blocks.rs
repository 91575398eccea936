//! Solid blocks that float above level ground, in tiers that lead to a prize.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::sketch::{Fill, Sketch, Zone};

pub(crate) const BEAT: Beat =
    Beat { name: "blocks", role: BeatRole::Landmark(Zone::Challenge), needs: &[], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let tall = context.tall();
    let stone = context.dice.between(1, 2).min(reach.rise);
    let run = context.lip().floor(reach.footing - 1, stone);
    let mut blocks = Sketch::default();
    let mut x = run.width();
    let mut height = stone;
    let tiers = context.size(1, 3);
    for tier in 1..=tiers {
        // The first leaves room to run under it.
        let rise =
            context.dice.between(1, (reach.rise + 1) / 2).max(tall + 3 - height).min(reach.rise);
        let width = context.landing(5, 2);
        x += context.gap(rise).min(4);
        height += rise;
        blocks = blocks.slab(Fill::Rock, x, width, [height - 1, height]);
        if tier == tiers {
            blocks = blocks.rewards(x, width, height);
        }
        x += width;
    }
    let floor = x + reach.lip - run.width();
    Some(Sketch { ground: run.floor(floor, 0).ground, ..blocks })
}
