//! The storeys that are climbed by ladders and springs. Each is drawn with its hatch on the right.

use crate::generation::Platform;
use crate::generation::beats::BeatContext;
use crate::generation::climb::Climb;
use crate::generation::furnishing::TowerShape;
use crate::generation::sketch::{Fill, Sketch};

/// A ladder up to a gallery, and another from there through the hatch. A low storey has one ladder all the way.
pub(super) fn ladders(context: &mut BeatContext, shape: TowerShape, height: i32) -> Sketch {
    let least = context.spec.reach.unjumpable().max(context.tall() + 3);
    let most = height - context.tall() - 3;
    if most < least || context.tried >= 2 {
        return ladder_to_the_hatch(context, shape, height, 0);
    }
    let level = context.dice.between(least, most);
    let x = context.dice.between(shape.hole + 1, shape.inside / 2 - 2);
    let first = x + 1 + context.spec.supplies.lifts.ladder_from_wall;
    let gallery = ladder_to_the_hatch(context, shape, height, level);
    gallery.slab(Fill::Rock, first, shape.inside - first, [level - 1, level]).ladder(x, [0, level])
}

/// The ladder through the hatch ends far above the floor. Others lead up to it, each a jump from the last.
pub(super) fn hanging_ladders(context: &mut BeatContext, shape: TowerShape, height: i32) -> Sketch {
    let reach = &context.spec.reach;
    let top = height - context.tall() - 3;
    let foot = (reach.unjumpable() + context.tall()).min(top - 1);
    let mut storey = ladder_to_the_hatch(context, shape, height, foot);
    let mut x = under_the_hatch(shape);
    let count = context.dice.between(1, 2 - context.tried.min(1));
    for index in 1..=count {
        let gap = (context.gap(0) * 2 / 3).clamp(reach.narrowest_pit(), reach.narrowest_pit() + 2);
        x = (x - gap - 1).max(shape.hole + 1);
        storey = storey.ladder(x, [if index == count { 0 } else { foot }, top]);
    }
    storey
}

/// A spring under the hatch. If it does not throw that high, it leads to rungs.
pub(super) fn spring(context: &mut BeatContext, shape: TowerShape, height: i32) -> Sketch {
    let level = if height + context.tried <= context.spec.supplies.lifts.spring_rise {
        height
    } else {
        context.spring_height().min(height)
    };
    let hop = context.spec.reach.rise.min(3);
    let x = shape.inside - shape.hole;
    let landing = (level < height).then_some(Platform { x, width: shape.hole, height: level });
    rungs_to_the_hatch(shape, [level, height], hop)
        .platforms(landing)
        .spring(under_the_hatch(shape), 0)
}

/// A spring throws the player across to a gallery, from which rungs lead to the hatch.
pub(super) fn spring_to_a_gallery(
    context: &mut BeatContext,
    shape: TowerShape,
    height: i32,
) -> Sketch {
    let reach = &context.spec.reach;
    let level = context.spring_height().min(height - context.tall() - 3);
    let width = shape.hole + context.dice.between(1, 3);
    let first = shape.inside - width;
    let x = first - 1 - context.gap(0).min(3).max(reach.character.cells_wide());
    let rungs = rungs_to_the_hatch(shape, [level, height], reach.rise.min(3));
    rungs.slab(Fill::Rock, first, width, [level - 1, level]).spring(x.max(shape.hole + 1), 0)
}

fn under_the_hatch(shape: TowerShape) -> i32 {
    shape.inside - 1 - shape.hole / 2
}

/// A bare storey with a ladder from a height of `foot` to its hatch.
fn ladder_to_the_hatch(context: &BeatContext, shape: TowerShape, height: i32, foot: i32) -> Sketch {
    // Platforms that come in fixed widths can't be cut by a ladder, so it ends a hop below those.
    let is_cut = context.spec.stock.platform_widths.is_empty();
    let top = if is_cut { height } else { height - context.spec.reach.rise.min(2) };
    shape.hall(height).ladder(under_the_hatch(shape), [foot, top])
}

/// A bare storey with rungs from a landing to its hatch.
fn rungs_to_the_hatch(shape: TowerShape, [landing, height]: [i32; 2], hop: i32) -> Sketch {
    let rungs =
        Climb::exact(height - landing, hop).rungs(shape.hole, |_| shape.inside - shape.hole);
    shape
        .hall(height)
        .platforms(rungs.into_iter().map(|rung| Platform { height: rung.height + landing, ..rung }))
}
