//! A run of one-way platforms above rolling ground, each one jump from the last.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::Platform;
use crate::generation::fitting::Need;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat =
    Beat { name: "platforms", role: BeatRole::Open, needs: &[Need::Platforms], draw };

const TRIES: i32 = 3;

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let mut platforms: Vec<Platform> = Vec::new();
    for _ in 0..context.dice.between(2, 3) {
        let Some(next) = (0..TRIES).find_map(|_| after(context, platforms.last())) else { break };
        platforms.push(next);
    }
    let last = platforms.last()?;
    Some(Sketch {
        platforms: platforms.clone(),
        ..context.rolling(last.x + last.width + context.margins()[1])
    })
}

fn after(context: &mut BeatContext, previous: Option<&Platform>) -> Option<Platform> {
    let ranges = &context.spec.ranges;
    let [before, after] = context.margins();
    let gap = context.ask(ranges.gap[0], ranges.gap[1]);
    let x = previous.map_or(before, |previous| previous.x + previous.width + gap);
    let width = context.ask(ranges.width[1], ranges.width[0]).min(context.room - after - x);
    if width < ranges.width[0] {
        return None;
    }
    let width = ranges.width_near(width);
    let height =
        context.highest_ground(x, width) + context.dice.between(ranges.height[0], ranges.height[1]);
    let is_in_reach = previous.is_none_or(|previous| {
        context.spec.reach.hops(ranges.width[0], gap, height - previous.height)
    });
    is_in_reach.then_some(Platform { x, width, height })
}
