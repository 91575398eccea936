//! Remembers simulated flights, since the same few thousand come again and again.
//!
//! An entry holds every cell that its simulation looked at, and counts only where all of those are the same.
//! So a result never depends on what was proven before.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use arrayvec::ArrayVec;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Character;
use super::flight::{Flight, Touchdown};
use super::shaped_cache::{ShapedCache, ShapedOutcome};
use super::shaped_flight::ShapedFlight;
use crate::abilities::Movement;
use crate::controls::Button;
use crate::terrain::{Cell, Grid, Point, TileKind};

/// The cache is emptied when it has so many glimpses, which take about 12 MB with their entries.
const MOST_GLIMPSES: usize = 1 << 19;
/// How many more it may have for each tile of a stage that is being generated.
const GLIMPSES_PER_TILE: usize = 100;
/// The most outcomes that are kept for one flight.
const MOST_OUTCOMES: usize = 12;
const MOST_MOVEMENTS: usize = 16;

/// What a simulation saw of four cells in a column. They are compared together, since that is most of a proof's work.
#[derive(Clone, Copy)]
struct Glimpse {
    /// The top cell, counted from the flight's origin.
    x: i16,
    y: i16,
    /// As [`Grid::four_kinds_from`] gives them.
    kinds: u32,
    /// Has the bytes set of the cells that were looked at.
    seen: u32,
}

impl Glimpse {
    #[inline]
    fn is_true_of(&self, grid: &Grid, origin: Cell) -> bool {
        let kinds =
            grid.four_kinds_from(origin.x + i32::from(self.x), origin.y + i32::from(self.y));
        (kinds ^ self.kinds) & self.seen == 0
    }
}

/// The cells among which a flight has been simulated. It is small, so that a lookup reads little memory.
struct Precedent {
    /// A range of the cache's glimpses.
    glimpses: [u32; 2],
    /// An index into the cache's outcomes.
    outcome: u32,
}

/// What came of a flight among some cells.
struct Outcome {
    /// A range of the cache's points.
    path: [u32; 2],
    result: Result<Option<Touchdown>, MetAShape>,
}

/// A flight among square tiles came to a cell that is none, so its outcome says nothing.
#[derive(Clone, Copy)]
pub(super) struct MetAShape;

#[derive(Default)]
struct KnownFlights {
    /// This kind of map keeps its keys in the order in which they came, so the common flights lie close together in memory.
    square: IndexMap<Flight, ArrayVec<Precedent, MOST_OUTCOMES>, FxBuildHasher>,
    shaped: ShapedCache,
}

#[derive(Default)]
pub(super) struct FlightCache {
    /// For each recent movement, the most recent first.
    by_movement: Vec<(Arc<Movement>, KnownFlights)>,
    glimpses: Vec<Glimpse>,
    outcomes: Vec<Outcome>,
    /// The paths of the traced flights. Each point counts as a glimpse toward the cache's size.
    points: Vec<Point>,
    /// What the flights among shapes count as, in glimpses.
    shaped_size: usize,
    extra_glimpses: usize,
}

impl FlightCache {
    pub fn add_room(&mut self, tiles: usize) {
        self.extra_glimpses += tiles * GLIMPSES_PER_TILE;
    }

    pub fn give_back_room(&mut self, tiles: usize) {
        self.extra_glimpses -= tiles * GLIMPSES_PER_TILE;
        self.empty_if_full();
    }

    /// What [`Flight::simulate`] gives from a cell of a grid.
    pub fn outcome(
        &mut self,
        flight: &Flight,
        character: &Character,
        grid: &Grid,
        origin: Cell,
    ) -> Result<Option<Touchdown>, MetAShape> {
        self.find(flight, character, grid, origin).result
    }

    pub fn shaped_outcome(
        &mut self,
        flight: &ShapedFlight,
        character: &Character,
        grid: &Grid,
        origin: Cell,
    ) -> Rc<ShapedOutcome> {
        self.empty_if_full();
        self.bring_to_the_front(&character.movement);
        self.by_movement[0].1.shaped.outcome(flight, character, grid, origin, &mut self.shaped_size)
    }

    /// The feet's position in each tick of a traced flight, counted from `origin`.
    pub fn path(
        &mut self,
        flight: &Flight,
        character: &Character,
        grid: &Grid,
        origin: Cell,
    ) -> Result<&[Point], MetAShape> {
        let Outcome { path: [first, end], result } = *self.find(flight, character, grid, origin);
        result.map(|_| &self.points[first as usize..end as usize])
    }

    fn find(
        &mut self,
        flight: &Flight,
        character: &Character,
        grid: &Grid,
        origin: Cell,
    ) -> &Outcome {
        self.empty_if_full();
        self.bring_to_the_front(&character.movement);
        let square = &mut self.by_movement[0].1.square;
        let known = square.get_index_of(flight);
        let index = known.unwrap_or_else(|| square.insert_full(*flight, ArrayVec::new()).0);
        let precedents = &mut square[index];
        // Two outcomes of a flight mostly differ at its end, so the cells are compared from there.
        let applies = |Precedent { glimpses: [first, end], .. }: &Precedent| {
            let seen = &self.glimpses[*first as usize..*end as usize];
            seen.iter().rev().all(|glimpse| glimpse.is_true_of(grid, origin))
        };
        if let Some(index) = precedents.iter().position(applies) {
            // One that is often wanted moves toward the front.
            if index > 0 {
                precedents.swap(index, index / 2);
            }
            return &self.outcomes[precedents[index / 2].outcome as usize];
        }

        let seen = RefCell::new(Vec::with_capacity(32));
        let firsts = [self.glimpses.len(), self.points.len()].map(|count| count as u32);
        let tile_at = |x, y| look(&mut seen.borrow_mut(), grid, origin, x, y);
        let touchdown = flight.simulate(character, tile_at, &mut self.points);
        let seen = seen.into_inner();
        let may_climb =
            [Button::Up, Button::Down].into_iter().any(|button| flight.script.uses(button));
        let has_a_shape = |glimpse: &Glimpse| {
            let kinds = (glimpse.kinds & glimpse.seen)
                .to_le_bytes()
                .map(|kind| TileKind::ALL[usize::from(kind)]);
            kinds.into_iter().any(|kind| kind.is_shaped() || (may_climb && kind.is_ladder()))
        };
        let result = if seen.iter().any(has_a_shape) { Err(MetAShape) } else { Ok(touchdown) };
        self.glimpses.extend(seen);
        let outcome = self.outcomes.len();
        self.outcomes.push(Outcome { path: [firsts[1], self.points.len() as u32], result });
        precedents.truncate(MOST_OUTCOMES - 1);
        precedents.push(Precedent {
            glimpses: [firsts[0], self.glimpses.len() as u32],
            outcome: outcome as u32,
        });
        &self.outcomes[outcome]
    }

    fn empty_if_full(&mut self) {
        if self.glimpses.len() + self.points.len() + self.shaped_size
            > MOST_GLIMPSES + self.extra_glimpses
        {
            *self = Self { extra_glimpses: self.extra_glimpses, ..Self::default() };
        }
    }

    #[inline]
    fn bring_to_the_front(&mut self, movement: &Arc<Movement>) {
        if !self.by_movement.first().is_some_and(|(last, _)| Arc::ptr_eq(last, movement)) {
            self.change_to(movement);
        }
    }

    fn change_to(&mut self, movement: &Arc<Movement>) {
        let known = self.by_movement.iter().position(|(known, _)| known == movement);
        let flights = known.map(|index| self.by_movement.remove(index).1).unwrap_or_default();
        self.by_movement.insert(0, (movement.clone(), flights));
        self.by_movement.truncate(MOST_MOVEMENTS);
    }
}

/// The kind of a cell that is counted from `origin`. It is added to what has been `seen`.
#[inline]
fn look(seen: &mut Vec<Glimpse>, grid: &Grid, origin: Cell, x: i32, y: i32) -> TileKind {
    /// A long fall has too many to look through, and does not come back to the early ones.
    const LOOKED_THROUGH: usize = 64;
    let within = y.rem_euclid(4);
    let top = y - within;
    let byte = 0xff << (8 * within);
    let mut recent = seen.iter_mut().rev().take(LOOKED_THROUGH);
    match recent.find(|glimpse| (glimpse.x, glimpse.y) == (x as i16, top as i16)) {
        Some(glimpse) => glimpse.seen |= byte,
        None => {
            let kinds = grid.four_kinds_from(origin.x + x, origin.y + top);
            seen.push(Glimpse { x: x as i16, y: top as i16, kinds, seen: byte });
        }
    }
    grid.kind_at(origin.x + x, origin.y + y)
}
