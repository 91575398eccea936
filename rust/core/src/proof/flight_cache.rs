//! Remembers simulated flights, since the same few thousand come again and again.
//!
//! An entry holds every cell that its simulation looked at, and counts only where all of those are the same.
//! So a result never depends on what was proven before.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Character;
use super::flight::{Flight, Touchdown};
use crate::abilities::Movement;
use crate::terrain::{Cell, Grid, TileKind};

/// The cache is emptied when it has so many cells, which take about 6 MB with their entries.
const MOST_CELLS: usize = 1 << 19;
/// How many more it may have for each tile of a stage that is being generated.
const CELLS_PER_TILE: usize = 200;
/// The most outcomes that are kept for one flight.
const MOST_OUTCOMES: usize = 12;
const MOST_MOVEMENTS: usize = 16;

/// A cell that a simulation looked at, counted from the flight's origin.
#[derive(Clone, Copy, PartialEq)]
struct SeenCell {
    x: i16,
    y: i16,
    kind: TileKind,
}

/// What came of a flight among some cells.
struct Outcome {
    /// A range of the cache's cells.
    cells: [u32; 2],
    touchdown: Option<Touchdown>,
}

type Outcomes = FxHashMap<Flight, Vec<Outcome>>;

#[derive(Default)]
pub(super) struct FlightCache {
    /// For each recent movement, the most recent first.
    by_movement: Vec<(Arc<Movement>, Outcomes)>,
    cells: Vec<SeenCell>,
    extra_cells: usize,
}

impl FlightCache {
    pub fn add_room(&mut self, tiles: usize) {
        self.extra_cells += tiles * CELLS_PER_TILE;
    }

    pub fn give_back_room(&mut self, tiles: usize) {
        self.extra_cells -= tiles * CELLS_PER_TILE;
        self.empty_if_full();
    }

    /// What [`Flight::simulate`] gives from a cell of a grid.
    pub fn outcome(
        &mut self,
        flight: &Flight,
        character: &Character,
        grid: &Grid,
        origin: Cell,
    ) -> Option<Touchdown> {
        self.empty_if_full();
        self.bring_to_the_front(&character.movement);
        let kind_at = |x: i32, y: i32| grid.kind_at(origin.x + x, origin.y + y);
        let outcomes = self.by_movement[0].1.entry(*flight).or_default();
        // Two outcomes of a flight mostly differ at its end, so the cells are compared from there.
        let applies = |Outcome { cells: [first, end], .. }: &Outcome| {
            let seen = &self.cells[*first as usize..*end as usize];
            seen.iter().rev().all(|cell| kind_at(cell.x.into(), cell.y.into()) == cell.kind)
        };
        if let Some(index) = outcomes.iter().position(applies) {
            // One that is often wanted moves toward the front.
            outcomes.swap(index, index / 2);
            return outcomes[index / 2].touchdown;
        }

        let first = self.cells.len();
        let noted = RefCell::new(&mut self.cells);
        let touchdown = flight.simulate(character, |x, y| {
            let seen = SeenCell { x: x as i16, y: y as i16, kind: kind_at(x, y) };
            let mut cells = noted.borrow_mut();
            // A body that leans on a wall looks at it in every tick.
            if !cells[first..].iter().rev().take(3).any(|recent| *recent == seen) {
                cells.push(seen);
            }
            seen.kind
        });
        if flight.is_a_range() {
            // Its bundles look at the same cells one after another.
            let mut seen = self.cells.split_off(first);
            seen.sort_unstable_by_key(|cell| (cell.x, cell.y));
            seen.dedup();
            self.cells.extend(seen);
        }
        outcomes.truncate(MOST_OUTCOMES - 1);
        outcomes.reserve_exact(1);
        outcomes.push(Outcome { cells: [first as u32, self.cells.len() as u32], touchdown });
        touchdown
    }

    fn empty_if_full(&mut self) {
        if self.cells.len() > MOST_CELLS + self.extra_cells {
            *self = Self { extra_cells: self.extra_cells, ..Self::default() };
        }
    }

    fn bring_to_the_front(&mut self, movement: &Arc<Movement>) {
        if self.by_movement.first().is_some_and(|(last, _)| Arc::ptr_eq(last, movement)) {
            return;
        }
        let known = self.by_movement.iter().position(|(known, _)| known == movement);
        let outcomes = known.map(|index| self.by_movement.remove(index).1).unwrap_or_default();
        self.by_movement.insert(0, (movement.clone(), outcomes));
        self.by_movement.truncate(MOST_MOVEMENTS);
    }
}
