//! Ladders to jump to and from, on the way to a high bank: one in a ditch, one that hangs over a pit, and two in a row.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat = Beat {
    name: "ladder_crossing",
    role: BeatRole::Phrase,
    needs: &[Need::Ladders, Need::Pits],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let top = reach.unjumpable().max(3) + context.dice.between(0, 1);
    let is_safe = context.step == Step::Introduce;
    let count = if context.step == Step::Twist && !context.is_cramped { 2 } else { 1 };
    let below =
        |way: Sketch, width: i32| if is_safe { way.floor(width, -1) } else { way.pit(width) };
    // A jump from a ladder has no run-up, and one to a ladder has little to aim at.
    let mut gap = || (context.gap(0) * 2 / 3).max(reach.narrowest_pit());
    let mut way = Sketch::level(reach.lip);
    for left in (0..count).rev() {
        way = below(way, gap() + 1);
        let x = way.width() - 1;
        let foot = if left + 1 == count { -1 } else { top / 2 - 2 };
        way = way.ladder(x, [foot, top - left * (top / 2)]);
    }
    let bank = below(way, gap()).floor(reach.lip, top);
    Some(context.onward(bank))
}
