//! Level ground to catch a breath on.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat = Beat { name: "rest", role: BeatRole::Open, needs: &[], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let width = context.spec.reach.footing + context.size(1, 4);
    Some(Sketch::level(width))
}
