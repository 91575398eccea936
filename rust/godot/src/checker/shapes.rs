//! Turns the shapes of a body or an area into convex outlines.

use foothold_core::check::tracing;
use foothold_core::{Material, Point};
use godot::classes::collision_polygon_2d::BuildMode;
use godot::classes::{
    CollisionObject2D, CollisionPolygon2D, CollisionShape2D, ConcavePolygonShape2D,
    ConvexPolygonShape2D, Geometry2D, SegmentShape2D, Shape2D, WorldBoundaryShape2D,
};
use godot::prelude::*;

use super::marks::SPRING_SKIN;
use crate::engine::global_transform_of;

/// In the space of its shape.
pub enum ShapeOutline {
    Convex(Vec<Vector2>),
    /// A line with no inside, which blocks from both sides.
    Segment([Vector2; 2]),
    /// The segments all round a polygon. Seen from outside, it is solid.
    Hollow(PackedVector2Array),
    /// All that lies behind a line: a point on it, and its normal.
    HalfPlane([Vector2; 2]),
    /// The box around a shape that is none of those.
    Unread(Rect2),
}

pub struct Shape {
    pub outline: ShapeOutline,
    pub in_world: Transform2D,
    /// None if it blocks from every side.
    pub one_way_margin: Option<f32>,
    pub faces_up: bool,
}

impl Shape {
    /// One that blocks from every side.
    pub fn plain(outline: ShapeOutline, in_world: Transform2D) -> Self {
        Self { outline, in_world, one_way_margin: None, faces_up: true }
    }
}

pub fn corners_of(rect: Rect2) -> [Vector2; 4] {
    [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN]
        .map(|corner| rect.position + corner * rect.size)
}

/// Whether a one-way shape with this transform carries from above.
pub fn faces_up(in_world: Transform2D) -> bool {
    in_world.b.normalized_or_zero().y >= 0.99
}

/// Thin shapes on the sides of a shape that face up. They stop short of its ends, so that a body
/// that leans on it from a side does not touch them.
pub fn skin_on(shape: &tracing::Shape, material: Material) -> Vec<tracing::Shape> {
    let raised = Point::new(0.0, -SPRING_SKIN);
    let skin = |[left, right]: [Point; 2]| {
        let inward = (right - left) * (SPRING_SKIN / (right.x - left.x)).min(0.25);
        let [left, right] = [left + inward, right - inward];
        tracing::Shape::new(material, vec![left + raised, right + raised, right, left])
    };
    let is_a_floor = |[left, right]: &[Point; 2]| (right.y - left.y).abs() <= right.x - left.x;
    shape.tops().into_iter().filter(is_a_floor).map(skin).collect()
}

pub fn convex_parts(polygon: &PackedVector2Array) -> Vec<Vec<Vector2>> {
    let parts =
        (polygon.len() >= 3).then(|| Geometry2D::singleton().decompose_polygon_in_convex(polygon));
    parts.unwrap_or_default().iter_shared().map(|part| part.to_vec()).collect()
}

/// An object's disabled shapes, or else its enabled ones. The shapes' nodes are read directly,
/// since outside the tree a body is not told when they move.
pub fn shapes_of(object: &Gd<CollisionObject2D>, are_disabled: bool) -> Vec<Shape> {
    let in_world = global_transform_of(&object.clone().upcast());
    let mut shapes = Vec::new();
    for owner in object.clone().get_shape_owners().as_slice().iter().map(|owner| *owner as u32) {
        let node =
            object.shape_owner_get_owner(owner).and_then(|node| node.try_cast::<Node2D>().ok());
        let node = node.filter(|node| {
            node.is_class("CollisionShape2D") || node.is_class("CollisionPolygon2D")
        });
        if object.is_shape_owner_disabled(owner) != are_disabled
            || node.as_ref().is_some_and(|node| node.is_queued_for_deletion())
        {
            continue;
        }
        let in_world = in_world
            * node.as_ref().map_or_else(
                || object.shape_owner_get_transform(owner),
                |node| node.get_transform(),
            );
        let of_owner = || {
            let indices = 0..object.shape_owner_get_shape_count(owner);
            indices
                .filter_map(|index| object.shape_owner_get_shape(owner, index))
                .flat_map(outlines_of)
                .collect()
        };
        let outlines: Vec<ShapeOutline> = node.clone().map_or_else(of_owner, outlines_of_node);
        let is_one_way = object.is_shape_owner_one_way_collision_enabled(owner);
        // Later versions of Godot let a one-way shape face any way.
        let direction =
            node.and_then(|node| node.get("one_way_collision_direction").try_to::<Vector2>().ok());
        shapes.extend(outlines.into_iter().map(|outline| Shape {
            outline,
            in_world,
            one_way_margin:
                is_one_way.then(|| object.get_shape_owner_one_way_collision_margin(owner)),
            faces_up:
                in_world.basis_xform(direction.unwrap_or(Vector2::DOWN)).normalized_or_zero().y
                    >= 0.99,
        }));
    }
    shapes
}

fn outlines_of_node(node: Gd<Node2D>) -> Vec<ShapeOutline> {
    match_class! { node,
        shape @ CollisionShape2D => shape.get_shape().map(outlines_of).unwrap_or_default(),
        polygon @ CollisionPolygon2D => match polygon.get_build_mode() {
            BuildMode::SEGMENTS => vec![ShapeOutline::Hollow(polygon.get_polygon())],
            _ => convex_parts(&polygon.get_polygon()).into_iter().map(ShapeOutline::Convex).collect(),
        },
        _ => Vec::new(),
    }
}

fn outlines_of(shape: Gd<Shape2D>) -> Vec<ShapeOutline> {
    let rect = shape.get_rect();
    match_class! { shape.clone(),
        convex @ ConvexPolygonShape2D => vec![ShapeOutline::Convex(convex.get_points().to_vec())],
        segment @ SegmentShape2D => vec![ShapeOutline::Segment([segment.get_a(), segment.get_b()])],
        concave @ ConcavePolygonShape2D => {
            concave.get_segments().as_slice().chunks_exact(2).map(|ends| ShapeOutline::Segment([ends[0], ends[1]])).collect()
        },
        boundary @ WorldBoundaryShape2D => {
            vec![ShapeOutline::HalfPlane([boundary.get_normal() * boundary.get_distance(), boundary.get_normal()])]
        },
        _ => vec![match shape.get_class().to_string().as_str() {
            "RectangleShape2D" => ShapeOutline::Convex(corners_of(rect).to_vec()),
            "CircleShape2D" | "CapsuleShape2D" => ShapeOutline::Convex(rounded(rect)),
            _ => ShapeOutline::Unread(rect),
        }],
    }
}

/// An outline around a round shape. Its sides touch the shape, and four of them are level or upright.
fn rounded(rect: Rect2) -> Vec<Vector2> {
    const CORNERS: i32 = 24;
    let turn = std::f32::consts::TAU / CORNERS as f32;
    let radius = rect.size.x.min(rect.size.y) / 2.0;
    let around = |step: i32| {
        let direction = Vector2::from_angle((step as f32 + 0.5) * turn);
        rect.center()
            + direction.sign() * (rect.size / 2.0 - Vector2::splat(radius))
            + direction * radius / (turn / 2.0).cos()
    };
    (0..CORNERS).map(around).collect()
}
