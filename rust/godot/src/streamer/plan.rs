//! A streamer's settings, read once for a run.

use std::rc::Rc;
use std::sync::Arc;

use super::source::RunSource;
use foothold_core::settings::StageConfig;
use foothold_core::{AddedStageSettings, Blueprint, Run, RunStage, RunState, TileKind};
use godot::prelude::*;

use super::FootholdStreamer;
use super::error::StreamError;
use super::warning::StreamWarning;
use super::window::StreamWindow;
use crate::actors::{HazardTags, PLAYER_LAYER};
use crate::applier::any_map::AnyMap;
use crate::applier::build::Build;
use crate::assets::{AssetSet, LayerOptions, Source, Supplies};
use crate::catalog::theme::ThemeSettings;
use crate::catalog::{RAMPS, StageThemeProfile};
use crate::config::MapGenerationConfig;
use crate::engine::tick_rate_warning;
use crate::scenes::measure::{body_of, own_mask};

/// All that a run's maps and looks follow from. It is cheap to read in every frame.
#[derive(Clone, PartialEq)]
pub struct RunSettings {
    /// The run without its stages.
    outline: RunSource,
    stages: Vec<StageSettings>,
}

#[derive(Clone, PartialEq)]
struct StageSettings {
    start_tiles: i64,
    config: Result<StageConfig, foothold_core::Error>,
    theme: ThemeSettings,
}

impl RunSettings {
    pub fn of(streamer: &FootholdStreamer, seed: i64) -> Self {
        let node = streamer.to_gd().upcast();
        let mut config = streamer.own_config.get(&node);
        let mut theme = streamer.theme.clone();
        let movement = streamer.own_profile.get(&node).bind().to_core();
        let mut stages = vec![StageSettings::new(0, &config, theme.as_ref(), &movement)];
        for (index, stage) in streamer.stages.iter_shared().flatten().enumerate() {
            let stage = stage.bind();
            // A first stage that begins at 0 takes the place of the streamer's own settings.
            if index == 0 && stage.start_tiles == 0 {
                stages.clear();
            }
            config = stage.config.clone().unwrap_or(config);
            theme = stage.theme.clone().or(theme);
            stages.push(StageSettings::new(stage.start_tiles, &config, theme.as_ref(), &movement));
        }
        let base = Run {
            seed,
            profile: movement.base,
            segment_tiles: streamer.segment_tiles,
            length_tiles: streamer.length_tiles,
            ends_with_boss: streamer.ends_with_boss,
            stages: Vec::new(),
        };
        Self {
            outline: RunSource { base, added: movement.added, added_stages: Vec::new() },
            stages,
        }
    }
}

impl StageSettings {
    fn new(
        start_tiles: i64,
        config: &Gd<MapGenerationConfig>,
        theme: Option<&Gd<StageThemeProfile>>,
        movement: &foothold_core::Movement,
    ) -> Self {
        let config = config.bind();
        Self {
            start_tiles,
            config: config.check_style().map(|()| config.to_stage_config(movement)),
            theme: ThemeSettings::of(theme),
        }
    }
}

/// A run's settings, checked, with the art for each stage.
pub struct Plan {
    pub run: RunSource,
    /// One for each stage.
    pub asset_sets: Vec<Rc<AssetSet>>,
    pub warnings: Vec<StreamWarning>,
    spawns_entities: bool,
    spawns_enemies: bool,
    draws_back_walls: bool,
    hazard_tags: HazardTags,
}

impl Plan {
    pub fn of(streamer: &FootholdStreamer, seed: i64) -> Result<Self, StreamError> {
        let RunSettings { outline: mut run, stages } = RunSettings::of(streamer, seed);
        let layer_options = layer_options(streamer);
        let source = Source { catalog: streamer.catalog.clone(), layer_tiles: None };
        let mut asset_sets: Vec<Rc<AssetSet>> = Vec::new();
        let mut themes = Vec::new();
        for StageSettings { start_tiles, config, theme } in stages {
            let asset_set = match themes.iter().position(|known| *known == theme) {
                Some(index) => asset_sets[index].clone(),
                None => AssetSet::shared(&source, &theme, layer_options)?,
            };
            let config = config?;
            let supplies = Supplies::of(&asset_set);
            let base = config.base.clone();
            run.added_stages.push(supplies.limit(config).into());
            run.base.stages.push(RunStage { start_tiles, config: base, stock: supplies.stock });
            asset_sets.push(asset_set);
            themes.push(theme);
        }

        let mut warnings: Vec<_> = run.review()?.into_iter().map(StreamWarning::Core).collect();
        warnings.extend(tick_rate_warning(run.profile.tick_rate()).map(StreamWarning::TickRate));
        warnings.extend(StreamWindow::of(streamer).warnings());
        for warning in asset_sets.iter().flat_map(|asset_set| &asset_set.warnings) {
            let warning = StreamWarning::Assets(warning.clone());
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        Ok(Self {
            run,
            asset_sets,
            warnings,
            spawns_entities: streamer.spawn_entities,
            spawns_enemies: streamer.spawn_enemies,
            draws_back_walls: streamer.draw_back_walls,
            hazard_tags: HazardTags {
                layers: streamer.hazard_layer,
                groups: streamer.hazard_groups.clone(),
            },
        })
    }

    /// Checks that the run can begin from a state, which may have been saved with other settings.
    pub fn check_start(&self, state: &RunState) -> Result<(), StreamError> {
        let count = self.run.segment_count();
        let tiles = self.run.segment_tiles;
        if state.segment_tiles != tiles {
            return Err(StreamError::SegmentTilesDiffer { saved: state.segment_tiles, tiles });
        }
        if !(0..count).contains(&state.segment) {
            return Err(StreamError::NoSuchSegment { segment: state.segment, last: count - 1 });
        }
        Ok(())
    }

    /// The size of a tile in pixels.
    pub fn tile(&self) -> Vector2 {
        self.asset_sets[0].tile_size.to_vector2()
    }

    /// The index of the run's segment that is nearest to a distance in tiles.
    pub fn segment_at(&self, tiles: f64) -> i64 {
        let index = (tiles / self.run.segment_tiles as f64).floor() as i64;
        index.clamp(0, self.run.segment_count() - 1)
    }

    pub fn build_for(&self, map: Arc<Blueprint>, stage: usize) -> Result<Build, StreamError> {
        let asset_set = self.asset_sets[stage].clone();
        let AddedStageSettings { slope_density, missing_kinds, .. } = &self.run.added_stages[stage];
        let may_come = |kind: &TileKind| *slope_density > 0.0 && !missing_kinds.contains(kind);
        let ramps: Vec<TileKind> = RAMPS.iter().map(|slots| slots.kind).filter(may_come).collect();
        Ok(Build {
            entities: self.spawns_entities,
            enemies: self.spawns_enemies,
            back_walls: self.draws_back_walls,
            hazard_tags: self.hazard_tags.clone(),
            ..Build::new(AnyMap::Stage(map), asset_set, &ramps)?
        })
    }
}

fn layer_options(streamer: &FootholdStreamer) -> LayerOptions {
    let target = streamer.get_target().map(Gd::upcast::<Node>);
    let body = target.as_ref().and_then(body_of);
    // With no target, the player may be Foothold's or a new CharacterBody2D, which is on layer 1.
    let guessed = body.map_or(1 | PLAYER_LAYER, |body| body.get_collision_layer());
    LayerOptions {
        terrain: streamer.collision_layer,
        player: Some(if streamer.player_layer == 0 { guessed } else { streamer.player_layer }),
        players_mask: target.as_ref().and_then(own_mask),
    }
}
