//! Notes each cell of ground, platform or hazard with its stack of tiles and its neighbourhood.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::examples::{DEEPEST, Sighting, Spot};
use super::survey::{ABOVE, BELOW, Role, Survey, TO_THE_LEFT, TO_THE_RIGHT};
use super::{LayerTile, Nature, TileFacts};
use crate::autotile::{Neighbours, OFFSETS, SIDES, UP, without_loose_corners};
use crate::terrain::Cell;

const AROUND: [Cell; 4] = [ABOVE, TO_THE_RIGHT, BELOW, TO_THE_LEFT];
/// A layer is a part of the ground if it covers this share of the ground's cells, or of its tops.
const COVERING_SHARE: f64 = 0.6;

/// A cell of ground, platform or hazard in one of the levels.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub level: usize,
    pub role: Role,
    pub sighting: Sighting,
}

impl Seen {
    pub fn is_top(&self) -> bool {
        self.role == Role::Ground && self.sighting.spot.joins & UP == 0
    }
}

pub(super) struct Study<'a> {
    pub facts: &'a [TileFacts],
    /// Each stack of tiles, as the indices of their facts and as the tiles.
    pub stacks: Vec<Vec<usize>>,
    pub tiles: Vec<Vec<LayerTile>>,
    numbers: FxHashMap<Vec<usize>, usize>,
    /// Level after level, and column after column.
    pub seen: Vec<Seen>,
}

impl<'a> Study<'a> {
    pub fn new(facts: &'a [TileFacts]) -> Self {
        Self {
            facts,
            stacks: Vec::new(),
            tiles: Vec::new(),
            numbers: FxHashMap::default(),
            seen: Vec::new(),
        }
    }

    /// `behind` are the tiles of the level's backdrops.
    pub fn read(&mut self, level: usize, survey: &Survey, behind: &BTreeSet<LayerTile>) {
        let is_built = |cell: &Cell| {
            matches!(survey.role(*cell), Role::Ground | Role::Platform | Role::Hazard)
        };
        let cells: Vec<Cell> = survey.cells().filter(is_built).collect();
        let covering = self.covering_layers(survey, &cells);
        let mut stacks = vec![None; survey.cell_count()];
        for &cell in &cells {
            let has_tile_of = |layer: usize, step: Cell| {
                survey.tiles(cell + step).iter().any(|tile| self.facts[*tile].tile.layer == layer)
            };
            let is_a_fill =
                survey.tiles(cell).iter().all(|tile| self.facts[*tile].nature == Nature::Scenery);
            let belongs = |tile: &usize| {
                let TileFacts { tile, nature, is_dense, .. } = self.facts[*tile];
                let is_a_decal = || !AROUND.into_iter().any(|step| has_tile_of(tile.layer, step));
                match nature {
                    Nature::Scenery if behind.contains(&tile) => false,
                    Nature::Scenery => {
                        (is_a_fill && is_dense) || covering.contains(&tile.layer) || is_a_decal()
                    }
                    Nature::Hazard => survey.role(cell) == Role::Hazard,
                    Nature::Solid | Nature::OneWay => survey.role(cell) != Role::Hazard,
                    Nature::Irregular | Nature::Special => false,
                }
            };
            let stack: Vec<usize> = survey.tiles(cell).iter().copied().filter(belongs).collect();
            let number = self.number_of(stack);
            if let Some(index) = survey.index(cell) {
                stacks[index] = Some(number);
            }
        }
        let stack_at = |cell: Cell, role: Role| {
            stacks[survey.index(cell)?].filter(|_| survey.role(cell) == role)
        };
        let is_outside = |cell: Cell| {
            let [first, last] = survey.bounds;
            cell.x < first.x || cell.x > last.x || cell.y > last.y
        };
        // The sides on which each stack is known to join more ground.
        let mut joining = vec![0; self.stacks.len()];
        for &cell in &cells {
            let Some(stack) = stack_at(cell, Role::Ground) else { continue };
            joining[stack] |= joins_of(|step| survey.role(cell + step).is_earth());
        }
        let mut depth = 0;
        for &cell in &cells {
            let role = survey.role(cell);
            let Some(stack) = stack_at(cell, role) else { continue };
            let joins = if self.stacks[stack].is_empty() {
                Neighbours::MAX
            } else if role == Role::Ground {
                // At the level's edge, an author either draws an edge or lets the ground run on.
                let open = !joining[stack] & SIDES & joins_of(|step| is_outside(cell + step));
                let [first, last] = survey.bounds;
                let within =
                    |Cell { x, y }: Cell| Cell::new(x.clamp(first.x, last.x), y.min(last.y));
                without_loose_corners(
                    joins_of(|step| survey.role(within(cell + step)).is_earth()) & !open,
                )
            } else {
                joins_of(|step| step.y == 0 && survey.role(cell + step) == role)
            };
            depth = match survey.role(cell + ABOVE) {
                Role::Ground => DEEPEST.min(depth + 1),
                Role::Irregular => 1,
                _ => 0,
            };
            let around = AROUND.map(|step| stack_at(cell + step, role));
            self.seen.push(Seen {
                level,
                role,
                sighting: Sighting { spot: Spot { cell, joins, depth }, stack, around },
            });
        }
        self.forget_slope_fillers(level, survey);
    }

    /// A tile that is only ever seen beside slopes is drawn to join those.
    fn forget_slope_fillers(&mut self, level: usize, survey: &Survey) {
        let is_by_a_slope = |seen: &Seen| {
            joins_of(|step| survey.role(seen.sighting.spot.cell + step) == Role::Irregular) != 0
        };
        let own = self.seen.iter().filter(|seen| seen.level == level);
        let elsewhere: BTreeSet<usize> =
            own.filter(|seen| !is_by_a_slope(seen)).map(|seen| seen.sighting.stack).collect();
        self.seen.retain(|seen| seen.level != level || elsewhere.contains(&seen.sighting.stack));
    }

    fn covering_layers(&self, survey: &Survey, cells: &[Cell]) -> BTreeSet<usize> {
        let mut covering = BTreeSet::new();
        for only_tops in [false, true] {
            let suits = |cell: &&Cell| {
                survey.role(**cell).is_floor()
                    && !(only_tops && survey.role(**cell + ABOVE).is_earth())
            };
            let mut counts: BTreeMap<usize, f64> = BTreeMap::new();
            for tile in cells.iter().filter(suits).flat_map(|cell| survey.tiles(*cell)) {
                *counts.entry(self.facts[*tile].tile.layer).or_default() += 1.0;
            }
            let least = COVERING_SHARE * cells.iter().filter(suits).count() as f64;
            covering.extend(
                counts.into_iter().filter(|(_, count)| *count >= least).map(|(layer, _)| layer),
            );
        }
        covering
    }

    fn number_of(&mut self, stack: Vec<usize>) -> usize {
        *self.numbers.entry(stack).or_insert_with_key(|stack| {
            self.stacks.push(stack.clone());
            self.tiles.push(stack.iter().map(|tile| self.facts[*tile].tile).collect());
            self.stacks.len() - 1
        })
    }

    pub fn terrain_of(&self, stack: usize) -> Option<usize> {
        self.stacks[stack].iter().find_map(|tile| self.facts[*tile].terrain)
    }
}

fn joins_of(is_joined: impl Fn(Cell) -> bool) -> Neighbours {
    let bits = OFFSETS.into_iter().enumerate();
    bits.fold(0, |joins, (bit, (x, y))| joins | u8::from(is_joined(Cell::new(x, y))) << bit)
}
