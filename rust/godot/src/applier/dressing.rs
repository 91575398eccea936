//! The tiles and scenes that a map is built from.

use foothold_core::autotile::{LEFT, Lookup, Neighbours, Piece, RIGHT};
use godot::classes::tile_set::CellNeighbor;
use godot::classes::{Texture2D, TileSet, TileSetAtlasSource};
use godot::prelude::*;

use super::paint::TileId;
use crate::engine::load_shipped;

/// In the order of the core's neighbour bits.
const PEERING: [CellNeighbor; 8] = [
    CellNeighbor::TOP_SIDE,
    CellNeighbor::TOP_RIGHT_CORNER,
    CellNeighbor::RIGHT_SIDE,
    CellNeighbor::BOTTOM_RIGHT_CORNER,
    CellNeighbor::BOTTOM_SIDE,
    CellNeighbor::BOTTOM_LEFT_CORNER,
    CellNeighbor::LEFT_SIDE,
    CellNeighbor::TOP_LEFT_CORNER,
];

#[derive(Clone)]
pub struct Dressing {
    pub tile_set: Gd<TileSet>,
    pub ground: Lookup<TileId>,
    pub platforms: Lookup<TileId>,
    pub player: Gd<PackedScene>,
    pub goal: Gd<PackedScene>,
    pub walker: Gd<PackedScene>,
    pub flyer: Gd<PackedScene>,
    pub sky: Gd<Texture2D>,
    /// From the farthest to the nearest, each with the share of the camera's speed that it moves at.
    pub backgrounds: Vec<(Gd<Texture2D>, f32)>,
}

impl Dressing {
    pub fn shipped() -> Result<Self, String> {
        let tile_set: Gd<TileSet> = load_shipped("art/tiles.tres")?;
        let damaged =
            || "the addon's art/tiles.tres has lost its terrains: unzip the addon again".to_owned();
        Ok(Self {
            ground: terrain(&tile_set, 0, Neighbours::MAX).ok_or_else(damaged)?,
            platforms: terrain(&tile_set, 1, LEFT | RIGHT).ok_or_else(damaged)?,
            tile_set,
            player: load_shipped("scenes/player.tscn")?,
            goal: load_shipped("scenes/goal.tscn")?,
            walker: load_shipped("scenes/wolf.tscn")?,
            flyer: load_shipped("scenes/bat.tscn")?,
            sky: load_shipped("art/village_sky.png")?,
            backgrounds: vec![
                (load_shipped("art/village_high.png")?, 0.05),
                (load_shipped("art/village_far.png")?, 0.2),
                (load_shipped("art/village_near.png")?, 0.5),
            ],
        })
    }
}

/// A lookup from the tiles' peering bits. Godot's own terrain solver is far slower, and not repeatable.
fn terrain(tile_set: &Gd<TileSet>, terrain: i32, compared: Neighbours) -> Option<Lookup<TileId>> {
    let source = tile_set.get_source(0)?.try_cast::<TileSetAtlasSource>().ok()?;
    let piece = |index| {
        let atlas = source.get_tile_id(index);
        let data = source.get_tile_data(atlas, 0).filter(|data| data.get_terrain() == terrain)?;
        let joins = PEERING
            .into_iter()
            .enumerate()
            .map(|(bit, side)| u8::from(data.get_terrain_peering_bit(side) == terrain) << bit);
        Some(Piece {
            tile: TileId { source: 0, atlas, alternative: 0 },
            joins: joins.sum(),
            weight: data.get_probability().into(),
        })
    };
    Lookup::new(&(0..source.get_tiles_count()).filter_map(piece).collect::<Vec<_>>(), compared)
}
