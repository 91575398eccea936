//! From settings and a seed to a proven stage.
//!
//! Beats are sized by proving small sketches, so a stage holds by construction. The finished cells
//! then go through the same proof as any other level.

mod beats;
mod compose;
mod hills;
mod ranges;
mod reach;
mod sketch;
mod spawns;

use std::hash::{BuildHasher, RandomState};

use crate::blueprint::Blueprint;
use crate::dice::{Dice, Stream};
use crate::error::Error;
use crate::proof::prove_for;
use crate::settings::{GenerationConfig, JumpProfile};
use ranges::Ranges;
use reach::Reach;

/// The greatest seed. It survives JSON readers that hold numbers as floats.
pub const MAX_SEED: i64 = i32::MAX as i64;

/// How often a stage is laid out anew, each time asking a little less, before generation gives up.
const ATTEMPTS: u32 = 8;

/// Everything that follows from the settings alone.
struct Brief {
    config: GenerationConfig,
    reach: Reach,
    ranges: Ranges,
    warnings: Vec<String>,
}

impl Brief {
    fn new(config: &GenerationConfig, profile: &JumpProfile) -> Result<Self, Error> {
        let (config, profile) = (config.settled(), profile.settled());
        let faults = [config.faults(), profile.faults()].concat();
        if !faults.is_empty() {
            return Err(Error::Settings(faults));
        }
        let reach = Reach::measure(&profile)?;
        let (ranges, mut warnings) = Ranges::narrowed(&config, &reach);
        if config.pit_density > 0.0 && reach.gap < reach.narrowest_pit() {
            warnings.push(
                "the jump clears no pit that the body can fall into, so there are none: \
                 raise run_speed, or set pit_density to 0"
                    .to_owned(),
            );
        }
        Ok(Self { config, reach, ranges, warnings })
    }
}

/// Checks settings without generating. It gives the error that [`generate`] would, or the warnings
/// that every map from these settings will carry.
pub fn review(config: &GenerationConfig, profile: &JumpProfile) -> Result<Vec<String>, Error> {
    Brief::new(config, profile).map(|brief| brief.warnings)
}

/// `config` with its platform gaps and heights set from what the jump can do.
pub fn fit_config(
    config: &GenerationConfig,
    profile: &JumpProfile,
) -> Result<GenerationConfig, Error> {
    Brief::new(&GenerationConfig::default(), profile)
        .map(|brief| ranges::fitted(config, &brief.reach))
}

/// A seed that is different each time.
pub fn random_seed() -> i64 {
    (RandomState::new().hash_one(()) >> 33) as i64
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
    let brief = Brief::new(config, profile)?;
    let seed = checked_seed(seed)?;
    let mut findings = Vec::new();
    for attempt in 0..ATTEMPTS {
        let mut layout = compose::lay_out(&brief, seed, attempt);
        loop {
            let mut level = layout.to_level(&brief);
            let shortfall = spawns::place(
                &mut level,
                &layout,
                &brief.config,
                &mut Dice::new(seed, Stream::Spawns, 0),
            );
            match prove_for(&level, &brief.reach.character) {
                Ok(proof) => {
                    let warnings = brief.warnings.into_iter().chain(shortfall).collect();
                    return Ok(Blueprint {
                        level,
                        proof,
                        seed,
                        beats: layout.spans(),
                        sections: layout.sections,
                        warnings,
                    });
                }
                Err(found) => findings = found,
            }
            // A platform can catch a jump that was meant for the ground next to it.
            if !layout.clear_platforms_near(findings.iter().map(|finding| finding.cell().x)) {
                break;
            }
        }
    }
    Err(Error::Unproven(findings))
}
