//! What a run's maps follow from.

use std::ops::Deref;

use foothold_core::work::finish;
use foothold_core::{AddedSettings, AddedStageSettings, Chapter, Error, Generator, Run};

use crate::background::own_generator;
use crate::engine::CoreWarning;

/// A run, with the abilities and settings that its profile and its stages can't hold.
#[derive(Clone, PartialEq)]
pub struct RunSource {
    pub base: Run,
    pub added: AddedSettings,
    /// One for each stage.
    pub added_stages: Vec<AddedStageSettings>,
}

impl Deref for RunSource {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.base
    }
}

impl RunSource {
    pub async fn chapter(&self, generator: &Generator, index: i64) -> Result<Chapter, Error> {
        generator.chapter(&self.base, &self.added, &self.added_stages, index).await
    }

    pub fn chapter_now(&self, index: i64) -> Result<Chapter, Error> {
        finish(self.chapter(&own_generator(), index))
    }

    pub fn review(&self) -> Result<Vec<CoreWarning>, Error> {
        own_generator().review_run(&self.base, &self.added, &self.added_stages)
    }
}
