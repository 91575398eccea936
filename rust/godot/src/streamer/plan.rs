//! A streamer's settings, read once for a run.

use std::rc::Rc;
use std::sync::Arc;

use foothold_core::{Blueprint, GenerationConfig, Run, RunStage};
use godot::prelude::*;

use super::FootholdStreamer;
use crate::actors::{HazardTags, PLAYER_LAYER};
use crate::applier::MapApplier;
use crate::applier::adopted_nodes::AdoptedNodes;
use crate::applier::any_map::AnyMap;
use crate::applier::build::{Build, with_shown_hazards};
use crate::assets::{AssetSet, LayerOptions, Source};
use crate::catalog::theme::ThemeSettings;
use crate::config::MapGenerationConfig;
use crate::engine::{alive, tick_rate_warning};
use crate::scenes::measure::own_mask;

pub struct Plan {
    pub run: Run,
    /// One for each stage.
    pub asset_sets: Vec<Rc<AssetSet>>,
    pub warnings: Vec<String>,
    /// Whether there are entities, and enemies among them.
    fills: [bool; 2],
    hazard_tags: (u32, PackedStringArray),
}

impl FootholdStreamer {
    /// Each stage's start, config and theme. The streamer's own are the first, unless a stage begins at 0.
    pub fn stage_settings(&self) -> Vec<(i64, Result<GenerationConfig, String>, ThemeSettings)> {
        let mut stages =
            vec![(0, self.own_config.get(&self.base().clone().upcast()), self.theme.clone())];
        for (index, stage) in self.stages.iter_shared().flatten().enumerate() {
            let (stage, (_, config, theme)) = (stage.bind(), stages[stages.len() - 1].clone());
            if index == 0 && stage.start_tiles == 0 {
                stages.clear();
            }
            stages.push((
                stage.start_tiles,
                stage.config.clone().unwrap_or(config),
                stage.theme.clone().or(theme),
            ));
        }
        let read = |(start, config, theme): (i64, Gd<MapGenerationConfig>, Option<_>)| {
            (
                start,
                config.bind().known_style().map(|_| config.bind().to_core()),
                ThemeSettings::of(theme.as_ref()),
            )
        };
        stages.into_iter().map(read).collect()
    }

    /// The run without its stages.
    pub fn outline(&self, seed: i64) -> Run {
        Run {
            seed,
            profile: self.own_profile.get(&self.base().clone().upcast()).bind().to_core(),
            segment_tiles: self.segment_tiles,
            length_tiles: self.length_tiles,
            ends_with_boss: self.ends_with_boss,
            stages: Vec::new(),
        }
    }

    pub fn plan(&self, seed: i64) -> Result<Plan, String> {
        let body = AdoptedNodes { player: alive(&self.target), ..AdoptedNodes::default() }.body();
        // A new CharacterBody2D is on the first layer.
        let guessed = body.map_or(1 | PLAYER_LAYER, |body| body.get_collision_layer());
        let player = if self.player_layer == 0 { guessed } else { self.player_layer };
        let players_mask = alive(&self.target).and_then(|target| own_mask(&target.upcast()));
        let layer_options =
            LayerOptions { terrain: self.collision_layer, player: Some(player), players_mask };
        let source = Source { catalog: self.catalog.clone(), layer_tiles: None };
        let (mut run, mut asset_sets, mut themes) =
            (self.outline(seed), Vec::<Rc<AssetSet>>::new(), Vec::new());
        for (start_tiles, config, theme) in self.stage_settings() {
            let asset_set = match themes.iter().position(|known| *known == theme) {
                Some(index) => asset_sets[index].clone(),
                None => AssetSet::shared(&source, &theme, layer_options)?,
            };
            run.stages.push(RunStage { start_tiles, config: config?, stock: asset_set.stock() });
            asset_sets.push(asset_set);
            themes.push(theme);
        }
        let mut warnings = run.review().map_err(|error| error.to_string())?;
        warnings.extend(tick_rate_warning(run.profile.tick_rate()));
        warnings.extend(self.strained_settings());
        for warning in asset_sets.iter().flat_map(|asset_set| &asset_set.warnings) {
            warnings.extend((!warnings.contains(warning)).then(|| warning.clone()));
        }
        Ok(Plan {
            run,
            asset_sets,
            warnings,
            fills: [self.spawn_entities, self.spawn_enemies],
            hazard_tags: (self.hazard_layer, self.hazard_groups.clone()),
        })
    }
}

impl Plan {
    /// In pixels.
    pub fn tile(&self) -> Vector2 {
        self.asset_sets[0].tile_size.to_vector2()
    }

    pub fn build_for(&self, map: Arc<Blueprint>, stage: usize) -> Result<Build, String> {
        let asset_set = self.asset_sets[stage].clone();
        let (blueprint, spikes) = with_shown_hazards(AnyMap::Stage(map), &asset_set)?;
        Ok(Build {
            blueprint,
            spikes,
            asset_set,
            entities: self.fills[0],
            enemies: self.fills[1],
            collision_mode: MapApplier::COLLISION_GENERATED,
            has_forced_layer: false,
            adopted: AdoptedNodes::default(),
            hazard_tags: HazardTags {
                layers: self.hazard_tags.0,
                groups: self.hazard_tags.1.clone(),
            },
            targets: [None, None],
            level: None,
            prizes: Default::default(),
        })
    }
}
