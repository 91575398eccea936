//! The errors of `editor`.

use foothold_core::MAX_SEED;

use super::adopting::SheetError;
use super::files::BlueprintFileError;
use super::preview::SnapshotError;
use super::resources::error::CatalogEditError;
use crate::applier::error::ApplyError;
use crate::assets::AssetError;
use crate::background::TaskCrashed;
use crate::checker::error::CheckError;
use crate::config::examples::StyleError;
use crate::dungeon::error::DungeonError;
use crate::files::FileError;
use crate::generator::GenerateError;
use crate::resources::BlueprintError;
use crate::streamer::error::StreamError;
use crate::tools::child::ChildError;
use crate::tools::measurer::MeasureError;

/// Why the dock can't do what was asked. Its status line shows this.
#[derive(Clone, Debug, thiserror::Error)]
pub enum DockError {
    #[error(transparent)]
    Core(#[from] foothold_core::Error),
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Build(#[from] ApplyError),
    #[error(transparent)]
    Assets(#[from] AssetError),
    #[error(transparent)]
    Blueprint(#[from] BlueprintError),
    #[error(transparent)]
    Stream(#[from] StreamError),
    #[error(transparent)]
    Dungeon(#[from] DungeonError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    BlueprintFile(#[from] BlueprintFileError),
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(transparent)]
    CatalogEdit(#[from] CatalogEditError),
    #[error(transparent)]
    Child(#[from] ChildError),
    #[error(transparent)]
    Measure(#[from] MeasureError),
    #[error(transparent)]
    Style(#[from] StyleError),
    #[error("{path} can't be loaded as a level: choose a scene, a saved blueprint or a text file")]
    NotALevel { path: String },
    #[error(transparent)]
    Crashed(#[from] TaskCrashed),
    #[error("Cancelled. Press Generate, or change a setting, for a new map.")]
    StageCancelled,
    #[error("Cancelled. Press Generate, or change a setting, for a new dungeon.")]
    DungeonCancelled,
    #[error("the scene has no file yet: save it, and bake again")]
    UnsavedScene,
    #[error("the scene can't be copied: save it, and open it again")]
    SceneNotCopied,
    #[error("\"{typed}\" is no seed: type a whole number from 0 to {MAX_SEED}")]
    NotASeed { typed: String },
    #[error(transparent)]
    Check(#[from] CheckError),
    #[error("the scene has no map to check: press Apply first")]
    NotApplied,
    #[error(
        "no section is chosen: click the sections under the preview that the piece should have"
    )]
    NoSections,
    #[error("the locked sections are not side by side: unlock all but one stretch of them")]
    SectionsApart,
    #[error("a tower's storeys can't be a piece: choose another style")]
    PieceOfATower,
    #[error("the locked sections have no level ground to enter and leave by: lock a neighbour too")]
    NoWayIntoThePiece,
    #[error(
        "the locked sections don't hold as a piece, which has no timed things: choose other sections ({0})"
    )]
    UnsoundPiece(foothold_core::PieceFault),
    #[error("no room is chosen: click one in the preview")]
    NoRoom,
    #[error("")]
    NoMapYet,
}
