//! Planks over a bed of spikes: whole, broken, and arched over a chasm.

use super::{Beat, BeatContext, BeatRole};
use crate::blueprint::Step;
use crate::generation::fitting::Need;
use crate::generation::sketch::Sketch;

pub(crate) const BEAT: Beat =
    Beat { name: "bridge", role: BeatRole::Phrase, needs: &[Need::Platforms, Need::Spikes], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let ranges = &context.spec.ranges;
    let lip = context.spec.reach.lip;
    let mut planks = context.lip();
    let mut x = lip;
    if context.step == Step::Introduce {
        let width = ranges.width_near(context.size(4, 6));
        planks = planks.platform(x, width, 0);
        x += width;
    } else {
        let (count, arch) = if context.step == Step::Twist {
            (context.size(2, 3), 2)
        } else {
            (context.size(1, 2), 0)
        };
        let arch = arch.min(context.spec.reach.rise / 2);
        let mut height = 0;
        for index in 0..count {
            let rise = arch * (index + 1).min(count - index) - height;
            let gap = context.gap(rise);
            let width = ranges.width_near(context.landing(4, 1));
            height += rise;
            planks = planks.platform(x + gap, width, height);
            x = x + gap + width;
        }
        x += context.gap(0);
    }
    let below =
        if context.step == Step::Twist { BeatContext::chasm } else { BeatContext::spike_bed };
    Some(below(context, planks, x - lip, -1).floor(lip, 0))
}
