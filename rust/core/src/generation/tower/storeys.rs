//! The kinds of storey. Each has the name and the weight of the beat that it is like, and is drawn with its hatch on the right.

use super::{Plan, WIDEST_PIECE, height_of};
use crate::generation::Brief;
use crate::generation::beats::Need;
use crate::generation::layout::Zone;
use crate::generation::pieces::Proven;
use crate::generation::site::Site;
use crate::generation::sketch::{Fill, Platform, Sketch};
use crate::grid::Cell;

pub(super) struct Storey {
    pub name: &'static str,
    pub zone: Zone,
    /// The least and most rows that it has beyond the lowest storey's.
    pub extra_rows: [i32; 2],
    way: Way,
    extra: Extra,
}

/// How the ledges lead up.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// Each partly above the last.
    Ladder,
    /// To and fro between two columns.
    Zigzag,
    /// From wall to wall, each a little higher.
    Stairs,
    /// From wall to wall, low above the floor.
    Bridge,
    /// From wall to wall, in long jumps.
    Leaps,
    /// The same on solid rock.
    Rocks,
}

#[derive(Clone, Copy, PartialEq)]
enum Extra {
    Nothing,
    Spikes,
    Cover,
    Nook,
}

const fn storey(
    name: &'static str,
    zone: Zone,
    extra_rows: [i32; 2],
    way: Way,
    extra: Extra,
) -> Storey {
    Storey { name, zone, extra_rows, way, extra }
}

pub(super) const STOREYS: &[Storey] = &[
    storey("tower", Zone::Challenge, [4, 8], Way::Ladder, Extra::Nothing),
    storey("cliff", Zone::Challenge, [7, 13], Way::Zigzag, Extra::Nothing),
    storey("stairs", Zone::Challenge, [3, 7], Way::Stairs, Extra::Nothing),
    storey("platforms", Zone::Challenge, [6, 13], Way::Leaps, Extra::Nothing),
    storey("islands", Zone::Challenge, [5, 11], Way::Rocks, Extra::Nothing),
    storey("bridge", Zone::Calm, [1, 3], Way::Bridge, Extra::Spikes),
    storey("arena", Zone::Lair, [1, 3], Way::Ladder, Extra::Cover),
    storey("secret", Zone::Calm, [4, 7], Way::Zigzag, Extra::Nook),
    storey("rest", Zone::Haven, [0, 1], Way::Ladder, Extra::Nothing),
];

/// The name and zone of a [`ladder`](super::ladders::ladder).
pub(super) const LADDER: &Storey = &STOREYS[0];

/// The rows of the lowest storey, with its ceiling.
pub(super) fn lowest(brief: &Brief) -> i32 {
    brief.reach.character.cells_tall() + 5 + brief.proportions.extra_rows()
}

/// The storey, if it leads from the far end of its floor to the top of its ceiling.
pub(super) fn proven(brief: &Brief, plan: Plan, storey: Sketch) -> Option<Sketch> {
    let height = height_of(&storey);
    brief.reach.connecting(storey, [[plan.hole / 2, 0], [plan.inside / 2, height]])
}

/// A bare storey with its hatch.
pub(super) fn hall(plan: Plan, height: i32) -> Sketch {
    let hatch = plan.inside - plan.hole;
    Sketch::level(plan.inside)
        .slab(Fill::Rock, 0, hatch, [height - 1, height])
        .platform(hatch, plan.hole, height)
}

impl Storey {
    /// `is_crossed` tells that the player comes in at the other end from the hatch.
    pub fn draw(&self, site: &mut Site, plan: Plan, height: i32, is_crossed: bool) -> Sketch {
        let (brief, tall) = (site.brief, site.tall());
        let mut storey = hall(plan, height);
        let mut last = storey.platforms[0];
        let mut direction = -1;
        let first_hop = if matches!(self.way, Way::Ladder | Way::Zigzag) {
            site.hop()
        } else {
            brief.reach.rise.min(3)
        };
        let mut has_room = self.way == Way::Bridge;
        while last.height > first_hop || has_room {
            // Ledges keep under the hatch until there is room to jump below the ceiling.
            let is_under_hatch = height - last.height < tall + 3;
            let way = if is_under_hatch { Way::Ladder } else { self.way };
            let rise = match way {
                Way::Ladder if is_under_hatch => brief.reach.rise.min(tall + 3),
                Way::Ladder | Way::Zigzag => site.hop(),
                Way::Bridge => (last.height - first_hop).clamp(0, 2).min(brief.reach.rise),
                Way::Stairs => site.dice.between(1, 2).min(brief.reach.rise),
                Way::Leaps | Way::Rocks => site.dice.between(2, 3).min(site.hop()),
            };
            let rise = if rise >= last.height { last.height / 2 } else { rise };
            let width = if is_under_hatch {
                plan.hole
            } else {
                brief.ranges.width_near(site.landing(4, 2))
            };
            let gap = match way {
                Way::Ladder => -site.dice.between(1, 2).min(width).min(last.width),
                Way::Zigzag | Way::Stairs => (site.gap(rise) - 1).clamp(0, 4),
                Way::Bridge | Way::Leaps | Way::Rocks => site.gap(rise),
            };
            let beside = |direction: i32| {
                if direction < 0 { last.x - gap - width } else { last.x + last.width + gap }
            };
            if has_room && !is_under_hatch && beside(-1) < plan.hole {
                has_room = false;
                continue;
            } else if !(0..=plan.inside - width).contains(&beside(direction)) {
                direction = -direction;
            }
            has_room &= last.height > 1;
            let x = if is_under_hatch { plan.inside - plan.hole } else { beside(direction) };
            last = Platform {
                x: x.min(plan.inside - width).max(0),
                width,
                height: last.height - rise,
            };
            storey = if way == Way::Rocks && last.height >= tall + 2 {
                storey.slab(Fill::Rock, last.x, width, [last.height - 1, last.height])
            } else {
                storey.platform(last.x, width, last.height)
            };
            // A zigzag first gets clear of the wall.
            if way == Way::Zigzag
                && last.x < plan.inside - 2 * plan.hole - 1 + i32::from(direction > 0) * plan.inside
            {
                direction = -direction;
            }
        }
        match self.extra {
            Extra::Spikes if is_crossed && brief.has(Need::Spikes) => {
                let first = (last.x + last.width).max(plan.hole + 2);
                storey.spikes(first, plan.inside - first, 0)
            }
            Extra::Cover => {
                let posts = [plan.hole + 1, plan.inside - plan.hole - 3];
                posts.into_iter().fold(storey, |storey, x| storey.slab(Fill::Rock, x, 2, [0, 1]))
            }
            Extra::Nook => nook(site, storey, height - tall - 3),
            _ => storey,
        }
    }
}

/// A shelf with prizes on the wall across from the hatch, and ledges of its own up to it.
fn nook(site: &mut Site, storey: Sketch, height: i32) -> Sketch {
    let ledge = site.brief.ranges.width_near(2);
    let shelf = storey.slab(Fill::Rock, 0, 4, [height - 1, height]).rewards(0, 3, height);
    site.rungs(height, 1)
        .into_iter()
        .rev()
        .zip(0..)
        .fold(shelf, |shelf, (rung, from_top)| shelf.platform(5 + from_top % 2, ledge, rung))
}

/// Makes a storey of a piece: a ladder up to its entry, and another from its exit to the hatch.
pub(in crate::generation) fn storey_of(brief: &Brief, piece: Proven) -> Result<Proven, String> {
    let (plan, reach, drawn) = (Plan::of(brief), &brief.reach, &piece.sketch);
    let width = drawn.width() - 2 * reach.lip;
    if width > WIDEST_PIECE {
        return Err(format!("it is {width} tiles wide: in a tower, keep it within {WIDEST_PIECE}"));
    }
    let surfaces =
        drawn.ground.iter().flatten().copied().chain(drawn.platforms.iter().map(|one| one.height));
    let heights: Vec<i32> =
        surfaces.chain(drawn.slabs.iter().flat_map(|slab| slab.heights)).collect();
    // Its pits end a little below the rest of it.
    let entry = 2 - heights.iter().min().unwrap_or(&0);
    let height = entry
        + heights.iter().max().unwrap_or(&0)
        + reach.unjumpable().min(8)
        + reach.character.cells_tall()
        + 1;

    let (mut storey, shift) = (hall(plan, height), plan.hole - reach.lip);
    let ground = storey.overlay(drawn, shift, entry);
    for x in plan.hole..plan.inside - plan.hole {
        storey = match ground[((x - shift) as usize).min(ground.len() - 1)] {
            Some(top) => storey.slab(Fill::Rock, x, 1, [0, top]),
            None => storey.spikes(x, i32::from(brief.has(Need::Spikes)), 0),
        };
    }
    let (ledge, hop) = (plan.hole, reach.rise.min(3) as usize);
    for (x, top) in [(0, entry), (plan.inside - plan.hole, height - hop as i32)] {
        storey = (1..=top)
            .rev()
            .step_by(hop)
            .fold(storey, |storey, rung| storey.platform(x, ledge, rung));
    }
    let Some(storey) = proven(brief, plan, storey) else {
        return Err("it does not hold as a storey of a tower, where a ceiling covers it and its pits have a floor: ease its jumps".into());
    };
    Ok(Proven {
        sketch: plan.walled(&storey),
        things: piece.things.moved(Cell::new(plan.wall + shift, -entry)),
        ..piece
    })
}
