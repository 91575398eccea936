//! A node's resource property that is never null.

use std::cell::RefCell;

use godot::classes::object::ConnectFlags;
use godot::obj::{NewGd, WithBaseField};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::JumpProfile;
use crate::engine::in_editor;

/// The assigned resource, or a default one that is made on first use.
pub struct Own<T: GodotClass>(RefCell<Option<Gd<T>>>);

impl<T: GodotClass> Default for Own<T> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<T: Inherits<Resource> + NewGd> Own<T> {
    pub fn get(&self, owner: &Gd<Node>) -> Gd<T> {
        let made = self.0.borrow().clone();
        made.unwrap_or_else(|| self.set(None, owner))
    }

    pub fn set(&self, resource: Option<Gd<T>>, owner: &Gd<Node>) -> Gd<T> {
        let new = resource.unwrap_or_else(T::new_gd);
        let old = self.0.replace(Some(new.clone()));
        follow_changes(old, Some(new.clone()), owner);
        new
    }

    /// Godot reads each listed property of a fresh instance as the class's default, which all
    /// instances would then share. So the property is not listed before its resource is made.
    pub fn hide_until_made(&self, name: &str, property: &mut PropertyInfo) {
        if property.property_name == name && self.0.borrow().is_none() {
            property.usage = PropertyUsageFlags::NONE;
        }
    }
}

impl Own<JumpProfile> {
    /// What fails to make a profile gives null, and levels would then be proven for another jump than the game's.
    pub fn assign(&self, profile: Option<Gd<JumpProfile>>, owner: &Gd<Node>) {
        if profile.is_none() && !in_editor() {
            godot_warn!(
                "jump_profile was set to null, so levels are made for the default jump: mend what gave null, or assign JumpProfile.new()"
            );
        }
        self.set(profile, owner);
    }
}

/// In the editor, makes each change of a part one of the resource that holds it, so that node warnings follow it.
pub fn relay_changes(mut part: Gd<Resource>, whole: &Gd<Resource>) {
    let changed = whole.callable("emit_changed");
    if in_editor() && !part.is_connected("changed", &changed) {
        part.connect_flags("changed", &changed, ConnectFlags::DEFERRED);
    }
}

/// In the editor, makes a node's warnings follow each change of the resource that replaces another.
fn follow_changes<T: Inherits<Resource>>(old: Option<Gd<T>>, new: Option<Gd<T>>, owner: &Gd<Node>) {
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
