//! A ladder up to a high bridge with prizes, over a pit that no jump clears, and another down from it. In a twist the bridge is broken.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::{Fill, Sketch, Zone};

pub(crate) const BEAT: Beat = Beat {
    name: "ladder_bridge",
    role: BeatRole::Landmark(Zone::Calm),
    needs: &[Need::Ladders, Need::Pits],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let apart = context.spec.supplies.lifts.ladder_from_wall;
    // A drop from the bridge stays within the view.
    let top = context.ladder_height().min(context.deepest_drop()).max(context.tall() + 2);
    let length = reach.unjumpable_gap() + context.size(0, 2);
    let first = reach.lip + 1 + apart;
    let end = first + length;
    let banks = Sketch::level(first).pit(length).floor(first, 0);
    let mut bridge = banks.ladder(reach.lip, [0, top]).ladder(end + apart, [0, top]);
    let hole = context.gap(0).min(length - 2 * reach.footing);
    let is_broken =
        context.step == Step::Twist && context.tried < 2 && hole >= reach.narrowest_pit();
    let deck = if is_broken { (length - hole) / 2 } else { length };
    bridge = bridge.slab(Fill::Rock, first, deck, [top - 1, top]);
    Some(bridge.slab(Fill::Rock, end - deck, deck, [top - 1, top]).rewards(end - deck, deck, top))
}
