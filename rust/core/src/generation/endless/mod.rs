//! A level that goes on and on, in segments of one size.
//!
//! Segments are cut from chapters of about 240 tiles, so that beats run through their seams. Two chapters meet on
//! level ground, at a height that follows from the seed alone, so none needs another to be made.

mod bounds;
mod chapter;
mod cut;
mod progress;

use std::ops::Range;

pub use progress::RunState;

use super::fitting::{Reach, StageSpec};
use crate::blueprint::Blueprint;
use crate::dice::{cell_roll, mixed};
use crate::error::Error;
use crate::released::{GenerationConfig, JumpProfile};
use crate::settings::{EnemyTraits, StageConfig, Stock, StyleRules, checked_seed};
use crate::terrain::{TileKind, TimedKind};
use crate::warning::Warning;
use bounds::ChapterBounds;

/// The least columns of a chapter, unless its stage is shorter.
const CHAPTER_TILES: i64 = 200;
/// The heights above the lowest ground at which chapters meet.
const MEETING_HEIGHTS: [i32; 2] = [5, 11];

/// A part of a run that has settings of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunStage {
    /// How far into the run it begins. That is rounded up to a whole segment.
    pub start_tiles: i64,
    /// Its `length_tiles` counts only for a curve, and only in the last stage of an endless run.
    pub config: GenerationConfig,
    /// What it can be built from.
    pub stock: Stock,
}

/// The settings of one stage of a run that a [`RunStage`] can't hold. Each is as in a [`StageConfig`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AddedStageSettings {
    /// How many of the steps and hills become ramps, from 0 to 1.
    pub slope_density: f64,
    /// The ramps, ladders and springs that the game has no tile or scene for.
    pub missing_kinds: Vec<TileKind>,
    /// How many of the spawn points are staged together with the terrain, from 0 to 1.
    pub encounter_density: f64,
    /// How many beats have to be timed, from 0 to 1.
    pub timed_density: f64,
    /// The timed things that the game has switched off.
    pub missing_timed: Vec<TimedKind>,
    /// What is known of each of the stock's enemies.
    pub enemy_traits: Vec<EnemyTraits>,
    /// With none, it is the style that the stage's config names.
    pub style: Option<StyleRules>,
}

impl From<StageConfig> for AddedStageSettings {
    fn from(config: StageConfig) -> Self {
        Self {
            slope_density: config.slope_density,
            missing_kinds: config.missing_kinds,
            encounter_density: config.encounter_density,
            timed_density: config.timed_density,
            missing_timed: config.missing_timed,
            enemy_traits: config.enemy_traits,
            style: Some(config.style),
        }
    }
}

/// All that a run's segments follow from.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// From 0 to [`MAX_SEED`](crate::MAX_SEED).
    pub seed: i64,
    /// The jump.
    pub profile: JumpProfile,
    /// The columns of a segment.
    pub segment_tiles: i64,
    /// 0 is endless. It is rounded up to a whole segment.
    pub length_tiles: i64,
    /// Whether the last segment has a boss.
    pub ends_with_boss: bool,
    /// In their order. The first begins at 0.
    pub stages: Vec<RunStage>,
}

/// Some segments in a row, proven as one level.
#[derive(Clone, Debug)]
pub struct Chapter {
    /// The indices of its segments.
    pub indices: Range<i64>,
    /// The index of its stage.
    pub stage: usize,
    /// All of it, from its first column.
    pub map: Blueprint,
    /// The same cells and markers, each proven alone from its entry to its exit.
    pub segments: Vec<Blueprint>,
}

impl Run {
    /// The limits of `segment_tiles`. The least has room for the boss.
    pub const SEGMENT_TILES: [i64; 2] = [40, 300];
    /// The number of an endless run's segments. At 20 tiles a second, they last for more than a century.
    pub const MAX_SEGMENTS: i64 = i32::MAX as i64;

    /// An endless run of one stage, in segments of 60 tiles.
    pub fn new(seed: i64, profile: JumpProfile, config: GenerationConfig) -> Self {
        let stages = vec![RunStage { config, ..RunStage::default() }];
        Self { seed, profile, segment_tiles: 60, length_tiles: 0, ends_with_boss: false, stages }
    }

    /// Checks the settings of every stage. `spec_for` prepares one config.
    pub(super) fn review_with(
        &self,
        added: &[AddedStageSettings],
        spec_for: impl Fn(&StageConfig, &Stock) -> Result<StageSpec, Error>,
    ) -> Result<Vec<Warning>, Error> {
        self.check(added)?;
        let has_several = self.stages.len() > 1;
        let mut warnings = Vec::new();
        for (index, stage) in self.stages.iter().enumerate() {
            let last_chapter = self.chapter_of(self.indices_of(index).end - 1);
            let spec = spec_for(&self.config_of(index, added, &last_chapter), &stage.stock)
                .map_err(|error| {
                    Error::setting(if has_several {
                        format!("stage {index}: {error}")
                    } else {
                        error.to_string()
                    })
                })?;
            let placed = stage.config.pieces.iter().filter(|piece| piece.place_tiles.is_some());
            let of_places =
                placed.map(|piece| Warning::PiecePlaceIgnored { name: piece.name.clone() });
            for warning in chapter::fit(spec).warnings.into_iter().chain(of_places) {
                warnings.push(if has_several {
                    Warning::InStage { index, warning: Box::new(warning) }
                } else {
                    warning
                });
            }
        }
        Ok(warnings)
    }

    fn check(&self, added: &[AddedStageSettings]) -> Result<(), Error> {
        checked_seed(self.seed)?;
        let [least, most] = Self::SEGMENT_TILES;
        let tiles = self.segment_tiles;
        let fault = if !(least..=most).contains(&tiles) {
            format!("segment_tiles ({tiles}) is out of range: use a number from {least} to {most}")
        } else if !(0..=Self::MAX_SEGMENTS * tiles).contains(&self.length_tiles) {
            format!(
                "length_tiles ({}) is out of range: use 0 for an endless run, or a number up to {}",
                self.length_tiles,
                Self::MAX_SEGMENTS * tiles
            )
        } else if self.stages.first().is_none_or(|stage| stage.start_tiles != 0) {
            "the first stage does not begin at 0: set its start_tiles to that".into()
        } else if let Some(index) =
            (1..self.stages.len()).find(|index| self.first_of(*index) <= self.first_of(index - 1))
        {
            format!(
                "stage {index} does not begin a segment after the one before it: raise its start_tiles, or put the stages in order"
            )
        } else if let Some(index) =
            (0..self.stages.len()).find(|stage| self.style_of(*stage, added).climbs)
        {
            format!(
                "stage {index} has the style tower, and a run goes from left to right: choose another"
            )
        } else {
            return Ok(());
        };
        Err(Error::setting(fault))
    }

    fn style_of(&self, stage: usize, added: &[AddedStageSettings]) -> StyleRules {
        let own = added.get(stage).and_then(|added| added.style.clone());
        own.unwrap_or_else(|| self.stages[stage].config.style.into())
    }

    /// How many segments there are.
    pub fn segment_count(&self) -> i64 {
        if self.length_tiles > 0 { self.rounded_up(self.length_tiles) } else { Self::MAX_SEGMENTS }
    }

    fn rounded_up(&self, tiles: i64) -> i64 {
        (tiles.max(0) as u64).div_ceil(self.segment_tiles.max(1) as u64) as i64
    }

    fn first_of(&self, stage: usize) -> i64 {
        self.stages.get(stage).map_or(i64::MAX, |stage| self.rounded_up(stage.start_tiles))
    }

    fn indices_of(&self, stage: usize) -> Range<i64> {
        self.first_of(stage)
            ..self.first_of(stage + 1).min(self.segment_count().max(self.first_of(stage) + 1))
    }

    /// The index of the stage that a segment is in.
    pub fn stage_of(&self, index: i64) -> usize {
        (1..self.stages.len()).take_while(|stage| self.first_of(*stage) <= index).count()
    }

    /// The segments of the chapter that one is in. A stage's last chapter takes what is left over.
    pub fn chapter_of(&self, index: i64) -> Range<i64> {
        let stage = self.indices_of(self.stage_of(index));
        let size = self.rounded_up(CHAPTER_TILES);
        let last = ((stage.end - stage.start) / size - 1).max(0);
        let number = ((index - stage.start) / size).min(last);
        let first = stage.start + number * size;
        first..if number == last { stage.end } else { first + size }
    }

    /// Generates and proves the chapter that a segment is in. `spec_for` prepares its config.
    pub(super) async fn chapter_with(
        &self,
        added: &[AddedStageSettings],
        index: i64,
        spec_for: impl Fn(&StageConfig, &Stock) -> Result<StageSpec, Error>,
    ) -> Result<Chapter, Error> {
        self.check(added)?;
        if !(0..self.segment_count()).contains(&index) {
            return Err(Error::setting(format!(
                "there is no segment {index}: use 0 to {}",
                self.segment_count() - 1
            )));
        }
        let indices = self.chapter_of(index);
        let stage = self.stage_of(index);
        let spec = chapter::fit(spec_for(
            &self.config_of(stage, added, &indices),
            &self.stages[stage].stock,
        )?);
        let bounds = self.bounds_of(stage, added, &indices, &spec.reach);
        // An odd factor gives each chapter of a run other dice.
        let dice = (mixed(self.seed as u64) as u32)
            .wrapping_add((indices.start as u32).wrapping_mul(0x9e37_79b9));
        let mut map = chapter::generate(&spec, &bounds, dice).await?;
        // The seed chooses the terrain's look, which must not change at a seam.
        map.seed = self.seed as u32;
        let segments = cut::segments(&spec.reach.prover, &map, self.segment_tiles as i32)
            .await
            .map_err(Error::Unproven)?;
        Ok(Chapter { indices, stage, map, segments })
    }

    /// The settings of one chapter, as those of a stage of its length.
    fn config_of(
        &self,
        stage: usize,
        added: &[AddedStageSettings],
        indices: &Range<i64>,
    ) -> StageConfig {
        let own = &self.stages[stage].config;
        let whole = self.indices_of(stage);
        let is_first = indices.start == 0;
        let is_last = self.length_tiles > 0 && indices.end == self.segment_count();
        let length_tiles = (indices.end - indices.start) * self.segment_tiles;
        let has_an_end = self.length_tiles > 0 || stage + 1 < self.stages.len();
        let curve_tiles = if has_an_end {
            (whole.end - whole.start) * self.segment_tiles
        } else {
            own.length_tiles.max(1)
        };
        let factor = |tiles: i64| {
            own.curve_at(
                ((indices.start - whole.start) * self.segment_tiles + tiles) as f64
                    / curve_tiles as f64,
            )
        };
        let mut config = GenerationConfig {
            length_tiles,
            difficulty_curve: (0..=32)
                .filter_map(|point| factor(length_tiles * point / 32))
                .collect(),
            start_margin_tiles: if is_first { own.start_margin_tiles.min(4) } else { 0 },
            goal_margin_tiles: if is_last { own.goal_margin_tiles.min(4) } else { 0 },
            include_boss_room: is_last && self.ends_with_boss,
            ..own.clone()
        };
        config.pieces.iter_mut().for_each(|piece| piece.place_tiles = None);
        let style = self.style_of(stage, added);
        let added = added.get(stage).cloned().unwrap_or_default();
        StageConfig {
            style,
            slope_density: added.slope_density,
            missing_kinds: added.missing_kinds,
            encounter_density: added.encounter_density,
            timed_density: added.timed_density,
            missing_timed: added.missing_timed,
            enemy_traits: added.enemy_traits,
            ..StageConfig::from(&config)
        }
    }

    fn bounds_of(
        &self,
        stage: usize,
        added: &[AddedStageSettings],
        indices: &Range<i64>,
        reach: &Reach,
    ) -> ChapterBounds {
        let whole = self.indices_of(stage);
        let is_last = self.length_tiles > 0 && indices.end == self.segment_count();
        let [least, most] = MEETING_HEIGHTS;
        // A stage may be too short to change its height in.
        let height = |index: i64| {
            let roll = if index == whole.start || index == whole.end {
                0.5
            } else {
                cell_roll(self.seed as u32, index as i32, -3)
            };
            least + (roll * f64::from(most + 1 - least)) as i32
        };
        let goes_on =
            |index: i64| self.style_of(self.stage_of(index), added) == self.style_of(stage, added);
        let floats = (0..self.stages.len()).any(|stage| self.style_of(stage, added).floats);
        ChapterBounds {
            heights: [height(indices.start), height(indices.end)],
            goes_on: [goes_on(indices.start - 1), is_last || goes_on(indices.end)],
            segment_tiles: self.segment_tiles as i32,
            length: ((indices.end - indices.start) * self.segment_tiles) as i32,
            ..ChapterBounds::for_all(reach, self.stages.iter().map(|stage| &stage.config), floats)
        }
    }
}
