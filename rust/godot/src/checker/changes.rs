//! Finds the nodes that something moves, frees, or switches on or off.

use std::collections::HashMap;

use foothold_core::check::doubt::Unknown;
use godot::classes::animation::TrackType;
use godot::classes::{AnimationMixer, RemoteTransform2D, TileMapLayer, VisibleOnScreenEnabler2D};
use godot::prelude::*;

use super::scripts::Signs;
use crate::engine::{all_under, is_ours, with_root};

/// The properties by which an animation can change what a body meets.
const PHYSICAL: [&str; 16] = [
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
    "monitoring",
    "target_position",
    "tile_map_data",
];

/// The methods by which a signal can do so with no script.
const SWITCHING: [&str; 6] = ["queue_free", "free", "clear", "erase_cell", "remove_child", "set"];

/// Why a node may not stay as it is.
pub type Change = (&'static str, Unknown);

pub const MOVED_BY_ITS_SCRIPT: Change = ("has a script, which may move it", Unknown::Path);

const ANIMATED: Change = ("is moved or changed by an animation", Unknown::Path);
const REMOTE: Change = ("follows a RemoteTransform2D", Unknown::Path);
const ON_A_PATH: Change = ("follows a path", Unknown::Path);

/// Whether no script, signal or enabler is among the reasons for which a node changes.
pub fn is_moved_by_nodes_alone(changes: &[Change]) -> bool {
    changes.iter().all(|change| [ANIMATED, REMOTE, ON_A_PATH].contains(change))
}

/// The nodes that something moves, frees or switches, each with the reasons. Their descendants
/// change with them.
pub fn changed_nodes(root: &Gd<Node>) -> HashMap<InstanceId, Vec<Change>> {
    let mut changed: HashMap<InstanceId, Vec<Change>> = HashMap::new();
    let mut known_signs = HashMap::new();
    let mut note = |targets: Vec<Gd<Node>>, change: Change| {
        for target in targets.into_iter().filter_map(collider_of) {
            changed.entry(target.instance_id()).or_default().push(change);
        }
    };
    for node in with_root::<Node>(root) {
        let itself = vec![node.clone()];
        match_class! { node.clone(),
            mixer @ AnimationMixer => {
                note(animated_by(&mixer, changes_physics), ANIMATED);
                let called = animated_by(&mixer, |kind, _| kind == TrackType::METHOD);
                note(called, ("has a method that an animation calls", Unknown::Effect));
            },
            remote @ RemoteTransform2D => {
                let target = remote.get_node_or_null(&remote.get_remote_node());
                note(target.into_iter().collect(), REMOTE);
            },
            enabler @ VisibleOnScreenEnabler2D => {
                let target = enabler.get_node_or_null(&enabler.get_enable_node_path());
                note(target.into_iter().collect(), ("is switched off when it is off screen", Unknown::Effect));
            },
            _ => if let Some(why) = why_its_class_moves(root, &node) {
                note(itself.clone(), (why, Unknown::Path));
            },
        }
        if !is_ours(&node) && is_switched_by_a_signal(&node) {
            note(itself.clone(), ("is freed or changed by a signal", Unknown::Effect));
        }
        let Some(script) = node.get_script() else { continue };
        let signs = known_signs.entry(script.instance_id()).or_insert_with(|| Signs::of(&script));
        if signs.moves_itself && node.is_class("CollisionObject2D") {
            note(itself, MOVED_BY_ITS_SCRIPT);
        }
        let moved = signs.moved(&node).into_iter().flat_map(|target| with_root::<Node>(&target));
        let bodies = moved.filter(stands_unless_moved).collect();
        note(bodies, ("is moved by the script of another node", Unknown::Path));
        let is_a_driver =
            |node: &Gd<Node>| node.is_class("AnimationMixer") || node.is_class("PathFollow2D");
        let drivers = signs.controlled(&node).into_iter().filter(is_a_driver).collect();
        note(drivers, ("is controlled by the script of another node", Unknown::Path));
        let mut targets = signs.targets(&node);
        // A game that clears or frees its generated map gets another proven one.
        targets.retain(|target| !with_root::<Node>(target).iter().any(|node| is_ours(node)));
        note(targets, ("is freed or changed by the script of another node", Unknown::Effect));
    }
    changed
}

/// Whether it is a body that is made to be moved, and does not move by itself.
pub fn stands_unless_moved(node: &Gd<Node>) -> bool {
    match node.get_class().to_string().as_str() {
        "AnimatableBody2D" | "CharacterBody2D" => true,
        "RigidBody2D" => node.get("freeze").booleanize(),
        _ => false,
    }
}

/// Whether a script may act on the node: its own, a child's, or that of a small scene around
/// it, such as a crumbling block. The level's own script does not count.
pub fn has_script(root: &Gd<Node>, node: &Gd<Node>) -> bool {
    let is_a_small_scene =
        |scene: &Gd<Node>| scene != root && all_under::<TileMapLayer>(scene).is_empty();
    let around = [node.get_parent(), node.get_owner()].into_iter().flatten();
    let mut scripted =
        around.filter(|other| other.get_script().is_some() && root.is_ancestor_of(other));
    with_root::<Node>(node).iter().any(|node| node.get_script().is_some())
        || scripted.any(|other| is_a_small_scene(&other))
}

fn why_its_class_moves(root: &Gd<Node>, node: &Gd<Node>) -> Option<&'static str> {
    Some(match node.get_class().to_string().as_str() {
        "PathFollow2D" => ON_A_PATH.0,
        "Parallax2D" | "ParallaxLayer" => "scrolls with the camera",
        _ if stands_unless_moved(node) && !has_script(root, node) => return None,
        "AnimatableBody2D" | "CharacterBody2D" | "RigidBody2D" | "PhysicalBone2D" => "moves",
        _ => return None,
    })
}

fn is_switched_by_a_signal(node: &Gd<Node>) -> bool {
    node.get_incoming_connections().iter_shared().any(|connection| {
        let method = connection.at("callable").to::<Callable>().method_name().unwrap_or_default();
        SWITCHING.contains(&method.to_string().as_str()) || method.begins_with("set_")
    })
}

/// A change to a shape is one to its body or area.
pub fn collider_of(node: Gd<Node>) -> Option<Gd<Node>> {
    let is_a_shape = node.is_class("CollisionShape2D") || node.is_class("CollisionPolygon2D");
    if is_a_shape { node.get_parent() } else { Some(node) }
}

pub fn changes_physics(_: TrackType, path: &NodePath) -> bool {
    let property = path.get_concatenated_subnames().to_string();
    PHYSICAL.iter().any(|start| property.starts_with(start))
}

/// The targets of the tracks that count.
pub fn animated_by(
    mixer: &Gd<AnimationMixer>,
    counts: fn(TrackType, &NodePath) -> bool,
) -> Vec<Gd<Node>> {
    let Some(base) = mixer.get_node_or_null(&mixer.get_root_node()) else { return Vec::new() };
    let names = mixer.get_animation_list();
    let animations =
        names.as_slice().iter().filter_map(|name| mixer.get_animation(&StringName::from(name)));
    let tracks = animations.flat_map(|animation| {
        (0..animation.get_track_count())
            .map(move |track| (animation.track_get_type(track), animation.track_get_path(track)))
    });
    tracks
        .filter(|(kind, path)| counts(*kind, path))
        .filter_map(|(_, path)| base.get_node_or_null(&path.get_concatenated_names().to_string()))
        .collect()
}
