//! Bare rolling ground.

use super::{Beat, Role, Site, Sketch};

pub(super) const BEAT: Beat = Beat {
    name: "hills",
    role: Role::Open,
    needs: &[],
    weights: [3.0, 3.0, 1.0, 1.0, 3.0, 0.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let width = site.dice.between(5, 10).min(site.room);
    Some(site.rolling(width))
}
