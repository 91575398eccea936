//! A door at the foot of a tall room, and ledges from wall to wall up to its battlements.

use super::{Beat, BeatContext, BeatRole};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Fill, Sketch, Zone};

pub(crate) const BEAT: Beat =
    Beat { name: "tower", role: BeatRole::Landmark(Zone::Challenge), needs: &[Need::Cliffs], draw };

fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let reach = &context.spec.reach;
    let ranges = &context.spec.ranges;
    let height = reach.unjumpable().max(4) + context.dice.between(3, 7);
    let ledge = ranges.width_near(context.landing(3, 2));
    let apart = (context.gap(reach.rise / 2) - context.tried).clamp(0, 4);
    let door = context.tall() + context.dice.between(1, 2);
    let inside = reach.lip + 2;
    let wall = inside + 2 * ledge + apart;
    let battlement = height + context.dice.between(0, 2).min(reach.rise - 1);
    let mut tower = Sketch::level(wall).floor(reach.lip, height);
    tower = tower.slab(Fill::Rock, reach.lip, 2, [door, battlement]);
    if context.tried < 2 {
        tower = tower.rewards(reach.lip, 2, battlement);
    }
    let column_of = |from_top| if from_top % 2 == 0 { inside } else { wall - ledge };
    Some(tower.platforms(context.climb(height, 3).rungs(ledge, column_of)))
}
