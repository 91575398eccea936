//! Offers an edit that mends a broken level, in the tiles of the level's own layer.

use foothold_core::check::doubt::{Doubt, Judgement, Status};
use foothold_core::check::examiner::Examiner;
use foothold_core::{Cell, Point};
use godot::prelude::*;

use super::palette::Brush;
use super::placing::Placed;
use super::reading::Reading;
use crate::tiles::tile_set::TileId;
use crate::units::cell_vector;

/// Tiles that are proven to mend a fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// The TileMapLayer to paint on.
    pub layer: InstanceId,
    /// In the layer's coordinates.
    pub tiles: Vec<(Cell, TileId)>,
    /// The same cells in the checked level's.
    pub cells: Vec<Cell>,
    /// The level's status after the edit.
    pub status: Status,
}

impl Offer {
    pub(super) fn find(
        examiner: &Examiner,
        reading: &Reading,
        Placed { level, origin, frame, .. }: &Placed,
        doubts: &[Doubt],
        broken: &Judgement,
    ) -> Option<Self> {
        let palette = reading.palette.as_ref()?;
        let brush = Brush::new(palette)?;
        let is_free = |cell: Cell| brush.is_free(frame.name_of(cell));
        let raised = Point::new(0.0, origin.y.floor() - origin.y);
        brush.floors().find_map(|shapes| {
            let tile: Vec<_> = shapes.iter().map(|shape| shape.moved(raised)).collect();
            let mend =
                examiner.mend(level, reading.objective(), doubts, broken, &tile, &is_free)?;
            let mut row: Vec<Cell> = mend.cells.iter().map(|cell| frame.name_of(*cell)).collect();
            row.sort_unstable();
            let tiles = row.iter().map(|cell| Some((*cell, brush.tile_for(shapes, *cell, &row)?)));
            let tiles = tiles.collect::<Option<_>>()?;
            Some(Self { layer: palette.layer, tiles, cells: mend.cells, status: mend.status })
        })
    }

    pub fn description(&self) -> String {
        let place = match &self.tiles[..] {
            [(first, _), .., (last, _)] => format!("from {first} to {last}"),
            tiles => tiles.iter().map(|(cell, _)| format!("in {cell}")).collect(),
        };
        let outcome = match self.status {
            Status::Holds => "the level then holds",
            Status::Unsure => "that mends this fault",
            Status::Broken => "that mends one fault, and others remain",
        };
        format!("add a platform {place}: {outcome}")
    }

    pub fn to_dictionary(&self) -> VarDictionary {
        let describe = |(cell, tile): &(Cell, TileId)| {
            vdict! {
                "coords" => cell_vector(*cell),
                "source_id" => tile.source,
                "atlas_coords" => tile.atlas,
                "alternative_tile" => tile.alternative,
            }
        };
        let cells: Array<VarDictionary> = self.tiles.iter().map(describe).collect();
        let layer = Gd::<Node>::try_from_instance_id(self.layer).ok();
        vdict! {
            "description" => self.description(),
            "layer" => &layer.to_variant(),
            "cells" => &cells,
            "status" => self.status.name(),
        }
    }
}
