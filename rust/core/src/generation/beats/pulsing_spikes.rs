//! A bed of spikes that come out of the floor and sink back. It is run across while they are in.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};
use crate::terrain::TimedKind;

pub(crate) const BEAT: Beat = Beat {
    name: "pulsing_spikes",
    role: BeatRole::Landmark(Zone::Calm),
    needs: &[Need::Timed(TimedKind::PulsingSpikes)],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    /// A bed is too wide to jump, unless it would then be wider than this.
    const WIDEST: i32 = 9;
    let width = context.spec.reach.unjumpable_gap().min(WIDEST);
    let beds = context.hazards_in_a_row().min(2);
    Some(
        (0..beds).fold(context.lip(), |way, _| {
            context.pulsing(way, TimedKind::PulsingSpikes, [width, 1])
        }),
    )
}
