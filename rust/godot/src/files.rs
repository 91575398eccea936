//! Writes the user's files.

use std::path::Path;
use std::sync::Arc;

use godot::classes::{EditorInterface, ResourceSaver};
use godot::global::Error;
use godot::prelude::*;

use crate::engine::{in_editor, on_disk};

/// Why a file could not be written.
#[derive(Clone, Debug, thiserror::Error)]
pub enum FileError {
    #[error(
        "{path} can't be written ({reason}): check that its folder exists and is not read-only"
    )]
    Unwritable { path: String, reason: Arc<std::io::Error> },
    #[error(
        "{path} can't be written ({reason}): check that its folder exists and is not read-only"
    )]
    NotSaved { path: String, reason: &'static str },
}

/// `stem.extension`, with a number if that is taken.
pub fn free_path(stem: &str, extension: &str) -> String {
    let numbered = (2..).map(|number| format!("{stem}_{number}.{extension}"));
    std::iter::once(format!("{stem}.{extension}"))
        .chain(numbered)
        .find(|path| !godot::classes::FileAccess::file_exists(path))
        .unwrap_or_default()
}

pub fn unwritable(path: &str, error: std::io::Error) -> FileError {
    FileError::Unwritable { path: path.into(), reason: Arc::new(error) }
}

/// Saves a resource. If that fails, the old file stays whole.
pub fn save_resource(resource: &Gd<Resource>, path: &str) -> Result<(), FileError> {
    on_disk(path)
        .parent()
        .map(std::fs::create_dir_all)
        .transpose()
        .map_err(|error| unwritable(path, error))?;
    // The editor writes to a temporary file first by itself. Elsewhere that has to be done here.
    let extension = path.rsplit('.').next().unwrap_or_default();
    let draft = format!("{path}.{}.tmp.{extension}", std::process::id());
    let draft = if in_editor() { path } else { &draft };
    let saved = match ResourceSaver::singleton().save_ex(resource).path(draft).done() {
        Error::OK if draft == path => Ok(()),
        Error::OK => keep_uid(&on_disk(path), &on_disk(draft))
            .and_then(|()| foothold_core::files::replace(&on_disk(path), &on_disk(draft)))
            .map_err(|error| unwritable(path, error)),
        error => Err(FileError::NotSaved { path: path.into(), reason: error.as_str() }),
    };
    if saved.is_err() && draft != path {
        // There may be no draft to remove, and the failure to save is the one to report.
        std::fs::remove_file(on_disk(draft)).ok();
    }
    saved
}

/// Gives a scene or resource in the text format the uid of the file that it replaces. Only the
/// editor does that by itself, and a project finds its main scene by the uid.
fn keep_uid(old: &Path, new: &Path) -> std::io::Result<()> {
    let old = std::fs::read_to_string(old).unwrap_or_default();
    let Some(uid) = uid_in(old.lines().next().unwrap_or_default()) else { return Ok(()) };
    let text = std::fs::read_to_string(new)?;
    let Some((header, rest)) = text.split_once(']') else { return Ok(()) };
    let header = uid_in(header).map_or(header.into(), |own| header.replace(own, ""));
    std::fs::write(new, format!("{header}{uid}]{rest}"))
}

/// The attribute in a file's first line, with the space before it.
fn uid_in(header: &str) -> Option<&str> {
    const KEY: &str = " uid=\"";
    let attribute = &header[header.find(KEY)?..];
    Some(&attribute[..=KEY.len() + attribute[KEY.len()..].find('"')?])
}

/// Writes a file. If that fails, the old file stays whole.
pub fn save_bytes(bytes: &[u8], path: &str) -> Result<(), FileError> {
    foothold_core::files::write_whole(&on_disk(path), bytes)
        .map_err(|error| unwritable(path, error))?;
    rescan();
    Ok(())
}

/// Lets the editor, if this is one, see new files.
pub fn rescan() {
    if in_editor()
        && let Some(mut files) = EditorInterface::singleton().get_resource_filesystem()
    {
        files.scan_sources();
    }
}
