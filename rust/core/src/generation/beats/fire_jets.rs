//! Jets of fire that shoot up from the floor, too high to jump over.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};
use crate::terrain::TimedKind;

pub(crate) const BEAT: Beat = Beat {
    name: "fire_jets",
    role: BeatRole::Landmark(Zone::Calm),
    needs: &[Need::Timed(TimedKind::FireJet)],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let size = [1, context.spec.reach.unjumpable()];
    let jets = context.hazards_in_a_row() + i32::from(!context.is_cramped);
    Some((0..jets).fold(context.lip(), |way, _| context.pulsing(way, TimedKind::FireJet, size)))
}
