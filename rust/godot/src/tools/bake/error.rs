//! The errors of `bake`.

use crate::applier::error::ApplyError;
use crate::files::FileError;
use crate::generator::GenerateError;
use crate::tools::needs_editor::NeedsEditor;

/// Why no level was baked.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BakeError {
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Apply(#[from] ApplyError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    NeedsEditor(#[from] NeedsEditor),
    #[error("there are no seeds to bake: give at least one")]
    NoSeeds,
    #[error("{folder} is outside the project: choose a folder in it")]
    OutsideProject { folder: String },
    #[error("a baked level would replace {file}, which it is baked from: choose another folder")]
    ReplacesItsSource { file: String },
    #[error("{file} is there already: choose another folder, or allow overwriting")]
    FileExists { file: String },
    #[error("{level} can't be loaded as a scene: save the level, and check the path")]
    Unloadable { level: String },
    #[error("{level} can't be instanced: check that it opens in the editor")]
    NotInstantiable { level: String },
    #[error(
        "the level has no MapGenerator with an applier: press Set Up a Stage in the dock, and save"
    )]
    NoGenerator,
    #[error(
        "the generator or its applier is inside an instanced scene: make that local, or bake that scene"
    )]
    InsideInstance,
    #[error(
        "stage {label} of the campaign is a dungeon or a scene of yours, which can't be baked: take it out of the campaign, or make it a stage"
    )]
    NotAStage { label: String },
}
