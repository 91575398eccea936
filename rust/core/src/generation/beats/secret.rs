//! A prize that can't be seen from the route: deep in a burrow whose mouth looks like a pit, or in a loft above the view.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Fill, Sketch, Zone};

pub(crate) const BEAT: Beat =
    Beat { name: "secret", role: BeatRole::Landmark(Zone::Calm), needs: &[Need::Platforms], draw };

/// The farthest that a secret lies above or below the ground, in rows, however tall the view is.
const FARTHEST: i32 = 24;

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let out_of_view = (context.spec.config.view_size_tiles[1] as i32 / 2 + 2).min(FARTHEST);
    let distance = out_of_view + context.dice.between(3, 5);
    // Floating land has no depth to dig in. Elsewhere a secret mostly lies on the side that the stage is not heading for.
    let has_depth = !context.spec.config.style.floats;
    let digs = has_depth && context.dice.chance(if context.heading > 0 { 0.75 } else { 0.35 });
    let secret = if digs { burrow(context, distance) } else { loft(context, distance) };
    Some(if context.dice.chance(0.5) { secret.reversed() } else { secret })
}

/// A shaft with ledges to climb back out by, and a chamber of some bays beside its foot.
fn burrow(context: &mut BeatContext, depth: i32) -> Sketch {
    let reach = &context.spec.reach;
    let (tall, wide) = (context.tall(), reach.character.cells_wide());
    let ledge = context.spec.ranges.width_near(2);
    let shaft = ledge + wide + 1 + context.tried / 2;
    let mut chamber = Sketch::default();
    // The chamber keeps away from the columns that neighbouring beats may share.
    let mut x = reach.lip;
    let bays = context.size(2, 3);
    for bay in 0..bays {
        let width = context.size(wide + 1, wide + 3);
        let is_the_door = bay == bays - 1;
        let floor = -depth - if is_the_door { 0 } else { context.dice.between(0, 1) };
        let roof = tall + 1 - depth + if is_the_door { 0 } else { context.dice.between(1, 3) };
        chamber = chamber.slab(Fill::Air, x, width, [floor, roof]);
        if !is_the_door {
            chamber = chamber.rewards(x, width, floor);
        }
        x += width;
    }
    let ground = Sketch::level(x).floor(shaft, -depth).floor(reach.lip, 0);
    let side = context.dice.between(0, 1);
    let column_of = |from_top: i32| if (from_top + side) % 2 == 0 { x } else { x + shaft - ledge };
    let mut burrow = Sketch { ground: ground.ground, ..chamber };
    let rungs = Sketch::default().platforms(context.climb(depth, 2).rungs(ledge, column_of));
    burrow.overlay(&rungs, 0, -depth);
    burrow.platform(column_of(1), ledge, 0)
}

/// Ledges that wander upward to some perches.
fn loft(context: &mut BeatContext, height: i32) -> Sketch {
    let spec = context.spec;
    let width = 2 * spec.ranges.width_near(2) + context.size(3, 6);
    let columns = spec.reach.lip - 1..spec.reach.lip - 1 + width;
    let perch = spec.ranges.width_near(context.dice.between(3, 4));
    let x = context.dice.between(columns.start, columns.end - perch);
    let loft = Sketch::level(columns.end + spec.reach.lip - 1)
        .platform(x, perch, height)
        .rewards(x, perch, height);
    loft.platforms(context.wandering_rungs(columns, x, height))
}
