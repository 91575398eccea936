//! What each control of the dungeon's page does.

use foothold_core::dungeon::View;
use foothold_core::settings::ALL_PRESET_NAMES;
use godot::classes::editor_file_dialog::FileMode;
use godot::classes::{ConfirmationDialog, EditorInterface};
use godot::prelude::*;

use super::{DungeonPage, GALLERY};
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::dungeon::FootholdDungeon;
use crate::editor::error::DockError;
use crate::editor::files::{BLUEPRINTS, load_dungeon};
use crate::editor::map_swap::replace_map;
use crate::editor::panel::style_tabs;
use crate::editor::undo::UndoStep;
use crate::editor::widgets::{Widgets, ask_for_file};
use crate::editor::{fingerprint, hand_edits, pieces, playground, setup};
use crate::engine::alive;
use crate::resources::JumpProfile;

type Outcome = Option<Result<String, DockError>>;

impl DungeonPage {
    /// None for an action that the rest of the dock has to see.
    pub fn act(
        &mut self,
        widgets: &Widgets,
        question: &Gd<ConfirmationDialog>,
        action: &str,
        value: &Variant,
    ) -> Option<()> {
        if action == "Restyle" {
            style_tabs(&mut self.pages.tabs);
            self.view.restyle();
        }
        let node = alive(&self.node)?;
        match action {
            "Search" | "Select" => return None,
            "Restyle" | "Restock" => {
                self.settings = None;
                self.status.shown = None;
                return None;
            }
            // Merely leaving the seed's field must not clear the last notice.
            "Seed" if value.is_nil() => {}
            _ => self.notice.clear(),
        }
        let is_done = self
            .change_a_setting(widgets, &node, action, value)
            .or_else(|| self.change_the_seed(widgets, &node, action, value))
            .or_else(|| self.preview.bind_mut().act(action));
        if is_done.is_none() {
            let outcome = self
                .use_the_map(widgets, question, &node, action)
                .or_else(|| self.use_a_file(widgets, &node, action, value))
                .or_else(|| {
                    Some(
                        self.resources
                            .act(action, value, self.applier()?)?
                            .map_err(DockError::from),
                    )
                });
            outcome.into_iter().for_each(|outcome| self.notice.set(outcome));
        }
        Some(())
    }

    fn change_a_setting(
        &mut self,
        widgets: &Widgets,
        node: &Gd<FootholdDungeon>,
        action: &str,
        value: &Variant,
    ) -> Option<()> {
        let index = value.try_to::<i32>().unwrap_or(0) as usize;
        let (property, value) = match action {
            "View" => ("view", View::ALL.get(index)?.name().to_variant()),
            "Rooms" => ("room_count", (value.try_to::<f64>().ok()? as i64).to_variant()),
            "Difficulty" => ("difficulty", value.clone()),
            "Jump" => (
                "jump_profile",
                JumpProfile::from_core(
                    &foothold_core::Movement::preset(ALL_PRESET_NAMES.get(index)?).ok()?,
                )
                .to_variant(),
            ),
            "Theme" => return setup::set_theme(widgets, &self.applier()?.upcast(), index),
            "AddApplier" => return setup::add_applier(widgets, node),
            "More" => {
                EditorInterface::singleton().inspect_object(node);
                return Some(());
            }
            _ => return None,
        };
        UndoStep::begin(
            widgets,
            &format!("Set {action}"),
            node,
            ["Rooms", "Difficulty"].contains(&action),
        )?
        .set(node, property, value)
        .commit();
        Some(())
    }

    fn change_the_seed(
        &mut self,
        widgets: &Widgets,
        node: &Gd<FootholdDungeon>,
        action: &str,
        value: &Variant,
    ) -> Option<()> {
        let action = match action {
            "Generate" if self.pages.current() == GALLERY => {
                self.gallery.made_for = None;
                return Some(());
            }
            "Cancel" => {
                self.gallery.cancel();
                self.job = None;
                self.map = Err(DockError::DungeonCancelled);
                return Some(());
            }
            // The candidate has the same settings, so typing its seed gives it.
            "Pick" => {
                let picked = self.gallery.candidate(value.try_to::<i32>().ok()? as usize)?;
                self.seeds.seed.set_text(&picked.seed().to_string());
                self.pages.tabs.set_current_tab(0);
                "Seed"
            }
            other => other,
        };
        if let Err(error) =
            self.history.act(widgets, &node.clone().upcast(), &mut self.seeds, action)?
        {
            self.notice.set(Err(error));
        }
        Some(())
    }

    fn use_the_map(
        &self,
        widgets: &Widgets,
        question: &Gd<ConfirmationDialog>,
        node: &Gd<FootholdDungeon>,
        action: &str,
    ) -> Outcome {
        let map = || Some(AnyMap::Dungeon(self.shown()?).to_resource());
        let outcome = match action {
            "Apply" if fingerprint::is_edited(&self.applier()?) => {
                question.clone().popup_centered();
                Ok(())
            }
            "Apply" | "ApplyAnyway" => replace_map(widgets, &self.applier()?, Some(map()?)),
            "Clear" => {
                let applier = self.applier().filter(|applier| applier.bind().made().is_some())?;
                replace_map(widgets, &applier, None)
            }
            "Play" => {
                let like = self.preview_applier();
                return Some(playground::play(&like, Some(node), map()?, self.is_applied()));
            }
            _ => return None,
        };
        Some(outcome.map(|()| String::new()).map_err(DockError::from))
    }

    fn use_a_file(
        &mut self,
        widgets: &Widgets,
        node: &Gd<FootholdDungeon>,
        action: &str,
        value: &Variant,
    ) -> Outcome {
        let root = self.root.clone().upcast();
        let ask = |name, mode, filters, file: &str| {
            ask_for_file(widgets, &root, name, mode, filters, file);
            String::new()
        };
        let path = value.to_string();
        Some(match (action, value.try_to::<i32>()) {
            ("File", Ok(2)) => Ok(ask("LoadBlueprint", FileMode::OPEN_FILE, BLUEPRINTS, "")),
            ("LoadBlueprint", _) => load_dungeon(&path).map(|job| {
                self.job = Some(job);
                String::new()
            }),
            ("File", Ok(3)) => self
                .chosen_layout(node)
                .map(|_| ask("SaveLayout", FileMode::SAVE_FILE, pieces::RESOURCES, "layout.tres")),
            ("SaveLayout", _) => self
                .chosen_layout(node)
                .and_then(|layout| pieces::save_layout(widgets, node, layout, &path)),
            _ => {
                let map = AnyMap::Dungeon(self.shown()?);
                let applier = self.preview_applier();
                let has_art = !self.view.schematic.is_pressed();
                let builder =
                    || PreviewBuilder::new(&applier.bind(), map.clone()).ok().filter(|_| has_art);
                self.exports.act(widgets, &root, (action, value), &map, builder)?
            }
        })
    }

    /// The room that was clicked, with the tiles that it has in the scene if the dungeon is there.
    fn chosen_layout(&self, node: &Gd<FootholdDungeon>) -> Result<Gd<Resource>, DockError> {
        let (map, room) =
            self.shown().zip(self.preview.bind().chosen_room()).ok_or(DockError::NoRoom)?;
        let applier = self.applier().filter(|_| self.is_applied());
        let edits = applier.as_ref().map(hand_edits::edits).transpose()?;
        pieces::layout_of(node, (&map, room), &edits.unwrap_or_default())
    }
}
