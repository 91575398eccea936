//! Stairs of rock: a mound, a long flight up or down, and two flights with a chasm between.

use super::{Beat, Role, Site, Sketch, Step};

pub(super) const BEAT: Beat = Beat {
    name: "steps",
    role: Role::Phrase,
    needs: &[],
    weights: [2.0, 1.0, 0.5, 5.0, 0.0, 0.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let reach = &site.brief.reach;
    let tread = site.landing(2, 1).max(reach.character.cells_wide() + 1) + site.tried;
    let riser = site.ask(1, 2).min(reach.rise);
    let flight = |stairs: Sketch, count: i32, way: i32| {
        let base = stairs.exit_height();
        (1..=count).fold(stairs, |stairs, index| stairs.floor(tread, base + way * index * riser))
    };
    let stairs = match site.step {
        Step::Introduce => {
            let count = site.size(2, 3);
            flight(flight(site.lip(), count, 1).floor(1, count * riser), count, -1)
        }
        Step::Develop => flight(site.lip(), site.size(3, 5), site.heading),
        Step::Twist => {
            let count = site.size(2, 3);
            let (top, gap) = (count * riser, site.gap(0));
            let near = flight(site.lip(), count, 1).floor(reach.lip - tread, top);
            flight(
                site.chasm(near, gap, 0).floor(tread.max(reach.footing), top),
                site.size(1, count),
                -1,
            )
        }
    };
    let exit = stairs.exit_height();
    Some(stairs.floor(reach.lip - tread + 1, exit))
}
