//! Chooses the stages of a whole game, so that they get harder and bring in one thing at a time.
//!
//! No stage depends on the map of another. So any of them can be made at once, and rolling one again changes no other.

mod curve;
mod lessons;
mod progress;

pub use lessons::{Lesson, Novelty};
pub use progress::Progress;

use crate::abilities::Movement;
use crate::blueprint::Blueprint;
use crate::dice::pick_for;
use crate::error::Error;
use crate::generation::Generator;
use crate::rating;
use crate::settings::seed::{checked_seed, level_seed};
use crate::settings::{Kind, StageConfig, Stock};
use curve::Curve;

/// The most maps that are tried for one stage.
const CANDIDATES: u32 = 48;
/// The settings may leave no place for something that is new in a stage, so only so many candidates wait for it.
const CANDIDATES_FOR_NOVELTIES: u32 = 16;
/// A candidate that lacks something new counts as so many tolerances further from the curve.
const LACK: f64 = 1.5;
/// The share of a candidate's miss by which the next one's `difficulty` is corrected, and the most that this adds up to.
const GAIN: f64 = 0.4;
const MOST_CORRECTION: f64 = 0.35;
/// The least densities of slopes, encounters and timed beats, where those are switched on.
const SLOPES: f64 = 0.4;
const ENCOUNTERS: f64 = 0.5;
const TIMED: f64 = 0.4;

type DensityOf = fn(&mut StageConfig) -> &mut f64;

/// All that a campaign's stages follow from.
#[derive(Clone, Debug, PartialEq)]
pub struct Campaign {
    #[allow(missing_docs)]
    pub seed: i64,
    /// The first and the last stage measure as hard as ordinary stages with these settings of `difficulty`.
    pub difficulties: [f64; 2],
    /// Whether stages get slopes, encounters and timed beats where the character and the stock allow.
    pub uses_all_features: bool,
    /// The settings that those ordinary stages have.
    pub usual: Settings,
    /// In the order of play.
    pub entries: Vec<Entry>,
}

/// What one map is generated from, but for its seed.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Settings {
    pub config: StageConfig,
    pub movement: Movement,
    pub stock: Stock,
}

/// One place in a campaign.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Entries of one world stand together, and have the same number here.
    pub world: usize,
    /// None for one that is no generated stage, such as a dungeon.
    pub settings: Option<Settings>,
    /// Each number gives another map for the same place on the curve.
    pub roll: u32,
}

impl Campaign {
    /// The setting of `difficulty` that belongs to an entry's place, before any correction.
    pub fn difficulty_of(&self, index: usize) -> f64 {
        let [first, last] = self.difficulties;
        first + (last - first) * curve::share_at(&self.entries, index)
    }

    /// The seed that an entry's maps follow from.
    pub fn seed_of(&self, index: usize) -> i64 {
        let roll = self.entries.get(index).map_or(0, |entry| entry.roll);
        level_seed(level_seed(self.seed, index as u32 + 1), roll.saturating_add(1))
    }

    fn check(&self) -> Result<(), Error> {
        checked_seed(self.seed)?;
        let [first, last] = self.difficulties;
        if (0.0..=last).contains(&first) && last <= 1.0 {
            return Ok(());
        }
        Err(Error::setting(format!(
            "the campaign's first_difficulty ({first}) and last_difficulty ({last}) are out of range: use numbers from 0 to 1, the lesser first"
        )))
    }
}

impl Generator {
    /// The map for one of a campaign's entries: of some candidates, the one that measures nearest to the curve.
    pub async fn campaign_stage(
        &self,
        campaign: &Campaign,
        index: usize,
    ) -> Result<Blueprint, Error> {
        campaign.check()?;
        let Some(settings) = campaign.entries.get(index).and_then(|entry| entry.settings.as_ref())
        else {
            return Err(Error::setting(format!(
                "the campaign has no generated stage with the index {index}: add one, or use another index"
            )));
        };
        let curve = Curve::of(self, campaign).await?;
        let lesson = self.lessons(campaign, index + 1)?.swap_remove(index);
        let Settings { mut config, movement, stock } =
            lesson.applied_to(self.with_features(campaign, settings)?);
        let usual = campaign.difficulty_of(index);
        let target = curve.measure_at(usual);
        let mut correction = 0.0;
        let mut best: Option<(f64, Blueprint)> = None;
        for candidate in 0..CANDIDATES {
            config.base.difficulty = (usual + correction).clamp(0.0, 1.0);
            let seed = level_seed(campaign.seed_of(index), candidate);
            let mut map = self.stage(&config, &movement, &stock, seed).await?;
            // The game would choose among all of its enemies, and not only among those that the player knows.
            map.name_enemies(|spawn| {
                let weight = |kind: &Kind| kind.weight * f64::from(kind.habitat == spawn.habitat);
                let kind = pick_for(stock.enemies.iter().map(weight), seed as u32, spawn.cell)?;
                Some(stock.traits_of(kind, &config.enemy_traits).id)
            });
            let miss = target - rating::difficulty(&self.windows(&map));
            correction = (correction + GAIN * curve.setting_for(miss))
                .clamp(-MOST_CORRECTION, MOST_CORRECTION);
            let lacks = lesson.novelties.iter().filter(|one| !one.is_in(&map)).count()
                + usize::from(!map.warnings.is_empty());
            let is_near = miss.abs() <= curve.tolerance;
            let cost = miss.abs() / curve.tolerance + LACK * lacks as f64;
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, map));
            }
            if is_near && (lacks == 0 || candidate >= CANDIDATES_FOR_NOVELTIES) {
                break;
            }
        }
        best.map(|(_, map)| map).ok_or_else(|| Error::setting("no stage was tried"))
    }

    /// With each feature that brings no new warning, if the campaign uses all of them.
    fn with_features(&self, campaign: &Campaign, settings: &Settings) -> Result<Settings, Error> {
        let Settings { mut config, movement, stock } = settings.clone();
        let warnings = self.review(&config, &movement, &stock)?.len();
        // No way past a group of enemies can be proven if their speed is not known.
        let are_measured = (0..stock.enemies.len())
            .all(|index| stock.traits_of(index, &config.enemy_traits).bounds.is_some());
        let encounters = if are_measured { ENCOUNTERS } else { 0.0 };
        let features: [(DensityOf, f64); 3] = [
            (|config| &mut config.slope_density, SLOPES),
            (|config| &mut config.encounter_density, encounters),
            (|config| &mut config.timed_density, TIMED),
        ];
        for (density_of, least) in features.into_iter().filter(|_| campaign.uses_all_features) {
            let mut trial = config.clone();
            let density = density_of(&mut trial);
            *density = if *density == 0.0 { least } else { *density };
            if self.review(&trial, &movement, &stock)?.len() <= warnings {
                config = trial;
            }
        }
        Ok(Settings { config, movement, stock })
    }
}
