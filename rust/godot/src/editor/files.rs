//! Reads and writes the user's files.

use std::sync::Arc;

use foothold_core::Blueprint;
use foothold_core::dungeon::Dungeon;
use godot::classes::ResourceLoader;
use godot::classes::resource_loader::CacheMode;
use godot::prelude::*;

use super::error::DockError;
use super::jobs::Job;
use super::session::{MapSource, Provenance, Session};
use crate::applier::any_map::AnyMap;
use crate::engine::on_disk;
use crate::files::{FileError, save_bytes, save_resource};
use crate::resources::{BlueprintError, FootholdDungeonBlueprint, MapBlueprint};

/// Why a blueprint's file can't be loaded.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BlueprintFileError {
    #[error(transparent)]
    Blueprint(#[from] BlueprintError),
    #[error("{name} can't be read ({error}): choose another file")]
    Unreadable { name: String, error: Arc<std::io::Error> },
    #[error("{name} can't be loaded: {error}")]
    Invalid { name: String, error: foothold_core::Error },
    #[error("{path} is not a {class}: choose a file that Export Blueprint wrote")]
    NotABlueprint { path: String, class: String },
}

pub const BLUEPRINTS: &[&str] = &["*.json ; Blueprint as JSON", "*.tres ; Blueprint as a resource"];

pub fn save_blueprint(map: &AnyMap, path: &str) -> Result<(), FileError> {
    match map {
        _ if path.ends_with(".tres") => save_resource(&map.to_resource(), path),
        AnyMap::Stage(map) => save_bytes(map.to_json().as_bytes(), path),
        AnyMap::Dungeon(map) => save_bytes(map.to_json().as_bytes(), path),
    }
}

/// The work of reading a JSON file, which any thread can do.
fn json_reader<T>(
    path: &str,
    parse: fn(&[u8]) -> Result<T, foothold_core::Error>,
) -> impl FnOnce() -> Result<T, DockError> + Send + use<T> {
    let (file, name) = (on_disk(path), path.to_owned());
    move || {
        let bytes = std::fs::read(file).map_err(|error| BlueprintFileError::Unreadable {
            name: name.clone(),
            error: Arc::new(error),
        })?;
        Ok(parse(&bytes).map_err(|error| BlueprintFileError::Invalid { name, error })?)
    }
}

fn resource_in<T: Inherits<Resource>>(path: &str) -> Result<Gd<T>, BlueprintFileError> {
    let loaded = ResourceLoader::singleton().load_ex(path).cache_mode(CacheMode::IGNORE).done();
    loaded.and_then(|resource| resource.try_cast().ok()).ok_or_else(|| {
        BlueprintFileError::NotABlueprint { path: path.into(), class: T::class_id().to_string() }
    })
}

pub fn load_blueprint(session: &mut Session, path: &str) -> Result<(), DockError> {
    if path.ends_with(".tres") {
        let map = resource_in::<MapBlueprint>(path)?.bind().to_core()?;
        session.cancel();
        session.remember(map, Provenance::Saved);
    } else {
        let read = json_reader(path, Blueprint::from_json);
        session.ask(MapSource::Read(Box::new(read)), Provenance::Saved);
    }
    Ok(())
}

pub fn load_dungeon(path: &str) -> Result<Job<Result<Dungeon, DockError>>, DockError> {
    if path.ends_with(".tres") {
        let map = resource_in::<FootholdDungeonBlueprint>(path)?.bind().to_core()?;
        return Ok(Job::start(async move |_| Ok(Arc::unwrap_or_clone(map))));
    }
    let read = json_reader(path, Dungeon::from_json);
    Ok(Job::start(async move |_| read()))
}
