//! Proves a dungeon again with the tiles that it has in the scene.

use std::time::{Duration, Instant};

use foothold_core::edits::Edit;
use foothold_core::{Cell, TileKind};
use godot::prelude::*;

use crate::applier::MapApplier;
use crate::editor::checking::fingerprint;
use crate::editor::error::DockError;
use crate::editor::hand_edits::{self, Differences};
use crate::editor::jobs::Job;
use crate::editor::status::{StatusReport, Tone};
use crate::editor::warning::DockWarning;
use crate::engine::scene_of;

const LOOK_EVERY: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct DungeonCheck {
    /// The scene's fingerprint, and when that was taken.
    seen: Option<(u32, Instant)>,
    job: Option<Job<Result<(Tone, String), DockError>>>,
    outcome: Option<Result<(Tone, String), DockError>>,
    has_unread_nodes: bool,
}

impl DungeonCheck {
    /// Call it in each frame in which Check is on.
    pub fn report(&mut self, applier: Option<&Gd<MapApplier>>) -> StatusReport {
        let Some(applier) = applier else {
            return StatusReport::plain(Tone::Bad, DockError::NotApplied);
        };
        if self.seen.is_none_or(|(_, looked)| looked.elapsed() > LOOK_EVERY) {
            let now = fingerprint(&scene_of(&applier.clone().upcast()));
            if self.seen.replace((now, Instant::now())).is_none_or(|(seen, _)| seen != now) {
                self.job = None;
                self.outcome = self.start(applier).err().map(Err);
            }
        }
        if let Some(outcome) = self.job.as_mut().and_then(Job::outcome) {
            self.job = None;
            self.outcome = Some(outcome);
        }
        match &self.outcome {
            None => StatusReport::plain(Tone::Unsure, "Checking..."),
            Some(Err(error)) => StatusReport::plain(Tone::Bad, error),
            Some(Ok((tone, verdict))) => StatusReport {
                tone: *tone,
                verdict: format!("This scene  ·  {verdict}"),
                warnings: Vec::from_iter(self.has_unread_nodes.then_some(DockWarning::UnreadNodes)),
            },
        }
    }

    fn start(&mut self, applier: &Gd<MapApplier>) -> Result<(), DockError> {
        let built = hand_edits::built_map(applier);
        let map = built.and_then(|map| map.dungeon().cloned()).ok_or(DockError::NotApplied)?;
        let Differences { mut edits, unread } = hand_edits::differences(applier)?;
        let unread = unread.into_iter().next();
        self.has_unread_nodes = unread.is_some();
        let is_partial = |edit: &mut Edit| matches!(edit, Edit::Tile(_, TileKind::Irregular));
        let partial: Vec<Edit> = edits.extract_if(.., is_partial).collect();
        let partial = partial.first().map(Edit::cell);
        let doubt = partial
            .map(|Cell { x, y }| format!("the tile in ({x}, {y}) has a partial shape"))
            .or(unread.map(|unread| unread.description));
        self.job = Some(Job::start(async move |_| {
            Ok(match (doubt, map.check_edits(&edits)) {
                (_, Err(fault)) if partial.is_none() => {
                    let Cell { x, y } = fault.cell;
                    (Tone::Bad, format!("In ({x}, {y}), {}", fault.reason))
                }
                (Some(doubt), _) => (Tone::Unsure, format!("Unsure, since {doubt}")),
                (None, _) => (Tone::Good, "The guarantee holds with the dungeon's tiles".into()),
            })
        }));
        Ok(())
    }
}
