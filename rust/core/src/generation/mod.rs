//! From settings and a seed to a proven stage.
//!
//! Beats are sized by proving small sketches, so a stage holds by construction. The finished cells
//! then go through the same proof as any other level.

mod arena;
mod beats;
mod brief;
mod ceiling;
mod compose;
mod cutout;
mod endless;
mod filler;
mod furnish;
mod ground;
mod hills;
mod layout;
mod locks;
mod obstacles;
mod pacing;
mod pens;
mod pieces;
mod plan;
mod prizes;
mod ranges;
mod reach;
mod rungs;
mod shortfalls;
mod site;
mod sketch;
mod spawns;
mod spread;
mod stage;
mod stretches;
mod tower;
mod undercut;

use std::hash::{BuildHasher, RandomState};

pub use beats::beat_weights;
pub use endless::{Chapter, Run, RunStage, RunState};
pub(crate) use reach::Reach;
pub(crate) use rungs::{Rung, RungSearch};
pub(crate) use shortfalls::easier_jump;

use crate::blueprint::{BeatSpan, Blueprint};
use crate::dice::{Dice, Stream, cell_roll};
use crate::error::Error;
use crate::level::Level;
use crate::proof::{Finding, LogbookRoom, Proof, survey};
use crate::settings::{GenerationConfig, JumpProfile, Stock, Style};
use brief::Brief;
use layout::Layout;
use locks::Locks;

/// The greatest seed. It survives JSON readers that hold numbers as floats.
pub const MAX_SEED: i64 = i32::MAX as i64;

/// How often a stage is laid out anew as it was asked for, and then with each time asking a little less.
const FREE_ATTEMPTS: u32 = 30;
const EASED_ATTEMPTS: u32 = 8;
/// After so many of the eased attempts, spikes and gimmicks are left out.
const FAILURES_WITH_OBSTACLES: i32 = 3;

#[derive(Clone, Copy)]
struct Attempt {
    seed: u32,
    number: u32,
}

impl Attempt {
    fn last(seed: u32) -> Self {
        Self { seed, number: FREE_ATTEMPTS + EASED_ATTEMPTS - 1 }
    }

    fn is_last(self) -> bool {
        self.number == Self::last(self.seed).number
    }

    fn dice(self, stream: Stream) -> Dice {
        Dice::new(self.seed, stream, self.number)
    }

    /// A long stage is mended where it fails. A short one can't spare a beat, and is quick to lay out again.
    fn is_choosy(self, brief: &Brief) -> bool {
        self.number < FREE_ATTEMPTS && brief.is_short()
    }

    fn has_obstacles(self) -> bool {
        self.failures() < FAILURES_WITH_OBSTACLES
    }

    /// How many attempts have failed since the free ones.
    fn failures(self) -> i32 {
        self.number.saturating_sub(FREE_ATTEMPTS) as i32
    }

    /// The share of the difficulty that is still asked for.
    fn ease(self) -> f64 {
        1.0 - f64::from(self.failures()) / 10.0
    }

    /// The share of the columns that goes from ideas to open ground, which is where most enemies find room.
    fn thinning(self, brief: &Brief) -> f64 {
        // A chapter can't be mended by levelling a beat, so at last it has none.
        if brief.rails.is_some() && self.failures() >= EASED_ATTEMPTS as i32 / 2 {
            return 1.0;
        }
        if self.number < FREE_ATTEMPTS { f64::from(self.number) * 0.015 } else { 0.1 }
    }
}

/// What a successful attempt gives.
struct Built {
    level: Level,
    proof: Proof,
    beats: Vec<BeatSpan>,
    warnings: Vec<String>,
}

impl Built {
    /// Finds the route, lets `furnish` add what leaves the cells alone, and takes out again what fails.
    fn prove(
        mut level: Level,
        layout: &Layout,
        brief: &Brief,
        attempt: Attempt,
        furnish: impl FnOnce(&mut Level, &Proof),
    ) -> Result<Self, Vec<Finding>> {
        let mut proof = survey(&level, &brief.reach.character)?;
        let unfair = proof.unfair_places(&level);
        if !unfair.is_empty() {
            return Err(unfair);
        }
        furnish(&mut level, &proof);
        level.spawns.sort_by_key(|spawn| spawn.cell);
        level.checkpoints.sort_unstable();
        level.collectibles.sort_unstable();
        level.markers.sort_by_key(|marker| marker.cell);
        loop {
            let findings = proof.inspect(&level);
            if findings.is_empty() {
                brief
                    .rails
                    .iter()
                    .try_for_each(|rails| endless::settle(&mut level, &mut proof, rails))?;
                let warnings = shortfalls::warnings(layout, brief, attempt);
                return Ok(Self { level, proof, beats: layout.spans(), warnings });
            } else if !furnish::remove_faulted(&mut level, &findings) {
                return Err(findings);
            }
        }
    }
}

/// Checks settings without generating. It gives the error that [`generate`] would, or the warnings
/// that every map from these settings will carry.
pub fn review(config: &GenerationConfig, profile: &JumpProfile) -> Result<Vec<String>, Error> {
    review_with(config, profile, &Stock::default())
}

/// [`review`] for [`generate_with`].
pub fn review_with(
    config: &GenerationConfig,
    profile: &JumpProfile,
    stock: &Stock,
) -> Result<Vec<String>, Error> {
    Brief::new(config, profile, stock).map(|brief| brief.warnings)
}

/// `config` with its platform gaps and heights set from what the jump can do.
pub fn fit_config(
    config: &GenerationConfig,
    profile: &JumpProfile,
) -> Result<GenerationConfig, Error> {
    Brief::new(
        &GenerationConfig { view_size_tiles: config.view_size_tiles, ..Default::default() },
        profile,
        &Stock::default(),
    )
    .map(|brief| ranges::fitted(config, &brief.reach))
}

/// A seed that is different each time.
pub fn random_seed() -> i64 {
    (RandomState::new().hash_one(()) >> 33) as i64
}

/// The seed of one level of a run. The first level has the run's own.
pub fn level_seed(run_seed: i64, level: u32) -> i64 {
    if level == 0 {
        run_seed
    } else {
        (cell_roll(run_seed as u32, level as i32, -1) * MAX_SEED as f64) as i64
    }
}

pub(crate) fn checked_seed(seed: i64) -> Result<u32, Error> {
    if (0..=MAX_SEED).contains(&seed) {
        Ok(seed as u32)
    } else {
        Err(Error::setting(format!(
            "seed ({seed}) is out of range: use a whole number from 0 to {MAX_SEED}"
        )))
    }
}

/// Generates a stage and proves it. The same arguments give the same stage on every platform.
pub fn generate(
    config: &GenerationConfig,
    profile: &JumpProfile,
    seed: i64,
) -> Result<Blueprint, Error> {
    generate_with(config, profile, &Stock::default(), seed)
}

/// Generates a stage from only what is in stock.
pub fn generate_with(
    config: &GenerationConfig,
    profile: &JumpProfile,
    stock: &Stock,
    seed: i64,
) -> Result<Blueprint, Error> {
    generate_around(Brief::new(config, profile, stock)?, &Locks::default(), checked_seed(seed)?)
}

/// Generates a stage that keeps some of `map`'s sections, by their indices, with all that stands on them.
/// They keep their columns, and may come to lie higher or lower. The result is proven as a whole.
pub fn reroll(
    map: &Blueprint,
    locked: &[i64],
    config: &GenerationConfig,
    profile: &JumpProfile,
    stock: &Stock,
    seed: i64,
) -> Result<Blueprint, Error> {
    let brief = Brief::new(config, profile, stock)?;
    let locks = Locks::on(map, locked, &brief)?;
    generate_around(brief, &locks, checked_seed(seed)?)
}

fn generate_around(brief: Brief, locks: &Locks, seed: u32) -> Result<Blueprint, Error> {
    let climbs = brief.config.style == Style::Tower;
    let build = if climbs { tower::build } else { stage::build };
    let _room = LogbookRoom::for_tiles(brief.config.length_tiles as usize);
    let mut findings = Vec::new();
    for number in 0..=Attempt::last(seed).number {
        match build(&brief, Attempt { seed, number }, &locks.runs) {
            Ok(Built { level, proof, beats, warnings }) => {
                // A run's settings are reviewed once for all of its chapters, which have spawn points as they fit.
                let of_settings =
                    if brief.rails.is_some() { Vec::new() } else { brief.warnings.clone() };
                let shortfall = spawns::shortfall(&level, &brief).filter(|_| brief.rails.is_none());
                return Ok(Blueprint {
                    sections: pacing::sections(&brief.config, &beats, &locks.sections),
                    warnings: of_settings.into_iter().chain(warnings).chain(shortfall).collect(),
                    level,
                    proof,
                    seed,
                    climbs,
                    beats,
                });
            }
            Err(found) => findings = found,
        }
    }
    Err(locks.blame(findings))
}
