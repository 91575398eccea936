//! What several classes need to know about the running engine.

mod addon;
mod bodies;
mod calls;
mod changes;
mod nodes;
mod seeds;
mod tree_storage;
mod warnings;

use std::cell::Cell;

use godot::classes::Engine;
use godot::prelude::*;

pub use addon::*;
pub use bodies::*;
pub use calls::*;
pub use changes::*;
pub use nodes::*;
pub use seeds::*;
pub use tree_storage::*;
pub use warnings::*;

/// Marks an enemy that was spawned.
pub const SPAWNED: &str = "_foothold_spawned";

pub fn on_disk(path: &str) -> std::path::PathBuf {
    godot::classes::ProjectSettings::singleton().globalize_path(path).to_string().into()
}

pub fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

thread_local! {
    pub static IS_BAKING: Cell<bool> = const { Cell::new(false) };
}

/// Whether the nodes that are built now will be saved, as in the editor and while baking.
pub fn is_authoring() -> bool {
    in_editor() || IS_BAKING.get()
}

pub fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

pub fn string_array(lines: impl IntoIterator<Item = impl ToString>) -> PackedStringArray {
    lines.into_iter().map(|line| GString::from(&line.to_string())).collect()
}

/// Reads a value from an object's metadata. A name that starts with an underscore is saved and
/// copied, but the Inspector hides it.
pub fn read_meta<T: FromGodot>(object: &Object, name: &str) -> Option<T> {
    object.has_meta(name).then(|| object.get_meta(name).try_to().ok())?
}

/// False for a resource that is unsaved, or saved inside another.
pub fn has_a_file(resource: &Resource) -> bool {
    let path = resource.get_path();
    !path.is_empty() && !path.contains("::")
}

/// What a `get_last_error()` gives: the error's message, or an empty string.
pub fn error_text(error: Option<&impl ToString>) -> GString {
    GString::from(&error.map(ToString::to_string).unwrap_or_default())
}
