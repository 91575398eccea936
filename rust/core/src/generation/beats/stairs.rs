//! One-way platforms that climb: each is 3 or 4 across from the last, and 1 or 2 up.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::Platform;
use crate::generation::fitting::Need;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat =
    Beat { name: "stairs", role: BeatRole::Open, needs: &[Need::Platforms], draw };

const FEWEST_STEPS: usize = 3;

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let ranges = &context.spec.ranges;
    let [before, after] = context.margins();
    let [least_gap, widest_gap] = [ranges.gap[0].max(3), ranges.gap[1].min(4)];
    let width = ranges.width_near(context.ask(3, 2));
    let mut last = Platform {
        x: before,
        width,
        height: context.highest_ground(before, width) + ranges.height[0],
    };
    let mut platforms = vec![last];
    for _ in 1..context.dice.between(3, 4) {
        let wish = (context.ask(least_gap, widest_gap), context.ask(1, 2));
        let fits = |(gap, rise): &(i32, i32)| {
            let x = last.x + width + gap;
            (least_gap..=widest_gap).contains(gap)
                && x + width + after <= context.room
                && last.height + rise >= context.highest_ground(x, width) + ranges.height[0]
                && context.spec.reach.hops(width, *gap, *rise)
        };
        let Some((gap, rise)) = [wish, (least_gap, 2), (least_gap, 1)].into_iter().find(fits)
        else {
            break;
        };
        last = Platform { x: last.x + width + gap, width, height: last.height + rise };
        platforms.push(last);
    }
    (platforms.len() >= FEWEST_STEPS)
        .then(|| Sketch { platforms, ..context.rolling(last.x + width + after) })
}
