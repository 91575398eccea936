//! Generates segments that a game asks about and that are not loaded.

use super::source::RunSource;
use foothold_core::{Blueprint, Chapter};

use super::error::StreamError;

/// Keeps the last chapter, since a game tends to ask for neighbouring segments.
#[derive(Default)]
pub struct SegmentLookup {
    last: Option<(RunSource, Chapter)>,
}

impl SegmentLookup {
    pub fn segment(&mut self, run: RunSource, index: i64) -> Result<Blueprint, StreamError> {
        let chapter = match self.last.take() {
            Some((known, chapter)) if known == run && chapter.indices.contains(&index) => chapter,
            _ => run.chapter_now(index)?,
        };
        let segment = chapter.segments[(index - chapter.indices.start) as usize].clone();
        self.last = Some((run, chapter));
        Ok(segment)
    }
}
