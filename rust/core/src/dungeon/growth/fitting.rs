//! Fits the rooms' size, their climbs and their doors to the body and the jump.

use super::frame::{Frame, Shafts};
use super::graph::Graph;
use super::{Brief, FRAMES, TRIES, Works};
use crate::dungeon::{DungeonConfig, RoomSize, Side};
use crate::error::Error;
use crate::generation::{Reach, easier_jump};

/// The tallest step of a climb, if the jump allows. Taller ones would leave a room empty.
const TALLEST_STEP: i32 = 4;
/// The columns by which each half of a shaft may be widened.
const WIDENINGS: [i32; 3] = [0, 1, 3];
/// The columns and rows that a room may gain for a jump that has no shafts.
const ENLARGEMENTS: [[i32; 2]; 6] = [[0, 0], [0, 1], [12, 0], [12, 3], [24, 2], [40, 6]];

/// The first frame in which the barest rooms hold is taken, with a warning where it is not what was asked for.
/// So many such frames are `passed_over`, since whole dungeons have failed in them.
/// From [`FRAMES`] on the count begins again, among the frames with no shafts.
pub(super) fn fit(brief: &mut Brief, passed_over: usize) -> Result<(), Error> {
    let (asked, easier) = (brief.frame.square, easier_jump(&brief.frame.walker.character.profile));
    // A size that the user has not chosen is no reason to refuse a body.
    if brief.frame.is_side()
        && brief.config.room_size_tiles == DungeonConfig::default().room_size_tiles
    {
        brief.frame = enlarged(brief.frame.clone(), [0, 0]);
    }
    brief.frame.check()?;
    if brief.frame.is_side() {
        let reach = Reach::measure(&brief.frame.walker.character.profile, [256; 2])?;
        brief.gap = reach.gap;
        let frames = candidates(&brief.frame, reach.rise)
            .into_iter()
            .filter(|frame| passed_over < FRAMES || frame.shafts == Shafts::None);
        let mut holding = frames.filter(|frame| {
            brief.frame = frame.clone();
            frame.check().is_ok() && holds_bare_rooms(brief)
        });
        if holding.nth(passed_over % FRAMES).is_none() {
            return Err(Error::setting(format!(
                "this jump can't be sure to climb a room of any size: {easier}"
            )));
        }
    }
    let [columns, rows] = brief.frame.square;
    if [columns, rows] != asked {
        brief.warnings.push(format!(
            "this body and jump need more room than room_size_tiles ({} by {}), so rooms are {columns} by {rows}: set it to that",
            asked[0], asked[1]
        ));
    }
    if brief.frame.shafts == Shafts::None {
        brief.warnings.push(format!(
            "this jump can't be sure to get through a door in a ceiling and back, so all doors are in side walls: \
             raise jump_speed, or {easier}"
        ));
    }
    Ok(())
}

/// Those that differ least from `asked` come first.
fn candidates(asked: &Frame, rise: i32) -> Vec<Frame> {
    let steps = || (1..=rise.min(TALLEST_STEP)).rev().chain(TALLEST_STEP + 1..=rise);
    let compact = steps().map(|step| Frame { step, ..asked.clone() });
    let even = WIDENINGS.into_iter().flat_map(|widening| {
        let shafts = Shafts::Even { widening };
        steps().map(move |step| enlarged(Frame { step, shafts, ..asked.clone() }, [0, 0]))
    });
    let flat = Frame { step: rise, shafts: Shafts::None, ..asked.clone() };
    let mut frames: Vec<Frame> = compact.chain(even).collect();
    frames.sort_by_key(|frame| frame.square != asked.square);
    frames.extend(ENLARGEMENTS.map(|more| enlarged(flat.clone(), more)));
    frames
}

/// At least as large as it has to be, and then by some columns and rows more.
fn enlarged(frame: Frame, more: [i32; 2]) -> Frame {
    let least = frame.least_square();
    let side = |axis: usize| {
        (frame.square[axis].max(least[axis]) + more[axis]).min(DungeonConfig::MAX_ROOM_TILES)
    };
    Frame { square: [side(0), side(1)], ..frame }
}

/// Tries the way up through a ceiling, and the climb to a door in the upper storey of a tall room.
fn holds_bare_rooms(brief: &Brief) -> bool {
    let pairs =
        [(RoomSize::Basic, Side::Up), (RoomSize::Small, Side::Up), (RoomSize::Tall, Side::Left)];
    pairs.into_iter().filter(|(_, side)| brief.frame.allows(*side)).all(|(size, side)| {
        let plan = Graph::pair(size, side).lay_out(&brief.frame);
        Works { brief, plan, seed: 0, growth: 0, tries: vec![TRIES[0]; 2] }.finish().is_ok()
    })
}
