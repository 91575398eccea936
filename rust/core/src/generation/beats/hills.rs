//! Bare rolling ground.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat = Beat { name: "hills", role: BeatRole::Open, needs: &[], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let width = context.dice.between(5, 10).min(context.room);
    Some(context.rolling(width))
}
