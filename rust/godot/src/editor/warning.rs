//! The warnings of `editor`.

use crate::applier::warning::BuildWarning;
use crate::engine::{Advisory, CoreWarning};
use crate::streamer::warning::StreamWarning;

/// A warning under the dock's status line.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DockWarning {
    #[error(transparent)]
    Core(#[from] CoreWarning),
    #[error(transparent)]
    Build(#[from] BuildWarning),
    #[error("this map was made with earlier settings than those above")]
    EarlierSettings,
    #[error(
        "this map keeps sections of another, so the game won't get it from the seed: Apply it and switch generate_on_ready off, or export its blueprint"
    )]
    Rerolled,
    #[error("Reroll won't keep the edits, since {reason}")]
    EditsNotLocked { reason: String },
    #[error("ignored: {nodes}")]
    IgnoredNodes { nodes: String },
    #[error(
        "to settle what is not read, put each such node in the group \"hazards\", \"collectibles\", \"ladders\", \"springs\" or \"harmless\""
    )]
    UnreadNodes,
    #[error("{0}")]
    Stream(StreamWarning),
}

impl Advisory for DockWarning {
    fn id(&self) -> String {
        match self {
            Self::Core(warning) => warning.id(),
            Self::Build(warning) => warning.id(),
            Self::EarlierSettings => "earlier_settings".into(),
            Self::Rerolled => "rerolled".into(),
            Self::EditsNotLocked { .. } => "edits_not_locked".into(),
            Self::IgnoredNodes { .. } => "ignored_nodes".into(),
            Self::UnreadNodes => "unread_nodes".into(),
            Self::Stream(..) => "stream".into(),
        }
    }
}
