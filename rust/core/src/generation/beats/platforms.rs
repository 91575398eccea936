//! A run of one-way platforms above rolling ground, each one jump from the last.

use super::{Beat, Need, Role, Site, Sketch};
use crate::generation::sketch::Platform;

pub(super) const BEAT: Beat = Beat {
    name: "platforms",
    role: Role::Open,
    needs: &[Need::Platforms],
    weights: [2.0, 2.0, 3.0, 1.0, 2.0, 2.0],
    draw,
};

const TRIES: i32 = 3;

fn draw(site: &mut Site) -> Option<Sketch> {
    let mut platforms: Vec<Platform> = Vec::new();
    for _ in 0..site.dice.between(2, 3) {
        let Some(next) = (0..TRIES).find_map(|_| after(site, platforms.last())) else { break };
        platforms.push(next);
    }
    let last = platforms.last()?;
    Some(Sketch {
        platforms: platforms.clone(),
        ..site.rolling(last.x + last.width + site.margins()[1])
    })
}

fn after(site: &mut Site, previous: Option<&Platform>) -> Option<Platform> {
    let (ranges, [before, after]) = (&site.brief.ranges, site.margins());
    let gap = site.ask(ranges.gap[0], ranges.gap[1]);
    let x = previous.map_or(before, |previous| previous.x + previous.width + gap);
    let width = site.ask(ranges.width[1], ranges.width[0]).min(site.room - after - x);
    if width < ranges.width[0] {
        return None;
    }
    let width = ranges.width_near(width);
    let height =
        site.highest_ground(x, width) + site.dice.between(ranges.height[0], ranges.height[1]);
    let is_in_reach = previous.is_none_or(|previous| {
        site.brief.reach.hops(ranges.width[0], gap, height - previous.height)
    });
    is_in_reach.then_some(Platform { x, width, height })
}
