//! A death pit with level edges.

use super::{Beat, Role, Site, Sketch};

pub(super) const BEAT: Beat = Beat {
    name: "gap",
    role: Role::SetPiece { count: |config| config.count_for(config.pit_density, 12.0) },
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let reach = &site.brief.reach;
    let widest = (f64::from(reach.gap) * site.top_effort()).round() as i32;
    // An easy pit teaches the jump, and the one after it asks for all of it.
    let wish =
        if site.ordinal % 3 == 1 { widest } else { site.ask((widest + 1) / 2, widest * 5 / 6) };
    let widths = (reach.narrowest_pit()..=wish.max(reach.narrowest_pit()).min(reach.gap)).rev();
    widths.map(|gap| reach.pit(gap)).find(|pit| pit.width() <= site.room && reach.holds(pit))
}
