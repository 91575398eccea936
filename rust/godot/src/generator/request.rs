//! What a map is made from.

use std::sync::Arc;

use foothold_core::settings::StageConfig;
use foothold_core::work::finish;
use foothold_core::{Blueprint, Generator};

use crate::assets::{AssetError, Supplies};
use crate::background::{TaskCrashed, own_generator};
use crate::campaign::{CampaignError, PlannedLevel};
use crate::resources::BlueprintError;

/// Why a generator has no map to give.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GenerateError {
    #[error(transparent)]
    Core(#[from] foothold_core::Error),
    #[error(transparent)]
    Assets(#[from] AssetError),
    #[error(transparent)]
    Blueprint(#[from] BlueprintError),
    #[error(transparent)]
    Crashed(#[from] TaskCrashed),
    #[error(transparent)]
    Campaign(#[from] CampaignError),
    #[error("reroll got a null map: pass one that generate() gave")]
    NullMap,
}

pub type Outcome = Result<Blueprint, GenerateError>;

/// The sections of a map that the next one keeps, by their indices.
#[derive(Clone)]
pub struct KeptSections {
    pub map: Arc<Blueprint>,
    pub sections: Vec<i64>,
}

impl PartialEq for KeptSections {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.map, &other.map) && self.sections == other.sections
    }
}

/// All that a map follows from.
#[derive(Clone, PartialEq)]
pub struct StageRequest {
    pub config: StageConfig,
    pub profile: foothold_core::Movement,
    /// What the catalog can show. An error is a fault in the settings that the core can't see.
    pub stock: Result<Supplies, GenerateError>,
    pub kept: Option<KeptSections>,
    /// A stage of a campaign, which has settings and a seed of its own.
    pub planned: Option<PlannedLevel>,
}

impl StageRequest {
    pub async fn generate(&self, generator: &Generator, seed: i64) -> Outcome {
        if let Some(planned) = &self.planned {
            let (map, warning) = planned.map(generator).await?;
            warning.inspect(|warning| godot::global::godot_warn!("{warning}"));
            return Ok(map);
        }
        let supplies = self.stock.as_ref().map_err(Clone::clone)?;
        let config = supplies.limit(self.config.clone());
        let stock = &supplies.stock;
        Ok(match &self.kept {
            Some(KeptSections { map, sections }) => {
                generator.reroll(map, sections, &config, &self.profile, stock, seed).await?
            }
            None => generator.stage(&config, &self.profile, stock, seed).await?,
        })
    }

    pub fn generate_now(&self, seed: i64) -> Outcome {
        finish(self.generate(&own_generator(), seed))
    }
}
