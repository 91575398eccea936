//! Tells the addon's own files and classes from the game's.

use godot::classes::{ClassDb, GDExtensionManager};
use godot::prelude::*;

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
