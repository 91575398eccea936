//! Reads and writes the user's files.

use std::path::PathBuf;
use std::sync::Arc;

use foothold_core::Blueprint;
use godot::classes::editor_file_dialog::{Access, FileMode};
use godot::classes::resource_loader::CacheMode;
use godot::classes::{
    Control, EditorFileDialog, EditorInterface, FileAccess, ProjectSettings, ResourceLoader,
    ResourceSaver,
};
use godot::global::Error;
use godot::prelude::*;

use super::kit::{Kit, add};
use super::session::{Origin, Session};
use crate::engine::string_array;
use crate::resources::MapBlueprint;

pub const BLUEPRINTS: &[&str] = &["*.json ; Blueprint as JSON", "*.tres ; Blueprint as a resource"];

/// A dialog whose choice queues the action `name`. It asks before a file is overwritten.
pub fn ask_for_file(
    kit: &Kit,
    root: &Gd<Control>,
    name: &str,
    mode: FileMode,
    filters: &[&str],
    file: &str,
) {
    let mut dialog = root.try_get_node_as(name).unwrap_or_else(|| {
        let dialog = add::<EditorFileDialog>(root, name);
        kit.wire(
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

/// `stem.extension`, with a number if that is taken.
pub fn free_path(stem: &str, extension: &str) -> String {
    let numbered = (2..).map(|number| format!("{stem}_{number}.{extension}"));
    std::iter::once(format!("{stem}.{extension}"))
        .chain(numbered)
        .find(|path| !FileAccess::file_exists(path))
        .unwrap_or_default()
}

fn on_disk(path: &str) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}

fn unwritable(path: &str, reason: impl std::fmt::Display) -> String {
    format!("{path} can't be written ({reason}): check that its folder exists and is not read-only")
}

pub fn save_resource(resource: &Gd<Resource>, path: &str) -> Result<(), String> {
    on_disk(path)
        .parent()
        .map(std::fs::create_dir_all)
        .transpose()
        .map_err(|error| unwritable(path, error))?;
    match ResourceSaver::singleton().save_ex(resource).path(path).done() {
        Error::OK => Ok(()),
        error => Err(unwritable(path, error.as_str())),
    }
}

/// A failure leaves the old file whole.
pub fn save_bytes(bytes: &[u8], path: &str) -> Result<(), String> {
    let (file, draft) = (on_disk(path), on_disk(&free_path(path, "tmp")));
    let written = std::fs::write(&draft, bytes).and_then(|()| std::fs::rename(&draft, file));
    written
        .inspect_err(|_| drop(std::fs::remove_file(draft)))
        .map_err(|error| unwritable(path, error))?;
    EditorInterface::singleton()
        .get_resource_filesystem()
        .into_iter()
        .for_each(|mut files| files.scan_sources());
    Ok(())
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
