//! Keeps the editor's node warnings in step with edits to resources.

use godot::classes::object::ConnectFlags;
use godot::obj::WithBaseField;
use godot::prelude::*;

use super::in_editor;

/// Defines setters that emit `changed`, so that node warnings follow an edit at once.
macro_rules! notifying_setters {
    ($class:ident { $($setter:ident => $field:ident: $kind:ty,)* }) => {
        #[godot_api]
        impl $class {
            $(
                #[func]
                fn $setter(&mut self, value: $kind) {
                    self.$field = value;
                    self.base_mut().emit_changed();
                }
            )*
        }
    };
}

pub(crate) use notifying_setters;

/// In the editor, makes each change of a part one of the resource that holds it, so that node
/// warnings follow it.
pub fn relay_changes(mut part: Gd<Resource>, whole: &Gd<Resource>) {
    let changed = whole.callable("emit_changed");
    if in_editor() && !part.is_connected("changed", &changed) {
        part.connect_flags("changed", &changed, ConnectFlags::DEFERRED);
    }
}

/// In the editor, makes a node's warnings follow each change of the resource that replaces another.
pub fn follow_changes<T: Inherits<Resource>>(
    old: Option<Gd<T>>,
    new: Option<Gd<T>>,
    owner: &Gd<Node>,
) {
    if in_editor() {
        let refresh = owner.callable("update_configuration_warnings");
        if let Some(old) = old {
            old.upcast::<Resource>().disconnect("changed", &refresh);
        }
        if let Some(new) = new {
            new.upcast::<Resource>().connect_flags("changed", &refresh, ConnectFlags::DEFERRED);
        }
    }
}

/// Sets a resource of a node that may be null, and keeps the node's warnings in step with it.
pub fn replace_watched<
    N: WithBaseField<Base: Inherits<Node>> + Inherits<Node>,
    T: Inherits<Resource>,
>(
    node: &mut N,
    field: fn(&mut N) -> &mut Option<Gd<T>>,
    new: Option<Gd<T>>,
) {
    let owner = node.to_gd().upcast();
    follow_changes(std::mem::replace(field(node), new.clone()), new, &owner);
    node.base_mut().upcast_mut::<Node>().update_configuration_warnings();
}
