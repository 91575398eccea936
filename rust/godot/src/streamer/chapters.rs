//! The chapters near the player, and the task that generates the next one.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

use foothold_core::{Blueprint, Chapter, Error};
use godot::prelude::*;

use super::error::StreamError;
use super::plan::Plan;
use crate::applier::incremental::IncrementalBuild;
use crate::background::Task;
use crate::engine::CoreWarning;

/// A chapter that is ready to be built.
pub struct ReadyChapter {
    pub indices: Range<i64>,
    pub segments: Vec<Arc<Blueprint>>,
    pub parts: IncrementalBuild,
}

impl ReadyChapter {
    /// The map of one of its segments, by the segment's index in the run.
    pub fn segment(&self, index: i64) -> &Arc<Blueprint> {
        &self.segments[(index - self.indices.start) as usize]
    }
}

#[derive(Default)]
pub struct Chapters {
    /// The key is the index of each chapter's first segment, here and for the worker's chapter.
    ready: BTreeMap<i64, Rc<ReadyChapter>>,
    worker: Option<(i64, Task<Result<Chapter, Error>>)>,
    /// The warnings that have been logged, so that each comes only once in a run.
    warned: Vec<CoreWarning>,
}

impl Chapters {
    pub fn holding(&self, index: i64) -> Option<Rc<ReadyChapter>> {
        self.ready
            .range(..=index)
            .next_back()
            .map(|(_, chapter)| chapter.clone())
            .filter(|chapter| chapter.indices.contains(&index))
    }

    /// The chapter with a segment. It waits for the worker if that is generating it, and otherwise
    /// generates it on this thread.
    pub fn now(&mut self, plan: &Plan, index: i64) -> Result<Rc<ReadyChapter>, StreamError> {
        if let Some(chapter) = self.holding(index) {
            return Ok(chapter);
        }
        let first = plan.run.chapter_of(index).start;
        let chapter = match self.worker.take_if(|worker| worker.0 == first) {
            Some((_, worker)) => worker.join()?,
            None => plan.run.chapter_now(index),
        };
        let Chapter { indices, stage, map, segments } = chapter?;
        for warning in map.typed_warnings() {
            if !self.warned.contains(warning) {
                godot_warn!("segments {} to {}: {warning}", indices.start, indices.end - 1);
                self.warned.push(warning.clone());
            }
        }
        let parts = IncrementalBuild::new(plan.build_for(Arc::new(map), stage)?);
        let chapter = Rc::new(ReadyChapter {
            indices,
            segments: segments.into_iter().map(Arc::new).collect(),
            parts,
        });
        self.ready.insert(first, chapter.clone());
        Ok(chapter)
    }

    /// Takes what the worker has finished, or else gives it the first of the segments that has no
    /// chapter. Tells whether it did either.
    pub fn fetch(
        &mut self,
        plan: &Plan,
        mut indices: impl Iterator<Item = i64>,
    ) -> Result<bool, StreamError> {
        match &mut self.worker {
            Some((first, task)) => {
                let first = *first;
                if task.poll() { self.now(plan, first).map(|_| true) } else { Ok(false) }
            }
            None => {
                self.worker = indices.find(|index| self.holding(*index).is_none()).map(|index| {
                    let run = plan.run.clone();
                    (
                        run.chapter_of(index).start,
                        Task::start(async move |generator| run.chapter(&generator, index).await),
                    )
                });
                Ok(self.worker.is_some())
            }
        }
    }

    pub fn keep_only(&mut self, indices: &RangeInclusive<i64>) {
        self.ready.retain(|_, chapter| {
            chapter.indices.start <= *indices.end() && chapter.indices.end > *indices.start()
        });
    }
}
