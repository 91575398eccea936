//! A round valley for a fight, steep at its rims and gentle at its bottom, with a perch above it.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Pitch, Sketch, Zone};

pub(crate) const BEAT: Beat =
    Beat { name: "half_pipe", role: BeatRole::Landmark(Zone::Lair), needs: &[Need::Slopes], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let knee = -context.size(1, 3);
    let bottom = knee - 1;
    let floor = reach.footing + context.size(0, 3);
    let mut pipe = context.slope(context.lip(), Pitch::Steep, [0, knee])?;
    pipe = context.slope(pipe, Pitch::Gentle, [knee, bottom])?;
    let floor_from = pipe.width();
    pipe = context.slope(pipe.floor(floor, bottom), Pitch::Gentle, [bottom, knee])?;
    pipe = context.slope(pipe, Pitch::Steep, [knee, 0])?.floor(reach.lip, 0);

    // The perch leaves room to jump over an enemy under it, and is reached from a rim.
    let perch = (bottom + context.tall() + 3).max(0);
    let width = context.spec.ranges.width_near(context.ask(4, 2));
    let x = floor_from + (floor - width) / 2;
    let has_perch = context.spec.has(Need::Platforms) && width <= floor && context.tried < 2;
    Some(if has_perch { pipe.platform(x, width, perch).rewards(x, width, perch) } else { pipe })
}
