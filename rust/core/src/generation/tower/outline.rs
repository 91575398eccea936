//! How a storey differs from a box between the tower's walls: in its width, and in its way up to the next.

use crate::generation::beats::BeatContext;
use crate::generation::furnishing::TowerShape;
use crate::generation::sketch::{Fill, Sketch};

/// The columns that a wall keeps behind a bay.
const THINNEST_WALL: i32 = 2;
/// The fewest columns that make a difference to the eye, and the most by which a hatch lies off its wall.
const LEAST_CHANGE: i32 = 3;
const FARTHEST_FROM_THE_WALL: i32 = 8;
/// The columns that a narrowed storey has between its two holes.
const LEAST_BETWEEN_HOLES: i32 = 10;

/// A storey is drawn with its hatch on the right, and entered on the left.
#[derive(Clone, Copy, Default)]
pub(super) struct Outline {
    /// The columns between the hatch and the tower's right wall.
    inset: i32,
    /// Whether those are rock. If not, the hatch is in the middle of the ceiling.
    is_narrowed: bool,
    /// The columns of ceiling beside the hatch that are platforms too.
    planks: i32,
    /// Whether rock fills what its ledges leave free above the entry, so that a corridor leads to a shaft.
    has_an_overhang: bool,
    /// The columns that are cut out of the left and the right wall.
    bays: [i32; 2],
}

impl Outline {
    /// The hatch of a storey that is not `free_to_move` stays at the wall. The lowest storey has no bays.
    pub fn choose(
        context: &mut BeatContext,
        shape: TowerShape,
        is_lowest: bool,
        free_to_move: bool,
    ) -> Self {
        let dice = &mut *context.dice;
        let mut outline = Self::default();
        // The side of a hatch is told by the half of the ceiling that it is in.
        let most = (shape.inside / 2 - shape.hole - 1)
            .min(shape.inside - 2 * shape.hole - LEAST_BETWEEN_HOLES)
            .min(FARTHEST_FROM_THE_WALL);
        let mut bay = || {
            let deepest = shape.wall - THINNEST_WALL;
            let has_one = !is_lowest && deepest >= LEAST_CHANGE - 1 && dice.chance(0.45);
            if has_one { dice.between(LEAST_CHANGE - 1, deepest) } else { 0 }
        };
        outline.bays = [bay(), bay()];
        if free_to_move && most >= LEAST_CHANGE {
            let columns = dice.between(LEAST_CHANGE, most);
            match dice.index(5) {
                0 => outline.inset = columns,
                1 | 2 => {
                    outline = Self {
                        inset: columns,
                        is_narrowed: true,
                        bays: [outline.bays[0], 0],
                        ..outline
                    }
                }
                3 if context.spec.stock.platform_widths.is_empty() => outline.planks = columns,
                _ => {}
            }
        }
        outline.has_an_overhang = dice.chance(0.6);
        outline
    }

    /// The shape that the storey's ledges are drawn and proven in.
    pub fn within(self, shape: TowerShape) -> TowerShape {
        TowerShape { inside: shape.inside - self.inset, ..shape }
    }

    /// Adds what jumps can meet. `storey` is drawn [`within`](Self::within) a `shape`.
    pub fn with_its_ceiling(
        self,
        mut storey: Sketch,
        context: &BeatContext,
        shape: TowerShape,
    ) -> Sketch {
        let height = storey.platforms[0].height;
        if self.planks > 0 {
            storey.slabs[0].width -= self.planks;
            storey.platforms[0].x -= self.planks;
            storey.platforms[0].width += self.planks;
        }
        let ledges = storey.platforms.iter().map(|one| one.x);
        let first = ledges.chain(storey.slabs[1..].iter().map(|one| one.x)).min().unwrap_or(0);
        let width = first - context.spec.reach.lip;
        let underside = context.spec.reach.sky();
        if self.has_an_overhang && width >= shape.hole && height - underside > LEAST_CHANGE {
            storey = storey.slab(Fill::Roof, 0, width, [underside, height]);
        }
        storey
    }

    /// The proven storey, as wide as the inside of a `shape`. Its bays reach out of that.
    pub fn widened(self, storey: Sketch, shape: TowerShape) -> Sketch {
        let height = storey.platforms[0].height;
        let underside = if self.is_narrowed { 0 } else { height - 1 };
        let overhang = storey.slabs.iter().find(|slab| slab.fill == Fill::Roof);
        let left_top = overhang.map_or(height - 1, |slab| slab.heights[0]);
        let [left, right] = self.bays;
        let mut storey = storey.floor(self.inset, 0);
        for (fill, x, width, heights) in [
            (Fill::Rock, shape.inside - self.inset, self.inset, [underside, height]),
            (Fill::Air, -left, left, [0, left_top]),
            (Fill::Air, shape.inside, right, [0, height - 1]),
        ] {
            if width > 0 {
                storey = storey.slab(fill, x, width, heights);
            }
        }
        storey
    }
}
