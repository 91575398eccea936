//! Floors one after another, with steps and gaps between them. Their sizes are those of the style's terrain.

use super::{Beat, BeatContext, BeatRole, Lacks};
use crate::generation::fitting::{Need, SPAWN_FROM_DANGER};
use crate::generation::sketch::{Fill, Sketch};

pub(crate) const BEAT: Beat = Beat { name: "trail", role: BeatRole::Open, needs: &[], draw };

/// A stage that is short of so many columns of air gets the narrowest floors.
const FAR_BEHIND: i32 = 10;

/// The way to the next floor, and that floor.
#[derive(Clone, Copy)]
struct Stride {
    gap: i32,
    rise: i32,
    width: i32,
}

/// It begins with a gap or a step if the ground before it is a run-up already.
fn draw(context: &mut BeatContext) -> Option<Sketch> {
    let footing = context.spec.reach.lip;
    let wanted = context.dice.between(6, 14).min(context.room);
    let mut lacks = context.lacks;
    let mut trail = Sketch::level(lacks.run_up);
    let mut behind = footing;
    let mut has_strode = false;
    while let Some(mut stride) = next_stride(context, lacks, &trail, behind) {
        let x = trail.width() + stride.gap;
        // The last floor is ground that any beat can go on from.
        let has_room_for_more = x + stride.width + stride.gap.max(1) + footing <= context.room;
        let is_last = x + stride.width >= wanted || !has_room_for_more;
        if is_last {
            stride.width = stride.width.max(footing).min(context.room - x);
        }
        lacks.air -= stride.gap;
        let takes_a_patrol = lacks.patrol_floor && stride.width > 2 * SPAWN_FROM_DANGER;
        lacks.patrol_floor &= !takes_a_patrol;
        trail = with_floor(context, trail, stride, !is_last && !takes_a_patrol && lacks.air > 0);

        behind = stride.width;
        has_strode = true;
        if is_last {
            break;
        }
    }
    let ends_on_ground = trail.ground.last().is_some_and(Option::is_some) && behind >= footing;
    (has_strode && ends_on_ground).then_some(trail)
}

/// `behind` is the width of the floor that it starts from. None if there is no room for another floor.
fn next_stride(
    context: &mut BeatContext,
    lacks: Lacks,
    trail: &Sketch,
    behind: i32,
) -> Option<Stride> {
    let spec = context.spec;
    let (reach, terrain) = (&spec.reach, &spec.config.style.terrain);
    let room = context.room - trail.width() - reach.lip;
    let is_aloft = trail.ground.last() == Some(&None);
    let has_a_gap =
        spec.has(Need::Pits) && room >= reach.narrowest_pit() && (lacks.air > 0 || is_aloft);
    if room < 0 || (is_aloft && !has_a_gap) {
        return None;
    }
    // The style's sizes are for difficulty 0.5.
    let effort = (0.4 + 1.2 * context.difficulty) * context.ease;
    let mut sample = |[least, most]: [f64; 2], unit: f64| {
        ((least + (most - least) * context.dice.share()) * unit).round() as i32
    };
    let step = sample(terrain.rises, reach.rise.into()).max(i32::from(!has_a_gap));
    let gap = sample(terrain.gaps, f64::from(reach.gap) * effort);
    let length = sample(terrain.floor_lengths, reach.gap.into());
    let narrowest = if has_a_gap { context.landing(3, 1) } else { reach.footing };
    let width = match lacks {
        Lacks { patrol_floor: true, .. } => {
            length.max(2 * SPAWN_FROM_DANGER + context.dice.between(1, 3))
        }
        Lacks { air, .. } if air > FAR_BEHIND => narrowest,
        _ => length.max(narrowest),
    };
    let height = trail.exit_height();
    let way =
        if context.dice.chance(0.6) { context.heading } else { context.dice.between(0, 1) * 2 - 1 };
    let [lowest, highest] = lacks.heights;
    let strays = |rise: &i32| (lowest - height - rise).max(height + rise - highest).max(0);
    let rise =
        [way * step, -way * step].into_iter().min_by_key(strays)?.max(-context.deepest_drop());
    // The longest jump is kept for the climax, and a jump that gains height is shorter.
    let widest = f64::from(reach.gap)
        * reach.character.reach_share(rise).min(1.1)
        * (terrain.gaps[1] * effort).min(1.0);
    let gap = gap.min((widest + 0.3) as i32).min(reach.gap).max(reach.narrowest_pit()).min(room);
    let stride = Stride { gap: if has_a_gap { gap } else { 0 }, rise, width };
    Some(eased(context, stride, behind))
}

/// The nearest stride to a wish that the character is sure of.
fn eased(context: &BeatContext, mut stride: Stride, behind: i32) -> Stride {
    let reach = &context.spec.reach;
    while !reach.strides(behind.min(stride.width), stride.gap, stride.rise) {
        if stride.rise > 1 || (stride.gap == 0 && stride.rise < -1) {
            stride.rise -= stride.rise.signum();
        } else if stride.gap > reach.narrowest_pit() {
            stride.gap -= 1;
        } else if stride.width < behind.min(reach.lip) {
            stride.width += 1;
        } else {
            return Stride { rise: 0, ..stride };
        }
    }
    stride
}

/// A floor that `may_float` has a gap after it, and no patrol.
fn with_floor(context: &mut BeatContext, trail: Sketch, stride: Stride, may_float: bool) -> Sketch {
    let spec = context.spec;
    let Stride { gap, rise, width } = stride;
    let (x, height) = (trail.width() + gap, trail.exit_height() + rise);

    if !(gap > 0 && may_float && context.dice.chance(spec.config.style.terrain.floating_share)) {
        return trail.pit(gap).floor(width, height);
    }
    let air = Sketch { floating_exit: height, ..trail.pit(gap + width) };
    let is_a_platform = spec.has(Need::Platforms)
        && spec.ranges.width_near(width) == width
        && context.dice.chance(0.6);
    if is_a_platform {
        air.platform(x, width, height)
    } else {
        air.slab(Fill::Rock, x, width, [height - 1, height])
    }
}
