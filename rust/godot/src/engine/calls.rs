//! Calls into the game at moments when the engine allows it.

use godot::classes::Engine;
use godot::obj::WithBaseField;
use godot::prelude::*;

use super::scene_tree;

/// Whether physics is reporting contacts, as in `body_entered`. Shapes that are made then come out
/// wrong.
pub fn is_flushing_physics() -> bool {
    // The engine counts a physics frame before that flush, and the tree counts it after.
    let engine = Engine::singleton();
    engine.is_in_physics_frame()
        && scene_tree().is_some_and(|tree| tree.get_frame() != engine.get_physics_frames() as i64)
}

/// Emits a signal now, or once physics has stopped flushing. The emitter must not be bound.
pub fn announce<T: Inherits<Object>>(emitter: &Gd<T>, signal: &str, arguments: &[Variant]) {
    if !emitter.is_instance_valid() {
        // A handler of an earlier signal has freed the emitter, so there is nothing to do.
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

/// Runs `action` once every node has had this tick, if the node is still in the tree. A handler may
/// then free the node, which would crash the engine from within the node's own notification.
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
    let run = move |_: &[&Variant]| {
        if let Ok(target) = Gd::try_from_instance_id(id) {
            action(target);
        }
    };
    target.linked_callable("foothold_later", run).call_deferred(&[]);
}

/// Runs `action` with the object's `Gd` from a method that has the object bound. The binding is
/// released meanwhile.
pub fn unbound<T: WithBaseField>(object: &mut T, action: impl FnOnce(Gd<T>)) {
    let this = object.to_gd();
    let _released = object.base_mut();
    action(this);
}

/// Has an object's `_poll` called in each frame, even while the game is paused or it is outside the
/// tree.
pub fn set_polling<T: Inherits<Object>>(object: &Gd<T>, polls: bool) {
    let Some(mut tree) = scene_tree() else { return };
    let poll = object.clone().upcast::<Object>().callable("_poll");
    match (polls, tree.is_connected("process_frame", &poll)) {
        (true, false) => {
            tree.connect("process_frame", &poll);
        }
        (false, true) => tree.disconnect("process_frame", &poll),
        _ => {}
    }
}
