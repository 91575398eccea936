//! The bodies of generated collision, with all that the TileSet says of its physics layers.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use foothold_core::Cell;
use foothold_core::scenery::merged;
use godot::classes::{
    CollisionObject2D, ConvexPolygonShape2D, RectangleShape2D, Shape2D, StaticBody2D, TileSet,
};
use godot::prelude::*;

use crate::tiles::physics::Polygon;
use crate::tiles::tile_set::TileId;
use crate::units::cell_vector;

/// Rectangles, of which each size is made once.
#[derive(Default)]
pub struct Boxes(HashMap<[u32; 2], Gd<Shape2D>>);

impl Boxes {
    pub fn of_size(&mut self, size: Vector2) -> Gd<Shape2D> {
        let made = || {
            let mut shape = RectangleShape2D::new_gd();
            shape.set_size(size);
            shape.upcast()
        };
        self.0.entry(size.to_array().map(f32::to_bits)).or_insert_with(made).clone()
    }
}

/// A body on `layers`, which is in all else like the set's physics layer for those.
pub fn terrain_body(tiles: &Gd<TileSet>, layers: u32) -> Gd<CollisionObject2D> {
    let shares = |index: &i32| tiles.get_physics_layer_collision_layer(*index) & layers != 0;
    let like = (0..tiles.get_physics_layers_count()).min_by_key(|index| !shares(index));
    let mut body = like.map_or_else(StaticBody2D::new_alloc, |index| body_like(tiles, index));
    body.set_collision_layer(layers);
    if like.is_none() {
        body.set_collision_mask(0);
    }
    body.upcast()
}

fn body_like(tiles: &Gd<TileSet>, physics_layer: i32) -> Gd<StaticBody2D> {
    // This method exists from Godot 4.4 on.
    const PRIORITY: &str = "get_physics_layer_collision_priority";
    let mut body = StaticBody2D::new_alloc();
    body.set_collision_layer(tiles.get_physics_layer_collision_layer(physics_layer));
    body.set_collision_mask(tiles.get_physics_layer_collision_mask(physics_layer));
    body.set_physics_material_override(
        tiles.get_physics_layer_physics_material(physics_layer).as_ref(),
    );
    if tiles.has_method(PRIORITY) {
        body.set(
            "collision_priority",
            &tiles.clone().call(PRIORITY, &[physics_layer.to_variant()]),
        );
    }
    body
}

/// Adds a shape to a body. With a margin, the shape is one-way.
pub fn add_shape(
    body: &mut Gd<CollisionObject2D>,
    shape: &Gd<Shape2D>,
    place: Transform2D,
    one_way_margin: Option<f32>,
) {
    let itself = body.clone();
    let owner = body.create_shape_owner(&itself);
    body.shape_owner_add_shape(owner, shape);
    body.shape_owner_set_transform(owner, place);
    if let Some(margin) = one_way_margin {
        body.shape_owner_set_one_way_collision(owner, true);
        body.shape_owner_set_one_way_collision_margin(owner, margin);
    }
}

/// Gathers the shapes that cells keep from their TileSet.
pub struct OwnShapes<'a> {
    tiles: &'a Gd<TileSet>,
    /// The layers of all of the set's shapes.
    declared: Vec<u32>,
    polygons: HashMap<TileId, Rc<[Polygon]>>,
    /// By their physics layer and the bits of their velocities.
    groups: BTreeMap<(i32, [u32; 3]), Group>,
}

struct Group {
    body: Gd<CollisionObject2D>,
    /// These are merged, since a set may give all its ground a second box, for bullets or for
    /// light.
    full_cells: Vec<Cell>,
}

impl<'a> OwnShapes<'a> {
    pub fn new(tiles: &'a Gd<TileSet>) -> Self {
        let declared = (0..tiles.get_physics_layers_count())
            .map(|index| tiles.get_physics_layer_collision_layer(index))
            .collect();
        Self { tiles, declared, polygons: HashMap::new(), groups: BTreeMap::new() }
    }

    /// Adds a cell's shapes, but for those on the `replaced` layers. Tells whether there were any.
    pub fn add(&mut self, cell: Cell, tile: TileId, replaced: u32) -> bool {
        if self.declared.iter().all(|layers| layers & replaced != 0) {
            return false;
        }
        let polygons =
            self.polygons.entry(tile).or_insert_with(|| tile.polygons(self.tiles).into()).clone();
        let mut kept = polygons.iter().filter(|polygon| polygon.layers & replaced == 0).peekable();
        let has_any = kept.peek().is_some();
        for polygon in kept {
            self.add_polygon(cell, polygon);
        }
        has_any
    }

    fn add_polygon(&mut self, cell: Cell, polygon: &Polygon) {
        let Polygon { physics_layer, linear_velocity, angular_velocity, points, .. } = polygon;
        let velocities =
            [linear_velocity.x, linear_velocity.y, *angular_velocity].map(f32::to_bits);
        let group = self.groups.entry((*physics_layer, velocities)).or_insert_with(|| {
            let mut body = body_like(self.tiles, *physics_layer);
            body.set_constant_linear_velocity(*linear_velocity);
            body.set_constant_angular_velocity(*angular_velocity);
            Group { body: body.upcast(), full_cells: Vec::new() }
        });
        let size = self.tiles.get_tile_size().to_vector2();
        let is_full =
            points.len() == 4 && points.as_slice().iter().all(|point| point.abs() == size / 2.0);
        if is_full && !polygon.is_one_way {
            return group.full_cells.push(cell);
        }
        let mut shape = ConvexPolygonShape2D::new_gd();
        shape.set_point_cloud(points);
        let place = Transform2D::IDENTITY
            .translated((cell_vector(cell).to_vector2() + Vector2::splat(0.5)) * size);
        add_shape(
            &mut group.body,
            &shape.upcast(),
            place,
            polygon.is_one_way.then_some(polygon.one_way_margin),
        );
    }

    pub fn into_bodies(self, boxes: &mut Boxes) -> Vec<Gd<CollisionObject2D>> {
        let tile = self.tiles.get_tile_size().to_vector2();
        let finish = |Group { mut body, full_cells }: Group| {
            for (corner, size) in merged(&full_cells, true) {
                let size = Vector2i::from_array(size).to_vector2() * tile;
                let place = Transform2D::IDENTITY
                    .translated(cell_vector(corner).to_vector2() * tile + size / 2.0);
                add_shape(&mut body, &boxes.of_size(size), place, None);
            }
            body
        };
        self.groups.into_values().map(finish).collect()
    }
}
