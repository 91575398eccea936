//! Converts a campaign and a generator's settings for the core.

use std::sync::Arc;

use foothold_core::campaign::{Campaign, Entry, Settings};
use foothold_core::settings::StyleRules;
use foothold_core::{AbilitySet, Blueprint, Generator, Movement};
use godot::prelude::*;

use super::{FootholdCampaign, FootholdCampaignStage, StageKind, StagePlace};
use crate::assets::{AssetError, Supplies};
use crate::background::own_generator;
use crate::catalog::StageThemeProfile;
use crate::config::MapGenerationConfig;

/// Why a campaign can't be played.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CampaignError {
    #[error("the campaign has no stage: add one to a world, or use FootholdCampaign.create()")]
    Empty,
    #[error("stage {label} of the campaign can't be made: {error}")]
    Stage { label: String, error: foothold_core::Error },
    #[error("stage {label} of the campaign can't be built: {error}")]
    Assets { label: String, error: AssetError },
    #[error("stage {label} of the campaign has no scene: set its scene, or change its kind")]
    NoScene { label: String },
    #[error(
        "stage {label} of the campaign can't be played with no applier: set the generator's applier"
    )]
    NoApplier { label: String },
    #[error("stage {label} of the campaign is a dungeon that can't be made: {reason}")]
    Dungeon { label: String, reason: String },
}

/// A campaign as it is now.
pub struct Plan {
    pub core: Arc<Campaign>,
    pub places: Vec<StagePlace>,
    /// For each place, the theme that it is built with.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the dock reads it"))]
    pub themes: Vec<Option<Gd<StageThemeProfile>>>,
}

/// One generated stage of a campaign. It can be sent to another thread.
#[derive(Clone)]
pub struct PlannedLevel {
    campaign: Arc<Campaign>,
    index: usize,
    label: String,
    /// The error is why its pinned map can't be read.
    pinned: Option<Result<Arc<Blueprint>, String>>,
}

impl PartialEq for PlannedLevel {
    fn eq(&self, other: &Self) -> bool {
        let pinned =
            |level: &Self| level.pinned.as_ref().map(|map| map.as_ref().ok().map(Arc::as_ptr));
        // A setting that is NaN differs from itself, which must not count as a change.
        let is_same = self.campaign == other.campaign
            || format!("{:?}", self.campaign) == format!("{:?}", other.campaign);
        self.index == other.index && pinned(self) == pinned(other) && is_same
    }
}

impl PlannedLevel {
    /// The map to play. If the pinned one no longer holds, it is a new one, and a warning comes with it.
    pub async fn map(
        &self,
        generator: &Generator,
    ) -> Result<(Blueprint, Option<String>), CampaignError> {
        let label = &self.label;
        let settings = self.campaign.entries[self.index].settings.as_ref();
        let proven = self.pinned.clone().zip(settings).map(|(map, settings)| {
            map?.proven_for(&settings.movement).map_err(|error| error.to_string())
        });
        let warning = match proven {
            Some(Ok(map)) => return Ok((map, None)),
            Some(Err(reason)) => Some(format!(
                "the pinned map of stage {label} does not hold for this jump, so a new one takes its place: unpin it, or go back to the jump that it was made for. The reason is that {reason}"
            )),
            None => None,
        };
        let map = generator.campaign_stage(&self.campaign, self.index).await;
        Ok((map.map_err(|error| CampaignError::Stage { label: label.clone(), error })?, warning))
    }
}

impl Plan {
    /// `theme_for` gives the theme that a stage is built with, and `supplies_for` what the catalog can show in that.
    pub fn of(
        campaign: &FootholdCampaign,
        config: &MapGenerationConfig,
        movement: &Movement,
        theme_for: impl Fn(&StagePlace) -> Option<Gd<StageThemeProfile>>,
        supplies_for: impl Fn(Option<&Gd<StageThemeProfile>>) -> Result<Supplies, AssetError>,
    ) -> Result<Self, CampaignError> {
        let places = campaign.places();
        let themes: Vec<_> = places.iter().map(theme_for).collect();
        let base = config.to_stage_config(movement);
        let mut entries = Vec::new();
        let mut usual = None;
        // Reading a catalog takes time, and the stages of a world mostly share their theme.
        let mut last: Option<(&Option<Gd<StageThemeProfile>>, Supplies)> = None;
        for (place, theme) in places.iter().zip(&themes) {
            let label = place.label();
            let supplies = match last.take().filter(|(known, _)| *known == theme) {
                Some((_, supplies)) => supplies,
                None => supplies_for(theme.as_ref())
                    .map_err(|error| CampaignError::Assets { label: label.clone(), error })?,
            };
            let plain = Settings {
                config: supplies.limit(base.clone()),
                movement: movement.clone(),
                stock: supplies.stock.clone(),
            };
            let stage = place.stage.bind();
            let settings = (stage.stage_kind() == StageKind::Generated)
                .then(|| stage.put_over(plain.clone(), config.has_a_custom_style()))
                .transpose()
                .map_err(|error| CampaignError::Stage { label, error })?;
            let roll = stage.roll.clamp(0, u32::MAX.into()) as u32;
            entries.push(Entry { world: place.world, settings, roll });
            usual.get_or_insert(plain);
            last = Some((theme, supplies));
        }
        let core = Campaign {
            seed: campaign.seed,
            difficulties: [campaign.first_difficulty, campaign.last_difficulty],
            uses_all_features: campaign.uses_all_features,
            usual: usual.ok_or(CampaignError::Empty)?,
            entries,
        };
        Ok(Self { core: Arc::new(core), places, themes })
    }

    /// None for an entry that is no generated stage.
    pub fn level(&self, index: usize) -> Option<PlannedLevel> {
        let place = self.places.get(index)?;
        let stage = place.stage.bind();
        let pinned = stage.pinned.as_ref().map(|map| map.bind().to_core());
        (stage.stage_kind() == StageKind::Generated).then(|| PlannedLevel {
            campaign: self.core.clone(),
            index,
            label: place.label(),
            pinned: pinned.map(|map| map.map_err(|error| error.to_string())),
        })
    }

    /// Whether an entry is a stage that wants a boss, and its catalog has one.
    #[cfg(feature = "editor")]
    pub fn has_a_fight(&self, index: usize) -> bool {
        let settings = self.core.entries[index].settings.as_ref();
        settings.is_some_and(|settings| settings.config.base.include_boss_room)
    }

    /// The character, with the abilities that an entry may demand.
    pub fn movement_at(&self, index: usize) -> Movement {
        self.places[index].stage.bind().demanding(self.core.usual.movement.clone())
    }
}

impl FootholdCampaignStage {
    fn demanding(&self, mut movement: Movement) -> Movement {
        let demanded = &mut movement.added.demanded_abilities;
        *demanded = demanded.among(AbilitySet::from_bits(self.demanded_abilities));
        movement
    }

    fn put_over(
        &self,
        Settings { mut config, movement, stock }: Settings,
        keeps_the_style: bool,
    ) -> Result<Settings, foothold_core::Error> {
        let movement = self.demanding(movement);
        if let Some(style) = &self.custom_style {
            let view = Some(config.view_size_tiles.map(|tiles| tiles as i32));
            config.style =
                style.bind().to_core(&|| own_generator().jump_in_tiles(&movement, view).ok());
        } else if !keeps_the_style {
            config.style = StyleRules::preset(&self.style.to_string())?;
        }
        config.base.length_tiles = self.length_tiles;
        config.base.include_boss_room = self.has_boss && !stock.bosses.is_empty();
        Ok(Settings { config, movement, stock })
    }
}
