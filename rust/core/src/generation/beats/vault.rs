//! Heights that take an air jump: a wall, a lone rock to get over, and a wall across a chasm.

use super::{Beat, Need, Role, Site, Sketch, Step};

pub(super) const BEAT: Beat = Beat {
    name: "vault",
    role: Role::Phrase,
    needs: &[Need::AirJumps],
    weights: [2.5, 1.5, 4.0, 2.5, 0.0, 0.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let reach = &site.brief.reach;
    let least = (reach.character.first_height() + 0.5) as i32 + 1;
    let height = site.ask(least, (least + reach.rise + 1) / 2);
    Some(match site.step {
        Step::Introduce => {
            let width = reach.footing + site.size(0, 2);
            site.lip().floor(width, least).rewards(reach.lip, width, least).floor(reach.lip, 0)
        }
        Step::Develop => site
            .lip()
            .floor(site.landing(4, 2), height)
            .floor(reach.lip, height / 2 * site.heading.max(0)),
        Step::Twist => {
            let gap = site.gap(height);
            let wall = site.chasm(site.lip(), gap, 0).floor(reach.lip, height);
            if site.heading > 0 { wall } else { wall.floor(reach.lip, 0) }
        }
    })
}
