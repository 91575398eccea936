//! What kind of stage is wanted, and what follows from that alone.

use std::ops::Deref;

use serde_json::Value;

use super::{EnemyTraits, StyleRules};
use crate::error::Error;
use crate::json;
use crate::released::{GenerationConfig, Piece, Style, thousandths};
use crate::terrain::{TileKind, TimedKind};

/// A [`GenerationConfig`] together with what that can't hold. It reads as one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StageConfig {
    /// The settings of release 0.1.0. Their `style` is not read.
    pub base: GenerationConfig,
    /// Any style, built in or not.
    pub style: StyleRules,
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
    /// For each of the stock's enemies, what a [`Kind`](super::Kind) can't hold. It may be empty.
    pub enemy_traits: Vec<EnemyTraits>,
}

impl From<&GenerationConfig> for StageConfig {
    fn from(config: &GenerationConfig) -> Self {
        Self {
            base: config.clone(),
            style: config.style.into(),
            slope_density: 0.0,
            missing_kinds: Vec::new(),
            encounter_density: 0.0,
            timed_density: 0.0,
            missing_timed: Vec::new(),
            enemy_traits: Vec::new(),
        }
    }
}

impl Deref for StageConfig {
    type Target = GenerationConfig;

    fn deref(&self) -> &GenerationConfig {
        &self.base
    }
}

impl StageConfig {
    /// This config with the fields of a JSON object put over it. Its `style` may name any built-in one.
    pub fn with_json(&self, bytes: &[u8]) -> Result<Self, Error> {
        const ADDED: [&str; 3] = ["slope_density", "encounter_density", "timed_density"];
        let of_base = json::fields_of(&self.base);
        let known: Vec<&str> = of_base.keys().map(String::as_str).chain(ADDED).collect();
        let mut fields = json::object(json::parse(bytes)?, &known, "a config")?;
        let mut config = self.clone();
        let densities =
            [&mut config.slope_density, &mut config.encounter_density, &mut config.timed_density];
        for (key, density) in ADDED.into_iter().zip(densities) {
            if let Some(value) = fields.shift_remove(key) {
                *density = json::typed(key, value)?;
            }
        }
        if let Some(name) = fields.get("style").and_then(Value::as_str) {
            config.style = StyleRules::preset(name)?;
            if Style::named(name).is_err() {
                fields.shift_remove("style");
            }
        }
        Ok(Self { base: json::overlay(&self.base, fields.into(), "a config")?, ..config })
    }

    /// How many timed beats are asked for.
    pub(crate) fn timed_count(&self) -> i32 {
        /// At density 1 there is one for every so many tiles.
        const EVERY: f64 = 30.0;
        self.count_for(self.timed_density, EVERY)
    }

    /// The config that maps are made from: rounded to thousandths.
    pub(crate) fn settled(&self) -> Self {
        Self {
            base: self.base.settled(),
            slope_density: thousandths(self.slope_density),
            encounter_density: thousandths(self.encounter_density),
            timed_density: thousandths(self.timed_density),
            ..self.clone()
        }
    }

    /// The same with the densities that its style changes. It must be free of faults.
    pub(crate) fn styled(mut self) -> Self {
        self.base.spawn_density = thousandths(self.spawn_density * self.style.enemy_scale).min(1.0);
        self.encounter_density = self.encounter_density.max(self.style.least_encounter_density);
        self
    }
}

impl GenerationConfig {
    /// This config with the fields of a JSON object put over it.
    pub fn with_json(&self, bytes: &[u8]) -> Result<Self, Error> {
        json::overlay(self, json::parse(bytes)?, "a config")
    }

    /// How many spawn points are asked for. It counts in thousandths, so that 120 × 0.7 / 12 is 7.
    pub fn spawn_count(&self) -> i64 {
        let density = (self.spawn_density * 1000.0).round() as i64;
        let spacing = self.min_spawn_spacing_tiles.max(1).saturating_mul(1000);
        let count = self.length_tiles.saturating_mul(density) / spacing;
        if self.max_spawn_per_map > 0 { count.min(self.max_spawn_per_map) } else { count }
    }

    /// The difficulty at so many tiles from the stage's beginning.
    pub fn difficulty_at(&self, tiles: i32) -> f64 {
        let factor = self.curve_at(f64::from(tiles) / self.length_tiles as f64);
        factor.map_or(self.difficulty, |factor| (self.difficulty * factor).clamp(0.0, 1.0))
    }

    /// The curve's factor at a share of the way, if there is a curve.
    pub(crate) fn curve_at(&self, share: f64) -> Option<f64> {
        let last = self.difficulty_curve.len().checked_sub(1)?;
        let along = share.clamp(0.0, 1.0) * last as f64;
        let [from, to] =
            [0, 1].map(|next| self.difficulty_curve[(along as usize + next).min(last)]);
        Some(from + (to - from) * along.fract())
    }

    /// How many of something a density asks for, if density 1 is one for every `tiles`.
    pub(crate) fn count_for(&self, density: f64, tiles: f64) -> i32 {
        (self.length_tiles as f64 * density / tiles + 0.500_001) as i32
    }

    fn settled(&self) -> Self {
        Self {
            difficulty: thousandths(self.difficulty),
            difficulty_curve: self.difficulty_curve.iter().copied().map(thousandths).collect(),
            beat_weights: self
                .beat_weights
                .iter()
                .map(|(name, weight)| (name.clone(), thousandths(*weight)))
                .collect(),
            pieces: self
                .pieces
                .iter()
                .map(|piece| Piece { weight: thousandths(piece.weight), ..piece.clone() })
                .collect(),
            terrain_frequency: thousandths(self.terrain_frequency),
            terrain_amplitude: thousandths(self.terrain_amplitude),
            pit_density: thousandths(self.pit_density),
            cliff_density: thousandths(self.cliff_density),
            platform_density: thousandths(self.platform_density),
            spawn_density: thousandths(self.spawn_density),
            prop_density: thousandths(self.prop_density),
            gimmick_density: thousandths(self.gimmick_density),
            ..self.clone()
        }
    }
}
