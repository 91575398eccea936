//! The kinds of storey. Each has the name and the weight of the beat that it is like, and is drawn with its hatch on the right.

use super::shape::WIDEST_PIECE;
use super::{lift_storeys, skill_storeys};
use crate::abilities::AbilitySet;
use crate::generation::beats::BeatContext;
use crate::generation::climb::Climb;
use crate::generation::fitting::{Need, Reach, StageSpec};
use crate::generation::furnishing::TowerShape;
use crate::generation::sketch::{Fill, ProvenPiece, Sketch, Zone};
use crate::generation::{Platform, climb};
use crate::terrain::Cell;
use crate::warning::PieceFault;

pub(crate) struct Storey {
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
    Stack,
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

#[derive(Clone, Copy)]
enum Extra {
    Nothing,
    Spikes,
    Cover,
    Nook,
    /// In place of the ledges: a shaft under the hatch to kick up, or a gap that takes a skill.
    Shaft,
    Gap(AbilitySet),
    /// In place of the ledges: ladders or a spring, which this draws.
    Lift(Need, fn(&mut BeatContext, TowerShape, i32) -> Sketch),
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

pub(crate) const STOREYS: &[Storey] = &[
    storey("tower", Zone::Challenge, [4, 8], Way::Stack, Extra::Nothing),
    storey("cliff", Zone::Challenge, [7, 13], Way::Zigzag, Extra::Nothing),
    storey("stairs", Zone::Challenge, [3, 7], Way::Stairs, Extra::Nothing),
    storey("platforms", Zone::Challenge, [6, 13], Way::Leaps, Extra::Nothing),
    storey("islands", Zone::Challenge, [5, 11], Way::Rocks, Extra::Nothing),
    storey("bridge", Zone::Calm, [1, 3], Way::Bridge, Extra::Spikes),
    storey("arena", Zone::Lair, [1, 3], Way::Stack, Extra::Cover),
    storey("secret", Zone::Calm, [4, 7], Way::Zigzag, Extra::Nook),
    storey("rest", Zone::Haven, [0, 1], Way::Stack, Extra::Nothing),
    storey("kick_shaft", Zone::Challenge, [4, 9], Way::Stack, Extra::Shaft),
    storey("dash_gap", Zone::Challenge, [6, 8], Way::Stack, Extra::Gap(AbilitySet::DASH)),
    storey("long_jump", Zone::Challenge, [6, 8], Way::Stack, Extra::Gap(AbilitySet::SPRINT)),
    storey(
        "ladder_wall",
        Zone::Challenge,
        [3, 10],
        Way::Stack,
        Extra::Lift(Need::Ladders, lift_storeys::ladders),
    ),
    storey(
        "ladder_crossing",
        Zone::Challenge,
        [6, 10],
        Way::Stack,
        Extra::Lift(Need::Ladders, lift_storeys::hanging_ladders),
    ),
    storey(
        "spring_wall",
        Zone::Challenge,
        [2, 7],
        Way::Stack,
        Extra::Lift(Need::Springs, lift_storeys::spring),
    ),
    storey(
        "spring_leap",
        Zone::Challenge,
        [4, 8],
        Way::Stack,
        Extra::Lift(Need::Springs, lift_storeys::spring_to_a_gallery),
    ),
];

/// The name and zone of a plain storey.
pub(crate) const PLAIN: &Storey = &STOREYS[0];

/// The rule by which a storey's rungs wander down from its hatch.
struct Wandering<'a, 'b> {
    context: &'a mut BeatContext<'b>,
    shape: TowerShape,
    way: Way,
    /// The height of the storey.
    height: i32,
    /// The climb ends with a rung that is at most this high.
    first_hop: i32,
    /// 1 while the rungs go to the right, and -1 while they go to the left.
    direction: i32,
    /// Whether a bridge has yet to get to the far wall.
    is_crossing: bool,
}

impl Wandering<'_, '_> {
    /// Rungs keep under the hatch until there is room to jump below the ceiling.
    fn is_under_the_hatch(&self, rung: Platform) -> bool {
        self.height - rung.height < self.context.tall() + 3
    }

    fn rung_below(&mut self, upper: Platform) -> Option<Platform> {
        let TowerShape { inside, hole, .. } = self.shape;
        if upper.height <= self.first_hop && !self.is_crossing {
            return None;
        }
        let is_under_the_hatch = self.is_under_the_hatch(upper);
        let way = if is_under_the_hatch { Way::Stack } else { self.way };
        let rise = self.rise_to(upper, way);
        let context = &mut *self.context;
        let width = if is_under_the_hatch {
            hole
        } else {
            context.spec.ranges.width_near(context.landing(4, 2))
        };
        let gap = match way {
            Way::Stack => -context.dice.between(1, 2).min(width).min(upper.width),
            Way::Zigzag | Way::Stairs => (context.gap(rise) - 1).clamp(0, 4),
            Way::Bridge | Way::Leaps | Way::Rocks => context.gap(rise),
        };
        let beside = |direction: i32| {
            if direction < 0 { upper.x - gap - width } else { upper.x + upper.width + gap }
        };
        if self.is_crossing && !is_under_the_hatch && beside(-1) < hole {
            self.is_crossing = false;
            return self.rung_below(upper);
        }
        if !(0..=inside - width).contains(&beside(self.direction)) {
            self.direction = -self.direction;
        }
        self.is_crossing &= upper.height > 1;
        let x = if is_under_the_hatch { inside - hole } else { beside(self.direction) };
        let x = x.min(inside - width).max(0);
        // A zigzag goes to the left until it is clear of the wall, and turns after each rung from there on.
        if way == Way::Zigzag && (self.direction > 0 || x < inside - 2 * hole - 1) {
            self.direction = -self.direction;
        }
        Some(Platform { x, width, height: upper.height - rise })
    }

    fn rise_to(&mut self, upper: Platform, way: Way) -> i32 {
        let is_under_the_hatch = self.is_under_the_hatch(upper);
        let context = &mut *self.context;
        let highest = context.spec.reach.rise;
        let rise = match way {
            Way::Stack if is_under_the_hatch => highest.min(context.tall() + 3),
            Way::Stack | Way::Zigzag => context.hop(),
            Way::Bridge => (upper.height - self.first_hop).clamp(0, 2).min(highest),
            Way::Stairs => context.dice.between(1, 2).min(highest),
            Way::Leaps | Way::Rocks => context.dice.between(2, 3).min(context.hop()),
        };
        if rise >= upper.height { upper.height / 2 } else { rise }
    }
}

impl Storey {
    /// The skills that the way up takes. A miss ends on the storey's own floor.
    pub fn skills(&self) -> AbilitySet {
        match self.extra {
            Extra::Shaft => AbilitySet::WALL_JUMP,
            Extra::Gap(skill) => skill,
            _ => AbilitySet::NONE,
        }
    }

    /// Whether it takes neither a skill nor a lift, which count on the tower's walls.
    pub fn has_only_ledges(&self) -> bool {
        self.skills().is_empty() && self.lift().is_none()
    }

    /// Whether its way up is by ladders or by a spring.
    pub fn lift(&self) -> Option<Need> {
        if let Extra::Lift(lift, _) = self.extra { Some(lift) } else { None }
    }

    /// The fewest rows in which its ladder or spring leads to where no jump does. It is 0 if it has neither.
    pub fn least_height(&self, reach: &Reach) -> i32 {
        if self.lift().is_some() { reach.sky() + 3 } else { 0 }
    }

    /// `is_crossed` tells that the player comes in at the other end from the hatch.
    pub fn draw(
        &self,
        context: &mut BeatContext,
        shape: TowerShape,
        height: i32,
        is_crossed: bool,
    ) -> Sketch {
        match self.extra {
            Extra::Shaft => return skill_storeys::shaft(context, shape, height),
            Extra::Gap(skill) => return skill_storeys::gap(context, shape, height, skill),
            Extra::Lift(_, draw) => return draw(context, shape, height),
            _ => {}
        }
        let spec = context.spec;
        let tall = context.tall();
        let way = self.way;
        let mut storey = shape.hall(height);
        let first_hop = if matches!(way, Way::Stack | Way::Zigzag) {
            context.hop()
        } else {
            spec.reach.rise.min(3)
        };
        let mut rule = Wandering {
            context,
            shape,
            way,
            height,
            first_hop,
            direction: -1,
            is_crossing: way == Way::Bridge,
        };
        let mut last = storey.platforms[0];
        for rung in climb::lay(last, |upper| rule.rung_below(upper)) {
            storey =
                if way == Way::Rocks && !rule.is_under_the_hatch(last) && rung.height >= tall + 2 {
                    storey.slab(Fill::Rock, rung.x, rung.width, [rung.height - 1, rung.height])
                } else {
                    storey.platforms([rung])
                };
            last = rung;
        }
        match self.extra {
            Extra::Spikes if is_crossed && spec.has(Need::Spikes) => {
                let first = (last.x + last.width).max(shape.hole + 2);
                storey.spikes(first, shape.inside - first, 0)
            }
            Extra::Cover => {
                let posts = [shape.hole + 1, shape.inside - shape.hole - 3];
                posts.into_iter().fold(storey, |storey, x| storey.slab(Fill::Rock, x, 2, [0, 1]))
            }
            Extra::Nook => nook(context, storey, height - tall - 3),
            _ => storey,
        }
    }
}

/// A shelf with prizes on the wall across from the hatch, and ledges of its own up to it.
fn nook(context: &mut BeatContext, storey: Sketch, height: i32) -> Sketch {
    let ledge = context.spec.ranges.width_near(2);
    let shelf = storey.slab(Fill::Rock, 0, 4, [height - 1, height]).rewards(0, 3, height);
    shelf.platforms(context.climb(height, 1).rungs(ledge, |from_top| 5 + from_top % 2))
}

/// Makes a storey of a piece, with a climb up to its entry, and another from its exit to the hatch.
pub(crate) fn of_piece(
    spec: &StageSpec,
    shape: TowerShape,
    piece: ProvenPiece,
) -> Result<ProvenPiece, PieceFault> {
    let reach = &spec.reach;
    let drawn = &piece.sketch;
    let width = drawn.width() - 2 * reach.lip;
    if width > WIDEST_PIECE {
        return Err(PieceFault::TooWideForATower { width, widest: WIDEST_PIECE });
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

    let mut storey = shape.hall(height);
    let shift = shape.hole - reach.lip;
    storey.overlay(drawn, shift, entry);
    let ground: Vec<Option<i32>> = drawn.raised_ground(entry).collect();
    for x in shape.hole..shape.inside - shape.hole {
        storey = match ground[((x - shift) as usize).min(ground.len() - 1)] {
            Some(top) => storey.slab(Fill::Rock, x, 1, [0, top]),
            None => storey.spikes(x, i32::from(spec.has(Need::Spikes)), 0),
        };
    }
    let hop = reach.rise.min(3);
    // The first climb's highest rung is level with the entry.
    for (x, top) in [(0, entry + hop), (shape.inside - shape.hole, height)] {
        storey = storey.platforms(Climb::exact(top, hop).rungs(shape.hole, |_| x));
    }
    let storey = shape.proven(reach, storey).ok_or(PieceFault::FailsAsAStorey)?;
    Ok(ProvenPiece {
        length: height,
        sketch: shape.walled(&storey),
        contents: piece.contents.moved(Cell::new(shape.wall + shift, -entry)),
        ..piece
    })
}
