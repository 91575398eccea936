//! Measures the enemy of a catalog's entry in a second Godot.

use foothold_core::measure::EnemyMeasures;
use godot::prelude::*;
use tempfile::TempDir;

use super::child::{Child, ChildError};
use super::measurer::MeasureError;
use crate::catalog::FootholdCatalogEntry;
use crate::files::save_resource;

pub struct EnemyMeasuring {
    child: Child,
    /// It holds a copy of the entry, which may not have been saved anywhere else.
    _folder: TempDir,
}

impl EnemyMeasuring {
    pub fn start(
        entry: &Gd<FootholdCatalogEntry>,
        tile_size: Vector2i,
    ) -> Result<Self, MeasureError> {
        let folder =
            TempDir::new().map_err(|error| ChildError::NotStarted { error: error.into() })?;
        let path = folder.path().join("entry.tres").to_string_lossy().into_owned();
        save_resource(&entry.duplicate_resource().upcast(), &path)?;
        let size = format!("--tile-size={}x{}", tile_size.x, tile_size.y);
        Ok(Self { child: Child::start(&["measure-enemy".into(), path, size])?, _folder: folder })
    }

    /// The outcome, once there is one.
    pub fn poll(&mut self) -> Option<Result<EnemyMeasures, MeasureError>> {
        self.child.poll().map(read)
    }

    pub fn wait(&mut self) -> Result<EnemyMeasures, MeasureError> {
        read(self.child.wait())
    }
}

fn read(outcome: Result<String, ChildError>) -> Result<EnemyMeasures, MeasureError> {
    Ok(EnemyMeasures::from_json(outcome?.as_bytes())?)
}

/// The properties of an entry that state what was measured.
pub fn as_properties(measures: EnemyMeasures) -> [(&'static str, Variant); 2] {
    let size = Vector2::from_array(measures.size_tiles.map(|side| side as f32));
    [("top_speed", measures.top_speed.to_variant()), ("size_tiles", size.to_variant())]
}
