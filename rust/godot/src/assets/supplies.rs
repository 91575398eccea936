//! What generation may ask of a catalog.

use foothold_core::TileKind;
use foothold_core::settings::{StageConfig, Stock};

use super::AssetSet;

/// What a catalog can show.
#[derive(Clone, Default, PartialEq)]
pub struct Supplies {
    pub stock: Stock,
    pub missing_kinds: Vec<TileKind>,
}

impl Supplies {
    pub fn of(asset_set: &AssetSet) -> Self {
        Self { stock: asset_set.stock(), missing_kinds: asset_set.missing_kinds() }
    }

    /// A config that asks only for what there is.
    pub fn limit(&self, mut config: StageConfig) -> StageConfig {
        config.missing_kinds.clone_from(&self.missing_kinds);
        config
    }
}
