//! Level ground to catch a breath on.

use super::{Beat, Role, Site, Sketch};

pub(super) const BEAT: Beat = Beat {
    name: "rest",
    role: Role::Open,
    needs: &[],
    weights: [1.0, 1.0, 1.0, 2.0, 1.0, 1.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let width = site.brief.reach.footing + site.size(1, 4);
    Some(Sketch::level(width))
}
