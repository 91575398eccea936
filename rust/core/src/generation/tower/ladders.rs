//! The plainest storey, and the proportions that a tower needs for a jump to climb it.

use super::storeys::{hall, lowest, proven};
use super::{Plan, build};
use crate::error::Error;
use crate::generation::sketch::{Frame, Sketch};
use crate::generation::{Attempt, Brief, Rung, RungSearch};
use crate::grid::Cell;

/// How many times the usual width a hatch's hole has, and the rows that are added to each storey. The first that suits is taken.
const PROPORTIONS: [(i32, i32); 12] = [
    (1, 0),
    (1, 1),
    (2, 0),
    (1, 2),
    (2, 1),
    (3, 0),
    (1, 4),
    (2, 3),
    (3, 2),
    (4, 0),
    (4, 5),
    (6, 1),
];

/// An index into [`PROPORTIONS`].
#[derive(Clone, Copy, Default)]
pub(in crate::generation) struct Proportions(usize);

impl Proportions {
    pub(super) fn hole_scale(self) -> i32 {
        PROPORTIONS[self.0].0
    }

    pub(super) fn extra_rows(self) -> i32 {
        PROPORTIONS[self.0].1
    }
}

/// Chooses proportions with which the plainest storey holds at every height that it may be needed in, and on top of another.
pub(in crate::generation) fn fit(brief: &mut Brief) -> Result<(), Error> {
    for index in 0..PROPORTIONS.len() {
        brief.proportions = Proportions(index);
        let has_ladder = |height| ladder(brief, Plan::of(brief), height).is_some();
        if (lowest(brief)..2 * lowest(brief)).all(has_ladder)
            && build(&shortened(brief), Attempt::last(0), &[]).is_ok()
        {
            return Ok(());
        }
    }
    Err(Error::setting(
        "this jump can't be sure to climb the ledges of the style tower: choose another style",
    ))
}

/// For a bare tower that lacks only some of the like pairs of storeys in the middle of the last attempt's.
fn shortened(brief: &Brief) -> Brief {
    let (reach, pair) = (&brief.reach, 2 * i64::from(lowest(brief)));
    let least = 2 * pair + 3 * i64::from(reach.sky());
    let mut short = brief.clone();
    short.config.length_tiles -= (brief.config.length_tiles - least).max(0) / pair * pair;
    (short.config.spawn_density, short.config.prop_density) = (0.0, 0.0);
    short
}

/// A storey for when nothing else holds, with its hatch on the right.
pub(super) fn ladder(brief: &Brief, plan: Plan, height: i32) -> Option<Sketch> {
    let mut known = brief.reach.ladders.borrow_mut();
    let make = || regular(brief, plan, height).or_else(|| searched(brief, plan, height));
    known.entry([plan.inside, plan.hole, tread(brief), height]).or_insert_with(make).clone()
}

/// Wide ledges at even steps: straight under the hatch, or else to and fro.
fn regular(brief: &Brief, plan: Plan, height: i32) -> Option<Sketch> {
    let hops = (1..=brief.reach.rise.min(height)).rev();
    let across = plan.inside / plan.hole - 1;
    [0, 1, across].into_iter().flat_map(|turn| hops.clone().map(move |hop| (turn, hop))).find_map(
        |(turn, hop)| {
            let rungs = (1..=height - hop).rev().step_by(hop as usize).zip(0..);
            let place = |from_top: i32| turn - (from_top % (2 * turn).max(1) - turn).abs();
            let add = |storey: Sketch, (rung, from_top)| {
                storey.platform(plan.inside - plan.hole * (1 + place(from_top)), plan.hole, rung)
            };
            proven(brief, plan, rungs.fold(hall(plan, height), add))
        },
    )
}

/// The width of the narrowest ledge.
fn tread(Brief { reach, ranges, .. }: &Brief) -> i32 {
    ranges.filled_width(reach.footing + 1)
}

/// A jump that ends near the hatch from two rungs below needs a part of the hole left open.
fn searched(brief: &Brief, plan: Plan, height: i32) -> Option<Sketch> {
    let (reach, tread) = (&brief.reach, tread(brief));
    let hatches = [plan.hole].into_iter().chain((tread < plan.hole).then_some(tread));
    hatches.into_iter().find_map(|width| {
        let mut storey = hall(plan, height);
        storey.platforms[0].width = width;
        let (grid, zero_row) = storey.paint(Frame { sky: 1, ..Frame::default() });
        let search = RungSearch {
            character: &reach.character,
            rise: reach.rise,
            widths: [tread, 2 * tread],
            // The jump through the hatch below must not meet a rung.
            columns: plan.hole + 2..plan.inside,
            floors: &[Cell::new(plan.inside / 2, zero_row - 1)],
        };
        let hatch = Rung { x: storey.platforms[0].x, width, row: zero_row - height };
        let add =
            |storey: Sketch, rung: Rung| storey.platform(rung.x, rung.width, zero_row - rung.row);
        proven(brief, plan, search.below(hatch, grid)?.into_iter().fold(storey, add))
    })
}
