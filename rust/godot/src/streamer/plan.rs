//! A streamer's settings, read once for a run.

use std::rc::Rc;
use std::sync::Arc;

use foothold_core::{Blueprint, GenerationConfig, Run, RunStage};
use godot::prelude::*;

use super::FootholdStreamer;
use crate::actors::{HazardTags, PLAYER_LAYER};
use crate::applier::MapApplier;
use crate::applier::adopted::Adopted;
use crate::applier::build::{Build, with_shown_hazards};
use crate::applier::subject::Subject;
use crate::catalog::theme::Theme;
use crate::dressing::measure::own_mask;
use crate::dressing::{Dressing, LayerWishes, Source};
use crate::engine::{alive, tick_rate_warning};

pub struct Plan {
    pub run: Run,
    /// One for each stage.
    pub dressings: Vec<Rc<Dressing>>,
    pub warnings: Vec<String>,
    /// Whether there are entities, and enemies among them.
    fills: [bool; 2],
    hazard_tags: (u32, PackedStringArray),
}

impl FootholdStreamer {
    /// Each stage's start, config and theme. The streamer's own are the first, unless a stage begins at 0.
    pub fn stage_settings(&self) -> Vec<(i64, Result<GenerationConfig, String>, Theme)> {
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
        let read = |(start, config, theme): (
            i64,
            Gd<crate::resources::MapGenerationConfig>,
            Option<_>,
        )| {
            (
                start,
                config.bind().known_style().map(|_| config.bind().to_core()),
                Theme::of(theme.as_ref()),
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
        let body = Adopted { player: alive(&self.target), ..Adopted::default() }.body();
        // A new CharacterBody2D is on the first layer.
        let guessed = body.map_or(1 | PLAYER_LAYER, |body| body.get_collision_layer());
        let player = if self.player_layer == 0 { guessed } else { self.player_layer };
        let players_mask = alive(&self.target).and_then(|target| own_mask(&target.upcast()));
        let wishes =
            LayerWishes { terrain: self.collision_layer, player: Some(player), players_mask };
        let source = Source { catalog: self.catalog.clone(), layer_tiles: None };
        let (mut run, mut dressings, mut themes) =
            (self.outline(seed), Vec::<Rc<Dressing>>::new(), Vec::new());
        for (start_tiles, config, theme) in self.stage_settings() {
            let dressing = match themes.iter().position(|known| *known == theme) {
                Some(index) => dressings[index].clone(),
                None => Dressing::shared(&source, &theme, wishes)?,
            };
            run.stages.push(RunStage { start_tiles, config: config?, stock: dressing.stock() });
            dressings.push(dressing);
            themes.push(theme);
        }
        let mut warnings = run.review().map_err(|error| error.to_string())?;
        warnings.extend(tick_rate_warning(run.profile.tick_rate()));
        warnings.extend(self.strained_settings());
        for warning in dressings.iter().flat_map(|dressing| &dressing.warnings) {
            warnings.extend((!warnings.contains(warning)).then(|| warning.clone()));
        }
        Ok(Plan {
            run,
            dressings,
            warnings,
            fills: [self.spawn_entities, self.spawn_enemies],
            hazard_tags: (self.hazard_layer, self.hazard_groups.clone()),
        })
    }
}

impl Plan {
    /// In pixels.
    pub fn tile(&self) -> Vector2 {
        self.dressings[0].tile_size.to_vector2()
    }

    pub fn build_for(&self, map: Arc<Blueprint>, stage: usize) -> Result<Build, String> {
        let dressing = self.dressings[stage].clone();
        let (blueprint, spikes) = with_shown_hazards(Subject::Stage(map), &dressing)?;
        Ok(Build {
            blueprint,
            spikes,
            dressing,
            entities: self.fills[0],
            enemies: self.fills[1],
            collision_mode: MapApplier::COLLISION_GENERATED,
            has_forced_layer: false,
            adopted: Adopted::default(),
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
