//! Tells the addon's own files and classes from the game's.

use std::collections::HashMap;

use godot::classes::{ClassDb, GDExtensionManager};
use godot::prelude::*;

use super::with_lasting;

/// Why one of the addon's own files can't be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ShippedFileError {
    #[error(
        "{path} can't be loaded: unzip the whole addon again, and open the project in the editor once to import it"
    )]
    Unloadable { path: String },
    #[error("the addon's art/tiles.tres has lost its terrains: unzip the addon again")]
    LostTerrains,
}

/// The addon's folder, wherever the user has put it.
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

/// Keeps the addon's files loaded. Godot parses a resource that nothing holds again at the next
/// load, which would cost each new scene more time than its map does.
#[derive(Default)]
struct LoadedFiles(HashMap<String, Gd<Resource>>);

/// Loads one of the addon's own files, and keeps it loaded.
pub fn load_shipped<T: Inherits<Resource>>(file: &str) -> Result<Gd<T>, ShippedFileError> {
    let known = with_lasting(|files: &mut LoadedFiles| files.0.get(file)?.clone().try_cast().ok());
    if let Some(resource) = known.flatten() {
        return Ok(resource);
    }
    let path = format!("{}/{file}", addon_folder());
    let resource: Gd<T> =
        try_load(&path).map_err(|_| ShippedFileError::Unloadable { path: path.to_string() })?;
    with_lasting(|files: &mut LoadedFiles| files.0.insert(file.into(), resource.clone().upcast()));
    Ok(resource)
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
