//! Reads what a TileMapLayer's cells can do to the player.

use std::collections::HashMap;

use foothold_core::Tile;
use foothold_core::check::doubt::Unknown;
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;

use super::error::CheckError;
use super::reading::{IgnoreReason, LevelReader};
use super::scripts::Signs;
use super::shapes::{corners_of, faces_up};
use crate::engine::{global_transform_of, in_editor};
use crate::tiles::cells::cells_in;
use crate::tiles::names::{art_names, custom_names, names_a_hazard};
use crate::tiles::physics::{Polygon, is_deep};
use crate::tiles::tile_set::{TileId, check_shape};
use crate::units::cell_vector;

/// What is the same for each cell of one tile.
struct Known {
    polygons: Vec<Polygon>,
    /// Whether its custom data says so.
    hurts: bool,
    /// Whether only the name of its atlas, image or terrain does.
    may_hurt: bool,
}

impl Known {
    fn of(tile: TileId, tiles: &Gd<TileSet>, has_bodies: bool) -> Self {
        let data = tile.existing_data(tiles);
        Self {
            polygons: if has_bodies { tile.polygons(tiles) } else { Vec::new() },
            hurts: data
                .iter()
                .flat_map(|data| custom_names(tiles, data))
                .any(|name| names_a_hazard(&name)),
            may_hurt: data
                .iter()
                .flat_map(|data| art_names(tiles, tile, data))
                .any(|name| names_a_hazard(&name)),
        }
    }
}

impl LevelReader<'_> {
    pub fn add_layer(&mut self, layer: &Gd<TileMapLayer>) -> Result<(), CheckError> {
        let Some(tiles) = layer.get_tile_set() else { return Ok(()) };
        // An old TileMap has the script and the groups of its layers.
        let node = layer
            .get_parent()
            .filter(|parent| parent.is_class("TileMap"))
            .unwrap_or_else(|| layer.clone().upcast());
        if let Some(reason) = self.why_elsewhere(&node) {
            self.ignore(&node, reason);
            return Ok(());
        }
        let change = self.change_of(&node);
        let script = node.get_script();
        let is_off = !layer.is_enabled() || !layer.is_collision_enabled();
        let may_come_on = is_off && !self.is_built(layer) && (change.is_some() || script.is_some());
        if !layer.is_enabled() && !may_come_on {
            return Ok(());
        }
        let has_physics = tiles.get_physics_layers_count() > 0;
        if has_physics && script.as_ref().is_some_and(|script| Signs::of(script).paints_cells) {
            self.doubt_everywhere(&node, "has a script that paints cells");
        }
        let is_a_hazard = self.is_in(&node, &self.options.hazard_group);
        // The applier has given the map's tiles the collision that was proven, and its hazards
        // their areas.
        let takes_clues = !self.is_built(layer) && !self.is_in(&node, &self.options.harmless_group);
        let in_world = global_transform_of(&layer.clone().upcast());
        let size = tiles.get_tile_size().to_vector2();
        let whole_cell = corners_of(Rect2::new(-size / 2.0, size));
        let is_kinematic = layer.is_using_kinematic_bodies();
        let change = is_kinematic
            .then_some(("has kinematic bodies, so it is meant to move", Unknown::Path))
            .or(change);
        let mut known: HashMap<TileId, Known> = HashMap::new();
        let mut is_passed_through: bool = false;
        for (cell, tile) in cells_in(&layer.get_tile_map_data_as_array()) {
            let Known { polygons, hurts, may_hurt } = known
                .entry(tile)
                .or_insert_with(|| Known::of(tile, &tiles, !is_off || may_come_on));
            let place = in_world
                .translated_local((cell_vector(cell).to_vector2() + Vector2::splat(0.5)) * size);
            let collides = polygons.iter().any(|polygon| polygon.layers & self.player.mask != 0);
            let hurts = is_a_hazard || (*hurts && takes_clues);
            if may_come_on && (collides || (hurts && !layer.is_enabled())) {
                let unknown = change.map_or(Unknown::Effect, |change| change.1);
                self.doubt(&node, "is off, and may be switched on", unknown, place, &whole_cell);
            }
            if !layer.is_enabled() || (is_off && !hurts) {
                continue;
            } else if hurts {
                check_shape(&tiles)?;
                for polygon in polygons.iter() {
                    self.add(Tile::Hazard, place, polygon.points.as_slice());
                }
                if polygons.is_empty() && tile.existing_data(&tiles).is_some() {
                    self.add(Tile::Hazard, place, &whole_cell);
                }
                continue;
            }
            if *may_hurt && takes_clues && !polygons.is_empty() {
                self.doubt(
                    &node,
                    "has tiles that are named like hazards",
                    Unknown::Effect,
                    place,
                    &whole_cell,
                );
            }
            for polygon in polygons.iter() {
                let points = polygon.points.as_slice();
                if polygon.layers & self.player.mask == 0 {
                    match polygon.layers & self.player.sensed {
                        0 => is_passed_through = true,
                        _ => self.doubt(
                            &node,
                            "has tiles that an area or a cast of the player looks for",
                            Unknown::Effect,
                            place,
                            points,
                        ),
                    }
                    continue;
                }
                check_shape(&tiles)?;
                self.add(
                    if polygon.is_one_way { Tile::Platform } else { Tile::Solid },
                    place,
                    points,
                );
                let unread = if polygon.carries() {
                    Some("has tiles with a constant velocity")
                } else if !polygon.is_one_way {
                    None
                } else if !faces_up(in_world) {
                    Some("has one-way tiles that do not face up")
                } else {
                    is_deep(polygon.one_way_margin, size.y)
                        .then_some("has one-way tiles with a large margin")
                };
                let doubts = [unread.map(|why| (why, Unknown::Shape)), change];
                for (why, unknown) in doubts.into_iter().flatten() {
                    self.doubt(&node, why, unknown, place, points);
                }
            }
            if script.is_some()
                && has_physics
                && let Some(why) = why_a_script_changes(&node, cell_vector(cell), collides)
            {
                self.doubt(&node, why, Unknown::Shape, place, &whole_cell);
            }
        }
        if is_passed_through && !self.is_built(layer) {
            self.ignore(&node, IgnoreReason::TilesPassedThrough);
        }
        Ok(())
    }
}

/// A script that has the engine's hook is taken to change only the cells that it asks to. Those may
/// gain collision too.
fn why_a_script_changes(node: &Gd<Node>, cell: Vector2i, collides: bool) -> Option<&'static str> {
    const ASKS: &str = "_use_tile_data_runtime_update";
    if !node.has_method(ASKS) {
        return collides.then_some("has a script, which may change its cells");
    }
    let can_be_asked = node.is_class("TileMapLayer")
        && (!in_editor() || node.get_script().is_some_and(|script| script.is_tool()));
    let is_changed = !can_be_asked || node.clone().call(ASKS, &[cell.to_variant()]).booleanize();
    is_changed.then_some("has a script that changes its tiles in _tile_data_runtime_update")
}
