//! The released functions that generate. They have no argument for a [`Generator`], so each thread lends them one.

use super::{Chapter, Generator, Run};
use crate::abilities::AddedSettings;
use crate::blueprint::Blueprint;
use crate::error::Error;
use crate::released::{GenerationConfig, JumpProfile};
use crate::settings::Stock;
use crate::warning::Warning;
use crate::work::finish;

thread_local! {
    /// With a new one for each call, a loop over seeds would take about three times as long.
    static LENT: Generator = Generator::default();
}

impl Generator {
    /// The one that is lent to callers on this thread that keep none.
    pub fn of_this_thread() -> Self {
        LENT.with(Self::clone)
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
    Ok(Warning::texts(&Generator::of_this_thread().review(
        &config.into(),
        &profile.into(),
        stock,
    )?))
}

/// `config` with its platform gaps and heights set from what the jump can do.
pub fn fit_config(
    config: &GenerationConfig,
    profile: &JumpProfile,
) -> Result<GenerationConfig, Error> {
    Generator::of_this_thread().fit_config(config, &profile.into())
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
    finish(Generator::of_this_thread().stage(&config.into(), &profile.into(), stock, seed))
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
    finish(Generator::of_this_thread().reroll(
        map,
        locked,
        &config.into(),
        &profile.into(),
        stock,
        seed,
    ))
}

impl Run {
    /// The error that [`chapter`](Self::chapter) would give for the settings, or else their warnings.
    pub fn review(&self) -> Result<Vec<String>, Error> {
        Ok(Warning::texts(&Generator::of_this_thread().review_run(
            self,
            &AddedSettings::default(),
            &[],
        )?))
    }

    /// Generates and proves the chapter that a segment is in.
    pub fn chapter(&self, index: i64) -> Result<Chapter, Error> {
        finish(Generator::of_this_thread().chapter(self, &AddedSettings::default(), &[], index))
    }

    /// One segment. The same run and index always give the same one.
    pub fn segment(&self, index: i64) -> Result<Blueprint, Error> {
        self.chapter(index).map(|mut chapter| {
            chapter.segments.swap_remove((index - chapter.indices.start) as usize)
        })
    }
}
