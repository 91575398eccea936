//! A node's resource property that is never null.

use std::cell::RefCell;

use godot::obj::NewGd;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::JumpProfile;
use crate::engine::{follow_changes, in_editor};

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
    /// Warns about null. A failed attempt to make a profile gives null, and levels would then
    /// silently be proven for the default jump.
    pub fn assign(&self, profile: Option<Gd<JumpProfile>>, owner: &Gd<Node>) {
        if profile.is_none() && !in_editor() {
            godot_warn!(
                "jump_profile was set to null, so levels are made for the default jump: mend what gave null, or assign JumpProfile.new()"
            );
        }
        self.set(profile, owner);
    }
}
