//! Reads a TileSet: its tiles, terrains and collision. Nothing here changes one.

use foothold_core::autotile::guess::Outline;
use foothold_core::autotile::{CORNERS, Neighbours, Piece, SIDES};
use godot::classes::tile_set::{CellNeighbor, TerrainMode, TileShape};
use godot::classes::{Geometry2D, TileData, TileSet, TileSetAtlasSource};
use godot::prelude::*;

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
/// How far a collision polygon may be from a cell's edge and still count as on it, in tiles.
const TOLERANCE: f32 = 0.004;

/// A tile of a TileSet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId {
    pub source: i32,
    pub atlas: Vector2i,
    pub alternative: i32,
}

impl std::fmt::Display for TileId {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "tile {} of source {}", self.atlas, self.source)?;
        if self.alternative != 0 {
            write!(out, ", alternative {}", self.alternative)
        } else {
            Ok(())
        }
    }
}

impl TileId {
    /// The bits of `alternative` that flip or transpose a cell.
    pub const FLIP_H: i32 = 1 << 12;
    pub const FLIP_V: i32 = 1 << 13;
    pub const TRANSPOSE: i32 = 1 << 14;
    pub const TRANSFORMS: i32 = Self::FLIP_H | Self::FLIP_V | Self::TRANSPOSE;

    /// Its data, or why it can't be painted.
    pub fn data(self, tiles: &Gd<TileSet>) -> Result<Gd<TileData>, String> {
        let Self { source, atlas: at, alternative } = self;
        let atlas = atlas(tiles, source).ok_or_else(|| {
            format!("the TileSet has no atlas with the ID {source}: correct source_id")
        })?;
        if atlas.get_texture().is_none() {
            return Err(format!("atlas {source} of the TileSet has no texture: assign one there"));
        }
        let alternative = alternative & !Self::TRANSFORMS;
        let exists = atlas.has_tile(at) && atlas.has_alternative_tile(at, alternative);
        exists.then(|| atlas.get_tile_data(at, alternative)).flatten().ok_or_else(|| {
            format!("the TileSet has no {self}: correct atlas_coords or alternative_tile")
        })
    }
}

/// A convex part of a tile's collision, around the middle of its cell.
pub struct Polygon {
    pub layers: u32,
    pub is_one_way: bool,
    pub points: PackedVector2Array,
}

impl TileId {
    /// As it is flipped and transposed.
    pub fn polygons(self, tiles: &Gd<TileSet>) -> Vec<Polygon> {
        let Ok(data) = self.data(tiles) else { return Vec::new() };
        let [flip_h, flip_v, transpose] = [12, 13, 14].map(|bit| self.alternative & 1 << bit != 0);
        let turned = |point: &Vector2| {
            let Vector2 { x, y } = if transpose { Vector2::new(point.y, point.x) } else { *point };
            Vector2::new(if flip_h { -x } else { x }, if flip_v { -y } else { y })
        };
        let mut polygons = Vec::new();
        for physics in 0..tiles.get_physics_layers_count() {
            for index in 0..data.get_collision_polygons_count(physics) {
                let (layers, is_one_way) = (
                    tiles.get_physics_layer_collision_layer(physics),
                    data.is_collision_polygon_one_way(physics, index),
                );
                let points: PackedVector2Array = data
                    .get_collision_polygon_points(physics, index)
                    .as_slice()
                    .iter()
                    .map(turned)
                    .collect();
                let pieces = if points.len() >= 3 {
                    Geometry2D::singleton().decompose_polygon_in_convex(&points)
                } else {
                    Array::new()
                };
                polygons.extend(pieces.iter_shared().map(|points| Polygon {
                    layers,
                    is_one_way,
                    points,
                }));
            }
        }
        polygons
    }
}

/// Refuses a TileSet whose cells are not rectangles in rows and columns.
pub fn check_shape(tiles: &Gd<TileSet>) -> Result<(), String> {
    let shape = match tiles.get_tile_shape() {
        TileShape::SQUARE => return Ok(()),
        TileShape::ISOMETRIC => "isometric",
        TileShape::HEXAGON => "hexagonal",
        _ => "half-offset",
    };
    Err(format!(
        "the TileSet is {shape}, and Foothold builds side-on stages from square or rectangular tiles: use a TileSet whose Tile Shape is Square"
    ))
}

pub fn atlas(tiles: &Gd<TileSet>, source: i32) -> Option<Gd<TileSetAtlasSource>> {
    tiles.has_source(source).then(|| tiles.get_source(source)?.try_cast().ok())?
}

/// The tiles of one source, with their alternatives. A source with no texture has none.
pub fn tiles_of(tiles: &Gd<TileSet>, source: i32) -> Vec<(TileId, Gd<TileData>)> {
    let Some(atlas) = atlas(tiles, source).filter(|atlas| atlas.get_texture().is_some()) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for at in (0..atlas.get_tiles_count()).map(|index| atlas.get_tile_id(index)) {
        for index in 0..atlas.get_alternative_tiles_count(at) {
            let alternative = atlas.get_alternative_tile_id(at, index);
            found.extend(
                atlas
                    .get_tile_data(at, alternative)
                    .map(|data| (TileId { source, atlas: at, alternative }, data)),
            );
        }
    }
    found
}

pub fn all_tiles(tiles: &Gd<TileSet>) -> Vec<(TileId, Gd<TileData>)> {
    (0..tiles.get_source_count())
        .flat_map(|index| tiles_of(tiles, tiles.get_source_id(index)))
        .collect()
}

/// A tile's custom data in one layer, if that is text.
pub fn custom_text(data: &Gd<TileData>, layer: i32) -> GString {
    data.get_custom_data_by_layer_id(layer).try_to_relaxed().unwrap_or_default()
}

/// The tiles of a terrain, by their peering bits. Godot's own solver is far slower, and not repeatable.
#[derive(Clone)]
pub struct Terrain {
    pub pieces: Vec<Piece<TileId>>,
    /// The neighbours that its mode matches.
    pub compared: Neighbours,
}

pub fn terrain(tiles: &Gd<TileSet>, set: i32, terrain: i32) -> Result<Terrain, String> {
    if !(0..tiles.get_terrain_sets_count()).contains(&set)
        || !(0..tiles.get_terrains_count(set)).contains(&terrain)
    {
        return Err(format!(
            "the TileSet has no terrain {terrain} in terrain set {set}: correct terrain and terrain_set"
        ));
    }
    let compared = match tiles.get_terrain_set_mode(set) {
        TerrainMode::CORNERS => CORNERS,
        TerrainMode::SIDES => SIDES,
        _ => Neighbours::MAX,
    };
    let (mut pieces, mut transitions) = (Vec::new(), Vec::new());
    for (tile, data) in all_tiles(tiles) {
        if data.get_terrain() == terrain
            && data.get_terrain_set() == set
            && data.get_probability() > 0.0
        {
            let peers: [i32; 8] = std::array::from_fn(|bit| {
                if compared & 1 << bit == 0 {
                    -1
                } else {
                    data.get_terrain_peering_bit(PEERING[bit])
                }
            });
            let joins = (0..8).map(|bit| u8::from(peers[bit] == terrain) << bit).sum();
            let meets_another = peers.iter().any(|peer| ![-1, terrain].contains(peer));
            if meets_another { &mut transitions } else { &mut pieces }.push(Piece {
                tile,
                joins,
                weight: data.get_probability().into(),
            });
        }
    }
    // A set may draw its air as a terrain too. Then its edges are all transitions.
    if pieces.iter().all(|piece| piece.joins == compared) {
        pieces.append(&mut transitions);
    }
    if pieces.is_empty() {
        return Err(format!(
            "terrain {terrain} has no tile with a texture and a probability above 0: paint it in the TileSet, or assign its atlas a texture"
        ));
    }
    Ok(Terrain { pieces, compared })
}

/// A tile's collision on the first physics layer on which it has any.
#[derive(Clone, Copy)]
pub struct Collision {
    pub outline: Outline,
    pub is_one_way: bool,
    /// How far below the cell's top it begins, in tiles.
    pub inset: f32,
    /// The physics layers that it is on.
    pub layers: u32,
    /// Whether it carries a body along, or catches feet from deep below its top.
    pub is_unusual: bool,
}

impl Collision {
    pub const NONE: Self = Self {
        outline: Outline::Nothing,
        is_one_way: false,
        inset: 0.0,
        layers: 0,
        is_unusual: false,
    };

    pub fn of(tiles: &Gd<TileSet>, data: &Gd<TileData>) -> Self {
        let is_used = |layer: &i32| {
            data.get_collision_polygons_count(*layer) > 0
                && tiles.get_physics_layer_collision_layer(*layer) != 0
        };
        let Some(layer) = (0..tiles.get_physics_layers_count()).find(is_used) else {
            return Self::NONE;
        };
        let (size, indices) =
            (tiles.get_tile_size().to_vector2(), 0..data.get_collision_polygons_count(layer));
        let in_cell = |index| {
            data.get_collision_polygon_points(layer, index)
                .as_slice()
                .iter()
                .map(|point| *point / size + Vector2::splat(0.5))
                .collect()
        };
        let polygons: Vec<Vec<Vector2>> = indices.clone().map(in_cell).collect();
        let Some(bounds) = crate::units::bounds_of(polygons.iter().flatten().copied()) else {
            return Self::NONE;
        };

        let is_near = |a: f32, b: f32| (a - b).abs() <= TOLERANCE;
        let (top, bottom) = (bounds.position.y, bounds.end().y);
        let sides =
            || polygons.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
        let along_top: f32 = sides()
            .filter(|(a, b)| is_near(a.y, top) && is_near(b.y, top))
            .map(|(a, b)| (a.x - b.x).abs())
            .sum();
        let area = |points: &Vec<Vector2>| {
            points
                .iter()
                .zip(points.iter().cycle().skip(1))
                .map(|(a, b)| a.cross(*b))
                .sum::<f32>()
                .abs()
                / 2.0
        };
        let is_box = is_near(bottom, 1.0)
            && (polygons.iter().map(area).sum::<f32>() - bounds.area()).abs() <= TOLERANCE;
        let outline = match (is_box, is_near(top, 0.0)) {
            _ if !is_near(bounds.position.x, 0.0)
                || !is_near(bounds.end().x, 1.0)
                || along_top < 1.0 - 2.0 * TOLERANCE
                || top < -TOLERANCE =>
            {
                Outline::Other
            }
            (true, true) => Outline::Full,
            (true, false) if top < 0.45 => Outline::Sunken,
            _ => Outline::Thin,
        };
        let one_way = indices
            .clone()
            .filter(|index| data.is_collision_polygon_one_way(layer, *index))
            .count();
        let is_deep = |index| {
            data.get_collision_polygon_one_way_margin(layer, index) > (size.y / 8.0).max(1.0)
        };
        Self {
            outline,
            is_one_way: one_way > 0,
            inset: if outline == Outline::Other || is_near(top, 0.0) { 0.0 } else { top },
            layers: tiles.get_physics_layer_collision_layer(layer),
            is_unusual: data.get_constant_linear_velocity(layer) != Vector2::ZERO
                || (one_way > 0 && (one_way < polygons.len() || indices.clone().any(is_deep))),
        }
    }

    /// How it differs from what the proof assumes of a solid or a one-way cell.
    pub fn mismatch(&self, is_one_way: bool) -> Option<&'static str> {
        let covers = if is_one_way {
            self.outline != Outline::Other && self.inset == 0.0
        } else {
            self.outline == Outline::Full
        };
        Some(match (self.outline, self.is_one_way, is_one_way) {
            (Outline::Nothing, ..) => "has no collision",
            (_, true, false) => "is one-way",
            (_, false, true) => "is not one-way",
            _ if !covers => "has collision in only a part of its cell",
            _ if self.is_unusual => "has a constant velocity, or an unusual one-way shape",
            _ => return None,
        })
    }
}
