//! Turns the sections that have been edited in the scene into locks.

use std::sync::Arc;

use foothold_core::Blueprint;
use godot::prelude::*;

use super::error::DockError;
use super::hand_edits;
use super::jobs::Job;
use super::session::Session;
use crate::applier::MapApplier;
use crate::generator::KeptSections;

#[derive(Default)]
pub struct EditLocks {
    /// The fingerprint of the edits that were last read. It is None inside for a map with no edits.
    seen: Option<Option<GString>>,
    job: Option<Job<Result<KeptSections, DockError>>>,
    /// Whether those edits were there when the scene was opened. Its saved locks are then the newer.
    are_as_opened: bool,
    /// The scene's map with its edits, and the sections that those are in.
    edited: Option<KeptSections>,
    /// Why the edits can't be locked.
    pub failure: Option<DockError>,
}

impl EditLocks {
    /// Whether a map is the one in the scene, with its edits.
    pub fn is_of(&self, map: &Arc<Blueprint>) -> bool {
        self.edited.as_ref().is_some_and(|edited| Arc::ptr_eq(&edited.map, map))
    }

    /// `fingerprint` is None while the applier's map has no edits.
    pub fn tick(
        &mut self,
        session: &mut Session,
        applier: &Gd<MapApplier>,
        fingerprint: Option<GString>,
    ) {
        let built = applier.bind().get_map().and_then(|map| map.bind().to_core().ok());
        if self.seen.as_ref() != Some(&fingerprint) {
            self.are_as_opened = self.seen.replace(fingerprint.clone()).is_none();
            self.job = None;
            self.failure = None;
            let edits = fingerprint.map_or(Ok(Vec::new()), |_| hand_edits::edits(applier));
            match (edits, built.clone()) {
                (Ok(edits), Some(built)) if !edits.is_empty() => {
                    self.job = Some(Job::start(async move |_| {
                        let (map, sections) = built.edited(&edits)?;
                        Ok(KeptSections { map: Arc::new(map), sections })
                    }));
                }
                (edits, built) => {
                    self.failure = edits.err().filter(|_| built.is_some());
                    self.let_go(session, built);
                }
            }
        }
        let Some(outcome) = self.job.as_mut().and_then(Job::outcome) else { return };
        self.job = None;
        match outcome {
            Ok(edited) => self.lock(session, built, edited),
            Err(error) => {
                self.failure = Some(error);
                self.let_go(session, built);
            }
        }
    }

    fn lock(
        &mut self,
        session: &mut Session,
        built: Option<Arc<Blueprint>>,
        KeptSections { map, sections }: KeptSections,
    ) {
        if let Some(saved) = session.locks().filter(|_| self.are_as_opened) {
            let is_this_one = saved.map.to_json() == map.to_json();
            self.edited = is_this_one.then_some(KeptSections { sections, ..saved });
            return;
        }
        self.let_go(session, built.clone());
        let is_built = |locks: &KeptSections| built.iter().any(|own| Arc::ptr_eq(own, &locks.map));
        let clicked = session.locks().filter(is_built).map(|locks| locks.sections);
        let clicked = clicked.unwrap_or_default();
        let sections: Vec<i64> =
            sections.into_iter().filter(|own| !clicked.contains(own)).collect();
        let all = [clicked, sections.clone()].concat();
        session.take_up(Some(&KeptSections { map: map.clone(), sections: all }));
        self.edited = Some(KeptSections { map, sections });
    }

    /// If the preview shows edits that are gone, it goes back to the built map, with the locks that were clicked.
    fn let_go(&mut self, session: &mut Session, built: Option<Arc<Blueprint>>) {
        let Some((edited, built)) = self.edited.take().zip(built) else { return };
        let is_shown = session.map().is_some_and(|shown| Arc::ptr_eq(&shown, &edited.map));
        if is_shown && !Arc::ptr_eq(&built, &edited.map) {
            let mut sections = session.locks().map(|locks| locks.sections).unwrap_or_default();
            sections.retain(|section| !edited.sections.contains(section));
            session.forget_the_map();
            session.take_up(Some(&KeptSections { map: built, sections }));
        }
    }
}
