//! Finds the nodes that something other than their own script moves or switches off.

use std::collections::HashMap;

use godot::classes::{AnimationMixer, RemoteTransform2D};
use godot::prelude::*;

use crate::engine::with_root;

/// The properties by which an animation can change what a body meets.
const PHYSICAL: [&str; 14] = [
    "position",
    "rotation",
    "scale",
    "skew",
    "transform",
    "global_",
    "disabled",
    "collision_",
    "shape",
    "polygon",
    "one_way_",
    "enabled",
    "process_mode",
    "tile_map_data",
];

/// Each with why. All below such a node goes with it.
pub fn moved_nodes(root: &Gd<Node>) -> HashMap<InstanceId, &'static str> {
    let mut moved = HashMap::new();
    for node in with_root::<Node>(root) {
        let (targets, why) = match_class! { node.clone(),
            mixer @ AnimationMixer => (animated_by(&mixer), "is moved or changed by an animation"),
            remote @ RemoteTransform2D => {
                (remote.get_node_or_null(&remote.get_remote_node()).into_iter().collect(), "follows a RemoteTransform2D")
            },
            _ => match node.get_class().to_string().as_str() {
                "PathFollow2D" => (vec![node], "follows a path"),
                "Parallax2D" | "ParallaxLayer" => (vec![node], "scrolls with the camera"),
                "AnimatableBody2D" | "CharacterBody2D" | "RigidBody2D" | "PhysicalBone2D" => (vec![node], "moves"),
                _ => continue,
            },
        };
        moved.extend(targets.iter().map(|target| (target.instance_id(), why)));
    }
    moved
}

fn animated_by(mixer: &Gd<AnimationMixer>) -> Vec<Gd<Node>> {
    let Some(base) = mixer.get_node_or_null(&mixer.get_root_node()) else { return Vec::new() };
    let names = mixer.get_animation_list();
    let animations =
        names.as_slice().iter().filter_map(|name| mixer.get_animation(&StringName::from(name)));
    let paths = animations.flat_map(|animation| {
        (0..animation.get_track_count()).map(move |track| animation.track_get_path(track))
    });
    let changes_physics = |path: &NodePath| {
        let property = path.get_concatenated_subnames().to_string();
        PHYSICAL.iter().any(|start| property.starts_with(start))
    };
    let target_of = |path: NodePath| {
        let node = base.get_node_or_null(&path.get_concatenated_names().to_string())?;
        let is_a_shape = node.is_class("CollisionShape2D") || node.is_class("CollisionPolygon2D");
        if is_a_shape { node.get_parent() } else { Some(node) }
    };
    paths.filter(changes_physics).filter_map(target_of).collect()
}
