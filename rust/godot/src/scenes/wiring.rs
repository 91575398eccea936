//! How a level had tied a scene in: its parent, its groups, and what its signals were connected to.

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::roles::{COLLECTIBLES, HARMLESS, HAZARDS, ROLE};
use crate::catalog::{Slot, WIRING};
use crate::engine::{read_meta, self_and_ancestors};

/// The connections from a node that are saved with its scene, each with its signal's name.
pub fn saved_connections(node: &Gd<Node>) -> Vec<(StringName, Callable)> {
    let names = node
        .get_signal_list()
        .iter_shared()
        .map(|signal| StringName::from(&signal.at("name").to_string()))
        .collect::<Vec<_>>();
    let of_signal = |name: StringName| {
        let connections: Vec<VarDictionary> =
            node.get_signal_connection_list(&name).iter_shared().collect();
        let is_saved = |connection: &VarDictionary| {
            connection.at("flags").to::<i64>() as u64 & ConnectFlags::PERSIST.ord() != 0
        };
        connections
            .into_iter()
            .filter(is_saved)
            .map(move |connection| (name.clone(), connection.at("callable").to()))
    };
    names.into_iter().flat_map(of_signal).collect()
}

pub fn listener_of(callable: &Callable) -> Option<Gd<Node>> {
    callable.object()?.try_cast().ok()
}

/// Records how a level has tied a node in. `home` is the parent that nodes of its kind go under.
pub fn of(node: &Gd<Node>, home: Option<&Gd<Node>>, level: &Gd<Node>, slot: Slot) -> VarDictionary {
    let is_in_the_level = |other: &Gd<Node>| other == level || level.is_ancestor_of(other);
    let describe = |(signal, callable): (StringName, Callable)| {
        let listener = listener_of(&callable).filter(|listener| {
            is_in_the_level(listener) && listener != node && !node.is_ancestor_of(listener)
        })?;
        let method = callable.method_name()?;
        let bound = callable.get_bound_arguments();
        let described = node
            .get_signal_list()
            .iter_shared()
            .find(|known| known.at("name").to_string() == signal.to_string())?;
        let passed = described.at("args").call("size", &[]).to::<i64>() + bound.len() as i64;
        let unbound = (passed - i64::from(listener.get_method_argument_count(&method))).max(0);
        Some(varray![&signal, &level.get_path_to(&listener), &method, &bound, unbound])
    };
    let connections: Array<VarArray> =
        saved_connections(node).into_iter().filter_map(describe).collect();
    let groups: Array<StringName> =
        node.get_groups().iter_shared().filter(|group| !group.begins_with("_")).collect();
    let home = home.filter(|home| is_in_the_level(home)).map(|home| level.get_path_to(home));
    let role = match slot {
        Slot::Collectible => COLLECTIBLES,
        Slot::Gimmick => HAZARDS,
        Slot::Checkpoint => HARMLESS,
        _ => "",
    };
    vdict! { "role" => role, "parent" => &home.unwrap_or_default(), "groups" => &groups, "connections" => &connections }
}

/// The parent that a learned scene's instance belongs under, if the level has it.
pub fn home_of(node: &Gd<Node>, level: &Gd<Node>) -> Option<Gd<Node>> {
    let path: NodePath = read_meta::<VarDictionary>(node, WIRING)?.get("parent")?.try_to().ok()?;
    level.get_node_or_null(Some(&path).filter(|path| !path.is_empty())?)
}

/// Gives an instance its groups, and with a level its connections too.
pub fn tie_in(node: &Gd<Node>, level: Option<&Gd<Node>>) {
    let Some(wiring) = read_meta::<VarDictionary>(node, WIRING) else { return };
    let mut node = node.clone();
    if let Some(role) = wiring.get("role").filter(Variant::booleanize) {
        node.set_meta(ROLE, &role);
    }
    let groups = wiring.get("groups").and_then(|groups| groups.try_to::<Array<StringName>>().ok());
    for group in groups.unwrap_or_default().iter_shared() {
        node.add_to_group_ex(&group).persistent(true).done();
    }
    let connections =
        wiring.get("connections").and_then(|all| all.try_to::<Array<VarArray>>().ok());
    for saved in connections.unwrap_or_default().iter_shared() {
        let mut connect = || {
            let signal: StringName =
                saved.get(0)?.try_to().ok().filter(|signal| node.has_signal(signal))?;
            let listener = level?.get_node_or_null(&saved.get(1)?.try_to::<NodePath>().ok()?)?;
            let mut callable = listener.callable(&saved.get(2)?.try_to::<StringName>().ok()?);
            let bound: VarArray = saved.get(3)?.try_to().ok()?;
            let unbound: i64 = saved.get(4)?.try_to().ok()?;
            if !bound.is_empty() {
                callable = callable.bindv(&bound);
            }
            if unbound > 0 {
                callable = callable.unbind(unbound as usize);
            }
            (!node.is_connected(&signal, &callable))
                .then(|| node.connect_flags(&signal, &callable, ConnectFlags::PERSIST))
        };
        connect();
    }
}

/// A node whose maps may take the place of a hand-made level.
pub trait LevelHost {
    /// The root of that level.
    fn level_root(&self) -> Option<Gd<Node>>;
}

/// Calls `tie_in` for an instance that is about to be added to a node of a built map.
pub fn tie_in_under(node: &Gd<Node>, parent: &Gd<Node>) {
    if node.has_meta(WIRING) {
        let host =
            self_and_ancestors(parent).find_map(|node| node.try_dynify::<dyn LevelHost>().ok());
        let level = host.and_then(|host| host.dyn_bind().level_root());
        tie_in(node, level.as_ref());
    }
}
