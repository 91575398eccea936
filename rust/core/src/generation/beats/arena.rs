//! A wide floor for a fight, sunken or walled, with a perch to escape to.

use super::{Beat, Need, Role, Site, Sketch, Zone};

pub(super) const BEAT: Beat = Beat {
    name: "arena",
    role: Role::Landmark(Zone::Lair),
    needs: &[],
    weights: [1.5, 1.5, 0.5, 2.5, 0.0, 1.5],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let reach = &site.brief.reach;
    let (floor, wall) = (site.size(9, 13) + reach.footing - 3, site.ditch_depth());
    let arena = if site.dice.chance(0.5) && !site.is_cramped {
        let post = reach.footing - 1;
        site.lip().floor(post, wall).floor(floor, 0).floor(post, wall).floor(reach.lip, 0)
    } else {
        site.lip().floor(floor, -wall).floor(reach.lip, 0)
    };
    let (width, middle) = (site.brief.ranges.width_near(site.ask(4, 3)), arena.width() / 2);
    let perch = arena.ground[middle as usize]? + (site.tall() + 3).min(reach.rise);
    let x = (arena.width() - width) / 2;
    let has_perch = site.brief.has(Need::Platforms) && width + 4 <= floor;
    Some(if has_perch { arena.platform(x, width, perch).rewards(x, width, perch) } else { arena })
}
