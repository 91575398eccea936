//! What each of the dock's controls does.

use godot::classes::editor_file_dialog::FileMode;
use godot::classes::{EditorInterface, Label};
use godot::prelude::*;

use super::dock::Dock;
use super::error::DockError;
use super::files::{BLUEPRINTS, load_blueprint};
use super::map_swap::replace_map;
use super::panel::style_tabs;
use super::session::Provenance;
use super::settings::asks_to_measure;
use super::undo::UndoStep;
use super::widgets::{ask_for_file, colour, refresh_icons};
use super::{findings, fingerprint, locks, pieces, playground, setup};
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::engine::{Advisory, alive, error_text, random_seed};
use crate::generator::MapGenerator;
use crate::units::ART_TILE;

const NEED_THE_MAP: [&str; 5] = ["Apply", "ApplyAnyway", "Play", "ExportBlueprint", "ExportPng"];

impl Dock {
    pub fn act(&mut self, action: String, value: Variant) {
        if self.stretch.act(&self.widgets, &mut self.measuring, &action, &value).is_some() {
            return;
        }
        if let Some(is_adopted) = self.adopting.act(&action, &value) {
            if is_adopted {
                self.welcome(Ok(()));
            }
            return;
        }
        if self.dungeon.waits_for_its_map(&action) {
            return self.postponed.push((action, value));
        } else if self.dungeon.act(&self.widgets, &self.panel.question, &action, &value).is_some() {
            return;
        }
        match (action.as_str(), self.generator.clone()) {
            ("Restyle", _) => {
                refresh_icons(&self.panel.root);
                style_tabs(&mut self.panel.pages.tabs);
                self.panel.view.restyle();
                self.status.shown = None;
                self.resources.is_stale = true;
                self.show_settings();
            }
            ("Findings", _) => {
                self.findings.go_to(value.try_to::<i64>().unwrap_or(-1) as usize);
            }
            ("Mend", _) => {
                if let Some(offer) = self.checking.offer(&mut self.widgets.plugin) {
                    findings::apply(&self.widgets, offer);
                }
            }
            ("Restock", _) => self.is_stale = true,
            ("Search", _) => {
                self.search();
            }
            ("Select", _) if self.search() => {
                self.widgets.plugin.make_bottom_panel_item_visible(&self.panel.root)
            }
            ("Adopt", None) => {
                let outcome = self.adopting.open().map_err(DockError::from);
                self.welcome(outcome)
            }
            ("SetUp", None) => {
                self.welcome(setup::set_up(&self.widgets, "Stage", setup::stage_nodes()))
            }
            ("SetUpDungeon", None) => {
                self.welcome(setup::set_up(&self.widgets, "Dungeon", setup::dungeon_nodes()))
            }
            ("SetUpRun", None) => {
                self.welcome(setup::set_up(&self.widgets, "Endless", setup::run_nodes()))
            }
            ("Select", _) | (_, None) => {}
            (name, _)
                if NEED_THE_MAP.contains(&name)
                    && self.session().is_some_and(|session| session.is_busy()) =>
            {
                self.postponed.push((action, value))
            }
            (name, Some(generator)) => {
                // Merely leaving the seed's field must not clear the last notice.
                if name != "Seed" || !value.is_nil() {
                    self.notice.clear();
                }
                if let Some(outcome) = self.act_on(&generator, name, &value) {
                    // Taking up a change of the settings clears the notice, so that comes first.
                    self.follow();
                    self.notice.set(outcome);
                }
            }
        }
    }

    /// Gives the notice to show, if there is one.
    fn act_on(
        &mut self,
        generator: &Gd<MapGenerator>,
        action: &str,
        value: &Variant,
    ) -> Option<Result<String, DockError>> {
        let subject = self.subject()?;
        let is_done = self
            .change_the_nodes(action, value, generator)
            .or_else(|| self.change_the_seed(action, value, generator))
            .or_else(|| self.panel.preview.bind_mut().act(action))
            .or_else(|| self.measuring.act(&self.widgets, action, value, &subject.maker))
            .or_else(|| self.baking.act(action, self.sessions.get(&generator.instance_id())?.seed));
        if is_done.is_some() {
            return None;
        }
        let root = self.panel.root.clone();
        self.panel
            .settings
            .act(&self.widgets, &root, (action, value), &subject)
            .or_else(|| self.use_a_file(action, value, generator))
            .or_else(|| self.use_the_map(action))
            .or_else(|| self.campaign.act(&self.widgets, &root, (action, value), generator))
            .or_else(|| {
                Some(self.resources.act(action, value, self.applier()?)?.map_err(DockError::from))
            })
    }

    /// Follows a button of the welcome page.
    fn welcome(&mut self, outcome: Result<(), DockError>) {
        let failure = error_text(outcome.as_ref().err());
        if let Some(mut label) = self.panel.welcome.try_get_node_as::<Label>("Failure") {
            label.set_text(&failure);
            label.add_theme_color_override("font_color", colour("error_color"));
        }
        self.search();
        self.inspect();
    }

    fn inspect(&self) {
        let mut editor = EditorInterface::singleton();
        let node = (self.generator.clone().map(Gd::upcast::<Node>))
            .or(self.dungeon.node.clone().map(Gd::upcast))
            .or(alive(&self.stretch.streamer).map(Gd::upcast));
        if let Some((node, mut selection)) = node.zip(editor.get_selection()) {
            selection.clear();
            selection.add_node(&node);
            editor.edit_node(&node);
        }
    }

    /// Carries out an action that changes the nodes, or that opens a dialog to. Gives None for any other action.
    fn change_the_nodes(
        &mut self,
        action: &str,
        value: &Variant,
        generator: &Gd<MapGenerator>,
    ) -> Option<()> {
        match action {
            _ if asks_to_measure(action, value) => {
                self.show_settings();
                let applier = self.preview_applier();
                let tile = applier.bind().asset_set(None).map_or(ART_TILE, |art| art.tile_size);
                let player = applier.bind().adopted().player;
                self.measuring.open(player, tile);
            }
            "File" if *value == 3.to_variant() => self.baking.open(generator),
            "BakeCampaign" => self.baking.open(generator),
            "AcceptWarnings" => {
                let warnings = self.status.shown.clone()?.warnings;
                let mut step = UndoStep::begin(&self.widgets, "Accept Warnings", generator, false)?;
                for node in
                    [Some(generator.clone().upcast::<Node>()), self.applier().map(Gd::upcast)]
                        .into_iter()
                        .flatten()
                {
                    let mut accepted: PackedStringArray =
                        node.get("accepted_warnings").try_to().ok()?;
                    accepted.extend(warnings.iter().map(|warning| GString::from(&warning.id())));
                    step.set(&node, "accepted_warnings", accepted.to_variant());
                }
                step.commit();
            }
            "AddApplier" => setup::add_applier(&self.widgets, generator)?,
            _ => return None,
        }
        Some(())
    }

    fn change_the_seed(
        &mut self,
        action: &str,
        value: &Variant,
        generator: &Gd<MapGenerator>,
    ) -> Option<()> {
        let mut is_locked = generator.bind().seed != -1;
        let session = self.sessions.get_mut(&generator.instance_id())?;
        match action {
            "Generate" if self.panel.pages.tabs.get_current_tab() == 1 => {
                self.gallery.made_for = None
            }
            "Generate" if !is_locked => session.generate(random_seed(), Provenance::Seed),
            "Back" | "Forward" => session.step(if action == "Back" { -1 } else { 1 }),
            "Seed" => match self.panel.seeds.typed(session.seed) {
                Ok(seed) if seed != session.seed => session.generate(seed, Provenance::Seed),
                Ok(_) => {}
                Err(message) => self.notice.set(Err(message)),
            },
            "LockSection" => {
                session.toggle_lock(value.try_to::<i64>().ok()? as usize);
                locks::store(session, generator, Some(&self.widgets));
            }
            "Lock" => is_locked = self.panel.seeds.lock.is_pressed(),
            "Pick" => {
                session.cancel();
                session.remember(
                    self.gallery.candidate(value.try_to::<i32>().ok()? as usize)?.stage()?.clone(),
                    Provenance::Seed,
                );
                self.panel.pages.tabs.set_current_tab(0);
            }
            "Cancel" => {
                if session.is_busy() {
                    session.error = Some(DockError::StageCancelled);
                }
                session.cancel();
                self.gallery.cancel();
                self.campaign.board.cancel();
                self.postponed.clear();
            }
            _ => return None,
        }
        let seed = if is_locked { session.seed } else { -1 };
        if generator.bind().seed != seed {
            UndoStep::begin(&self.widgets, "Set Seed", generator, false)?
                .set(generator, "seed", seed.to_variant())
                .commit();
        }
        Some(())
    }

    /// Carries out an entry of the File menu, and gives the notice to show. Gives None for any other action.
    fn use_a_file(
        &mut self,
        action: &str,
        value: &Variant,
        generator: &Gd<MapGenerator>,
    ) -> Option<Result<String, DockError>> {
        let applier = self.preview_applier();
        let session = self.sessions.get_mut(&generator.instance_id())?;
        let (widgets, root) = (&self.widgets, &self.panel.root);
        let ask = |name, mode, filters, file: &str| {
            ask_for_file(widgets, root, name, mode, filters, file);
            String::new()
        };
        let path = value.to_string();
        Some(match (action, value.try_to::<i32>()) {
            ("File", Ok(2)) => Ok(ask("LoadBlueprint", FileMode::OPEN_FILE, BLUEPRINTS, "")),
            ("LoadBlueprint", _) => load_blueprint(session, &path).map(|()| String::new()),
            ("File", Ok(4)) => pieces::piece_of(session)
                .map(|_| ask("SavePiece", FileMode::SAVE_FILE, pieces::RESOURCES, "piece.tres")),
            ("SavePiece", _) => pieces::piece_of(session)
                .and_then(|piece| pieces::save_piece(widgets, generator, piece, &path)),
            _ => {
                let map = AnyMap::Stage(session.map().filter(|_| session.error.is_none())?);
                let has_art = !self.panel.view.schematic.is_pressed();
                let builder =
                    || PreviewBuilder::new(&applier.bind(), map.clone()).ok().filter(|_| has_art);
                self.exports.act(widgets, root, (action, value), &map, builder)?
            }
        })
    }

    /// The same for Apply, Clear and Play.
    fn use_the_map(&mut self, action: &str) -> Option<Result<String, DockError>> {
        let applier = self.applier();
        let session = self.session()?;
        let map = session.map().filter(|_| session.error.is_none());
        let resource = || Some(AnyMap::Stage(map.clone()?).to_resource());
        let outcome = match action {
            "Apply" if fingerprint::is_edited(applier.as_ref()?) => {
                self.panel.question.popup_centered();
                Ok(())
            }
            "Apply" | "ApplyAnyway" => replace_map(&self.widgets, &applier?, Some(resource()?)),
            "Clear" => {
                let applier = applier.filter(|applier| applier.bind().made().is_some())?;
                replace_map(&self.widgets, &applier, None)
            }
            "Play" => {
                let is_built = self.is_in_the_scene(map.as_ref()?);
                return Some(playground::play(
                    &self.preview_applier(),
                    None,
                    resource()?,
                    is_built,
                ));
            }
            _ => return None,
        };
        Some(outcome.map(|()| String::new()).map_err(DockError::from))
    }
}
