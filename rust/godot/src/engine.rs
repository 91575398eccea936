//! What several classes need to know about the running engine.

use std::cell::Cell;

use godot::classes::object::ConnectFlags;
use godot::classes::{ClassDb, Engine, GDExtensionManager, Resource};
use godot::obj::WithBaseField;
use godot::prelude::*;

/// Marks an enemy that was spawned.
pub const SPAWNED: &str = "_foothold_spawned";

pub fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

thread_local! {
    pub static IS_BAKING: Cell<bool> = const { Cell::new(false) };
}

/// Whether what is built is there to be saved.
pub fn is_authoring() -> bool {
    in_editor() || IS_BAKING.get()
}

pub fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

/// Whether physics is reporting contacts, as in `body_entered`. Shapes that are made then come out wrong.
pub fn is_flushing_physics() -> bool {
    // The engine counts a physics frame before that flush, and the tree counts it after.
    let engine = Engine::singleton();
    engine.is_in_physics_frame()
        && scene_tree().is_some_and(|tree| tree.get_frame() != engine.get_physics_frames() as i64)
}

/// Emits a signal now, or once physics has stopped flushing. The emitter must not be bound.
pub fn announce<T: Inherits<Object>>(emitter: &Gd<T>, signal: &str, arguments: &[Variant]) {
    if !emitter.is_instance_valid() {
        // A handler of an earlier signal freed it.
    } else if is_flushing_physics() {
        announce_later(emitter, signal, arguments);
    } else {
        emitter.clone().upcast().emit_signal(signal, arguments);
    }
}

/// Emits a signal at the end of this frame.
pub fn announce_later<T: Inherits<Object>>(emitter: &Gd<T>, signal: &str, arguments: &[Variant]) {
    let arguments: Vec<Variant> =
        std::iter::once(signal.to_variant()).chain(arguments.iter().cloned()).collect();
    emitter.clone().upcast().call_deferred("emit_signal", &arguments);
}

/// Runs `action` once every node has had this tick, if the node is still in the tree.
/// A handler may then free the node, which would crash the engine from within the node's own notification.
pub fn after_the_tick<T: WithBaseField + Inherits<Node>>(node: &T, action: fn(Gd<T>)) {
    later(&node.to_gd(), move |this| {
        if this.upcast_ref::<Node>().is_inside_tree() {
            action(this);
        }
    });
}

/// Runs `action` on `target`, unbound, at the end of this frame, unless it is freed first.
pub fn later<T: Inherits<Node>>(target: &Gd<T>, action: impl Fn(Gd<T>) + 'static) {
    let id = target.instance_id();
    let run = move |_: &[&Variant]| Gd::try_from_instance_id(id).into_iter().for_each(&action);
    target.linked_callable("foothold_later", run).call_deferred(&[]);
}

/// Lets `action` work on the object through its `Gd`, from a method that has it bound.
pub fn unbound<T: WithBaseField>(object: &mut T, action: impl FnOnce(Gd<T>)) {
    let this = object.to_gd();
    let _released = object.base_mut();
    action(this);
}

/// The node, unless it has been freed.
pub fn alive<T: GodotClass>(node: &Option<Gd<T>>) -> Option<Gd<T>> {
    node.as_ref().filter(|node| node.is_instance_valid()).cloned()
}

/// Wherever the user has put it.
pub fn addon_folder() -> GString {
    let manifests = GDExtensionManager::singleton().get_loaded_extensions();
    let folder = manifests
        .as_slice()
        .iter()
        .find(|path| path.ends_with("/foothold.gdextension"))
        .map(GString::get_base_dir);
    folder.unwrap_or_else(|| "res://addons/foothold".into())
}

/// Whether it is in the addon's folder, which an upgrade overwrites.
pub fn is_shipped(resource: &Resource) -> bool {
    resource.get_path().begins_with(&format!("{}/", addon_folder()))
}

/// Loads one of the addon's own files.
pub fn load_shipped<T: Inherits<Resource>>(file: &str) -> Result<Gd<T>, String> {
    let path = format!("{}/{file}", addon_folder());
    try_load(&path).map_err(|_| {
        format!("{path} can't be loaded: unzip the whole addon again, and open the project in the editor once to import it")
    })
}

pub fn string_array<S: AsRef<str>>(lines: impl IntoIterator<Item = S>) -> PackedStringArray {
    lines.into_iter().map(|line| GString::from(line.as_ref())).collect()
}

/// A node's transform in the world, which it has outside the tree too.
pub fn global_transform_of(node: &Gd<Node2D>) -> Transform2D {
    if node.is_inside_tree() {
        return node.get_global_transform();
    }
    let parent = node.get_parent().and_then(|parent| parent.try_cast().ok());
    parent.map_or(Transform2D::IDENTITY, |parent| global_transform_of(&parent))
        * node.get_transform()
}

/// Adds a child under a name, which gets a number if it is taken.
pub fn add_named<P: Inherits<Node>, C: Inherits<Node>>(parent: &Gd<P>, name: &str, child: &Gd<C>) {
    let mut child = child.clone().upcast::<Node>();
    child.set_name(name);
    parent.clone().upcast::<Node>().add_child_ex(&child).force_readable_name(true).done();
}

/// A new node and all under it, but for what is inside an instanced scene, which comes back by itself.
pub fn unowned_under(node: Gd<Node>) -> Vec<Gd<Node>> {
    let (mut found, mut next) = (vec![node], 0);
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

/// Only nodes with an owner are saved.
pub fn give_owner(nodes: Vec<Gd<Node>>, owner: &Gd<Node>) {
    nodes
        .into_iter()
        .filter(|node| node.is_instance_valid() && owner.is_ancestor_of(node))
        .for_each(|mut node| node.set_owner(owner));
}

/// A value in an object's metadata. With an underscore before its name, that is saved and copied, but not shown.
pub fn kept<T: FromGodot>(object: &Object, name: &str) -> Option<T> {
    object.has_meta(name).then(|| object.get_meta(name).try_to().ok())?
}

/// False for a resource that is unsaved, or saved inside another.
pub fn has_a_file(resource: &Resource) -> bool {
    let path = resource.get_path();
    !path.is_empty() && !path.contains("::")
}

/// The root of the scene that a node is a part of, in which `%UniqueName` is looked up.
pub fn scene_of(node: &Gd<Node>) -> Gd<Node> {
    let mut lineage = std::iter::successors(Some(node.clone()), |node| node.get_parent());
    lineage
        .find_map(|node| {
            node.get_owner().or_else(|| (!node.get_scene_file_path().is_empty()).then_some(node))
        })
        .unwrap_or_else(|| node.clone())
}

/// Makes a node that is about to be added to `parent` a part of that one's scene, before its `_ready`.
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

/// The same with `root` itself.
pub fn with_root<T: Inherits<Node>>(root: &Gd<Node>) -> Vec<Gd<T>> {
    root.clone().try_cast().into_iter().chain(all_under(root)).collect()
}

/// Has an object's `_poll` called in each frame, even while the game is paused or it is outside the tree.
pub fn set_polling<T: Inherits<Object>>(object: &Gd<T>, polls: bool) {
    let (Some(mut tree), poll) =
        (scene_tree(), object.clone().upcast::<Object>().callable("_poll"))
    else {
        return;
    };
    match (polls, tree.is_connected("process_frame", &poll)) {
        (true, false) => _ = tree.connect("process_frame", &poll),
        (false, true) => tree.disconnect("process_frame", &poll),
        _ => {}
    }
}

const PLAIN_NAMES: [&str; 8] = [
    "MapGenerator",
    "MapApplier",
    "SpawnPoint",
    "JumpProfile",
    "MapGenerationConfig",
    "MapBlueprint",
    "MapResourceCatalog",
    "StageThemeProfile",
];

pub fn is_our_class(name: &str) -> bool {
    (name.starts_with("Foothold") || PLAIN_NAMES.contains(&name))
        && ClassDb::singleton().class_exists(name)
}

pub fn is_ours(object: &Object) -> bool {
    is_our_class(&object.get_class().to_string())
}
