//! Shows the dock's state in its controls.

use std::time::{Duration, Instant};

use super::dock::Dock;
use super::gallery::GalleryRequest;
use super::panel::Panel;
use super::session::Session;
use super::status::{EDITED, StatusReport, Tone, verdict};
use super::warning::DockWarning;
use crate::engine::Advisory;

/// Work that is quicker than this is not announced, so that nothing flickers.
const PATIENCE: Duration = Duration::from_millis(150);

impl Dock {
    pub fn show(&mut self) {
        let applier = self.applier();
        let preview_applier = self.preview_applier();
        let page = self.panel.pages.current();
        let is_edited = applier.as_ref().is_some_and(|applier| self.edits.edits(applier).is_some());
        let Some(session) = self
            .generator
            .as_ref()
            .and_then(|generator| self.sessions.get(&generator.instance_id()))
        else {
            return;
        };
        let Panel { seeds, commands, view, pages, preview, timeline, root, .. } = &mut self.panel;
        if self.shown_seed.replace(session.seed) != Some(session.seed) {
            seeds.seed.set_text(&session.seed.to_string());
        }
        let is_seed_locked =
            self.generator.as_ref().is_some_and(|generator| generator.bind().seed != -1);
        seeds.show_lock(is_seed_locked, !session.locked().is_empty());
        preview.bind_mut().set_locked(session.locked());
        timeline.bind_mut().follow(preview.bind().camera(), session.locked());
        seeds.back.set_disabled(!session.can_step(-1));
        seeds.forward.set_disabled(!session.can_step(1));
        let is_broken = (session.error.is_some() || self.art_status.is_err()) && !session.is_busy();
        commands.show(applier.as_ref(), is_broken);
        pages.show(commands.check.is_pressed());
        view.steer(&mut preview.bind_mut(), is_broken);
        match (page, session.next_request()) {
            _ if !root.is_visible_in_tree() => {}
            (1, Some(request)) => {
                self.gallery.show(&GalleryRequest::Stage(Box::new(request)), &preview_applier)
            }
            (2, _) => self.resources.show(applier.as_ref()),
            (3, _) => {
                self.generator.iter().for_each(|own| self.campaign.show(own, &preview_applier))
            }
            _ => {}
        }
        if !(session.is_busy() || (page == 1 && self.gallery.is_busy())) {
            self.last_idle = Instant::now();
        }
        let report = self
            .checking
            .report()
            .or_else(|| (page == 3).then(|| self.campaign.board.report()))
            .filter(|_| self.notice.get().is_none())
            .unwrap_or_else(|| self.report(session, page, is_edited));
        self.status.show(report);
    }

    fn report(&self, session: &Session, page: usize, is_edited: bool) -> StatusReport {
        let error = session
            .error
            .as_ref()
            .or(self.art_status.as_ref().err())
            .or(self.notice.get().and_then(|notice| notice.as_ref().err()));
        let map = match (error, session.map()) {
            _ if self.last_idle.elapsed() > PATIENCE => {
                return StatusReport::plain(Tone::Busy, "Generating and proving...");
            }
            (Some(error), _) => return StatusReport::plain(Tone::Bad, error),
            (None, None) => return StatusReport::plain(Tone::Busy, "Generating and proving..."),
            (None, Some(map)) => map,
        };
        let built = self.applier().filter(|_| self.is_in_the_scene(&map));
        let mut warnings: Vec<DockWarning> =
            map.typed_warnings().iter().cloned().map(DockWarning::Core).collect();
        warnings.extend(self.art_status.iter().flatten().cloned().map(DockWarning::Build));
        for warning in
            built.iter().flat_map(|applier| applier.bind().warnings.clone()).map(DockWarning::Build)
        {
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        let of_generator =
            self.generator.iter().map(|generator| generator.bind().accepted_warnings.clone());
        for accepted in of_generator
            .chain(self.applier().map(|applier| applier.bind().accepted_warnings.clone()))
        {
            warnings.retain(|warning| !warning.is_accepted(&accepted));
        }
        if session.is_from_earlier_settings() {
            warnings.insert(0, DockWarning::EarlierSettings);
        }
        if session.is_rerolled()
            && self.generator.as_ref().is_some_and(|generator| generator.bind().seed != -1)
        {
            warnings.push(DockWarning::Rerolled);
        }
        let replaces_it =
            self.generator.as_ref().is_some_and(|generator| generator.bind().generate_on_ready);
        let verdict = match (self.notice.get(), built) {
            (Some(Ok(notice)), _) => notice.clone(),
            _ if page == 1 => "Click a stage to preview it. Generate rolls another dozen.".into(),
            (_, Some(_)) if is_edited => {
                let edit_locks = self.edit_locks();
                let failure = edit_locks.and_then(|locks| locks.failure.as_ref());
                let reason = failure.map(|error| error.to_string().replace('\n', " "));
                warnings.extend(reason.map(|reason| DockWarning::EditsNotLocked { reason }));
                let is_locked = edit_locks.is_some_and(|locks| locks.is_of(&map))
                    && !session.locked().is_empty();
                let locked = if is_locked { "  ·  Reroll keeps the edited sections" } else { "" };
                let verdict = format!("{EDITED}  ·  Switch on Check to prove it{locked}");
                return StatusReport { tone: Tone::Unsure, verdict, warnings };
            }
            (_, Some(_)) if replaces_it => {
                format!("{}  ·  In the scene, until generate_on_ready replaces it", verdict(&map))
            }
            (_, Some(_)) => format!("{}  ·  In the scene", verdict(&map)),
            (_, None) => format!("{}  ·  Not applied yet", verdict(&map)),
        };
        StatusReport { tone: Tone::Good, verdict, warnings }
    }
}
