//! What generation may ask of a catalog.

use foothold_core::settings::{EnemyTraits, StageConfig, Stock};
use foothold_core::{TileKind, TimedKind};

use super::AssetSet;

/// What a catalog can show.
#[derive(Clone, Default, PartialEq)]
pub struct Supplies {
    pub stock: Stock,
    pub missing_kinds: Vec<TileKind>,
    missing_timed: Vec<TimedKind>,
    enemy_traits: Vec<EnemyTraits>,
}

impl Supplies {
    pub fn of(asset_set: &AssetSet) -> Self {
        Self {
            stock: asset_set.stock(),
            missing_kinds: asset_set.missing_kinds(),
            missing_timed: asset_set.missing_timed(),
            enemy_traits: asset_set.enemy_traits(),
        }
    }

    /// A config that asks only for what there is.
    pub fn limit(&self, mut config: StageConfig) -> StageConfig {
        config.missing_kinds.clone_from(&self.missing_kinds);
        config.missing_timed.clone_from(&self.missing_timed);
        config.enemy_traits.clone_from(&self.enemy_traits);
        config
    }
}
