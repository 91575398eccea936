//! Which tiles an author puts in each neighbourhood, and how often.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::statistics::{
    Tally, bands_of, compared_in, parts_of_pictures, without_strata, without_strays,
};
use super::survey::{ABOVE, TO_THE_LEFT};
use super::{LayerTile, Terrain};
use crate::autotile::{
    CORNERS, DOWN, LEFT, Neighbours, Piece, RIGHT, SIDES, UP, neighbours_of_kind,
    without_loose_corners,
};
use crate::dice::pick_for;
use crate::terrain::{Cell, Grid, TileKind};

/// Rows below the surface are told apart up to this depth.
pub(super) const DEEPEST: u8 = 11;
/// What a tile's chance is multiplied by beside one that the author never put it next to.
const UNSEEN_PAIR: f64 = 0.01;

/// A cell to paint, or one that was painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// Where it is.
    pub cell: Cell,
    /// The neighbours that it joins.
    pub joins: Neighbours,
    /// How many rows of the same lie above it.
    pub depth: u8,
}

/// A painted cell, with the numbers of its stack of tiles and of those around it: above, right, below and left.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub spot: Spot,
    pub stack: usize,
    pub around: [Option<usize>; 4],
}

/// Where an example is from. Of two that fit equally well, the earlier is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Origin {
    Level,
    Terrain,
    Mirrored,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Example {
    joins: Neighbours,
    /// None suits every depth.
    band: Option<u8>,
    stack: usize,
    weight: f64,
    origin: Origin,
}

/// How one kind of ground, platform or hazard is tiled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Examples {
    /// What a cell may hold: a tile for each of some layers. An empty one is the inside of an outline.
    stacks: Vec<Vec<LayerTile>>,
    examples: Vec<Example>,
    /// For each depth, the number of the band of rows that look alike.
    bands: Vec<u8>,
    /// The neighbours that make a difference to the author.
    compared: Neighbours,
    /// The stacks that were seen side by side, and one above the other.
    pairs: [BTreeSet<[usize; 2]>; 2],
    /// How far below a top cell's top the surface is that feet stand on, in tiles.
    pub inset: f32,
}

impl Examples {
    /// `stacks` has the tiles of each number that is sighted.
    pub(super) fn learn(sightings: &[Sighting], stacks: &[Vec<LayerTile>], inset: f32) -> Self {
        let sightings = &without_stacked_strips(without_strata(sightings));
        let mut learned = Self {
            bands: bands_of(sightings),
            compared: compared_in(sightings),
            inset,
            ..Self::default()
        };
        let sightings = &without_strays(sightings, learned.compared);
        let parts = parts_of_pictures(sightings);
        let mut contexts: BTreeMap<(Neighbours, u8), Tally> = BTreeMap::new();
        for Sighting { spot, stack, .. } in sightings {
            let context = (spot.joins & learned.compared, learned.band(spot.depth));
            *contexts.entry(context).or_default().entry(*stack).or_default() += 1.0;
        }
        let mut numbers: BTreeMap<usize, usize> = BTreeMap::new();
        for ((joins, band), counts) in contexts {
            let most = counts.values().copied().fold(0.0, f64::max);
            for (stack, weight) in counts {
                // A part of a larger picture would look broken on its own.
                if weight >= most / 2.0 || !parts.contains(&stack) {
                    let number = learned.number_of(&stacks[stack]);
                    numbers.insert(stack, number);
                    let origin = Origin::Level;
                    learned.examples.push(Example {
                        joins,
                        band: Some(band),
                        stack: number,
                        weight,
                        origin,
                    });
                }
            }
        }
        for Sighting { stack, around, .. } in sightings {
            for (pairs, before) in learned.pairs.iter_mut().zip([around[3], around[0]]) {
                let pair =
                    before.and_then(|before| Some([*numbers.get(&before)?, *numbers.get(stack)?]));
                pairs.extend(pair);
            }
        }
        learned.add_mirror_images();
        learned
    }

    /// Examples of single tiles, each for the neighbours that it was drawn to join.
    pub fn of_pieces(pieces: &[Piece<LayerTile>], inset: f32) -> Self {
        let mut examples = Self { compared: LEFT | RIGHT, inset, ..Self::default() };
        pieces.iter().for_each(|piece| examples.add(*piece, Origin::Level));
        examples
    }

    /// Uses these tiles for their neighbourhoods, in place of what was learned there.
    pub fn correct(&mut self, pieces: &[Piece<LayerTile>]) {
        for piece in pieces {
            let is_inner_corner = piece.joins & SIDES == SIDES && piece.joins != Neighbours::MAX;
            let compared = if is_inner_corner { Neighbours::MAX } else { SIDES };
            self.compared |= compared & !piece.joins;
            let compared = compared & self.compared;
            let is_a_corner = |example: &Example| {
                piece.joins == Neighbours::MAX && !example.joins & self.compared != 0
            };
            self.examples.retain(|example| {
                (example.joins ^ piece.joins) & compared != 0 || is_a_corner(example)
            });
        }
        pieces.iter().for_each(|piece| self.add(*piece, Origin::Level));
    }

    /// Lets a terrain fill in the neighbourhoods that the level does not show.
    pub fn add_terrain(&mut self, terrain: &Terrain) {
        for piece in &terrain.pieces {
            self.add(
                Piece { joins: joins_in_full(piece.joins, terrain.compared), ..*piece },
                Origin::Terrain,
            );
        }
    }

    /// Whether it knows no tile for the inside of the ground, as after a level of thin strips.
    pub fn lacks_a_fill(&self) -> bool {
        let inside = (UP | LEFT | RIGHT) & self.compared;
        self.examples.iter().all(|example| example.joins & inside != inside)
    }

    /// The first tile of the commonest stack for a neighbourhood.
    pub fn commonest(&self, joins: Neighbours) -> Option<LayerTile> {
        let best = self
            .best_for(without_loose_corners(joins), 0)
            .into_iter()
            .max_by(|a, b| a.weight.total_cmp(&b.weight));
        self.stacks[best?.stack].first().copied()
    }

    fn add(&mut self, Piece { tile, joins, weight }: Piece<LayerTile>, origin: Origin) {
        let stack = self.number_of(&[tile]);
        self.examples.push(Example { joins, band: None, stack, weight, origin });
    }

    /// A level may show a left edge and no right one.
    fn add_mirror_images(&mut self) {
        for example in self.examples.clone() {
            let joins = example.joins.reverse_bits().rotate_left(1);
            let is_shown = |other: &Example| (other.joins ^ joins) & self.compared == 0;
            if !self.examples.iter().any(|other| other.origin == Origin::Level && is_shown(other)) {
                let tiles: Vec<LayerTile> =
                    self.stacks[example.stack].iter().map(|tile| tile.mirrored()).collect();
                let stack = self.number_of(&tiles);
                self.examples.push(Example { joins, stack, origin: Origin::Mirrored, ..example });
            }
        }
    }

    fn number_of(&mut self, tiles: &[LayerTile]) -> usize {
        self.stacks.iter().position(|stack| stack == tiles).unwrap_or_else(|| {
            self.stacks.push(tiles.to_vec());
            self.stacks.len() - 1
        })
    }

    fn band(&self, depth: u8) -> u8 {
        self.bands.get(usize::from(depth)).or(self.bands.last()).copied().unwrap_or(0)
    }

    pub(super) fn is_whole(&self) -> bool {
        let is_sound =
            |example: &Example| example.stack < self.stacks.len() && example.weight > 0.0;
        self.examples.iter().all(is_sound)
            && (0.0..1.0).contains(&self.inset)
            && self.examples.iter().any(|example| !self.stacks[example.stack].is_empty())
    }

    /// Each tile that it may paint, the commonest top first.
    pub fn tiles(&self) -> Vec<LayerTile> {
        let all = self.examples.iter().flat_map(|example| &self.stacks[example.stack]).copied();
        self.commonest(!UP).into_iter().chain(all).collect()
    }

    fn best_for(&self, joins: Neighbours, band: u8) -> Vec<&Example> {
        let cost = |example: &Example| {
            let wrong = (example.joins ^ joins) & self.compared;
            let bands_apart = example.band.map_or(0, |own| own.abs_diff(band));
            // A corner beside a wrong side is wrong for the same reason, and is not counted again.
            let sides = wrong & SIDES;
            let corners = wrong & CORNERS & !(sides.rotate_left(1) | sides.rotate_right(1));
            // A wrong top is seen most, since feet stand on it, and a wrong depth least.
            (sides & UP).count_ones() * 320
                + (sides & (LEFT | RIGHT)).count_ones() * 96
                + (sides & DOWN).count_ones() * 64
                + corners.count_ones() * 14
                + if bands_apart > 0 { 2 + u32::from(bands_apart) } else { 0 }
                + example.origin as u32
        };
        // The player must see each cell that it can touch.
        let usable = || {
            let is_inside = joins & SIDES == SIDES;
            self.examples
                .iter()
                .filter(move |example| is_inside || !self.stacks[example.stack].is_empty())
        };
        let least = usable().map(cost).min();
        usable().filter(|example| Some(cost(example)) == least).collect()
    }

    /// The tiles of each spot. Give them column after column, so that a pattern can go on from one to the next.
    pub fn paint(&self, spots: impl Iterator<Item = Spot>, seed: u32) -> Vec<(Spot, &[LayerTile])> {
        let mut best: FxHashMap<(Neighbours, u8), Vec<&Example>> = FxHashMap::default();
        let mut chosen: FxHashMap<Cell, usize> = FxHashMap::default();
        let mut painted = Vec::new();
        for spot in spots {
            let joins = without_loose_corners(spot.joins);
            let band = self.band(spot.depth);
            let fitting = best.entry((joins, band)).or_insert_with(|| self.best_for(joins, band));
            let chance = |example: &&Example| {
                let is_unseen = |(pairs, step): &(&BTreeSet<[usize; 2]>, Cell)| {
                    let before = chosen.get(&(spot.cell + *step));
                    before.is_some_and(|before| !pairs.contains(&[*before, example.stack]))
                };
                let sides = self.pairs.iter().zip([TO_THE_LEFT, ABOVE]);
                sides.filter(is_unseen).fold(example.weight, |weight, _| weight * UNSEEN_PAIR)
            };
            let index = match fitting.len() {
                1 => Some(0),
                _ => pick_for(fitting.iter().map(chance), seed, spot.cell),
            };
            if let Some(stack) = index.map(|index| fitting[index].stack) {
                chosen.insert(spot.cell, stack);
                painted.push((spot, self.stacks[stack].as_slice()));
            }
        }
        painted
    }
}

/// In a level of thin strips, a few that lie on each other don't show what the inside of the ground looks like.
fn without_stacked_strips(sightings: Vec<Sighting>) -> Vec<Sighting> {
    let (covered, tops): (Vec<Sighting>, Vec<Sighting>) =
        sightings.iter().partition(|sighting| sighting.spot.joins & UP != 0);
    let top_stacks: BTreeSet<usize> = tops.iter().map(|top| top.stack).collect();
    let are_strays = 4 * covered.len() < tops.len()
        && covered.iter().all(|sighting| top_stacks.contains(&sighting.stack));
    if are_strays { tops } else { sightings }
}

/// All the neighbours that a terrain's tile joins, of which the terrain has `compared` only some.
pub fn joins_in_full(joins: Neighbours, compared: Neighbours) -> Neighbours {
    without_loose_corners(match compared {
        SIDES => joins | CORNERS,
        // A side lies between two corners.
        CORNERS => joins | (joins.rotate_left(1) | joins.rotate_right(1)) & SIDES,
        _ => joins,
    })
}

/// The solid cells of a map, column after column.
pub fn ground_spots(grid: &Grid) -> impl Iterator<Item = Spot> + '_ {
    let mut depth = 0;
    grid.filled_cells().filter(|(_, tile)| tile.is_solid()).map(move |(cell, _)| {
        let joins = neighbours_of_kind(grid, cell, TileKind::Solid);
        depth = match (cell.y, joins & UP) {
            (0, _) => DEEPEST,
            (_, 0) => 0,
            _ if grid.kind_at(cell.x, cell.y - 1).is_shaped() => 1,
            _ => DEEPEST.min(depth + 1),
        };
        Spot { cell, joins, depth }
    })
}
