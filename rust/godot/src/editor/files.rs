//! Reads and writes the user's files.

use std::sync::Arc;

use foothold_core::Blueprint;
use godot::classes::editor_file_dialog::{Access, FileMode};
use godot::classes::resource_loader::CacheMode;
use godot::classes::{Control, EditorFileDialog, ResourceLoader};
use godot::prelude::*;

use super::session::{Origin, Session};
use super::widgets::{Widgets, add};
use crate::engine::string_array;
use crate::files::{on_disk, save_bytes, save_resource};
use crate::resources::MapBlueprint;

pub const BLUEPRINTS: &[&str] = &["*.json ; Blueprint as JSON", "*.tres ; Blueprint as a resource"];

/// A dialog whose choice queues the action `name`. It asks before a file is overwritten.
pub fn ask_for_file(
    widgets: &Widgets,
    root: &Gd<Control>,
    name: &str,
    mode: FileMode,
    filters: &[&str],
    file: &str,
) {
    let mut dialog = root.try_get_node_as(name).unwrap_or_else(|| {
        let dialog = add::<EditorFileDialog>(root, name);
        widgets.wire(
            &dialog,
            if mode == FileMode::OPEN_FILES { "files_selected" } else { "file_selected" },
            1,
            name,
        );
        dialog
    });
    // The class has had two lineages, so its methods are found by name.
    for (property, value) in [
        ("access", Access::RESOURCES.to_variant()),
        ("file_mode", mode.to_variant()),
        ("filters", string_array(filters).to_variant()),
        ("current_file", file.to_variant()),
    ] {
        dialog.set(property, &value);
    }
    dialog.call("popup_file_dialog", &[]);
}

pub fn save_blueprint(map: Arc<Blueprint>, path: &str) -> Result<(), String> {
    if path.ends_with(".tres") {
        save_resource(&MapBlueprint::from_core(map).upcast(), path)
    } else {
        save_bytes(map.to_json().as_bytes(), path)
    }
}

pub fn load_blueprint(session: &mut Session, path: &str) -> Result<(), String> {
    let (file, name) = (on_disk(path), path.to_owned());
    if !path.ends_with(".tres") {
        let read = move || {
            let bytes = std::fs::read(file)
                .map_err(|error| format!("{name} can't be read ({error}): choose another file"))?;
            Blueprint::from_json(&bytes).map_err(|error| format!("{name} can't be loaded: {error}"))
        };
        session.ask(Box::new(read), Origin::Saved);
        return Ok(());
    }
    let loaded = ResourceLoader::singleton().load_ex(path).cache_mode(CacheMode::IGNORE).done();
    let map = loaded.and_then(|resource| resource.try_cast::<MapBlueprint>().ok());
    let map = map.ok_or_else(|| {
        format!("{path} is not a MapBlueprint: choose a file that Export Blueprint wrote")
    })?;
    session.cancel();
    session.remember(map.bind().to_core()?, Origin::Saved);
    Ok(())
}
