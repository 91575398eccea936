//! The warnings of `streamer`.

use crate::assets::AssetWarning;
use crate::engine::{CoreWarning, TickRateWarning};

/// What a run does in another way than its settings say.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StreamWarning {
    #[error(transparent)]
    Core(#[from] CoreWarning),
    #[error(transparent)]
    TickRate(#[from] TickRateWarning),
    #[error(transparent)]
    Assets(#[from] AssetWarning),
    #[error("{name} ({value}) is out of range, and counts as {used}: set it to that or {side}")]
    OutOfRange { name: &'static str, value: i64, used: i64, side: &'static str },
}
