//! A reference to a file that may be gone.
//!
//! Godot refuses to load a resource whose file depends on a missing one, and with it the whole
//! level. So a catalog saves the path and the uid of what it uses, and loads that itself.

use std::cell::RefCell;

use godot::classes::{ResourceLoader, ResourceUid};
use godot::prelude::*;

use crate::engine::has_a_file;

/// The file that a link leads to is gone.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{path} is missing, or needs a file that is")]
pub struct MissingFile {
    path: String,
}

pub struct Link<T: GodotClass> {
    loaded: RefCell<Option<Gd<T>>>,
    /// The uid, which follows a file that is moved, and the path.
    addresses: PackedStringArray,
}

impl<T: GodotClass> Default for Link<T> {
    fn default() -> Self {
        Self { loaded: RefCell::new(None), addresses: PackedStringArray::new() }
    }
}

impl<T: Inherits<Resource>> Link<T> {
    pub fn get(&self) -> Option<Gd<T>> {
        let loaded = self.loaded.borrow().clone();
        let loaded = loaded.or_else(|| self.addresses.as_slice().iter().find_map(load_quietly));
        self.loaded.replace(loaded.clone());
        loaded
    }

    /// The resource, if one is assigned. It is an error if one was assigned and its file is gone.
    pub fn resolve(&self) -> Result<Option<Gd<T>>, MissingFile> {
        match (self.get(), self.addresses.as_slice().last()) {
            (None, Some(path)) => Err(MissingFile { path: path.to_string() }),
            (found, _) => Ok(found),
        }
    }

    pub fn set(&mut self, resource: Option<Gd<T>>) {
        *self = Self { loaded: RefCell::new(resource), addresses: PackedStringArray::new() };
    }

    /// What to save: the addresses of a file, or a resource that has no file of its own.
    pub fn stored(&self) -> Variant {
        let Some(resource) = self.loaded.borrow().clone() else {
            return if self.addresses.is_empty() {
                Variant::nil()
            } else {
                self.addresses.to_variant()
            };
        };
        let path = resource.upcast_ref::<Resource>().get_path();
        if !has_a_file(resource.upcast_ref()) {
            return resource.to_variant();
        }
        let uid = ResourceLoader::singleton().get_resource_uid(&path);
        let uid = (uid >= 0).then(|| ResourceUid::singleton().id_to_text(uid));
        uid.into_iter().chain([path]).collect::<PackedStringArray>().to_variant()
    }

    pub fn restore(&mut self, stored: &Variant) {
        *self = Self {
            loaded: RefCell::new(stored.try_to().ok()),
            addresses: stored.try_to().unwrap_or_default(),
        };
    }
}

fn load_quietly<T: Inherits<Resource>>(address: &GString) -> Option<Gd<T>> {
    let uids = ResourceUid::singleton();
    let path = if address.begins_with("uid://") {
        Some(uids.text_to_id(address))
            .filter(|id| uids.has_id(*id))
            .map(|id| uids.get_id_path(id))?
    } else {
        address.clone()
    };
    ResourceLoader::singleton().exists(&path).then(|| try_load(&path).ok())?
}
