//! What a map is made from.

use std::sync::Arc;

use foothold_core::settings::Stock;
use foothold_core::{Blueprint, GenerationConfig};

use crate::assets::AssetError;
use crate::engine::task::TaskCrashed;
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
    pub config: GenerationConfig,
    pub profile: foothold_core::JumpProfile,
    /// What the catalog can show. An error is a fault in the settings that the core can't see.
    pub stock: Result<Stock, GenerateError>,
    pub kept: Option<KeptSections>,
}

impl StageRequest {
    pub fn generate(&self, seed: i64) -> Outcome {
        let config = &self.config;
        let profile = &self.profile;
        let stock = self.stock.as_ref().map_err(Clone::clone)?;
        let outcome = match &self.kept {
            Some(KeptSections { map, sections }) => {
                foothold_core::reroll(map, sections, config, profile, stock, seed)
            }
            None => foothold_core::generate_with(config, profile, stock, seed),
        };
        outcome.map_err(GenerateError::from)
    }
}
