//! Reads what a TileMapLayer's cells can do to the player.

use std::collections::HashMap;

use foothold_core::check::doubt::Unknown;
use foothold_core::check::tracing::{Shape, StampId};
use foothold_core::{Material, Point, TileKind};
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;

use super::changes::Change;
use super::error::CheckError;
use super::palette::Palette;
use super::reading::{IgnoreReason, LevelReader};
use super::scripts::Signs;
use super::shapes::{corners_of, faces_up, skin_on};
use crate::engine::{global_transform_of, in_editor};
use crate::tiles::cells::cells_in;
use crate::tiles::names::{art_names, custom_names, names_a_hazard};
use crate::tiles::physics::{Polygon, is_deep};
use crate::tiles::tile_set::{TileId, check_shape};
use crate::units::{cell_vector, point_vector};

/// What is the same for all cells of a layer.
struct Layer {
    tiles: Gd<TileSet>,
    in_world: Transform2D,
    /// Of a cell, in the layer's own pixels.
    size: Vector2,
    /// The steps from one column and from one row to the next, in tiles.
    steps: [Point; 2],
    is_enabled: bool,
    is_off: bool,
    may_come_on: bool,
    is_a_hazard: bool,
    /// Whether its tiles' custom data and names count.
    takes_clues: bool,
    mark: Option<Material>,
    change: Option<Change>,
}

/// What is the same for each cell of one tile.
#[derive(Default)]
struct Tile {
    /// In tiles, from the middle of its cell.
    shapes: Vec<Shape>,
    /// Each with its outline in the layer's pixels, from the middle of its cell.
    doubts: Vec<(Change, Vec<Vector2>)>,
    collides: bool,
    hurts: bool,
    is_passed_through: bool,
    is_a_scene: bool,
}

impl Layer {
    fn whole_cell(&self) -> Vec<Vector2> {
        corners_of(Rect2::new(-self.size / 2.0, self.size)).to_vec()
    }

    fn shape(&self, material: Material, points: &[Vector2]) -> Shape {
        let in_tiles = |point: &Vector2| {
            self.steps[0] * (f64::from(point.x) / f64::from(self.size.x))
                + self.steps[1] * (f64::from(point.y) / f64::from(self.size.y))
        };
        Shape::new(material, points.iter().map(in_tiles).collect())
    }

    /// For a marked tile that has no shape to tell where its ladder or its spring is.
    fn usual_shapes(&self, mark: Material) -> impl Iterator<Item = Shape> {
        let kind = if mark == Material::Ladder { TileKind::Ladder } else { TileKind::Spring };
        let in_pixels = |at: &Point| (point_vector(*at) - Vector2::splat(0.5)) * self.size;
        let outlines = kind.parts().iter().map(move |part| part.corners.iter().map(in_pixels));
        outlines.map(move |points| self.shape(mark, &points.collect::<Vec<_>>()))
    }

    /// Whether its cells are those of the grid, which may be mirrored from left to right.
    fn lies_on_the_grid(&self, origin: Point) -> bool {
        let [across, down] = self.steps;
        let errors = [across.x.abs() - 1.0, across.y, down.x, down.y - 1.0];
        let offsets = [origin.x, origin.y].map(|offset| offset - offset.round());
        errors.iter().chain(&offsets).all(|error| error.abs() < 1e-6)
    }
}

impl LevelReader<'_> {
    pub fn add_layer(&mut self, node: &Gd<TileMapLayer>, is_main: bool) -> Result<(), CheckError> {
        // An old TileMap has the script and the groups of its layers.
        let owner = node
            .get_parent()
            .filter(|parent| parent.is_class("TileMap"))
            .unwrap_or_else(|| node.clone().upcast());
        let Some(layer) = self.layer_of(node, &owner) else { return Ok(()) };
        let script = owner.get_script().filter(|_| layer.tiles.get_physics_layers_count() > 0);
        if script.as_ref().is_some_and(|script| Signs::of(script).paints_cells) {
            self.doubt_everywhere(&owner, "has a script that paints cells");
        }
        let origin = self.in_tiles(layer.in_world.origin);
        let mut known: Vec<(TileId, Tile, StampId)> = Vec::new();
        let mut indices: HashMap<TileId, usize> = HashMap::new();
        let mut index = 0;
        let mut cells = Vec::new();
        for (cell, id) in cells_in(&node.get_tile_map_data_as_array()) {
            // Most cells have the tile of the cell before them.
            if known.get(index).is_none_or(|(last, ..)| *last != id) {
                index = *indices.entry(id).or_insert_with(|| {
                    let tile = self.tile_of(&layer, id);
                    let stamp = self.reading.shapes.add_stamp(tile.shapes.clone());
                    known.push((id, tile, stamp));
                    known.len() - 1
                });
            }
            let (_, tile, stamp) = &known[index];
            let [x, y] = [cell.x, cell.y].map(|whole| f64::from(whole) + 0.5);
            self.reading.shapes.place(*stamp, origin + layer.steps[0] * x + layer.steps[1] * y);
            if is_main && (!tile.shapes.is_empty() || !tile.doubts.is_empty() || tile.is_a_scene) {
                cells.push((cell, index));
            }
            let place =
                || layer.in_world.translated_local(Vector2::new(x as f32, y as f32) * layer.size);
            for ((why, unknown), points) in &tile.doubts {
                self.doubt(&owner, why, *unknown, place(), points);
            }
            if script.is_some()
                && !layer.is_off
                && !tile.hurts
                && let Some(why) = why_a_script_changes(&owner, cell_vector(cell), tile.collides)
            {
                self.doubt(&owner, why, Unknown::Shape, place(), &layer.whole_cell());
            }
        }
        if known.iter().any(|(_, tile, _)| !tile.shapes.is_empty()) {
            check_shape(&layer.tiles)?;
        }
        if known.iter().any(|(_, tile, _)| tile.is_passed_through) && !self.is_built(node) {
            self.ignore(&owner, IgnoreReason::TilesPassedThrough);
        }
        if is_main && script.is_none() && layer.lies_on_the_grid(origin) {
            let tiles = known.into_iter().map(|(id, tile, _)| (id, tile.plain_ground())).collect();
            self.reading.palette = Some(Palette { layer: node.instance_id(), tiles, cells });
        }
        Ok(())
    }

    /// None for a layer that can do nothing to the player.
    fn layer_of(&mut self, layer: &Gd<TileMapLayer>, owner: &Gd<Node>) -> Option<Layer> {
        let tiles = layer.get_tile_set()?;
        if let Some(reason) = self.why_elsewhere(owner) {
            self.ignore(owner, reason);
            return None;
        }
        let change = self.change_of(owner);
        let is_off = !layer.is_enabled() || !layer.is_collision_enabled();
        let may_come_on =
            is_off && !self.is_built(layer) && (change.is_some() || owner.get_script().is_some());
        let in_world = global_transform_of(&layer.clone().upcast());
        let size = tiles.get_tile_size().to_vector2();
        // The main layer's steps have to be exactly 1, or far cells would drift off the grid.
        let steps = [in_world.a * size.x, in_world.b * size.y].map(|step| {
            let tiles = step / self.tile_size();
            Point::new(tiles.x.into(), tiles.y.into())
        });
        let is_kinematic = layer.is_using_kinematic_bodies();
        (layer.is_enabled() || may_come_on).then(|| Layer {
            is_enabled: layer.is_enabled(),
            is_a_hazard: self.is_in(owner, &self.options.hazard_group),
            // The applier has given the map's tiles the collision that was proven, and its hazards,
            // ladders and springs their areas.
            takes_clues: !self.is_built(layer) && !self.is_in(owner, &self.options.harmless_group),
            mark: self.mark_of(owner).map(|(mark, _)| mark),
            change: is_kinematic
                .then_some(("has kinematic bodies, so it is meant to move", Unknown::Path))
                .or(change),
            tiles,
            in_world,
            size,
            steps,
            is_off,
            may_come_on,
        })
    }

    fn tile_of(&self, layer: &Layer, id: TileId) -> Tile {
        let Layer { tiles, takes_clues, .. } = layer;
        let Some(data) = id.existing_data(tiles) else {
            return Tile { is_a_scene: true, ..Tile::default() };
        };
        let has_bodies = !layer.is_off || layer.may_come_on;
        let polygons = if has_bodies { id.polygons(tiles) } else { Vec::new() };
        let is_named_a_hazard =
            |names: Vec<GString>| *takes_clues && names.iter().any(names_a_hazard);
        let mut tile = Tile {
            collides: polygons.iter().any(|polygon| polygon.layers & self.player.mask != 0),
            hurts: layer.is_a_hazard || is_named_a_hazard(custom_names(tiles, &data)),
            ..Tile::default()
        };
        if layer.may_come_on && (tile.collides || (tile.hurts && !layer.is_enabled)) {
            let unknown = layer.change.map_or(Unknown::Effect, |change| change.1);
            tile.doubts.push((("is off, and may be switched on", unknown), layer.whole_cell()));
        }
        if !layer.is_enabled {
            return tile;
        } else if tile.hurts {
            let mut outlines: Vec<_> = polygons.iter().map(|shape| shape.points.to_vec()).collect();
            outlines.extend(polygons.is_empty().then(|| layer.whole_cell()));
            tile.shapes.extend(outlines.iter().map(|points| layer.shape(Material::Hazard, points)));
            return tile;
        }
        let own_mark = self.mark_of_tile(tiles, &data).filter(|_| *takes_clues);
        let mark = own_mark.or(layer.mark);
        let polygons = if layer.is_off { Vec::new() } else { polygons };
        if mark.is_none() && !polygons.is_empty() && is_named_a_hazard(art_names(tiles, id, &data))
        {
            let why = "has tiles that are named like hazards";
            tile.doubts.push(((why, Unknown::Effect), layer.whole_cell()));
        }
        for polygon in &polygons {
            self.add_polygon(layer, polygon, mark, &mut tile);
        }
        if let Some(mark) = mark.filter(|mark| tile.shapes.iter().all(|own| own.material != *mark))
        {
            if mark == Material::Ladder || tile.shapes.is_empty() {
                tile.shapes.extend(layer.usual_shapes(mark));
            } else {
                let skins: Vec<Shape> =
                    tile.shapes.iter().flat_map(|own| skin_on(own, mark)).collect();
                tile.shapes.extend(skins);
            }
            tile.doubts.extend(layer.change.map(|change| (change, layer.whole_cell())));
        }
        tile
    }

    fn add_polygon(
        &self,
        layer: &Layer,
        polygon: &Polygon,
        mark: Option<Material>,
        tile: &mut Tile,
    ) {
        let points = polygon.points.to_vec();
        let mut unread = None;
        let material = if polygon.layers & self.player.mask != 0 {
            unread = why_unread(layer, polygon).map(|why| (why, Unknown::Shape));
            if polygon.is_one_way { Material::OneWay } else { Material::Solid }
        } else if let Some(mark) = mark {
            mark
        } else if polygon.layers & self.ladder_layers != 0 {
            Material::Ladder
        } else if polygon.layers & self.player.sensed != 0 {
            let why = "has tiles that an area or a cast of the player looks for";
            return tile.doubts.push(((why, Unknown::Effect), points));
        } else {
            tile.is_passed_through = true;
            return;
        };
        tile.shapes.push(layer.shape(material, &points));
        let doubts = [unread, layer.change].into_iter().flatten();
        tile.doubts.extend(doubts.map(|doubt| (doubt, points.clone())));
    }
}

impl Tile {
    /// Its shapes from the corner of its cell, if they are all that there is to it.
    fn plain_ground(self) -> Vec<Shape> {
        let is_ground =
            |shape: &Shape| matches!(shape.material, Material::Solid | Material::OneWay);
        if !self.doubts.is_empty() || !self.shapes.iter().all(is_ground) {
            return Vec::new();
        }
        self.shapes.iter().map(|shape| shape.moved(Point::new(0.5, 0.5))).collect()
    }
}

fn why_unread(layer: &Layer, polygon: &Polygon) -> Option<&'static str> {
    if polygon.carries() {
        Some("has tiles with a constant velocity")
    } else if !polygon.is_one_way {
        None
    } else if !faces_up(layer.in_world) {
        Some("has one-way tiles that do not face up")
    } else {
        is_deep(polygon.one_way_margin, layer.size.y)
            .then_some("has one-way tiles with a large margin")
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
