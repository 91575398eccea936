//! The wall behind tunnels, towers and caves. It is the ground's own fill, in another tone, so it suits any game's tiles.

use std::collections::HashMap;

use foothold_core::Cell;
use foothold_core::scenery::back_wall;
use godot::classes::{TileMapLayer, TileSet, TileSetAtlasSource};
use godot::prelude::*;

use super::backdrop;
use super::build::Build;
use super::layer_plan::LayerPlan;
use super::learned::{PaintRole, Painted};
use crate::catalog::Slot;
use crate::tiles::cells::paint;
use crate::tiles::tile_set::TileId;

pub const BACK_WALL: &str = "BackWall";
const TINT: Color = Color::from_rgb(0.5, 0.48, 0.58);
/// The addon's own fill is dark already, and its rock gets a shade. So its wall stands out by being paler.
const TINT_OF_OUR_FILL: Color = Color::from_rgb(1.1, 1.18, 1.25);
/// The fill is the commonest of so many tiles of the ground.
const SAMPLED_CELLS: usize = 200;

pub(super) struct BackWall {
    pub tile_set: Gd<TileSet>,
    pub place: Transform2D,
    pub tint: Color,
    /// They are sorted by column.
    pub cells: Vec<(Cell, TileId)>,
}

impl Build {
    /// None if the map needs none. Its tiles come from those that the ground is painted with.
    pub(super) fn back_wall(&self, plans: &[LayerPlan], learned: &[Painted]) -> Option<BackWall> {
        let cells = back_wall(self.blueprint.stage().filter(|_| self.back_walls)?);
        if cells.is_empty() {
            return None;
        }
        let of_a_brush = plans.iter().flatten().find(|brushed| brushed.slot == Slot::Ground);
        let (tile_set, place, ground) = match of_a_brush {
            Some(brushed) => {
                (brushed.brush.tile_set.clone(), self.place_of(brushed), &brushed.cells)
            }
            None => {
                let parts = learned.iter().filter(|part| part.part == PaintRole::Ground);
                let part = parts.max_by_key(|part| part.cells.len())?;
                let tile_set =
                    self.asset_set.looks.as_ref()?.layers[part.layer].bind().get_tile_set()?;
                let raised = Vector2::new(0.0, -part.inset * self.scale().size().y);
                (tile_set, Transform2D::IDENTITY.translated(raised), &part.cells)
            }
        };
        let grid = &self.blueprint.level().grid;
        let is_buried = |Cell { x, y }: Cell| {
            [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .iter()
                .all(|(dx, dy)| grid.kind_at(x + dx, y + dy).is_solid())
        };
        let mut counts: HashMap<TileId, usize> = HashMap::new();
        let buried = ground.iter().filter(|(cell, _)| is_buried(*cell)).take(SAMPLED_CELLS);
        let sampled: Vec<TileId> = buried.map(|(_, tile)| *tile).collect();
        sampled.iter().for_each(|tile| *counts.entry(*tile).or_default() += 1);
        let fill = *sampled.iter().max_by_key(|tile| counts[tile])?;
        // A scene tile would be a whole scene in each cell.
        tile_set.get_source(fill.source)?.try_cast::<TileSetAtlasSource>().ok()?;
        Some(BackWall {
            tile_set,
            place,
            tint: if of_a_brush.is_some_and(|brushed| brushed.brush.is_shipped) {
                TINT_OF_OUR_FILL
            } else {
                TINT
            },
            cells: cells.into_iter().map(|cell| (cell, fill)).collect(),
        })
    }
}

impl BackWall {
    pub fn into_layer(self) -> Gd<TileMapLayer> {
        let mut layer = empty_layer(&self.tile_set, self.place, self.tint);
        paint(&mut layer, self.cells.into_iter());
        layer
    }
}

pub(super) fn empty_layer(
    tile_set: &Gd<TileSet>,
    place: Transform2D,
    tint: Color,
) -> Gd<TileMapLayer> {
    let mut layer = TileMapLayer::new_alloc();
    layer.set_tile_set(tile_set);
    layer.set_transform(place);
    layer.set_modulate(tint);
    // The user's own layers may come before the map in the tree.
    layer.set_z_index(backdrop::Z_INDEX + 1);
    layer.set_collision_enabled(false);
    // By its name, since a template that is built without navigation lacks the setter.
    layer.set("navigation_enabled", &false.to_variant());
    // Godot has had this since 4.4.
    layer.set("occlusion_enabled", &false.to_variant());
    layer
}
