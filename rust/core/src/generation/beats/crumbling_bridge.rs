//! Platforms over a pit that give way soon after they are stood on, and then come back.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Sketch, Zone};
use crate::terrain::TimedKind;

pub(crate) const BEAT: Beat = Beat {
    name: "crumbling_bridge",
    role: BeatRole::Landmark(Zone::Calm),
    needs: &[Need::Chasms, Need::Timed(TimedKind::CrumblingPlatform)],
    draw,
};

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let least = context.size(2, 3);
    let mut platforms = Vec::new();
    let mut width = context.gap(0).min(context.timed_gap() + 1);
    while platforms.len() < least as usize || width < reach.unjumpable_gap() {
        let deck = context.deck();
        let height = i32::from(platforms.len() % 2 == 1 && reach.rise > 1);
        platforms.push(context.crumbling_platform([reach.lip + width, height], deck));
        width += deck + context.gap(1).min(context.timed_gap() + 1);
    }
    let ground = context.abyss(context.lip(), width, 0).floor(reach.lip, 0);
    Some(platforms.into_iter().fold(ground, Sketch::with_timed))
}
