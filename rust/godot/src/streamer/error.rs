//! The errors of `streamer`.

use crate::applier::error::ApplyError;
use crate::assets::AssetError;
use crate::background::TaskCrashed;
use crate::resources::BlueprintError;

/// Why a run can't start or go on.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StreamError {
    #[error(transparent)]
    Core(#[from] foothold_core::Error),
    #[error(transparent)]
    Assets(#[from] AssetError),
    #[error(transparent)]
    Build(#[from] ApplyError),
    #[error(transparent)]
    Blueprint(#[from] BlueprintError),
    #[error(transparent)]
    Crashed(#[from] TaskCrashed),
    #[error(
        "the run was saved with segment_tiles {saved}, and the streamer has {tiles}: set it back"
    )]
    SegmentTilesDiffer { tiles: i64, saved: i64 },
    #[error("there is no segment {segment} in this run: use 0 to {last}")]
    NoSuchSegment { segment: i64, last: i64 },
}
