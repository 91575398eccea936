//! Keeps bodies sound when they are put somewhere else, or time stands still.

use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::classes::{CharacterBody2D, PhysicsBody2D, PhysicsServer2D};
use godot::prelude::*;

use super::{is_flushing_physics, later, with_root};

/// Makes the kinematic bodies of a node be where it was just put. Physics would keep them at their
/// old place for one more step, where they touch what has been built there, and would take the way
/// for a speed, which throws a rider.
pub fn arrive(node: Gd<Node>) {
    if !node.is_instance_valid() || !node.is_inside_tree() {
        return;
    } else if is_flushing_physics() {
        return later(&node, arrive);
    }
    let mut physics = PhysicsServer2D::singleton();
    for body in with_root::<PhysicsBody2D>(&node) {
        let id = body.get_rid();
        let place = body.get_global_transform();
        if physics.body_get_mode(id) == BodyMode::KINEMATIC {
            // Physics takes a kinematic body's transform at once only right after a change of mode.
            physics.body_set_mode(id, BodyMode::STATIC);
            physics.body_set_mode(id, BodyMode::KINEMATIC);
            physics.body_set_state(id, BodyState::TRANSFORM, &place.to_variant());
        }
    }
}

/// Tells a body when to skip a tick. While `Engine.time_scale` is 0, physics gives moving floors a
/// speed of NaN, which a body that stands on one takes on. They keep it until the first step in
/// which time passes.
#[derive(Default)]
pub struct Standstill {
    was_stopped: bool,
}

impl Standstill {
    pub fn holds(&mut self, body: &CharacterBody2D) -> bool {
        let is_stopped = body.get_physics_process_delta_time() == 0.0;
        let was_stopped = std::mem::replace(&mut self.was_stopped, is_stopped);
        is_stopped || (was_stopped && body.is_on_floor())
    }
}
