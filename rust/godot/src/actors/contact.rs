//! Who touches an area, and telling the applier of it.

use godot::classes::Area2D;
use godot::prelude::*;

use super::{FootholdEnemy, FootholdPlayer, PLAYER_LAYER};
use crate::engine::{SPAWNED, announce, self_and_ancestors};

/// Whether a body is a player. Physics layers can't tell, since a game may have its player, enemies
/// and tiles on one layer.
pub fn is_player(body: &Gd<Node2D>) -> bool {
    body.is_class("CharacterBody2D")
        && !body.is_in_group(FootholdEnemy::GROUP)
        && !self_and_ancestors(&body.clone().upcast()).any(|node| node.has_meta(SPAWNED))
}

/// The players in an area, but for one that it still reports from before a respawn.
pub fn players_in(area: &Gd<Area2D>) -> Vec<Gd<Node2D>> {
    let is_there = |body: &Gd<Node2D>| {
        body.clone()
            .try_cast::<FootholdPlayer>()
            .ok()
            .is_none_or(|player| player.bind().is_touchable())
    };
    if !area.is_inside_tree() || !area.is_monitoring() || !area.has_overlapping_bodies() {
        return Vec::new();
    }
    area.get_overlapping_bodies()
        .iter_shared()
        .filter(|body| is_player(body) && is_there(body))
        .collect()
}

/// Makes a new area one that only watches for the player.
pub fn watch_for_players(mut area: Gd<Area2D>) {
    area.set_collision_layer(0);
    area.set_collision_mask(PLAYER_LAYER);
}

/// Makes a new area one that watches for bodies on any layer.
pub fn watch_for_all(mut area: Gd<Area2D>) {
    area.set_collision_layer(0);
    area.set_collision_mask(u32::MAX);
}

pub fn moves(body: &Gd<Node2D>) -> bool {
    body.is_class("PhysicsBody2D") && !body.is_class("StaticBody2D")
}

/// Connects an area's `body_entered` to its own `_on_body_entered`.
pub fn listen_for_bodies(area: &mut Gd<Area2D>) {
    let entered = area.callable("_on_body_entered");
    if !area.is_connected("body_entered", &entered) {
        area.connect("body_entered", &entered);
    }
}

/// Emits a node's own signal, and then one of the applier or streamer that it is under. That needs
/// no connection, so it works in a saved or duplicated map too.
pub fn report<T: Inherits<Node>>(
    node: &Gd<T>,
    own: (&str, &[Variant]),
    appliers: (&str, &[Variant]),
) {
    let node = node.clone().upcast::<Node>();
    let applier = self_and_ancestors(&node)
        .skip(1)
        .find(|node| node.is_class("MapApplier") || node.is_class("FootholdStreamer"));
    announce(&node, own.0, own.1);
    if let Some(applier) = applier {
        let ends_a_run = appliers.0 == "goal_reached" && applier.is_class("FootholdStreamer");
        announce(&applier, if ends_a_run { "run_completed" } else { appliers.0 }, appliers.1);
    }
}
