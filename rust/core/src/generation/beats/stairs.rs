//! One-way platforms that climb: each is 3 or 4 across from the last, and 1 or 2 up.

use super::{Beat, Need, Role, Site, Sketch};
use crate::generation::sketch::Platform;

pub(super) const BEAT: Beat = Beat {
    name: "stairs",
    role: Role::Open,
    needs: &[Need::Platforms],
    weights: [1.0, 1.0, 2.0, 2.0, 1.0, 2.0],
    draw,
};

const FEWEST_STEPS: usize = 3;

fn draw(site: &mut Site) -> Option<Sketch> {
    let (ranges, [before, after]) = (&site.brief.ranges, site.margins());
    let [least_gap, widest_gap] = [ranges.gap[0].max(3), ranges.gap[1].min(4)];
    let width = ranges.width_near(site.ask(3, 2));
    let mut last = Platform {
        x: before,
        width,
        height: site.highest_ground(before, width) + ranges.height[0],
    };
    let mut platforms = vec![last];
    for _ in 1..site.dice.between(3, 4) {
        let wish = (site.ask(least_gap, widest_gap), site.ask(1, 2));
        let fits = |(gap, rise): &(i32, i32)| {
            let x = last.x + width + gap;
            (least_gap..=widest_gap).contains(gap)
                && x + width + after <= site.room
                && last.height + rise >= site.highest_ground(x, width) + ranges.height[0]
                && site.brief.reach.hops(width, *gap, *rise)
        };
        let Some((gap, rise)) = [wish, (least_gap, 2), (least_gap, 1)].into_iter().find(fits)
        else {
            break;
        };
        last = Platform { x: last.x + width + gap, width, height: last.height + rise };
        platforms.push(last);
    }
    (platforms.len() >= FEWEST_STEPS)
        .then(|| Sketch { platforms, ..site.rolling(last.x + width + after) })
}
