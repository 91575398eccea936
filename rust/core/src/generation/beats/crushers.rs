//! A low way through a rock, with stones that slam down from its roof.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};
use crate::terrain::TimedKind;

pub(crate) const BEAT: Beat = Beat {
    name: "crushers",
    role: BeatRole::Landmark(Zone::Calm),
    needs: &[Need::Timed(TimedKind::Crusher)],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    const WIDTH: i32 = 2;
    let reach = &context.spec.reach;
    let height = context.tall() + 2;
    let count = context.hazards_in_a_row();
    let mouth = context.lip().floor(1, 0);
    let way =
        (0..count).fold(mouth, |way, _| context.pulsing(way, TimedKind::Crusher, [WIDTH, height]));
    let length = way.width() - reach.lip - reach.footing + 1;
    let top = reach.unjumpable().max(height + 2) + 2;
    Some(
        way.roof(reach.lip, &vec![height; length as usize], top)
            .floor(reach.lip - reach.footing + 1, 0),
    )
}
