//! Narrow tops to hop along: above a safe floor, in a pit, and climbing or falling through one.

use super::{Beat, Leap, Need, Role, Site, Sketch, Step};

pub(super) const BEAT: Beat = Beat {
    name: "pillars",
    role: Role::Phrase,
    needs: &[Need::Pits],
    weights: [2.0, 1.5, 3.0, 2.0, 0.0, 0.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let (count, climb) = match site.step {
        Step::Introduce => (2, 0),
        Step::Develop => (2, 1),
        Step::Twist => (site.size(2, 3), 3),
    };
    let (leaps, depth) = (site.leaps(count, climb, [3, 1]), site.ditch_depth());
    let pillar = |run: Sketch, Leap { gap, height, width }| {
        let run = if site.step == Step::Introduce { run.floor(gap, -depth) } else { run.pit(gap) };
        run.floor(width, height)
    };
    Some(leaps.into_iter().fold(site.lip(), pillar))
}
