//! Fits the rooms' size, their climbs and their doors to the body and the jump.

use super::builder::DungeonBuilder;
use super::graph::Graph;
use super::purposes::Purpose;
use super::{DungeonSpec, GEOMETRIES, TRIES_BEFORE_BARE};
use crate::dungeon::geometry::{RoomGeometry, Shafts};
use crate::dungeon::{DungeonConfig, RoomSize, Side};
use crate::error::Error;
use crate::generation::RoomBeats;
use crate::warning::{JumpAdvice, Warning};
use crate::work::finish;

/// The camera keeps to a room, so its view does not shorten the jumps.
const ANY_VIEW: [i32; 2] = [256; 2];
/// The tallest step of a climb, if the jump allows. Taller ones would leave a room empty.
const TALLEST_STEP: i32 = 4;
/// The columns by which each half of a shaft may be widened.
const WIDENINGS: [i32; 3] = [0, 1, 3];
/// The columns and rows that a room may gain for a jump that has no shafts.
const ENLARGEMENTS: [[i32; 2]; 6] = [[0, 0], [0, 1], [12, 0], [12, 3], [24, 2], [40, 6]];

/// The first geometry in which the barest rooms hold is taken, with a warning where it is not what was asked for.
/// So many such geometries are `passed_over`, since whole dungeons have failed in them.
/// From [`GEOMETRIES`] on the count begins again, among the geometries with no shafts.
pub(super) fn fit(spec: &mut DungeonSpec, passed_over: usize) -> Result<(), Error> {
    let asked = spec.geometry.square;
    let advice = JumpAdvice::for_profile(&spec.geometry.walker.character.movement);
    // A size that the user has not chosen is no reason to refuse a body.
    if spec.geometry.is_side()
        && spec.config.room_size_tiles == DungeonConfig::default().room_size_tiles
    {
        spec.geometry = enlarged(spec.geometry.clone(), [0, 0]);
    }
    spec.geometry.check()?;
    if spec.geometry.is_side() {
        let movement = &spec.geometry.walker.character.movement;
        let reach = spec.generator.reach(movement, ANY_VIEW)?;
        spec.beats =
            RoomBeats::new(spec.generator, movement, spec.stock, ANY_VIEW, spec.config.difficulty);
        spec.gap = reach.gap;
        spec.lifts = reach.lifts.without(spec.missing_kinds);
        let geometries = candidates(&spec.geometry, reach.rise)
            .into_iter()
            .filter(|geometry| passed_over < GEOMETRIES || geometry.shafts == Shafts::None);
        let mut holding = geometries.filter(|geometry| {
            spec.geometry = geometry.clone();
            geometry.check().is_ok() && holds_bare_rooms(spec)
        });
        if holding.nth(passed_over % GEOMETRIES).is_none() {
            return Err(Error::setting(format!(
                "this jump can't be sure to climb a room of any size: {advice}"
            )));
        }
    }
    if spec.geometry.square != asked {
        spec.warnings.push(Warning::RoomsEnlarged { wanted: asked, used: spec.geometry.square });
    }
    if spec.geometry.shafts == Shafts::None {
        spec.warnings.push(Warning::OnlySideDoors { advice });
    }
    Ok(())
}

/// Those that differ least from `asked` come first.
fn candidates(asked: &RoomGeometry, rise: i32) -> Vec<RoomGeometry> {
    let steps = || (1..=rise.min(TALLEST_STEP)).rev().chain(TALLEST_STEP + 1..=rise);
    let compact = steps().map(|step| RoomGeometry { step, ..asked.clone() });
    let even = WIDENINGS.into_iter().flat_map(|widening| {
        let shafts = Shafts::Even { widening };
        steps().map(move |step| enlarged(RoomGeometry { step, shafts, ..asked.clone() }, [0, 0]))
    });
    let flat = RoomGeometry { step: rise, shafts: Shafts::None, ..asked.clone() };
    let mut geometries: Vec<RoomGeometry> = compact.chain(even).collect();
    geometries.sort_by_key(|geometry| geometry.square != asked.square);
    geometries.extend(ENLARGEMENTS.map(|more| enlarged(flat.clone(), more)));
    geometries
}

/// At least as large as it has to be, and then by some columns and rows more.
fn enlarged(geometry: RoomGeometry, more: [i32; 2]) -> RoomGeometry {
    let least = geometry.least_square();
    let side = |axis: usize| {
        (geometry.square[axis].max(least[axis]) + more[axis]).min(DungeonConfig::MAX_ROOM_TILES)
    };
    RoomGeometry { square: [side(0), side(1)], ..geometry }
}

/// Tries the way up through a ceiling, and the climb to a door in the upper storey of a tall room.
fn holds_bare_rooms(spec: &DungeonSpec) -> bool {
    let pairs =
        [(RoomSize::Basic, Side::Up), (RoomSize::Small, Side::Up), (RoomSize::Tall, Side::Left)];
    pairs.into_iter().filter(|(_, side)| spec.geometry.allows(*side)).all(|(size, side)| {
        let plan = Graph::pair(size, side).lay_out(&spec.geometry);
        let (tries, purposes) = (vec![TRIES_BEFORE_BARE; 2], vec![Purpose::None; 2]);
        let mut builder = DungeonBuilder { spec, plan, seed: 0, growth: 0, tries, purposes };
        finish(builder.build_all()).is_ok()
    })
}
