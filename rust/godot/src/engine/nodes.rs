//! Finds, adds and owns nodes.

use godot::classes::CanvasItem;
use godot::classes::node::ProcessMode;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

/// The node, unless it has been freed.
pub fn alive<T: GodotClass>(node: &Option<Gd<T>>) -> Option<Gd<T>> {
    node.as_ref().filter(|node| node.is_instance_valid()).cloned()
}

/// The node, its parent, and so on.
pub fn self_and_ancestors(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(Some(node.clone()), |node| node.get_parent())
}

/// A node's transform in the world, which it has outside the tree too.
pub fn global_transform_of(node: &Gd<Node2D>) -> Transform2D {
    in_world(&node.clone().upcast())
}

fn in_world(item: &Gd<CanvasItem>) -> Transform2D {
    if item.is_inside_tree() {
        return item.get_global_transform();
    }
    let parent = item
        .get_parent()
        .and_then(|parent| parent.try_cast().ok())
        .filter(|_| !item.is_set_as_top_level());
    parent.map_or(Transform2D::IDENTITY, |parent| in_world(&parent)) * item.get_transform()
}

/// Adds a child under a name, which gets a number if it is taken.
pub fn add_named<P: Inherits<Node>, C: Inherits<Node>>(parent: &Gd<P>, name: &str, child: &Gd<C>) {
    let mut child = child.clone().upcast::<Node>();
    child.set_name(name);
    parent.clone().upcast::<Node>().add_child_ex(&child).force_readable_name(true).done();
}

/// A new node and its descendants that have no owner. The inside of an instanced scene is left out,
/// since instancing restores it.
pub fn unowned_under(node: Gd<Node>) -> Vec<Gd<Node>> {
    let mut found = vec![node];
    let mut next = 0;
    while let Some(node) = found.get(next).cloned() {
        if node.get_scene_file_path().is_empty() {
            found.extend(
                node.get_children().iter_shared().filter(|child| child.get_owner().is_none()),
            );
        }
        next += 1;
    }
    found
}

/// Gives nodes an owner, since Godot saves only the nodes that have one.
pub fn give_owner(nodes: Vec<Gd<Node>>, owner: &Gd<Node>) {
    nodes
        .into_iter()
        .filter(|node| node.is_instance_valid() && owner.is_ancestor_of(node))
        .for_each(|mut node| node.set_owner(owner));
}

/// Makes the instances around a node editable, since a scene saves a change inside an instance only
/// then.
pub fn save_changes_to(node: &Gd<Node>, scene: &Gd<Node>) {
    let owners = std::iter::successors(node.get_owner(), |owner| owner.get_owner());
    for instance in owners.take_while(|owner| scene.is_ancestor_of(owner)) {
        scene.clone().set_editable_instance(&instance, true);
    }
}

/// The root of the scene that a node is a part of, in which `%UniqueName` is looked up.
pub fn scene_of(node: &Gd<Node>) -> Gd<Node> {
    self_and_ancestors(node)
        .find_map(|node| {
            node.get_owner().or_else(|| (!node.get_scene_file_path().is_empty()).then_some(node))
        })
        .unwrap_or_else(|| node.clone())
}

/// Makes a node that is about to be added to `parent` a part of that one's scene, before its
/// `_ready`.
pub fn own_on_entry(node: &Gd<Node>, parent: &Gd<Node>) {
    let set_owner = node.callable("set_owner").bind(&[scene_of(parent).to_variant()]);
    if !node.is_connected("tree_entered", &set_owner) {
        node.clone().connect_flags("tree_entered", &set_owner, ConnectFlags::ONE_SHOT);
    }
}

/// Every node of a class under `root`, whoever owns it.
pub fn all_under<T: Inherits<Node>>(root: &Node) -> Vec<Gd<T>> {
    let found = root.find_children_ex("*").type_(&T::class_id().to_gstring()).owned(false).done();
    found.iter_shared().filter_map(|node| node.try_cast().ok()).collect()
}

/// Every node of a class under `root`, and `root` itself if it is one.
pub fn with_root<T: Inherits<Node>>(root: &Gd<Node>) -> Vec<Gd<T>> {
    root.clone().try_cast().into_iter().chain(all_under(root)).collect()
}

/// Takes a node out of sight, and out of the physics.
pub fn switch_off(node: &Gd<Node>) {
    node.clone().set("visible", &false.to_variant());
    node.clone().set_process_mode(ProcessMode::DISABLED);
}

/// The transform in the world that a node gives its children.
pub fn space_of(node: &Gd<Node>) -> Transform2D {
    node.clone().try_cast().map_or(Transform2D::IDENTITY, |item| in_world(&item))
}
