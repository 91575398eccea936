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
    // With little room the islands skip the longest jump, and a pit after them has it instead.
    let step = if context.is_cramped && !is_safe { Step::Develop } else { context.step };
    let mut leaps =
        BeatContext { step, dice: &mut *context.dice, ..*context }.leaps(count, climb, [5, 2]);
    let shore = leaps.pop()?;
    let below =
        |run: Sketch, width| if is_safe { run.floor(width, -depth) } else { run.pit(width) };
    for PlannedJump { gap, height, width } in leaps {
        let x = run.width() + gap;
        run = if is_safe {
            // High enough to run under.
            let top = (context.tall() + 2 - depth).max(0);
            below(run, gap + width).slab(Fill::Rock, x, width, [top - 1, top])
        } else if context.step == Step::Twist
            && context.spec.has(Need::Platforms)
            && context.dice.chance(0.35)
        {
            let width = context.spec.ranges.width_near(width);
            below(run, gap + width).platform(x, width, height)
        } else {
            let keel = context.dice.between(0, 1).min(width - 3);
            let island = below(run, gap + width).slab(Fill::Rock, x, width, [height - 2, height]);
            island.slab(Fill::Rock, x + 1, width - 2, [height - 3 - keel, height])
        };
    }
    Some(below(run, shore.gap).floor(shore.width, shore.height))
}
