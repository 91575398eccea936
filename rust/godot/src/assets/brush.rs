//! The tiles of one family of slots, ready to paint with.

use foothold_core::autotile::{LEFT, Lookup, Neighbours, Piece, RIGHT, UP};
use foothold_core::{Cell, TileKind};
use godot::classes::TileSet;
use godot::prelude::*;

use super::AssetError;
use super::ramps::{RampSet, RampTile, pick_ground};
use crate::catalog::listing::{Content, Listing};
use crate::catalog::{Slot, shipped};
use crate::tiles::physics::Collision;
use crate::tiles::tile_set::{TerrainTiles, TileId};

pub struct Brush {
    pub tile_set: Gd<TileSet>,
    pub is_shipped: bool,
    /// A map uses one of these throughout, since the tiles of two terrains do not join.
    pub styles: Vec<BrushVariant>,
}

/// One way to paint a slot: with a terrain, or with all of the slot's single tiles.
pub struct BrushVariant {
    pub lookup: Lookup<TileId>,
    pub weight: f64,
    pub tiles: Vec<(TileId, Collision)>,
    /// How far below the cell's top the art has the surface that feet stand on, in tiles.
    pub inset: f32,
    /// Only the ground has any.
    pub ramps: RampSet,
    /// The terrain set and the terrain that it is.
    terrain: Option<[i32; 2]>,
}

impl Brush {
    /// None if no listing is a tile or a terrain.
    pub fn new(
        listings: &[Listing],
        own_tiles: Option<&Gd<TileSet>>,
        solid_layers: u32,
    ) -> Result<Option<Self>, AssetError> {
        let Some(first) = listings.first() else { return Ok(None) };
        let is_shipped = first.label.is_none();
        let family = first.slot.family();
        let tile_set =
            own_tiles.filter(|_| !is_shipped).cloned().map_or_else(shipped::tile_set, Ok)?;
        let solid_layers = if is_shipped { u32::MAX } else { solid_layers };
        let matched = match family {
            Slot::Ground => Neighbours::MAX,
            Slot::Platform | Slot::Cloud => LEFT | RIGHT,
            Slot::Ladder => UP,
            _ => 0,
        };
        let mut singles: Vec<Piece<TileId>> = Vec::new();
        let mut terrains: Vec<(TerrainTiles, Option<&Listing>)> = Vec::new();
        for listing in listings {
            match &listing.content {
                Content::Tile(tile) => singles.push(Piece {
                    tile: *tile,
                    joins: listing.slot.joins(),
                    weight: listing.weight,
                }),
                Content::Terrain(terrain) => terrains.push((terrain.clone(), Some(listing))),
                Content::Scene(_) | Content::Image(_) | Content::Learned(_) => {}
            }
        }
        if terrains.is_empty() {
            terrains.push((TerrainTiles { pieces: Vec::new(), compared: matched }, None));
        }
        let of_singles = singles
            .iter()
            .filter(|piece| piece.joins == family.joins())
            .map(|piece| piece.weight)
            .sum::<f64>();
        let of_singles = if of_singles > 0.0 { of_singles } else { 1.0 };
        let style = |(TerrainTiles { pieces, compared }, listing): (_, Option<&Listing>)| {
            // A row of cells has no corners, so a terrain of corners is drawn as the top of a thick
            // one.
            let pieces = if family != Slot::Ground && compared & matched == 0 {
                pieces.into_iter().map(as_a_top).collect()
            } else {
                pieces
            };
            let compared =
                if compared & matched == 0 && matched != 0 { Neighbours::MAX } else { compared };
            let variant = BrushVariant::new(
                &tile_set,
                &[pieces, singles.clone()].concat(),
                compared,
                listing.map_or(of_singles, |listing| listing.weight),
                solid_layers,
            )?;
            Some(BrushVariant { terrain: listing.and_then(|listing| listing.terrain), ..variant })
        };
        let styles: Vec<BrushVariant> = terrains.into_iter().filter_map(style).collect();
        Ok((!styles.is_empty()).then_some(Self { tile_set, is_shipped, styles }))
    }

    /// Gives each style of the ground the ramps that join it. They are tiles of the same TileSet.
    pub fn add_ramps(&mut self, listings: &[Listing], solid_layers: u32) {
        let solid_layers = if self.is_shipped { u32::MAX } else { solid_layers };
        for style in &mut self.styles {
            let tile_of = |listing: &Listing| {
                let Content::Tile(tile) = listing.content else { return None };
                let joins = listing.terrain.zip(style.terrain).is_none_or(|(own, its)| own == its);
                RampTile::new(listing, tile.in_layer(0), &self.tile_set, solid_layers, style.inset)
                    .filter(|_| joins)
            };
            style.ramps = RampSet::new(listings.iter().filter_map(tile_of).collect());
        }
    }

    /// The style of a map with this seed, and with these kinds of ramp.
    pub fn style(&self, seed: u32, ramps: &[TileKind]) -> &BrushVariant {
        let styles = self.styles.iter().map(|style| (&style.ramps, style.weight));
        &self.styles[pick_ground(styles, seed, ramps)]
    }
}

/// Lets a piece of a terrain of corners join sideways where its lower corners do.
fn as_a_top(piece: Piece<TileId>) -> Piece<TileId> {
    let lower_right = RIGHT << 1;
    let lower_left = LEFT >> 1;
    let sides = (piece.joins & lower_right) >> 1 | (piece.joins & lower_left) << 1;
    Piece { joins: piece.joins & !(lower_right | lower_left) | sides, ..piece }
}

impl BrushVariant {
    fn new(
        tile_set: &Gd<TileSet>,
        pieces: &[Piece<TileId>],
        compared: Neighbours,
        weight: f64,
        solid_layers: u32,
    ) -> Option<Self> {
        let lookup = Lookup::new(pieces, compared)?;
        let collision = |tile: TileId| {
            tile.data(tile_set)
                .map_or(Collision::NONE, |data| Collision::of(tile_set, &data, solid_layers))
        };
        let inset = collision(lookup.pick(!UP, 0, Cell::default())).inset;
        Some(Self {
            tiles: pieces.iter().map(|piece| (piece.tile, collision(piece.tile))).collect(),
            lookup,
            weight,
            inset,
            ramps: RampSet::default(),
            terrain: None,
        })
    }

    /// The physics layers that its tiles are on.
    pub fn layers(&self) -> u32 {
        self.tiles.iter().fold(0, |layers, (_, collision)| layers | collision.layers)
    }
}
