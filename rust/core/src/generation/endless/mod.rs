//! A level that goes on and on, in segments of one size.
//!
//! Segments are cut from chapters of about 240 tiles, so that beats run through their seams. Two chapters meet on
//! level ground, at a height that follows from the seed alone, so none needs another to be made.

mod cut;
mod progress;
mod rails;

use std::ops::Range;

pub(super) use cut::{settle, splits};
pub use progress::RunState;
pub(super) use rails::Rails;

use super::locks::Locks;
use super::{Brief, checked_seed, generate_around};
use crate::blueprint::Blueprint;
use crate::dice::{cell_roll, mixed};
use crate::error::Error;
use crate::settings::{GenerationConfig, JumpProfile, Stock, Style};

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

    /// The error that [`chapter`](Self::chapter) would give for the settings, or else their warnings.
    pub fn review(&self) -> Result<Vec<String>, Error> {
        self.check()?;
        let mut warnings = Vec::new();
        for (index, stage) in self.stages.iter().enumerate() {
            let named = |message: &str| {
                if self.stages.len() > 1 {
                    format!("stage {index}: {message}")
                } else {
                    message.to_owned()
                }
            };
            let indices = self.indices_of(index);
            let brief = self
                .brief(index, &self.chapter_of(indices.end - 1))
                .map_err(|error| Error::setting(named(&error.to_string())))?;
            warnings.extend(brief.warnings.iter().map(|warning| named(warning)));
            for piece in stage.config.pieces.iter().filter(|piece| piece.place_tiles.is_some()) {
                warnings.push(named(&format!("the piece {:?} has a place, which a run can't give it, so its weight is used: set place_tiles to -1", piece.name)));
            }
        }
        Ok(warnings)
    }

    fn check(&self) -> Result<(), Error> {
        checked_seed(self.seed)?;
        let ([least, most], tiles) = (Self::SEGMENT_TILES, self.segment_tiles);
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
            self.stages.iter().position(|stage| stage.config.style == Style::Tower)
        {
            format!(
                "stage {index} has the style tower, and a run goes from left to right: choose another"
            )
        } else {
            return Ok(());
        };
        Err(Error::setting(fault))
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
        let (stage, size) = (self.indices_of(self.stage_of(index)), self.rounded_up(CHAPTER_TILES));
        let last = ((stage.end - stage.start) / size - 1).max(0);
        let number = ((index - stage.start) / size).min(last);
        let first = stage.start + number * size;
        first..if number == last { stage.end } else { first + size }
    }

    /// Generates and proves the chapter that a segment is in.
    pub fn chapter(&self, index: i64) -> Result<Chapter, Error> {
        self.check()?;
        if !(0..self.segment_count()).contains(&index) {
            return Err(Error::setting(format!(
                "there is no segment {index}: use 0 to {}",
                self.segment_count() - 1
            )));
        }
        let (indices, stage) = (self.chapter_of(index), self.stage_of(index));
        let brief = self.brief(stage, &indices)?;
        // An odd factor gives each chapter of a run other dice.
        let dice = (mixed(self.seed as u64) as u32)
            .wrapping_add((indices.start as u32).wrapping_mul(0x9e37_79b9));
        let mut map = generate_around(brief, &Locks::default(), dice)?;
        // The seed chooses the terrain's look, which must not change at a seam.
        map.seed = self.seed as u32;
        let segments = cut::segments(&map, self.segment_tiles as i32).map_err(Error::Unproven)?;
        Ok(Chapter { indices, stage, map, segments })
    }

    /// One segment. The same run and index always give the same one.
    pub fn segment(&self, index: i64) -> Result<Blueprint, Error> {
        self.chapter(index).map(|mut chapter| {
            chapter.segments.swap_remove((index - chapter.indices.start) as usize)
        })
    }

    fn brief(&self, stage: usize, indices: &Range<i64>) -> Result<Brief, Error> {
        let (own, whole) = (&self.stages[stage].config, self.indices_of(stage));
        let (is_first, is_last) =
            (indices.start == 0, self.length_tiles > 0 && indices.end == self.segment_count());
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
        let mut brief = Brief::new(&config, &self.profile, &self.stages[stage].stock)?;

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
        let goes_on = |index: i64| self.stages[self.stage_of(index)].config.style == own.style;
        brief.rails = Some(Rails {
            heights: [height(indices.start), height(indices.end)],
            goes_on: [goes_on(indices.start - 1), is_last || goes_on(indices.end)],
            segment_tiles: self.segment_tiles as i32,
            ..Rails::for_all(&brief.reach, self.stages.iter().map(|stage| &stage.config))
        });
        Ok(brief)
    }
}
