//! Remembers simulated flights among shapes. As with the others, an entry counts only where all cells that it looked at are the same.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Character;
use super::shaped_flight::{Arrivals, ShapedFlight};
use crate::terrain::{Cell, Grid, Point, SeenColumn, Surroundings, TileKind};

/// The most outcomes that are kept for one flight.
const MOST_OUTCOMES: usize = 8;

pub(super) struct ShapedOutcome {
    seen: Vec<SeenColumn>,
    /// The kinds of those cells, and the digests of the irregular ones.
    kinds: Vec<TileKind>,
    digests: Vec<u64>,
    pub arrivals: Option<Arrivals>,
    pub path: Vec<Point>,
}

#[derive(Default)]
pub(super) struct ShapedCache(FxHashMap<ShapedFlight, Vec<Rc<ShapedOutcome>>>);

fn cells(seen: &[SeenColumn], origin: Cell) -> impl Iterator<Item = Cell> {
    seen.iter().flat_map(move |&SeenColumn { x, rows }| {
        (rows[0]..=rows[1]).map(move |y| origin + Cell::new(x, y))
    })
}

fn kinds(seen: &[SeenColumn], grid: &Grid, origin: Cell) -> impl Iterator<Item = TileKind> {
    cells(seen, origin).map(|cell| grid.kind_at(cell.x, cell.y))
}

fn digests(seen: &[SeenColumn], grid: &Grid, origin: Cell) -> impl Iterator<Item = u64> {
    let irregular =
        cells(seen, origin).filter(|cell| grid.kind_at(cell.x, cell.y) == TileKind::Irregular);
    irregular.map(|cell| grid.digest_at(cell))
}

impl ShapedOutcome {
    fn applies(&self, grid: &Grid, origin: Cell) -> bool {
        kinds(&self.seen, grid, origin).eq(self.kinds.iter().copied())
            && (self.digests.is_empty()
                || digests(&self.seen, grid, origin).eq(self.digests.iter().copied()))
    }

    /// About the memory that it takes, in units of one point.
    fn size(&self) -> usize {
        let places = self.arrivals.as_ref().map_or(0, |arrivals| arrivals.places.len());
        24 + self.seen.len()
            + self.kinds.len() / 16
            + self.digests.len() / 2
            + places
            + self.path.len()
    }
}

impl ShapedCache {
    /// What [`ShapedFlight::simulate`] gives from a cell of a grid. The size of a new entry is added to `size`.
    pub fn outcome(
        &mut self,
        flight: &ShapedFlight,
        character: &Character,
        grid: &Grid,
        origin: Cell,
        size: &mut usize,
    ) -> Rc<ShapedOutcome> {
        let outcomes = self.0.entry(*flight).or_default();
        if let Some(known) = outcomes.iter().find(|outcome| outcome.applies(grid, origin)) {
            return known.clone();
        }
        let surroundings = Surroundings::recorded(grid, origin);
        let mut path = Vec::new();
        let arrivals = flight.simulate(character, &surroundings, &mut path);
        let seen = surroundings.into_record();
        let outcome = Rc::new(ShapedOutcome {
            kinds: kinds(&seen, grid, origin).collect(),
            digests: digests(&seen, grid, origin).collect(),
            seen,
            arrivals,
            path,
        });
        *size += outcome.size();
        outcomes.truncate(MOST_OUTCOMES - 1);
        outcomes.insert(0, outcome.clone());
        outcome
    }
}
