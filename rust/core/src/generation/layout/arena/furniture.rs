//! The steps, spikes and perches around a boss that the player can jump over.

use super::{GOAL, Gallery, PATROL};
use crate::abilities::AbilitySet;
use crate::dice::Dice;
use crate::generation::fitting::{Need, StageSpec};
use crate::generation::sketch::{Fill, Sketch};

/// What stands at the two ends of the room, outside the boss's patrol.
#[derive(Clone, Copy, PartialEq)]
enum Ends {
    Bare,
    /// High ground to jump from.
    Steps,
    /// The same for a character that needs more room to land.
    LowSteps,
    /// So many spikes by the gate, and more behind the goal. They punish a player who only backs away.
    Spikes(i32),
}

/// The platforms above the patrol, on which a player is clear of the boss's body.
#[derive(Clone, Copy, PartialEq)]
enum Perches {
    None,
    Middle,
    Sides,
    Pyramid,
}

/// The inside of a room that is `width` columns wide, proven with its gate shut. None if nothing but a bare floor holds.
pub(super) fn draw(spec: &StageSpec, dice: &mut Dice, width: i32, highest: i32) -> Option<Sketch> {
    let StageSpec { reach, stock, ranges, .. } = spec;
    let has_platforms = spec.has(Need::Platforms);
    let tallest = stock.bosses.iter().max_by_key(|kind| kind.rows_above_the_floor())?;
    let top = tallest.rows_above_the_floor();
    // One jump does not get the player above a boss that flies high.
    if has_platforms
        && top >= reach.rise
        && tallest.flies()
        && let Some(gallery) = (Gallery { reach, ranges, width, highest }).over(tallest)
    {
        return Some(gallery);
    }

    // Each kind of end has an easier form, for the jumps that the first does not suit.
    let mut kinds = vec![vec![Ends::Steps, Ends::LowSteps], vec![Ends::Bare]];
    kinds.extend(spec.has(Need::Spikes).then(|| vec![Ends::Spikes(2), Ends::Spikes(1)]));
    dice.shuffle(&mut kinds);
    let ends = kinds.concat();
    // A lower perch would catch each jump at a boss that stands under it.
    let height = reach.rise.min(highest).clamp(top + 1, top + 2);
    let mut perches = vec![Perches::Middle, Perches::Sides, Perches::Pyramid];
    dice.shuffle(&mut perches);
    perches.retain(|_| has_platforms);
    perches.push(Perches::None);

    let designs = ends.iter().flat_map(|ends| perches.iter().map(move |perches| (*ends, *perches)));
    designs.filter(|design| *design != (Ends::Bare, Perches::None)).find_map(|(ends, perches)| {
        let room = with_perches(with_ends(width, ends), perches, spec, height);
        let fits = room.platforms.iter().all(|platform| platform.height <= highest)
            && room.slabs.iter().all(|slab| slab.heights[1] <= highest);
        let proven =
            fits.then(|| reach.connecting(room.clone(), [[0, 0], [GOAL, 0]], AbilitySet::NONE));
        proven.flatten().filter(|proven| *proven == room)
    })
}

fn with_ends(width: i32, ends: Ends) -> Sketch {
    let floor = Sketch::level(width);
    let back = GOAL + 2;
    let block = |sketch: Sketch, x: i32, end: i32, height: i32| {
        sketch.slab(Fill::Rock, x, end - x, [0, height])
    };
    match ends {
        Ends::Bare => floor,
        Ends::Steps => {
            let near = block(block(floor, 1, 5, 1), 2, 4, 2);
            block(block(near, back, width, 1), back + 1, width, 2)
        }
        Ends::LowSteps => block(block(floor, 2, 5, 1), back, width, 1),
        Ends::Spikes(count) => {
            floor.spikes(4 - count, count, 0).spikes(back + 1, width - back - 1, 0)
        }
    }
}

fn with_perches(room: Sketch, perches: Perches, spec: &StageSpec, height: i32) -> Sketch {
    let width = spec.ranges.width_near(3);
    let [left, right] = [PATROL[0], PATROL[1] + 1 - width];
    let middle = (left + right) / 2;
    // Perches that covered most of the floor would catch every jump at the boss.
    let has_room_for_two = right - left >= 2 * width;
    let sides = |room: Sketch| room.platform(left, width, height).platform(right, width, height);
    match perches {
        Perches::Sides if has_room_for_two => sides(room),
        Perches::Pyramid if has_room_for_two => {
            sides(room).platform(middle, width, height + spec.reach.rise.min(3))
        }
        Perches::None => room,
        _ if right - left < 4 => room,
        _ => room.platform(middle, width, height),
    }
}
