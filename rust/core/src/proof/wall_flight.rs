//! Proves a chain of wall jumps, with each press anywhere in its window.
//!
//! A wall takes away all that a flight has carried along, apart from its height. So the chain is cut into legs.
//! The first begins anywhere in the take-off window. Each of the others begins at one wall, anywhere in the range
//! of heights at which the presses after the leg before can come.
//!
//! A leg is flown from both ends of its range, and the range is halved until neighbours meet the same things.
//! That holds every flight in between, since all of them hold the same buttons, and none can pass between two cells.
//! Getting above a one-way floor counts as meeting it, since a flight between one that does and one that does not may land there.

use super::airborne::{Airborne, Phase};
use super::bundles::Bundle;
use super::flight::{Flight, Touchdown, joined};
use super::{CLEARANCE, Character};
use crate::terrain::{Hull, Point, TileKind, cell_of};

/// Two starts that are farther apart than this, in tiles, always get one between them.
const WIDEST_STEP: f64 = 0.5;
/// The seconds over which a difference of speed is turned into one of place.
const SPEED_SECONDS: f64 = 0.5;
/// What two wall jumps in a row must gain at the least, in tiles.
const LEAST_GAIN: f64 = 0.25;
/// A flight passes a one-way floor if it crosses that floor's height within so many columns of it.
const PASSING_REACH: i32 = 4;

/// The bodies that hold on to one wall, each just before its jump.
struct Hold<'a, Cells> {
    /// One of them. The others differ only in their height.
    body: Airborne<'a, Cells>,
    y: [f64; 2],
}

/// What tells the course of one leg from another's.
#[derive(Clone, Copy, PartialEq)]
struct LegSummary {
    /// A hash of the ticks at which it met or left a wall or a ceiling, of the one-way floors that it passed, and of where it ended.
    events: u64,
    ticks: i32,
}

struct Chain<'a, Cells> {
    /// For how many ticks a press of the window can wait, and one more.
    longest_wait: i32,
    touchdown: Touchdown,
    /// Where the legs so far have ended, apart from the landings.
    holds: Vec<Hold<'a, Cells>>,
}

/// Where the flights from `starts` come down. None if any of them may be hurt, or end on another row.
pub(super) fn simulate<'a, Cells: Fn(i32, i32) -> TileKind>(
    flight: &'a Flight,
    Bundle { x, speed }: Bundle,
    character: &'a Character,
    hull: Hull,
    tile_at: &'a Cells,
) -> Option<Touchdown> {
    let touchdown = Touchdown { touchy: true, ..Touchdown::NONE };
    let mut chain = Chain { longest_wait: 2 * character.slip + 2, touchdown, holds: Vec::new() };
    let spread = x[1] - x[0] + (speed[1] - speed[0]) * SPEED_SECONDS;
    chain.cover(spread, &|share| {
        let start = [part_way(x, share), part_way(speed, share)];
        Airborne::new(flight, character, &character.motor, hull, tile_at, start)
    })?;

    let mut lowest_before = [f64::INFINITY; 2];
    while let Some(lowest) = chain.holds.iter().map(|hold| hold.y[1]).reduce(f64::max) {
        if lowest > lowest_before[0] - LEAST_GAIN {
            return None;
        }
        lowest_before = [lowest_before[1], lowest];
        for Hold { body, y } in std::mem::take(&mut chain.holds) {
            chain.cover(y[1] - y[0], &|share| body.at_height(part_way(y, share)))?;
        }
    }
    Some(chain.touchdown)
}

fn part_way([first, last]: [f64; 2], share: f64) -> f64 {
    first + (last - first) * share
}

impl<'a, Cells: Fn(i32, i32) -> TileKind> Chain<'a, Cells> {
    /// Flies a leg from every start of a range that is `spread` tiles long. `start` gives the body at a share of it.
    fn cover(
        &mut self,
        spread: f64,
        start: &impl Fn(f64) -> Option<Airborne<'a, Cells>>,
    ) -> Option<()> {
        let first = (0.0, self.fly(start(0.0)?)?);
        let last = (1.0, self.fly(start(1.0)?)?);
        let mut pairs = vec![[first, last]];
        while let Some([(from, one), (to, other)]) = pairs.pop() {
            let apart = (to - from) * spread;
            let are_alike = one.events == other.events && (one.ticks - other.ticks).abs() <= 1;
            if apart > WIDEST_STEP || (!are_alike && apart > CLEARANCE / 2.0) {
                let share = f64::midpoint(from, to);
                let middle = (share, self.fly(start(share)?)?);
                pairs.extend([[(from, one), middle], [middle, (to, other)]]);
            }
        }
        Some(())
    }

    /// Follows a body until it has landed, or has slid down a wall for the whole window of its next press.
    fn fly(&mut self, mut body: Airborne<'a, Cells>) -> Option<LegSummary> {
        body.flying.step.walls.as_mut()?.wait = self.longest_wait;
        let mut events = 0;
        let mut note = |event: u64| events = crate::dice::mixed(events ^ event);
        let mut touched = [false; 2];
        let mut highest = None;
        let first_tick = body.flying.tick;
        loop {
            let y = body.body.at.y;
            let phase = body.tick(&mut |_| {})?;
            let ticks = body.flying.tick - first_tick;
            let touches = [body.contacts.wall, body.contacts.ceiling];
            if std::mem::replace(&mut touched, touches) != touches {
                note((ticks as u64) << 2 | u64::from(touches[0]) << 1 | u64::from(touches[1]));
            }
            let Point { x, y: next_y } = body.body.at;
            for row in cell_of(y.min(next_y)) + 1..=cell_of(y.max(next_y)) {
                if body.has_a_one_way_floor_within(PASSING_REACH, row) {
                    note(row as u64);
                    // Two flights that come down in one column have no floor between them.
                    note(if next_y > y && phase != Phase::Landed { cell_of(x) as u64 } else { 0 });
                }
            }
            if body.flying.has_just_kicked() {
                note(body.flying.kicks.heading.map_or(0, f64::to_bits));
            }
            let waited = body.flying.kicks.waited;
            // An early press would jump off a wall that a late one finds gone.
            let has_lost_its_wall = highest.is_some() && (waited == 0 || phase == Phase::Landed);
            if has_lost_its_wall || (waited > 0 && body.slips_off_its_wall()) {
                return None;
            } else if phase == Phase::Landed {
                self.touchdown = self.touchdown.and(body.touchdown());
                return Some(LegSummary { events, ticks });
            } else if waited > 0 {
                let highest = *highest.get_or_insert(y);
                if waited == self.longest_wait {
                    note(body.body.at.x.to_bits() >> 24);
                    self.hold(body, highest)?;
                    return Some(LegSummary { events, ticks });
                }
            }
        }
    }

    fn hold(&mut self, body: Airborne<'a, Cells>, highest: f64) -> Option<()> {
        let at = body.body.at;
        let y = [highest, at.y];
        self.touchdown = self.touchdown.and(body.so_far());
        if body.wall.side == 0 {
            return None;
        }
        let is_the_same = |hold: &&mut Hold<Cells>| {
            hold.body.wall.side == body.wall.side && (hold.body.body.at.x - at.x).abs() < 0.5
        };
        match self.holds.iter_mut().find(is_the_same) {
            Some(hold) => hold.y = joined(hold.y, y),
            None => self.holds.push(Hold { body, y }),
        }
        Some(())
    }
}
