//! Tells the physics of bodies that were put somewhere else.

use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::classes::{PhysicsBody2D, PhysicsServer2D};
use godot::prelude::*;

use super::{is_flushing_physics, later, with_root};

/// Makes the kinematic bodies of a node be where it was just put. Physics would keep them at their old place for one
/// more step, where they touch what has been built there, and would take the way for a speed, which throws a rider.
pub fn arrive(node: Gd<Node>) {
    if !node.is_instance_valid() || !node.is_inside_tree() {
        return;
    } else if is_flushing_physics() {
        return later(&node, arrive);
    }
    let mut physics = PhysicsServer2D::singleton();
    for body in with_root::<PhysicsBody2D>(&node) {
        let (id, place) = (body.get_rid(), body.get_global_transform());
        if physics.body_get_mode(id) == BodyMode::KINEMATIC {
            // Only the first place after a change of mode is taken at once.
            physics.body_set_mode(id, BodyMode::STATIC);
            physics.body_set_mode(id, BodyMode::KINEMATIC);
            physics.body_set_state(id, BodyState::TRANSFORM, &place.to_variant());
        }
    }
}
