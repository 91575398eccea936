//! Moves nodes and cameras, so that neither physics nor smoothing shows the old place.

use godot::builtin::Side;
use godot::classes::Camera2D;
use godot::prelude::*;

use super::measure::feet_and_size;
use crate::engine::{all_under, arrive, global_transform_of};

pub fn confine(mut camera: Gd<Camera2D>, bounds: Rect2) {
    let start = bounds.position.round().to_vector2i();
    let end = bounds.end().round().to_vector2i();
    for (side, limit) in
        [(Side::LEFT, start.x), (Side::TOP, start.y), (Side::RIGHT, end.x), (Side::BOTTOM, end.y)]
    {
        if camera.get_limit(side) != limit {
            camera.set_limit(side, limit);
        }
    }
}

/// Shows a camera's new view in the next frame, with no glide or streak from the old one.
pub fn cut_to_its_place(mut camera: Gd<Camera2D>) {
    if camera.is_inside_tree() {
        // The first update takes the new place and limits, and the second ends the smoothing there.
        camera.force_update_scroll();
        camera.reset_smoothing();
        camera.force_update_scroll();
        camera.reset_physics_interpolation();
    }
}

pub fn move_to(node: &Gd<Node2D>, in_world: Vector2) {
    let position = node.get_transform() * (global_transform_of(node).affine_inverse() * in_world);
    let mut node = node.clone();
    node.set_position(position);
    if node.is_inside_tree() {
        node.reset_physics_interpolation();
        node.force_update_transform();
        arrive(node.clone().upcast());
        all_under::<Camera2D>(&node)
            .into_iter()
            .chain(node.clone().try_cast())
            .for_each(cut_to_its_place);
    }
}

pub fn stand(node: &Gd<Node2D>, feet: Vector2) {
    move_to(node, feet - feet_and_size(node)[0]);
}
