//! What a TileSet's tiles are to a body. A tile is judged by the physics layers that the player
//! collides with.

use foothold_core::autotile::guess::Outline;
use godot::classes::{Geometry2D, ProjectSettings, TileData, TileSet};
use godot::prelude::*;

use super::names::names_no_ground;
use super::tile_set::{TileId, all_tiles};
use crate::units::bounds_of;

/// How far a polygon may be from a cell's edge and still count as on it, in tiles: for the proof,
/// and for a guess at a shape drawn by hand.
pub const EXACTLY: f32 = 0.004;
pub const ROUGHLY: f32 = 0.1;

/// How a tile's collision differs from what the proof assumes.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ShapeMismatch {
    #[error("has collision only on physics layers that the player passes through")]
    OtherLayers,
    #[error("has no collision")]
    NoCollision,
    #[error(
        "has both one-way and solid shapes on the physics layers that the player collides with"
    )]
    PartlyOneWay,
    #[error("is one-way")]
    OneWay,
    #[error("is not one-way")]
    NotOneWay,
    #[error("has collision in only a part of its cell")]
    Partial,
    #[error("has a constant velocity, or an unusual one-way shape")]
    Unusual,
    #[error("does not collide exactly as a ramp of its slot does")]
    UnlikeItsRamp,
}

/// A convex part of a tile's collision, around the middle of its cell.
pub struct Polygon {
    /// The index of its physics layer in the TileSet, and the collision layers of that.
    pub physics_layer: i32,
    pub layers: u32,
    pub is_one_way: bool,
    pub one_way_margin: f32,
    /// What it carries a body along at.
    pub linear_velocity: Vector2,
    pub angular_velocity: f32,
    pub points: PackedVector2Array,
}

impl Polygon {
    pub fn carries(&self) -> bool {
        self.linear_velocity != Vector2::ZERO || self.angular_velocity != 0.0
    }
}

/// Whether a one-way shape catches feet from deeper below its top than the proof allows for.
pub fn is_deep(one_way_margin: f32, tile_height: f32) -> bool {
    one_way_margin > (tile_height / 8.0).max(1.0)
}

impl TileId {
    /// The tile's collision polygons, flipped and transposed as its cell is.
    pub fn polygons(self, tiles: &Gd<TileSet>) -> Vec<Polygon> {
        let Some(data) = self.existing_data(tiles) else { return Vec::new() };
        let mut polygons = Vec::new();
        for (physics_layer, index) in shapes_of(tiles, &data, u32::MAX) {
            let drawn = data.get_collision_polygon_points(physics_layer, index);
            let points = drawn.as_slice().iter().map(|point| self.transform() * *point).collect();
            let pieces = Geometry2D::singleton().decompose_polygon_in_convex(&points);
            polygons.extend(pieces.iter_shared().map(|points| Polygon {
                physics_layer,
                layers: tiles.get_physics_layer_collision_layer(physics_layer),
                is_one_way: data.is_collision_polygon_one_way(physics_layer, index),
                one_way_margin: data.get_collision_polygon_one_way_margin(physics_layer, index),
                linear_velocity: data.get_constant_linear_velocity(physics_layer),
                angular_velocity: data.get_constant_angular_velocity(physics_layer),
                points,
            }));
        }
        polygons
    }
}

/// The physics layer and the index of each polygon that a body with `mask` collides with.
fn shapes_of(tiles: &Gd<TileSet>, data: &Gd<TileData>, mask: u32) -> Vec<(i32, i32)> {
    (0..tiles.get_physics_layers_count())
        .filter(|layer| tiles.get_physics_layer_collision_layer(*layer) & mask != 0)
        .flat_map(|layer| {
            (0..data.get_collision_polygons_count(layer)).map(move |index| (layer, index))
        })
        .filter(|(layer, index)| data.get_collision_polygon_points(*layer, *index).len() >= 3)
        .collect()
}

/// The collision layers by which a set's tiles are judged: the player's mask, if that meets any of
/// them.
///
/// Otherwise they are guessed. The ground is on layer 1 if that is used, or else on the set's first
/// physics layer. Physics layers with only one-way shapes are platforms. The rest are taken for
/// water, ladders and the like.
pub fn solid_layers(tiles: &Gd<TileSet>, players_mask: Option<u32>) -> u32 {
    let declared: Vec<u32> = (0..tiles.get_physics_layers_count())
        .map(|layer| tiles.get_physics_layer_collision_layer(layer))
        .collect();
    if let Some(mask) = players_mask.filter(|mask| declared.iter().any(|layers| layers & mask != 0))
    {
        return mask;
    }
    if let [only] = declared[..] {
        return only;
    }
    let mut has_solid = vec![false; declared.len()];
    let mut has_one_way = vec![false; declared.len()];
    for (_, data) in all_tiles(tiles) {
        for (layer, index) in shapes_of(tiles, &data, u32::MAX) {
            let is_one_way = data.is_collision_polygon_one_way(layer, index);
            if is_one_way {
                has_one_way[layer as usize] = true;
            } else {
                has_solid[layer as usize] = true;
            }
        }
    }
    let ground = (0..declared.len())
        .filter(|index| has_solid[*index])
        .min_by_key(|index| (is_named_no_ground(declared[*index]), declared[*index] & 1 == 0));
    let platforms = (0..declared.len()).filter(|index| has_one_way[*index] && !has_solid[*index]);
    let chosen =
        ground.into_iter().chain(platforms).fold(0, |layers, index| layers | declared[index]);
    // Foothold's player collides with every layer that the chosen shapes are on.
    declared.iter().filter(|layers| *layers & chosen != 0).fold(chosen, |all, layers| all | layers)
}

/// Whether the project's settings name all of these physics layers like water, ladders or hazards.
fn is_named_no_ground(layers: u32) -> bool {
    (0..32).filter(|bit| layers >> bit & 1 == 1).all(|bit| {
        let setting = format!("layer_names/2d_physics/layer_{}", bit + 1);
        names_no_ground(&ProjectSettings::singleton().get_setting(&setting).stringify())
    })
}

/// A tile's collision on the layers that the player collides with.
#[derive(Clone, Copy)]
pub struct Collision {
    outline: Outline,
    /// The outline with a tolerance, for a shape that was drawn by hand.
    pub rough_outline: Outline,
    pub is_one_way: bool,
    /// How far below the cell's top it begins, in tiles.
    pub inset: f32,
    /// The physics layers that it is on.
    pub layers: u32,
    /// Whether it has shapes that the player passes through.
    pub has_other_shapes: bool,
    is_partly_one_way: bool,
    /// Whether it carries a body along, as a belt does.
    pub carries: bool,
    /// The box around its shapes, in a cell that reaches from 0 to 1.
    pub bounds: Rect2,
    /// Whether it catches feet from deep below its top.
    catches_deep: bool,
}

impl Collision {
    pub const NONE: Self = Self {
        outline: Outline::Nothing,
        rough_outline: Outline::Nothing,
        is_one_way: false,
        inset: 0.0,
        layers: 0,
        has_other_shapes: false,
        is_partly_one_way: false,
        carries: false,
        bounds: Rect2::from_components(0.5, 1.0, 0.0, 0.0),
        catches_deep: false,
    };

    pub fn of(tiles: &Gd<TileSet>, data: &Gd<TileData>, solid_layers: u32) -> Self {
        Self::turned(tiles, data, solid_layers, Transform2D::IDENTITY)
    }

    /// The collision of a tile, flipped and transposed as its cell is.
    pub fn of_tile(tiles: &Gd<TileSet>, tile: TileId, solid_layers: u32) -> Self {
        let data = tile.existing_data(tiles);
        data.map_or(Self::NONE, |data| Self::turned(tiles, &data, solid_layers, tile.transform()))
    }

    fn turned(
        tiles: &Gd<TileSet>,
        data: &Gd<TileData>,
        solid_layers: u32,
        turn: Transform2D,
    ) -> Self {
        let size = tiles.get_tile_size().to_vector2();
        let shapes = shapes_of(tiles, data, solid_layers);
        let has_other_shapes = (0..tiles.get_physics_layers_count()).any(|layer| {
            tiles.get_physics_layer_collision_layer(layer) & solid_layers == 0
                && data.get_collision_polygons_count(layer) > 0
        });
        let mut polygons: Vec<Vec<Vector2>> = Vec::new();
        for (layer, index) in shapes.iter().copied() {
            let points = data.get_collision_polygon_points(layer, index);
            let in_cell = points
                .as_slice()
                .iter()
                .map(|point| turn * *point / size + Vector2::splat(0.5))
                .collect();
            // One shape is often copied to each physics layer.
            if !polygons.contains(&in_cell) {
                polygons.push(in_cell);
            }
        }
        let Some(bounds) = bounds_of(polygons.iter().flatten().copied()) else {
            return Self { has_other_shapes, ..Self::NONE };
        };
        let [outline, rough_outline] =
            [EXACTLY, ROUGHLY].map(|tolerance| outline_of(&polygons, bounds, tolerance));
        let one_way: Vec<(i32, i32)> = shapes
            .iter()
            .copied()
            .filter(|(layer, index)| data.is_collision_polygon_one_way(*layer, *index))
            .collect();
        let carries = shapes.iter().any(|(layer, _)| {
            data.get_constant_linear_velocity(*layer) != Vector2::ZERO
                || data.get_constant_angular_velocity(*layer) != 0.0
        });
        let catches_deep = one_way.iter().any(|(layer, index)| {
            is_deep(data.get_collision_polygon_one_way_margin(*layer, *index), size.y)
        });
        let top = bounds.position.y;
        let is_sunken = (outline != Outline::Other && top > EXACTLY)
            || (rough_outline != Outline::Other && top > ROUGHLY);
        Self {
            outline,
            rough_outline,
            is_one_way: !one_way.is_empty(),
            inset: if is_sunken { top } else { 0.0 },
            layers: shapes
                .iter()
                .fold(0, |all, (layer, _)| all | tiles.get_physics_layer_collision_layer(*layer)),
            has_other_shapes,
            is_partly_one_way: (1..shapes.len()).contains(&one_way.len()),
            carries,
            bounds,
            catches_deep,
        }
    }

    /// Whether it has a shape outside the box that the proof takes its cell for, which begins
    /// `inset` below the top.
    pub fn sticks_out(&self, inset: f32) -> bool {
        !Rect2::from_components(0.0, inset, 1.0, 1.0).grow(EXACTLY).encloses(self.bounds)
            || self.carries
            || self.catches_deep
    }

    /// How it differs from what the proof assumes of a solid or a one-way cell.
    pub fn mismatch(&self, is_one_way: bool) -> Option<ShapeMismatch> {
        let covers = if is_one_way {
            self.outline != Outline::Other && self.inset == 0.0
        } else {
            self.outline == Outline::Full
        };
        Some(match (self.outline, self.is_one_way, is_one_way) {
            (Outline::Nothing, ..) if self.has_other_shapes => ShapeMismatch::OtherLayers,
            (Outline::Nothing, ..) => ShapeMismatch::NoCollision,
            _ if self.is_partly_one_way => ShapeMismatch::PartlyOneWay,
            (_, true, false) => ShapeMismatch::OneWay,
            (_, false, true) => ShapeMismatch::NotOneWay,
            _ if !covers => ShapeMismatch::Partial,
            _ if self.carries || self.catches_deep => ShapeMismatch::Unusual,
            _ => return None,
        })
    }
}

/// Classifies a tile's polygons, which are given in a cell that reaches from 0 to 1.
fn outline_of(polygons: &[Vec<Vector2>], bounds: Rect2, tolerance: f32) -> Outline {
    let is_near = |a: f32, b: f32| (a - b).abs() <= tolerance;
    let top = bounds.position.y;
    let bottom = bounds.end().y;
    let along_top: f32 = polygons
        .iter()
        .flat_map(|points| sides_of(points))
        .filter(|(a, b)| is_near(a.y, top) && is_near(b.y, top))
        .map(|(a, b)| (a.x - b.x).abs())
        .sum();
    let area =
        |points: &Vec<Vector2>| sides_of(points).map(|(a, b)| a.cross(b)).sum::<f32>().abs() / 2.0;
    let is_box = is_near(bottom, 1.0)
        && polygons.iter().map(area).sum::<f32>() >= bounds.area() - 1.5 * tolerance;
    let spans_the_cell = is_near(bounds.position.x, 0.0)
        && is_near(bounds.end().x, 1.0)
        && along_top >= 1.0 - 2.5 * tolerance
        && top >= -tolerance;
    match (spans_the_cell, is_box) {
        (false, _) => Outline::Other,
        (true, true) if is_near(top, 0.0) => Outline::Full,
        (true, true) if top < 0.45 => Outline::Sunken,
        _ => Outline::Thin,
    }
}

pub fn sides_of(points: &[Vector2]) -> impl Iterator<Item = (Vector2, Vector2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}
