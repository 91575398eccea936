//! What the dock remembers for one generator: its maps so far, and the one that is on its way.

use std::sync::Arc;

use foothold_core::{Blueprint, Section};

use super::error::DockError;
use super::jobs::Job;
use crate::generator::{KeptSections, StageRequest};

/// The most maps that Back can return to.
const HISTORY: usize = 100;

type MapOutcome = Result<Blueprint, DockError>;

/// Where the next map comes from.
pub enum MapSource {
    Generated {
        request: Box<StageRequest>,
        seed: i64,
    },
    /// Reading a file proves it, which takes too long for the main thread.
    Read(Box<dyn FnOnce() -> MapOutcome + Send>),
}

/// How a map came into the history.
#[derive(Clone, Copy, PartialEq)]
pub enum Provenance {
    Seed,
    /// From a change of the settings. It replaces one that came the same way just before.
    Settings,
    /// From a file or from the scene, so the settings need not give it.
    Saved,
}

struct HistoryEntry {
    map: Arc<Blueprint>,
    origin: Provenance,
    request: Option<StageRequest>,
    locked: Vec<Section>,
    /// Whether it has sections of another map, so that its seed does not give it.
    is_rerolled: bool,
}

#[derive(Default)]
pub struct Session {
    pub request: Option<StageRequest>,
    pub seed: i64,
    /// Why the last map that was asked for did not come.
    pub error: Option<DockError>,
    /// What the scene had when the two were last compared.
    pub saved_locks: Option<KeptSections>,
    history: Vec<HistoryEntry>,
    at: usize,
    running: Option<(Job<MapOutcome>, Provenance)>,
    /// The request that is next. Of those that come while one is running, only the last is kept.
    waiting: Option<(MapSource, Provenance)>,
}

impl Session {
    pub fn map(&self) -> Option<Arc<Blueprint>> {
        self.history.get(self.at).map(|entry| entry.map.clone())
    }

    pub fn locked(&self) -> &[Section] {
        self.history.get(self.at).map_or(&[], |entry| &entry.locked)
    }

    pub fn is_rerolled(&self) -> bool {
        self.history.get(self.at).is_some_and(|entry| entry.is_rerolled)
    }

    pub fn toggle_lock(&mut self, index: usize) {
        let Some(HistoryEntry { map, locked, .. }) = self.history.get_mut(self.at) else { return };
        let Some(section) = map.sections.get(index) else { return };
        if locked.extract_if(.., |other| other == section).count() == 0 {
            locked.push(*section);
        }
        // The map that is on its way, or that failed, was asked for with other locks.
        if self.is_busy() || self.error.is_some() {
            self.cancel();
            self.generate(self.seed, Provenance::Settings);
        }
    }

    /// The request, with the sections that are locked now.
    pub fn next_request(&self) -> Option<StageRequest> {
        Some(StageRequest { kept: self.locks(), ..self.request.clone()? })
    }

    /// None if no section is locked.
    pub fn locks(&self) -> Option<KeptSections> {
        self.history.get(self.at).filter(|entry| !entry.locked.is_empty()).map(
            |HistoryEntry { map, locked, .. }| {
                let indices =
                    (0..).zip(&map.sections).filter(|(_, section)| locked.contains(section));
                KeptSections {
                    map: map.clone(),
                    sections: indices.map(|(index, _)| index).collect(),
                }
            },
        )
    }

    /// Shows a map with some sections locked, or with None unlocks those of the present one.
    pub fn take_up(&mut self, locks: Option<&KeptSections>) {
        if let Some(KeptSections { map, .. }) = locks {
            self.cancel();
            if self.map().is_none_or(|shown| !Arc::ptr_eq(&shown, map)) {
                self.remember(map.clone(), Provenance::Saved);
            }
        }
        if let Some(HistoryEntry { map, locked, .. }) = self.history.get_mut(self.at) {
            let indices = locks.into_iter().flat_map(|locks| &locks.sections);
            *locked =
                indices.filter_map(|index| map.sections.get(*index as usize).copied()).collect();
        }
    }

    /// Whether the map is one that Back has returned to from other settings.
    pub fn is_from_earlier_settings(&self) -> bool {
        self.history
            .get(self.at)
            .is_some_and(|entry| entry.origin != Provenance::Saved && entry.request != self.request)
            && !self.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.waiting.is_some()
    }

    pub fn follow(&mut self, request: StageRequest) {
        let Some(before) = self.request.replace(request.clone()) else { return };
        // A change of the art alone must not replace a map that was loaded from a file or the
        // scene.
        let is_saved =
            self.history.get(self.at).is_some_and(|entry| entry.origin == Provenance::Saved)
                && !self.is_busy()
                && self.error.is_none();
        if (&before.config, &before.profile) != (&request.config, &request.profile)
            || (before.stock != request.stock && !is_saved)
        {
            self.generate(self.seed, Provenance::Settings);
        }
    }

    pub fn generate(&mut self, seed: i64, origin: Provenance) {
        self.seed = seed;
        if let Some(request) = self.next_request() {
            self.ask(MapSource::Generated { request: Box::new(request), seed }, origin);
        }
    }

    pub fn ask(&mut self, work: MapSource, origin: Provenance) {
        self.waiting = Some((work, origin));
    }

    pub fn cancel(&mut self) {
        self.running = None;
        self.waiting = None;
    }

    pub fn advance(&mut self) {
        if let Some((mut job, origin)) = self.running.take() {
            match job.outcome() {
                Some(Ok(map)) => self.remember(Arc::new(map), origin),
                Some(Err(message)) => self.error = Some(message),
                None => self.running = Some((job, origin)),
            }
        }
        if let Some((work, origin)) = self.waiting.take_if(|_| self.running.is_none()) {
            let job = Job::start(async move |generator| match work {
                MapSource::Generated { request, seed } => {
                    Ok(request.generate(&generator, seed).await?)
                }
                MapSource::Read(read) => read(),
            });
            self.running = Some((job, origin));
        }
    }

    pub fn remember(&mut self, map: Arc<Blueprint>, origin: Provenance) {
        let locked = if origin == Provenance::Saved { Vec::new() } else { self.locked().to_vec() };
        let replaces = origin == Provenance::Settings
            && self.at + 1 == self.history.len()
            && self.history[self.at].origin == origin;
        self.history.truncate(self.history.len() - usize::from(replaces));
        self.history.drain(..(self.history.len() + 1).saturating_sub(HISTORY));
        if self.waiting.is_none() {
            self.seed = map.seed.into();
        }
        self.history.push(HistoryEntry {
            map,
            origin,
            request: self.request.clone(),
            is_rerolled: !locked.is_empty(),
            locked,
        });
        self.at = self.history.len() - 1;
        self.error = None;
    }

    /// Takes the present map out of the history.
    pub fn forget_the_map(&mut self) {
        if self.at < self.history.len() {
            self.history.remove(self.at);
            self.at = self.at.saturating_sub(1);
        }
    }

    pub fn can_step(&self, step: isize) -> bool {
        self.at.checked_add_signed(step).is_some_and(|at| at < self.history.len())
    }

    pub fn step(&mut self, step: isize) {
        if self.can_step(step) {
            self.cancel();
            self.at = self.at.wrapping_add_signed(step);
            self.error = None;
            self.seed = self.history[self.at].map.seed.into();
        }
    }
}
