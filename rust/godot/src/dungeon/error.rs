//! Why a dungeon can't be generated or resumed.

use godot::global::Error;

use crate::applier::error::ApplyError;
use crate::assets::AssetError;

/// Why a dungeon can't be generated or resumed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DungeonError {
    #[error(transparent)]
    Core(#[from] foothold_core::Error),
    #[error(transparent)]
    Assets(#[from] AssetError),
    #[error(transparent)]
    Build(#[from] ApplyError),
    #[error("layout is null: pass a FootholdRoomLayout")]
    NullLayout,
    #[error("there is no applier to build the dungeon: set one")]
    NoApplier,
}

impl DungeonError {
    /// What `load_state()` gives a script.
    pub fn code(&self) -> Error {
        match self {
            Self::Build(error) => error.code(),
            Self::NoApplier => Error::ERR_UNCONFIGURED,
            _ => Error::ERR_INVALID_DATA,
        }
    }
}
