//! What each of the dock's controls does.

use std::sync::Arc;

use foothold_core::Movement;
use foothold_core::picture::Picture;
use foothold_core::settings::{ALL_PRESET_NAMES, StyleRules};
use godot::classes::editor_file_dialog::FileMode;
use godot::classes::{EditorInterface, Label};
use godot::prelude::*;

use super::dock::Dock;
use super::error::DockError;
use super::files::{BLUEPRINTS, load_blueprint, save_blueprint};
use super::map_swap::replace_map;
use super::panel::style_tabs;
use super::preview::Snapshot;
use super::session::Provenance;
use super::undo::UndoStep;
use super::widgets::{ask_for_file, colour, refresh_icons};
use super::{findings, fingerprint, locks, playground, setup, styles};
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::engine::{Advisory, error_text, random_seed};
use crate::files::save_bytes;
use crate::generator::MapGenerator;
use crate::resources::MapBlueprint;

const NEED_THE_MAP: [&str; 5] = ["Apply", "ApplyAnyway", "Play", "ExportBlueprint", "ExportPng"];

impl Dock {
    pub fn act(&mut self, action: String, value: Variant) {
        if self.stretch.act(&self.widgets, &action).is_some() {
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
            ("Restyle", generator) => {
                refresh_icons(&self.panel.root);
                style_tabs(&mut self.panel.tabs);
                self.panel.view.restyle();
                self.status.shown = None;
                self.resources.is_stale = true;
                if let Some(generator) = generator {
                    self.show_settings(&generator);
                }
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
            ("SetUp", None) => self.welcome(setup::set_up(&self.widgets, setup::stage_nodes())),
            ("SetUpDungeon", None) => {
                self.welcome(setup::set_up(&self.widgets, setup::dungeon_nodes()))
            }
            ("Select", _) | (_, None) => {}
            (name, _)
                if NEED_THE_MAP.contains(&name)
                    && self.session().is_some_and(|session| session.is_busy()) =>
            {
                self.postponed.push((action, value))
            }
            (name, Some(generator)) => {
                let before = self.notice.take();
                let is_done = self
                    .change_a_setting(name, &value, &generator)
                    .or_else(|| self.change_the_seed(name, &value, &generator))
                    .or_else(|| self.panel.preview.bind_mut().act(name))
                    .or_else(|| self.measuring.act(&self.widgets, name, &value, &generator))
                    .or_else(|| {
                        self.baking.act(name, self.sessions.get(&generator.instance_id())?.seed)
                    });
                if is_done.is_none() {
                    self.notice = self
                        .use_the_map(name, &value)
                        .or_else(|| {
                            self.campaign.act(
                                &self.widgets,
                                &self.panel.root,
                                (name, &value),
                                &generator,
                            )
                        })
                        .or_else(|| {
                            Some(
                                self.resources
                                    .act(name, &value, self.applier()?.clone())?
                                    .map_err(DockError::from),
                            )
                        })
                        .filter(|notice| !notice.as_ref().is_ok_and(String::is_empty));
                } else if name == "Seed" && value.is_nil() && self.notice.is_none() {
                    // Merely leaving the seed's field must not clear the last notice.
                    self.notice = before;
                }
            }
        }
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
        let node = self.generator.clone().map(Gd::upcast::<Node>).or(self
            .dungeon
            .node
            .clone()
            .map(Gd::upcast));
        if let Some((node, mut selection)) = node.zip(editor.get_selection()) {
            selection.clear();
            selection.add_node(&node);
            editor.edit_node(&node);
        }
    }

    /// Carries out an action that changes a setting. Gives None for any other action.
    fn change_a_setting(
        &mut self,
        action: &str,
        value: &Variant,
        generator: &Gd<MapGenerator>,
    ) -> Option<()> {
        let config = generator.bind().get_config()?;
        let index = value.try_to::<i32>().unwrap_or(0) as usize;
        let step = |name: &str, merges| UndoStep::begin(&self.widgets, name, generator, merges);
        match action {
            "Length" => step("Set Length", true)?
                .set(&config, "length_tiles", (value.try_to::<f64>().ok()? as i64).to_variant())
                .commit(),
            "Difficulty" => {
                step("Set Difficulty", true)?.set(&config, "difficulty", value.clone()).commit()
            }
            "Style" if index > StyleRules::PRESET_NAMES.len() => {
                self.show_settings(generator);
                ask_for_file(
                    &self.widgets,
                    &self.panel.root,
                    "LearnStyle",
                    FileMode::OPEN_FILES,
                    styles::LEVELS,
                    "",
                );
            }
            "LearnStyle" => {
                self.notice = Some(styles::learn(&self.widgets, generator, &value.try_to().ok()?))
            }
            "Style" => step("Set Style", false)?
                .set(&config, "style", StyleRules::PRESET_NAMES.get(index)?.to_variant())
                .set(&config, "custom_style", Variant::nil())
                .commit(),
            "Jump" if index > ALL_PRESET_NAMES.len() => {
                self.show_settings(generator);
                self.measuring.open(&self.preview_applier());
            }
            "File" if index == 3 => self.baking.open(generator),
            "BakeCampaign" => self.baking.open(generator),
            "Jump" => {
                let changes = setup::with_jump(
                    generator,
                    &Movement::preset(ALL_PRESET_NAMES.get(index)?).ok()?,
                );
                let mut step = step("Set Jump", false)?;
                step.set_all(changes);
                step.commit();
            }
            "Theme" => setup::set_theme(&self.widgets, &self.applier()?, index)?,
            "AcceptWarnings" => {
                let warnings = self.status.shown.clone()?.warnings;
                let mut step = step("Accept Warnings", false)?;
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
            "More" => {
                // A change of the selection would bring the generator back a frame later.
                EditorInterface::singleton().inspect_object(generator);
                EditorInterface::singleton().inspect_object(&config);
            }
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
            "Generate" if self.panel.tabs.get_current_tab() == 1 => self.gallery.made_for = None,
            "Generate" if !is_locked => session.generate(random_seed(), Provenance::Seed),
            "Back" | "Forward" => session.step(if action == "Back" { -1 } else { 1 }),
            "Seed" => match self.panel.seeds.typed(session.seed) {
                Ok(seed) if seed != session.seed => session.generate(seed, Provenance::Seed),
                Ok(_) => {}
                Err(message) => self.notice = Some(Err(message)),
            },
            "LockSection" => {
                session.toggle_lock(value.try_to::<i64>().ok()? as usize);
                locks::store(session, generator, Some(&self.widgets));
            }
            "Lock" => is_locked = self.panel.seeds.lock.is_pressed(),
            "Pick" => {
                session.cancel();
                session.remember(
                    self.gallery.candidate(value.try_to::<i32>().ok()? as usize)?,
                    Provenance::Seed,
                );
                self.panel.tabs.set_current_tab(0);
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

    /// Carries out an action on the map, and gives the notice to show, which may be empty. Gives
    /// None for any other action.
    fn use_the_map(&mut self, action: &str, value: &Variant) -> Option<Result<String, DockError>> {
        let applier = self.applier();
        let path = value.to_string();
        let session = self.sessions.get_mut(&self.generator.as_ref()?.instance_id())?;
        let map = session.map().filter(|_| session.error.is_none());
        let stem = format!("stage_{}", session.seed);
        let ask = |name, mode, filters, file: &str| {
            ask_for_file(&self.widgets, &self.panel.root, name, mode, filters, file);
            Ok(())
        };
        let saved = |()| format!("Saved {path}");
        let outcome = match (action, value.try_to::<i32>()) {
            ("File", Ok(2)) => ask("LoadBlueprint", FileMode::OPEN_FILE, BLUEPRINTS, ""),
            ("File", Ok(1)) if map.is_some() => {
                ask("ExportPng", FileMode::SAVE_FILE, &["*.png ; Picture"], &format!("{stem}.png"))
            }
            ("File", _) if map.is_some() => {
                ask("ExportBlueprint", FileMode::SAVE_FILE, BLUEPRINTS, &format!("{stem}.json"))
            }
            ("LoadBlueprint", _) => load_blueprint(session, &path),
            ("ExportBlueprint", _) => {
                return Some(save_blueprint(map?, &path).map(saved).map_err(DockError::from));
            }
            ("ExportPng", _) => {
                let map = map?;
                let builder =
                    PreviewBuilder::new(&self.preview_applier().bind(), AnyMap::Stage(map.clone()))
                        .ok()
                        .filter(|_| !self.panel.view.schematic.is_pressed());
                self.snapshot = builder
                    .and_then(|builder| Snapshot::begin(&self.panel.root, &builder, &map, &path));
                return Some(if self.snapshot.is_some() {
                    Ok(String::new())
                } else {
                    save_bytes(&Picture::of(&map).to_png(), &path)
                        .map(saved)
                        .map_err(DockError::from)
                });
            }
            ("Apply", _) if fingerprint::is_edited(applier.as_ref()?) => {
                self.panel.question.popup_centered();
                Ok(())
            }
            ("Apply" | "ApplyAnyway", _) => {
                replace_map(&self.widgets, &applier?, Some(MapBlueprint::from_core(map?).upcast()))
                    .map_err(DockError::from)
            }
            ("Clear", _) => replace_map(
                &self.widgets,
                &applier.filter(|applier| applier.bind().made().is_some())?,
                None,
            )
            .map_err(DockError::from),
            ("Play", _) => {
                let map = map?;
                let preview_applier = self.preview_applier();
                let built =
                    preview_applier.bind().get_map().and_then(|built| built.bind().to_core().ok());
                let is_built = built.is_some_and(|built| Arc::ptr_eq(&built, &map));
                return Some(playground::play(
                    &preview_applier,
                    None,
                    MapBlueprint::from_core(map).upcast(),
                    is_built,
                ));
            }
            _ => return None,
        };
        Some(outcome.map(|()| String::new()))
    }
}
