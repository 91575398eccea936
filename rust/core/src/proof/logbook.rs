//! Remembers simulated flights, since the same few thousand come again and again.
//!
//! An entry holds every cell that its simulation looked at, and counts only where all of those are the same.
//! So a result never depends on what a thread has proven before.

use std::cell::RefCell;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::character::Character;
use super::flight::{Flight, Touchdown};
use crate::grid::{Cell, Grid, Tile};
use crate::settings::JumpProfile;

/// A thread's book is emptied when it has so many cells, which take about 6 MB with their entries.
const MOST_CELLS: usize = 1 << 19;
/// How many more it may have for each tile of a stage that is being generated.
const CELLS_PER_TILE: usize = 200;
/// The most outcomes that are kept for one flight.
const MOST_OUTCOMES: usize = 12;
const MOST_PROFILES: usize = 16;

/// A cell, from a flight's origin, and what it held.
type Seen = (i16, i16, Tile);
/// A range of the book's cells, and what came of a flight among them.
type Outcome = ([u32; 2], Option<Touchdown>);

#[derive(Default)]
struct Logbook {
    /// By a profile's number.
    entries: FxHashMap<(u64, Flight), Vec<Outcome>>,
    cells: Vec<Seen>,
    extra_cells: usize,
}

thread_local! {
    static LOGBOOK: RefCell<Logbook> = RefCell::default();
}

/// While it lives, this thread's book has room for the flights of a whole stage.
///
/// A long stage is proven several times over. In a book that can't hold one proof, each would be simulated anew.
pub(crate) struct LogbookRoom;

impl LogbookRoom {
    pub fn for_tiles(length: usize) -> Self {
        LOGBOOK.with_borrow_mut(|book| book.extra_cells = length * CELLS_PER_TILE);
        Self
    }
}

impl Drop for LogbookRoom {
    fn drop(&mut self) {
        LOGBOOK.with_borrow_mut(|book| {
            book.extra_cells = 0;
            if book.cells.len() > MOST_CELLS {
                *book = Logbook::default();
            }
        });
    }
}

/// A number that no other profile ever gets. A recent profile gets its own again.
pub(super) fn number_of(profile: &JumpProfile) -> u64 {
    static RECENT: Mutex<Vec<(JumpProfile, u64)>> = Mutex::new(Vec::new());
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, number)) = recent.iter().find(|(known, _)| known == profile) {
        return *number;
    }
    let number = recent.first().map_or(0, |newest| newest.1 + 1);
    recent.insert(0, (profile.clone(), number));
    recent.truncate(MOST_PROFILES);
    number
}

/// What [`Flight::simulate`] gives from a cell of a grid.
pub(super) fn outcome(
    flight: &Flight,
    character: &Character,
    grid: &Grid,
    origin: Cell,
) -> Option<Touchdown> {
    let tile_at = |x: i32, y: i32| grid.get(origin.x + x, origin.y + y);
    LOGBOOK.with_borrow_mut(|Logbook { entries, cells, extra_cells }| {
        if cells.len() > MOST_CELLS + *extra_cells {
            entries.clear();
            cells.clear();
        }
        let outcomes = entries.entry((character.number, *flight)).or_default();
        // Two outcomes of a flight mostly part at its end.
        let is_alike = |[first, end]: [u32; 2]| {
            let seen = &cells[first as usize..end as usize];
            seen.iter().rev().all(|(x, y, tile)| tile_at((*x).into(), (*y).into()) == *tile)
        };
        if let Some(index) = outcomes.iter().position(|known| is_alike(known.0)) {
            outcomes.swap(index, index / 2);
            return outcomes[index / 2].1;
        }
        let (first, noted) = (cells.len(), RefCell::new(cells));
        let note = |x: i32, y: i32| {
            let (seen, mut cells) = ((x as i16, y as i16, tile_at(x, y)), noted.borrow_mut());
            // A body that leans on a wall looks at it in every tick.
            if !cells[first..].iter().rev().take(3).any(|recent| *recent == seen) {
                cells.push(seen);
            }
            seen.2
        };
        let outcome = flight.simulate(character, note);
        let cells = noted.into_inner();
        if flight.is_a_fan() {
            // Its bundles look at the same cells one after another.
            let mut seen = cells.split_off(first);
            seen.sort_unstable_by_key(|(x, y, _)| (*x, *y));
            seen.dedup();
            cells.extend(seen);
        }
        outcomes.truncate(MOST_OUTCOMES - 1);
        outcomes.reserve_exact(1);
        outcomes.push(([first, cells.len()].map(|index| index as u32), outcome));
        outcome
    })
}
