//! A platform that carries the player up a wall that is too high to jump.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};
use crate::terrain::TimedKind;

pub(crate) const BEAT: Beat = Beat {
    name: "lift",
    role: BeatRole::Landmark(Zone::Calm),
    needs: &[Need::Chasms, Need::Timed(TimedKind::Ferry)],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let (gap, deck) = (context.timed_gap(), context.deck());
    let rise = reach.unjumpable() + context.size(0, 2);
    let lift = context.ferry([reach.lip + gap, 0], deck, [0, rise]);
    Some(context.abyss(context.lip(), 2 * gap + deck, 0).floor(reach.lip, rise).with_timed(lift))
}
