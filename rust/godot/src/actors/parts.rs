//! The hidden children that actors make for themselves.

use foothold_core::BodyShape;
use foothold_core::TileKind;
use godot::classes::node::InternalMode;
use godot::classes::{Area2D, CapsuleShape2D, CollisionShape2D, RectangleShape2D, Shape2D};
use godot::prelude::*;

use crate::engine::in_editor;
use crate::units::{bounds_of, point_vector};

/// The thickness of the default platform tiles, in tiles.
pub const ONE_WAY_THICKNESS: f32 = 0.375;

pub fn box_shape(rect: Rect2) -> Gd<CollisionShape2D> {
    let mut rectangle = RectangleShape2D::new_gd();
    rectangle.set_size(rect.size.abs());
    let mut shape = CollisionShape2D::new_alloc();
    shape.set_shape(&rectangle);
    shape.set_position(rect.center());
    shape
}

/// The box of a body whose feet are at the origin.
pub fn standing(size: Vector2) -> Rect2 {
    Rect2::new(Vector2::new(-size.x / 2.0, -size.y), size)
}

/// The box around a ladder's rungs or a spring's trigger, in tiles from the middle of its cell's
/// bottom.
pub fn trigger_of(kind: TileKind) -> Rect2 {
    let corners = kind.parts().iter().flat_map(|part| part.bounds).map(point_vector);
    let bounds = bounds_of(corners).unwrap_or_default();
    Rect2::new(bounds.position - Vector2::new(0.5, 1.0), bounds.size)
}

/// An area that only watches, for bodies on the layers in `mask`.
pub fn sensor(rect: Rect2, mask: u32) -> Gd<Area2D> {
    let mut area = Area2D::new_alloc();
    area.set_collision_layer(0);
    area.set_collision_mask(mask);
    area.add_child(&box_shape(rect));
    area
}

/// Children that are neither saved nor listed, and are made anew when a setting changes.
#[derive(Default)]
pub struct Parts(Vec<Gd<Node>>);

impl Parts {
    pub fn add<T: Inherits<Node>>(&mut self, parent: &mut Node, part: Gd<T>) -> Gd<T> {
        let node = part.clone().upcast::<Node>();
        // Shapes are hidden in the editor, which would otherwise draw a box over each actor.
        if in_editor() && (node.is_class("CollisionShape2D") || node.is_class("Area2D")) {
            node.clone().cast::<Node2D>().hide();
        }
        parent.add_child_ex(&node).internal(InternalMode::FRONT).done();
        self.0.push(node);
        part
    }

    pub fn clear(&mut self, parent: &mut Node) {
        for mut part in self.0.drain(..).filter(Gd::is_instance_valid) {
            parent.remove_child(&part);
            part.queue_free();
        }
    }
}

/// The one-way top of a row of cells, whose origin is the middle of their top.
pub fn one_way_top(columns: i32, tile: Vector2) -> Gd<CollisionShape2D> {
    let width = columns as f32 * tile.x;
    let mut shape =
        box_shape(Rect2::from_components(-width / 2.0, 0.0, width, tile.y * ONE_WAY_THICKNESS));
    shape.set_one_way_collision(true);
    shape
}

/// A box or a capsule of a size, and the angle by which it is turned. A wide capsule lies on its side.
pub fn outline(size: Vector2, shape: BodyShape) -> (Gd<Shape2D>, f32) {
    if shape == BodyShape::Box {
        let mut rectangle = RectangleShape2D::new_gd();
        rectangle.set_size(size);
        return (rectangle.upcast(), 0.0);
    }
    let mut capsule = CapsuleShape2D::new_gd();
    capsule.set_radius(corner_radius(size, shape));
    capsule.set_height(size.x.max(size.y));
    (capsule.upcast(), if size.x > size.y { std::f32::consts::FRAC_PI_2 } else { 0.0 })
}

/// Of the round ends of a body of a size. It is 0 for a box.
pub fn corner_radius(size: Vector2, shape: BodyShape) -> f32 {
    if shape == BodyShape::Capsule { size.x.min(size.y) / 2.0 } else { 0.0 }
}
