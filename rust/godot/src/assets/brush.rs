//! The tiles of one family of slots, ready to paint with.

use foothold_core::autotile::{LEFT, Lookup, Neighbours, Piece, RIGHT, UP};
use foothold_core::{Cell, pick_for};
use godot::classes::TileSet;
use godot::prelude::*;

use super::AssetError;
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
            _ => 0,
        };
        let mut singles: Vec<Piece<TileId>> = Vec::new();
        let mut terrains: Vec<(TerrainTiles, f64)> = Vec::new();
        for listing in listings {
            match &listing.content {
                Content::Tile(tile) => singles.push(Piece {
                    tile: *tile,
                    joins: listing.slot.joins(),
                    weight: listing.weight,
                }),
                Content::Terrain(terrain) => terrains.push((terrain.clone(), listing.weight)),
                Content::Scene(_) | Content::Image(_) | Content::Learned(_) => {}
            }
        }
        if terrains.is_empty() {
            let weight = singles
                .iter()
                .filter(|piece| piece.joins == family.joins())
                .map(|piece| piece.weight)
                .sum::<f64>();
            terrains.push((
                TerrainTiles { pieces: Vec::new(), compared: matched },
                if weight > 0.0 { weight } else { 1.0 },
            ));
        }
        let style = |(TerrainTiles { pieces, compared }, weight): (TerrainTiles, f64)| {
            // A row of cells has no corners, so a terrain of corners is drawn as the top of a thick
            // one.
            let pieces = if family != Slot::Ground && compared & matched == 0 {
                pieces.into_iter().map(as_a_top).collect()
            } else {
                pieces
            };
            let compared =
                if compared & matched == 0 && matched != 0 { Neighbours::MAX } else { compared };
            BrushVariant::new(
                &tile_set,
                &[pieces, singles.clone()].concat(),
                compared,
                weight,
                solid_layers,
            )
        };
        let styles: Vec<BrushVariant> = terrains.into_iter().filter_map(style).collect();
        Ok((!styles.is_empty()).then_some(Self { tile_set, is_shipped, styles }))
    }

    pub fn style(&self, seed: u32) -> &BrushVariant {
        &self.styles[pick_for(
            self.styles.iter().map(|style| style.weight),
            seed,
            Cell::new(-1, -1),
        )
        .unwrap_or(0)]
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
        })
    }

    /// The physics layers that its tiles are on.
    pub fn layers(&self) -> u32 {
        self.tiles.iter().fold(0, |layers, (_, collision)| layers | collision.layers)
    }
}
