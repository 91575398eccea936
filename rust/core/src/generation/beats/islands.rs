//! Rocks that float: above a hollow, above a pit, and in a chain with one-way clouds.

use super::{Beat, BeatContext, BeatRole, PlannedJump};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::{Fill, Sketch};

pub(crate) const BEAT: Beat =
    Beat { name: "islands", role: BeatRole::Phrase, needs: &[Need::Pits], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let is_safe = context.step == Step::Introduce;
    let (count, climb) = match context.step {
        Step::Introduce => (2, 0),
        Step::Develop => (2, 2),
        Step::Twist => (context.size(2, 3), 3),
    };
    let mut run = context.lip();
    let depth = context.ditch_depth();
    let mut leaps = context.leaps(count, climb, [5, 2]);
    let bed = leaps.iter().map(|leap| leap.height - 4).fold(-2, i32::min);
    let shore = leaps.pop()?;
    let below = |context: &BeatContext, run: Sketch, width| {
        if is_safe { run.floor(width, -depth) } else { context.chasm(run, width, bed) }
    };
    for PlannedJump { gap, height, width } in leaps {
        let x = run.width() + gap;
        run = if is_safe {
            // High enough to run under.
            let top = (context.tall() + 2 - depth).max(0);
            below(context, run, gap + width).slab(Fill::Rock, x, width, [top - 1, top])
        } else if context.step == Step::Twist
            && context.spec.has(Need::Platforms)
            && context.dice.chance(0.35)
        {
            let width = context.spec.ranges.width_near(width);
            below(context, run, gap + width).platform(x, width, height)
        } else {
            let keel = context.dice.between(0, 1).min(width - 3);
            let island =
                below(context, run, gap + width).slab(Fill::Rock, x, width, [height - 2, height]);
            island.slab(Fill::Rock, x + 1, width - 2, [height - 3 - keel, height])
        };
    }
    Some(below(context, run, shore.gap).floor(shore.width, shore.height))
}
