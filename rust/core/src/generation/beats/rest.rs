//! Level ground to catch a breath on, or for an enemy to patrol.

use super::{Beat, Role, Site, Sketch};

pub(super) const BEAT: Beat =
    Beat { name: "rest", role: Role::Open { has_platforms: false, weight: 1.0 }, draw };

fn draw(site: &mut Site) -> Option<Sketch> {
    let width = site.brief.reach.footing + site.dice.between(1, 4);
    Some(Sketch::default().floor(width, 0))
}
