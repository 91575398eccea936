//! The storeys that are climbed with a skill. Each is drawn with its hatch on the right.

use crate::abilities::AbilitySet;
use crate::generation::Platform;
use crate::generation::beats::BeatContext;
use crate::generation::climb::Climb;
use crate::generation::furnishing::TowerShape;
use crate::generation::sketch::{Fill, Sketch};

/// A wall hangs beside the hatch, and makes a shaft with the tower's own.
pub(super) fn shaft(context: &mut BeatContext, shape: TowerShape, height: i32) -> Sketch {
    let thickness = context.dice.between(2, 4);
    let door = context.tall() + context.dice.between(1, 2);
    let x = shape.inside - shape.hole - thickness;
    shape.hall(height).slab(Fill::Rock, x, thickness, [door, height])
}

/// Rungs lead up to a gallery on the left. Across a gap from it, others lead on to the hatch.
pub(super) fn gap(
    context: &mut BeatContext,
    shape: TowerShape,
    height: i32,
    skill: AbilitySet,
) -> Sketch {
    let reach = &context.spec.reach;
    let TowerShape { inside, hole, .. } = shape;
    let skilled = &reach.skilled;
    let widest = if skill == AbilitySet::DASH { skilled.dash_gap } else { skilled.sprint_gap };
    let gap = context.skill_gap(widest);
    let level = reach.unjumpable().min(height - 2);
    let ranges = &context.spec.ranges;
    let far = ranges.filled_width(hole + 1);
    let near = ranges.filled_width((inside - far - gap).max(hole));
    let hop = reach.rise.min(3);
    let to_the_hatch = Climb::exact(height - level, hop).rungs(hole, |_| inside - hole);
    shape
        .hall(height)
        .platforms(Climb::exact(level, hop).rungs(hole, |_| hole + 1))
        .platform(0, near, level)
        .platform(inside - far, far, level)
        .platforms(
            to_the_hatch.into_iter().map(|rung| Platform { height: rung.height + level, ..rung }),
        )
}
