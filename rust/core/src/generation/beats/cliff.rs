//! A wall that is taller than the jump, with a way up or down it: ledges, stacks of rock, or outcrops.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};

pub(crate) const BEAT: Beat =
    Beat { name: "cliff", role: BeatRole::Landmark(Zone::Challenge), needs: &[Need::Cliffs], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    // The wall is made taller by nearly a hop, so that its rungs are really needed. With air jumps it is tall enough already.
    let lift = if reach.character.envelope.rises_again() { 0 } else { context.hop() - 1 };
    let height =
        reach.unjumpable().max(3) + lift + context.dice.between(0, 2 - context.tried.min(2));
    let foot = match context.dice.index(if context.tried < 3 { 3 } else { 1 }) {
        0 => ledges(context, height),
        1 if !context.is_cramped => stacks(context, height),
        _ => outcrops(context, height),
    };
    let cliff = foot.floor(reach.lip, height);
    Some(if context.heading < 0 { cliff.reversed() } else { cliff })
}

/// One-way ledges that wander up the wall.
fn ledges(context: &mut BeatContext, height: i32) -> Sketch {
    let lip = context.spec.reach.lip;
    let ledge = context.spec.ranges.width_near(3);
    let wall = lip + 2 * ledge + context.size(0, 3);
    Sketch::level(wall).platforms(context.wandering_rungs(lip..wall, wall - ledge + 1, height))
}

/// Stacks that stand free of the wall, each taller than the last. The hollows between them are shallow enough to jump out of.
fn stacks(context: &mut BeatContext, height: i32) -> Sketch {
    let mut foot = context.lip();
    for top in context.climb(height, 2).heights().rev() {
        let hollow = top - context.dice.between(1, 2).min(context.spec.reach.rise);
        let gap = context.spec.reach.narrowest_pit();
        foot = foot.floor(context.landing(3, 2), top).floor(gap, hollow);
    }
    foot
}

/// A buttress at the foot, and ledges from there on.
fn outcrops(context: &mut BeatContext, height: i32) -> Sketch {
    let spec = context.spec;
    let knee = context.hop().min(height / 2);
    let ledge = spec.ranges.width_near(2);
    let foot = context.lip().floor(context.size(1, 3), (knee + 1) / 2);
    let first = foot.width();
    let wall = first + ledge + context.size(2, 4);
    let mut foot = foot.floor(wall - first, knee);
    let rungs = context.wandering_rungs(first..wall, wall - ledge + 1, height - knee);
    foot.overlay(&Sketch::default().platforms(rungs), 0, knee);
    foot
}
