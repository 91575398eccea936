//! A wall that is taller than the jump, with ledges that zigzag up to it. Every other one leads down.

use super::{Beat, Role, Site, Sketch};

pub(super) const BEAT: Beat = Beat {
    name: "cliff",
    role: Role::SetPiece { count: |config| config.count_for(config.cliff_density, CLIFF_EVERY) },
    draw,
};

/// At density 1 there is one for every so many tiles.
pub const CLIFF_EVERY: f64 = 16.0;
/// The first tries leave a gap between the two columns of ledges.
const TRIES: i32 = 6;

fn draw(site: &mut Site) -> Option<Sketch> {
    let (reach, ranges) = (&site.brief.reach, &site.brief.ranges);
    // A cliff down is as tall as the one up before it, so that the stage does not drift.
    let height = reach.unjumpable().max(3) + (site.ordinal / 2 + 1) % 3;
    (0..TRIES).find_map(|tried| {
        let ledge = ranges.width_near(site.ask(3, 2) + tried / 2);
        let tallest_hop = ((f64::from(reach.rise) * site.top_effort()) as i32 - tried % 2).max(1);
        let hops = ((height + tallest_hop - 1) / tallest_hop).max(3);
        let apart = i32::from(tried < TRIES / 2);
        let wall = reach.lip + 2 * ledge + apart;

        let mut cliff = Sketch::default().floor(wall, 0).floor(reach.lip, height);
        for hop in 1..hops {
            let at_the_wall = (hops - hop) % 2 == 1;
            let x = if at_the_wall { wall - ledge } else { reach.lip };
            cliff = cliff.platform(x, ledge, (height * hop + hops - 1) / hops);
        }
        let cliff = if site.ordinal % 2 == 1 { cliff.reversed() } else { cliff };
        (cliff.width() <= site.room && reach.holds(&cliff)).then_some(cliff)
    })
}
