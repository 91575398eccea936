//! Moving platforms that meet in mid-air, where the player changes from one to the next.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};
use crate::terrain::{Timed, TimedKind};

pub(crate) const BEAT: Beat = Beat {
    name: "ferry_chain",
    role: BeatRole::Landmark(Zone::Calm),
    needs: &[Need::Chasms, Need::Timed(TimedKind::Ferry)],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    /// Where the land is mostly air, each platform crosses more of it.
    const LONGER: f64 = 6.0;
    let reach = &context.spec.reach;
    let (gap, deck) = (context.timed_gap(), context.deck());
    let count = context.size(2, 3);
    let travel = deck
        + reach.character.cells_wide()
        + context.size(0, 1)
        + (LONGER * context.spec.openness()) as i32;
    let pitch = deck + travel + gap;
    let chain = Timed {
        chain: [count - 1, pitch],
        ..context.ferry([reach.lip + gap, 0], deck, [travel, 0])
    };
    Some(context.abyss(context.lip(), gap + count * pitch, 0).floor(reach.lip, 0).with_timed(chain))
}
