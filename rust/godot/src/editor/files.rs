//! Reads and writes the user's files.

use std::sync::Arc;

use foothold_core::Blueprint;
use godot::classes::ResourceLoader;
use godot::classes::resource_loader::CacheMode;
use godot::prelude::*;

use super::error::DockError;
use super::session::{MapSource, Provenance, Session};
use crate::engine::on_disk;
use crate::files::{FileError, save_bytes, save_resource};
use crate::resources::{BlueprintError, MapBlueprint};

/// Why a blueprint's file can't be loaded.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BlueprintFileError {
    #[error(transparent)]
    Blueprint(#[from] BlueprintError),
    #[error("{name} can't be read ({error}): choose another file")]
    Unreadable { name: String, error: Arc<std::io::Error> },
    #[error("{name} can't be loaded: {error}")]
    Invalid { name: String, error: foothold_core::Error },
    #[error("{path} is not a MapBlueprint: choose a file that Export Blueprint wrote")]
    NotABlueprint { path: String },
}

pub const BLUEPRINTS: &[&str] = &["*.json ; Blueprint as JSON", "*.tres ; Blueprint as a resource"];

pub fn save_blueprint(map: Arc<Blueprint>, path: &str) -> Result<(), FileError> {
    if path.ends_with(".tres") {
        save_resource(&MapBlueprint::from_core(map).upcast(), path)
    } else {
        save_bytes(map.to_json().as_bytes(), path)
    }
}

pub fn load_blueprint(session: &mut Session, path: &str) -> Result<(), DockError> {
    let file = on_disk(path);
    let name = path.to_owned();
    if !path.ends_with(".tres") {
        let read = move || {
            let bytes = std::fs::read(file).map_err(|error| BlueprintFileError::Unreadable {
                name: name.to_string(),
                error: Arc::new(error),
            })?;
            Blueprint::from_json(&bytes)
                .map_err(|error| BlueprintFileError::Invalid { name: name.to_string(), error })
        };
        session.ask(MapSource::Read(Box::new(move || Ok(read()?))), Provenance::Saved);
        return Ok(());
    }
    let loaded = ResourceLoader::singleton().load_ex(path).cache_mode(CacheMode::IGNORE).done();
    let map = loaded.and_then(|resource| resource.try_cast::<MapBlueprint>().ok());
    let map = map.ok_or_else(|| BlueprintFileError::NotABlueprint { path: path.to_string() })?;
    session.cancel();
    session.remember(map.bind().to_core()?, Provenance::Saved);
    Ok(())
}
