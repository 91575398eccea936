//! A stage that climbs: storeys between two walls, each with a hatch to the next at one end of its ceiling.
//!
//! Every storey stands on a whole floor, so any can follow any other, and no fall goes down more than one.

mod furnish;
mod ladders;
mod mending;
mod storeys;

use std::ops::Range;

pub(super) use ladders::{Proportions, fit};
pub(super) use storeys::storey_of;

use super::beats::BEATS;
use super::compose::with_fixed_pieces;
use super::layout::{Layout, Placed, Zone};
use super::site::Site;
use super::sketch::{DEPTH, Fill, Sketch};
use super::{Attempt, Brief, Built, arena};
use crate::blueprint::Blueprint;
use crate::dice::{Dice, Stream};
use crate::grid::{Cell, Tile};
use crate::level::Level;
use crate::proof::Finding;
use storeys::{LADDER, STOREYS, Storey};

/// The widest piece that a tower makes room for.
const WIDEST_PIECE: i32 = 64;
/// How often a storey is sketched for one place.
const TRIES: i32 = 4;

/// A tower's columns.
#[derive(Clone, Copy)]
struct Plan {
    /// Of each wall. They are thick enough to fill the view.
    wall: i32,
    inside: i32,
    /// Of the hole that a hatch lies in.
    hole: i32,
    /// Of the boss's floor, beside the top.
    balcony: i32,
}

impl Plan {
    fn of(Brief { config, reach, ranges, proportions, .. }: &Brief) -> Self {
        let hole = ranges.filled_width((reach.footing + 1) * proportions.hole_scale());
        let pieces = config
            .pieces
            .iter()
            .flat_map(|piece| &piece.rows)
            .map(|row| row.trim_end().chars().count() as i32);
        let widest = pieces.filter(|width| *width <= WIDEST_PIECE).max().unwrap_or(0);
        let inside = (2 * reach.gap + 4).clamp(14, 20).max(widest) + 2 * hole;
        let balcony = if config.include_boss_room { arena::TILES + 2 } else { 0 };
        Self {
            wall: ((config.view_size_tiles[0] as i32 + 5 - inside) / 2).max(2),
            inside,
            hole,
            balcony,
        }
    }

    fn width(self) -> i32 {
        2 * self.wall + self.inside + self.balcony
    }

    /// For the hatch of a beat that is so many rows from the bottom, if there is one.
    fn is_hatch_left(self, beat: &Placed, height: i32) -> Option<bool> {
        let hatch =
            beat.sketch.platforms.iter().find(|platform| beat.x + platform.height == height)?;
        Some(hatch.x < self.wall + self.inside / 2)
    }

    /// A storey in the whole map's columns, with its walls.
    fn walled(self, storey: &Sketch) -> Sketch {
        let (mut whole, heights) = (Sketch::default().pit(self.width()), [0, height_of(storey)]);
        whole.overlay(storey, self.wall, 0);
        whole.slab(Fill::Rock, 0, self.wall, heights).slab(
            Fill::Rock,
            self.wall + self.inside,
            self.wall,
            heights,
        )
    }
}

pub(super) fn height_of(storey: &Sketch) -> i32 {
    storey.slabs.iter().map(|slab| slab.heights[1]).max().unwrap_or(0)
}

/// The rows between the ground and the roof, from the bottom.
pub(super) fn course(Brief { config, reach, .. }: &Brief) -> Range<i32> {
    let (length, tall) = (config.length_tiles as i32, reach.character.cells_tall());
    DEPTH..length - (reach.unjumpable() + tall).min(length / 3).max(tall + 2)
}

pub(super) fn has_same_walls(map: &Blueprint, brief: &Brief) -> bool {
    let (plan, grid) = (Plan::of(brief), &map.level().grid);
    let inside = (0..grid.width()).find(|x| grid.get(*x, grid.height() - DEPTH - 1) != Tile::Solid);
    grid.width() == plan.width() && inside == Some(plan.wall)
}

pub(super) fn build(
    brief: &Brief,
    attempt: Attempt,
    kept: &[Placed],
) -> Result<Built, Vec<Finding>> {
    let (plan, length) = (Plan::of(brief), brief.config.length_tiles as i32);
    // A locked roof stays where it is, though the jump may have changed.
    let roof = kept
        .last()
        .filter(|run| run.end() == length)
        .and_then(|run| run.spans.last())
        .map_or(course(brief).end, |span| span.x);
    let ends = [
        placed(
            "start",
            0..DEPTH,
            Sketch::default().floor(plan.width() - plan.balcony, DEPTH).pit(plan.balcony),
            Zone::Calm,
        ),
        placed(
            if plan.balcony > 0 { "boss_room" } else { "goal" },
            roof..length,
            Sketch::default(),
            Zone::Calm,
        ),
    ];
    let mut builder = Builder {
        brief,
        plan,
        attempt,
        dice: attempt.dice(Stream::SetPieces),
        layout: Layout::default(),
    };
    for beat in with_fixed_pieces(brief, kept, ends) {
        while builder.layout.end() < beat.x {
            let storey = builder.storey(&beat).ok_or_else(|| {
                vec![Finding::Unfinishable {
                    farthest: Cell::new(plan.wall, length - builder.layout.end() - 1),
                }]
            })?;
            builder.layout.beats.push(storey);
        }
        builder.layout.beats.push(beat);
    }
    let mut layout = builder.layout;
    mending::mend_in_stretches(&mut layout, brief);
    loop {
        match dress(brief, attempt, &layout, roof) {
            Err(findings) if mending::simplify_near(&mut layout, brief, &findings) => {}
            outcome => return outcome,
        }
    }
}

fn dress(
    brief: &Brief,
    attempt: Attempt,
    layout: &Layout,
    roof: i32,
) -> Result<Built, Vec<Finding>> {
    let (plan, length) = (Plan::of(brief), brief.config.length_tiles as i32);

    let mut whole = Sketch::default();
    for beat in &layout.beats {
        let ground = whole.overlay(&beat.sketch, 0, beat.x);
        if beat.x == 0 {
            whole.ground = ground;
        }
    }
    let whole = whole.slab(Fill::Rock, plan.width() - plan.balcony, plan.balcony, [roof - 2, roof]);
    let goal = if plan.balcony > 0 { plan.width() - 3 } else { plan.width() / 2 };
    let (grid, row) = (whole.paint_rows(length, length, false), length - DEPTH - 1);
    // A low ledge may lie where the start would be.
    let start = (plan.wall + plan.hole / 2..plan.width())
        .find(|x| grid.get(*x, row) == Tile::Air)
        .unwrap_or(plan.wall);
    let mut level = Level::new(grid, Cell::new(start, row), Cell::new(goal, length - roof - 1));
    layout.beats.iter().for_each(|beat| beat.things.put(&mut level, Cell::new(0, length - beat.x)));
    if plan.balcony > 0 {
        arena::mark(&mut level);
    }
    let rewards: Vec<Cell> = whole.reward_cells(length).collect();
    let floors = furnish::Floors { brief, plan, layout };
    if !floors.populate(&mut level, &mut attempt.dice(Stream::Spawns)) && attempt.is_choosy(brief) {
        return Err(Vec::new());
    }
    Built::prove(level, layout, brief, attempt, |level, proof| {
        floors.furnish(level, proof, &rewards, &mut attempt.dice(Stream::Props))
    })
}

fn placed(name: &str, rows: Range<i32>, sketch: Sketch, zone: Zone) -> Placed {
    let mut beat = Placed::new(name, None, rows.start, sketch, zone);
    beat.spans[0].width = rows.len() as i32;
    beat
}

struct Builder<'a> {
    brief: &'a Brief,
    plan: Plan,
    attempt: Attempt,
    dice: Dice,
    layout: Layout,
}

impl Builder<'_> {
    /// The next storey, which ends at or below `above`.
    fn storey(&mut self, above: &Placed) -> Option<Placed> {
        let (brief, plan, floor) = (self.brief, self.plan, self.layout.end());
        let (lowest, room) = (storeys::lowest(brief), above.x - floor);
        let below = self.layout.beats.last();
        let enters_left = below.and_then(|beat| plan.is_hatch_left(beat, floor)).unwrap_or(true);
        // What is kept was drawn to be entered across from its first hatch.
        let must_leave_left =
            plan.is_hatch_left(above, above.x + above.spans[0].width).map(|is_left| !is_left);
        let name_below = below.map(|beat| beat.spans[0].name.clone());
        let is_repeat = |name: &str| name_below.as_deref() == Some(name);

        let of_storey = |storey: &Storey| {
            let weight = BEATS
                .iter()
                .zip(&brief.weights)
                .find(|(beat, _)| beat.name == storey.name)
                .map_or(0.0, |pair| *pair.1);
            if floor == DEPTH && storey.zone == Zone::Haven {
                0.0
            } else if is_repeat(storey.name) {
                weight / 20.0
            } else {
                weight
            }
        };
        let of_pieces = brief.pieces.iter().map(|piece| {
            let left = room - piece.length(brief);
            let fits = piece.place.is_none()
                && enters_left
                && (left >= lowest || (left == 0 && must_leave_left != Some(true)));
            if fits { piece.weight } else { 0.0 }
        });
        let mut weights: Vec<f64> = STOREYS.iter().map(of_storey).chain(of_pieces).collect();
        let wants_more = weights.iter().any(|weight| *weight > 0.0);
        if self.attempt.is_last() {
            weights.fill(0.0);
        }
        loop {
            let kind = self.dice.weighted(&weights);
            if let Some(piece) = kind.and_then(|kind| kind.checked_sub(STOREYS.len())) {
                return Some(brief.pieces[piece].placed(brief, floor));
            }
            let storey = kind.map_or(LADDER, |kind| &STOREYS[kind]);
            let wish = lowest + self.dice.between(storey.extra_rows[0], storey.extra_rows[1]);
            let wish = if kind.is_none() { lowest } else { wish };
            let height = if room - wish < lowest { room } else { wish };
            let leaves_left = must_leave_left.filter(|_| height == room).unwrap_or(!enters_left);
            let is_crossed = enters_left != leaves_left && floor > DEPTH;
            let sketch = match kind {
                None => {
                    self.layout.made_plain += usize::from(wants_more);
                    Some(ladders::ladder(brief, plan, height)?)
                }
                Some(kind) => {
                    weights[kind] = 0.0;
                    (0..TRIES).find_map(|tried| {
                        let site = Site::at(
                            brief,
                            &mut self.dice,
                            floor,
                            self.attempt.ease(),
                            plan.inside,
                        );
                        storeys::proven(
                            brief,
                            plan,
                            storey.draw(&mut Site { tried, ..site }, plan, height, is_crossed),
                        )
                    })
                }
            };
            if let Some(sketch) = sketch {
                let sketch = if leaves_left { sketch.reversed() } else { sketch };
                return Some(placed(
                    storey.name,
                    floor..floor + height,
                    plan.walled(&sketch),
                    storey.zone,
                ));
            }
        }
    }
}
