//! The ramp tiles that go with one kind of ground, and where they go in a map.

use foothold_core::autotile::{DOWN, LEFT, RIGHT, neighbours_of_kind};
use foothold_core::look::LayerTile;
use foothold_core::{Cell, Grid, TileKind, pick_for};
use godot::classes::TileSet;
use godot::prelude::*;

use crate::catalog::listing::Listing;
use crate::catalog::{RAMPS, Slot};
use crate::tiles::physics::Collision;
use crate::tiles::ramps::RampShape;
use crate::tiles::tile_set::TileId;

/// A ramp's tile, or one for the ground under a ramp.
#[derive(Clone)]
pub struct RampTile {
    pub tile: LayerTile,
    pub slot: Slot,
    /// Its kind is `Solid` if it lies under a ramp.
    pub shape: RampShape,
    /// The physics layers that it is on.
    pub layers: u32,
    /// The ramp that it is, or lies under.
    ramp: TileKind,
    weight: f64,
}

impl RampTile {
    /// `inset` is that of the ground. None for a listing of another family.
    pub fn new(
        listing: &Listing,
        tile: LayerTile,
        tiles: &Gd<TileSet>,
        solid_layers: u32,
        inset: f32,
    ) -> Option<Self> {
        let slot = listing.slot;
        let slots = RAMPS.into_iter().find(|slots| [slots.ramp, slots.under].contains(&slot))?;
        let collision = Collision::of_tile(tiles, tile.into(), solid_layers);
        let one_cell =
            |kind, is_exact| RampShape { kinds: vec![kind], offset: Cell::default(), is_exact };
        let shape = if slot == slots.under {
            one_cell(TileKind::Solid, inset == 0.0 && collision.mismatch(false).is_none())
        } else {
            RampShape::of(tiles, tile.into(), solid_layers, inset)
                .filter(|shape| shape.kinds.contains(&slots.kind))
                .unwrap_or_else(|| one_cell(slots.kind, false))
        };
        let ramp = if slot == slots.under { slots.kind } else { shape.kinds[0] };
        Some(Self { tile, slot, shape, layers: collision.layers, ramp, weight: listing.weight })
    }

    pub fn is_under(&self) -> bool {
        self.shape.kinds[0].is_solid()
    }

    /// Each cell that it stands for, counted from the one that it is painted into.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, TileKind)> {
        (0..).zip(&self.shape.kinds).map(|(x, kind)| (self.shape.offset + Cell::new(x, 0), *kind))
    }

    /// None for a tile that is off its column, since versions of Godot differ in where they draw
    /// that when it is flipped.
    fn mirrored(&self) -> Option<Self> {
        let [kind] = self.shape.kinds[..] else { return None };
        (self.shape.offset.x == 0).then(|| Self {
            tile: LayerTile { alternative: self.tile.alternative ^ TileId::FLIP_H, ..self.tile },
            shape: RampShape { kinds: vec![kind.mirrored()], ..self.shape },
            ramp: self.ramp.mirrored(),
            ..*self
        })
    }
}

#[derive(Clone, Default)]
pub struct RampSet {
    pub tiles: Vec<RampTile>,
}

impl RampSet {
    /// A ramp that is drawn in only one direction is flipped for the other.
    pub fn new(mut tiles: Vec<RampTile>) -> Self {
        let is_lacking = |flipped: &RampTile| {
            !tiles
                .iter()
                .any(|own| own.ramp == flipped.ramp && own.is_under() == flipped.is_under())
        };
        let flipped: Vec<RampTile> =
            tiles.iter().filter_map(RampTile::mirrored).filter(is_lacking).collect();
        tiles.extend(flipped);
        Self { tiles }
    }

    pub fn has(&self, kind: TileKind) -> bool {
        self.tiles.iter().any(|tile| tile.shape.kinds.contains(&kind))
    }

    pub fn has_all(&self, kinds: &[TileKind]) -> bool {
        kinds.iter().all(|kind| self.has(*kind))
    }

    /// Gives each tile with the cell to paint it into, or else the first ramp that has no tile.
    pub fn lay(&self, grid: &Grid, seed: u32) -> Result<Vec<(Cell, &RampTile)>, Cell> {
        let mut laid = Vec::new();
        if grid.is_plain() {
            return Ok(laid);
        }
        let mut covered: Vec<Cell> = Vec::new();
        for (cell, kind) in grid.filled_cells().filter(|(_, kind)| kind.ramp_heights().is_some()) {
            if let Some(index) = covered.iter().position(|other| *other == cell) {
                covered.swap_remove(index);
                continue;
            }
            let fits = |tile: &RampTile| {
                (cell.x..).zip(&tile.shape.kinds).all(|(x, kind)| grid.kind_at(x, cell.y) == *kind)
            };
            let ramp = self.pick(seed, cell, fits).ok_or(cell)?;
            laid.push((cell - ramp.shape.offset, ramp));
            covered.extend((1..ramp.shape.kinds.len() as i32).map(|x| cell + Cell::new(x, 0)));

            // The tile for under a ramp has no edges, so ground that ends there keeps its own tile.
            let below = cell + Cell::new(0, 1);
            let sides = LEFT | RIGHT | DOWN;
            if ramp.shape.is_in_its_cell()
                && grid.kind_at(below.x, below.y).is_solid()
                && neighbours_of_kind(grid, below, TileKind::Solid) & sides == sides
            {
                let under = self.pick(seed, below, |tile| tile.is_under() && tile.ramp == kind);
                laid.extend(under.map(|tile| (below, tile)));
            }
        }
        Ok(laid)
    }

    fn pick(&self, seed: u32, cell: Cell, suits: impl Fn(&RampTile) -> bool) -> Option<&RampTile> {
        let suited: Vec<&RampTile> = self.tiles.iter().filter(|tile| suits(tile)).collect();
        pick_for(suited.iter().map(|tile| tile.weight), seed, cell).map(|index| suited[index])
    }
}

/// The kinds of ramp that a map has.
pub fn ramps_in(grid: &Grid) -> Vec<TileKind> {
    let mut kinds = Vec::new();
    if !grid.is_plain() {
        for (_, kind) in grid.filled_cells().filter(|(_, kind)| kind.is_shaped()) {
            kinds.extend((!kinds.contains(&kind) && kind.ramp_heights().is_some()).then_some(kind));
        }
    }
    kinds
}

/// The index of the ground that a map uses throughout. Only one that has the map's ramps is taken,
/// if any has.
pub fn pick_ground<'a>(
    grounds: impl Iterator<Item = (&'a RampSet, f64)> + Clone,
    seed: u32,
    ramps: &[TileKind],
) -> usize {
    let is_possible = grounds.clone().any(|(set, _)| set.has_all(ramps));
    let weights =
        grounds.map(|(set, weight)| if is_possible && !set.has_all(ramps) { 0.0 } else { weight });
    pick_for(weights, seed, Cell::new(-1, -1)).unwrap_or(0)
}
