//! A platform that carries the player over a pit that is too wide to jump.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};
use crate::terrain::TimedKind;

pub(crate) const BEAT: Beat = Beat {
    name: "ferry",
    role: BeatRole::Landmark(Zone::Calm),
    needs: &[Need::Chasms, Need::Timed(TimedKind::Ferry)],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    const LONGER: f64 = 16.0;
    let reach = &context.spec.reach;
    let (gap, deck) = (context.timed_gap(), context.deck());
    let travel = (reach.unjumpable_gap() - 2 * gap - deck).max(deck + gap + 1) + context.size(0, 3);
    // Where the land is mostly air, a ferry crosses more of it.
    let travel =
        travel + if context.is_cramped { 0 } else { (LONGER * context.spec.openness()) as i32 };
    let ferry = context.ferry([reach.lip + gap, 0], deck, [travel, 0]);
    Some(
        context
            .abyss(context.lip(), 2 * gap + deck + travel, 0)
            .floor(reach.lip, 0)
            .with_timed(ferry),
    )
}
