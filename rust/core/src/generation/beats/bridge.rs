//! Planks over a bed of spikes: whole, broken, and arched over a chasm.

use super::{Beat, Need, Role, Site, Sketch, Step};

pub(super) const BEAT: Beat = Beat {
    name: "bridge",
    role: Role::Phrase,
    needs: &[Need::Platforms, Need::Spikes],
    weights: [2.0, 2.0, 1.0, 5.0, 0.0, 2.0],
    draw,
};

fn draw(site: &mut Site) -> Option<Sketch> {
    let (ranges, lip) = (&site.brief.ranges, site.brief.reach.lip);
    let mut planks = site.lip();
    let mut x = lip;
    if site.step == Step::Introduce {
        let width = ranges.width_near(site.size(4, 6));
        (planks, x) = (planks.platform(x, width, 0), x + width);
    } else {
        let (count, arch) =
            if site.step == Step::Twist { (site.size(2, 3), 2) } else { (site.size(1, 2), 0) };
        let (arch, mut height) = (arch.min(site.brief.reach.rise / 2), 0);
        for index in 0..count {
            let rise = arch * (index + 1).min(count - index) - height;
            let (gap, width) = (site.gap(rise), ranges.width_near(site.landing(4, 1)));
            height += rise;
            (planks, x) = (planks.platform(x + gap, width, height), x + gap + width);
        }
        x += site.gap(0);
    }
    let below = if site.step == Step::Twist { Site::chasm } else { Site::spike_bed };
    Some(below(site, planks, x - lip, -1).floor(lip, 0))
}
