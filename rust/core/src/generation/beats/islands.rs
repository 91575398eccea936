//! Rocks that float: above a hollow, above a pit, and in a chain with one-way clouds.

use super::{Beat, Fill, Leap, Need, Role, Site, Sketch, Step};

pub(super) const BEAT: Beat = Beat {
    name: "islands",
    role: Role::Phrase,
    needs: &[Need::Pits],
    weights: [2.0, 0.5, 8.0, 1.0, 0.0, 3.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let is_safe = site.step == Step::Introduce;
    let (count, climb) = match site.step {
        Step::Introduce => (2, 0),
        Step::Develop => (2, 2),
        Step::Twist => (site.size(2, 3), 3),
    };
    let (mut run, depth) = (site.lip(), site.ditch_depth());
    // With little room, the longest jump is left to a pit after it.
    let step = if site.is_cramped && !is_safe { Step::Develop } else { site.step };
    let mut leaps = Site { step, dice: &mut *site.dice, ..*site }.leaps(count, climb, [5, 2]);
    let shore = leaps.pop()?;
    let below =
        |run: Sketch, width| if is_safe { run.floor(width, -depth) } else { run.pit(width) };
    for Leap { gap, height, width } in leaps {
        let x = run.width() + gap;
        run = if is_safe {
            // High enough to run under.
            let top = (site.tall() + 2 - depth).max(0);
            below(run, gap + width).slab(Fill::Rock, x, width, [top - 1, top])
        } else if site.step == Step::Twist
            && site.brief.has(Need::Platforms)
            && site.dice.chance(0.35)
        {
            let width = site.brief.ranges.width_near(width);
            below(run, gap + width).platform(x, width, height)
        } else {
            let keel = site.dice.between(0, 1).min(width - 3);
            let island = below(run, gap + width).slab(Fill::Rock, x, width, [height - 2, height]);
            island.slab(Fill::Rock, x + 1, width - 2, [height - 3 - keel, height])
        };
    }
    Some(below(run, shore.gap).floor(shore.width, shore.height))
}
