//! Jumps between level edges: over a ditch, over a pit, and over a run of pits.

use super::{Beat, Leap, Need, Role, Site, Sketch, Step};

pub(super) const BEAT: Beat = Beat {
    name: "gap",
    role: Role::Phrase,
    needs: &[Need::Pits],
    weights: [3.0, 2.0, 1.0, 2.0, 0.0, 0.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let count = match site.step {
        Step::Introduce => {
            let width = site.gap(0).max(site.brief.reach.footing);
            return Some(
                site.lip().floor(width, -site.ditch_depth()).floor(site.brief.reach.lip, 0),
            );
        }
        Step::Develop => site.size(1, 2),
        Step::Twist => site.size(1, 3).max(2 - i32::from(site.is_cramped)),
    };
    let leaps = site.leaps(count, 0, [5, 2]);
    Some(
        leaps
            .into_iter()
            .fold(site.lip(), |run, Leap { gap, width, .. }| run.pit(gap).floor(width, 0)),
    )
}
