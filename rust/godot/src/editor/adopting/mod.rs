//! Make More Like This: one sheet of what was found in the open level, beside a preview.

mod guesses;

use std::sync::Arc;

use godot::classes::editor_file_dialog::FileMode;
use godot::classes::{
    CharacterBody2D, ConfirmationDialog, Control, EditorInterface, HSplitContainer, ProgressBar,
    RichTextLabel, VBoxContainer,
};
use godot::prelude::*;

use super::preview::FootholdPreview;
use super::undo::UndoStep;
use super::widgets::{Widgets, add, ask_for_file, colour, expanded, row, scaled};
use crate::adoption::audit::Remark;
use crate::adoption::error::AdoptionError;
use crate::adoption::findings::Findings;
use crate::adoption::setup::Setup;
use crate::applier::any_map::AnyMap;
use crate::applier::error::ApplyError;
use crate::applier::preview_builder::PreviewBuilder;
use crate::engine::random_seed;
use crate::files::{FileError, save_resource};
use crate::generator::GenerateError;
use crate::tools::trial::{LevelTrial, TrialError, TrialResult};
use guesses::Guesses;

/// Why the sheet can't show a level.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SheetError {
    #[error(transparent)]
    Adoption(#[from] AdoptionError),
    #[error(transparent)]
    Trial(#[from] TrialError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Build(#[from] ApplyError),
    #[error("no scene is open: open one of your hand-made levels")]
    NoScene,
    #[error("the sheet is closed")]
    Closed,
}

pub struct Adopting {
    widgets: Widgets,
    dialog: Gd<ConfirmationDialog>,
    guesses: Guesses,
    preview: Gd<FootholdPreview>,
    bar: Gd<ProgressBar>,
    audit: Gd<RichTextLabel>,
    work: Option<SheetState>,
}

/// The state of the sheet while it is open.
struct SheetState {
    /// It comes before the levels that it reads, so that it is dropped first.
    findings: Findings,
    others: OtherLevels,
    trying: Option<LevelTrial>,
    tried: Option<TrialResult>,
    setup: Option<Setup>,
    seed: i64,
}

/// Instances of more levels to learn the look from.
#[derive(Default)]
struct OtherLevels(Vec<Gd<Node>>);

impl Drop for OtherLevels {
    fn drop(&mut self) {
        self.0.drain(..).for_each(Gd::free);
    }
}

impl Adopting {
    pub fn new(widgets: &Widgets, root: &Gd<Control>) -> Self {
        let mut dialog = add::<ConfirmationDialog>(root, "Sheet");
        dialog.set_title("Make More Like This");
        dialog.set_ok_button_text("Accept");
        dialog.set_hide_on_ok(false);
        widgets.wire(&dialog, "confirmed", 0, "SheetAccept");
        widgets.wire(&dialog, "canceled", 0, "SheetClose");
        let split = add::<HSplitContainer>(&dialog, "Split");
        let guesses = Guesses::new(&split);
        let side = expanded(add::<VBoxContainer>(&split, "Side"));
        let preview = FootholdPreview::under(&side);
        preview.clone().set_name("SheetPreview");
        preview.clone().set_stretch_ratio(1.6);
        let buttons = row(&side);
        widgets.button(
            &buttons,
            "SheetRoll",
            ["Another Map", "RandomNumberGenerator"],
            "Previews another seed.",
        );
        widgets.button(
            &buttons,
            "SheetBrowse",
            ["Learn From More Levels...", "Load"],
            "Adds the look of other levels to this one's.",
        );
        widgets.button(&buttons, "SheetRetry", ["Try Again", "Reload"], "Measures the player and tries the game's rules again, with the actions as they are typed.");
        let mut bar = add::<ProgressBar>(&side, "SheetProgress");
        bar.set_max(1.0);
        let mut audit = expanded(add::<RichTextLabel>(&side, "Audit"));
        audit.set_selection_enabled(true);
        Self { widgets: widgets.clone(), dialog, guesses, preview, bar, audit, work: None }
    }

    /// Reads the open scene, and starts to try it. The scene is not changed.
    pub fn open(&mut self) -> Result<(), SheetError> {
        let level = EditorInterface::singleton().get_edited_scene_root();
        let findings = Findings::of(&level.ok_or(SheetError::NoScene)?, None, &[], None)?;
        self.work = Some(SheetState {
            findings,
            others: OtherLevels::default(),
            trying: None,
            tried: None,
            setup: None,
            seed: random_seed(),
        });
        self.try_it();
        self.dialog
            .popup_centered_clamped_ex()
            .minsize(scaled(1240.0, 700.0).to_vector2i())
            .fallback_ratio(0.92)
            .done();
        Ok(())
    }

    /// None for an action that is not its own. Tells whether the level was adopted.
    pub fn act(&mut self, action: &str, value: &Variant) -> Option<bool> {
        let work = self.work.as_mut().filter(|_| action.starts_with("Sheet"))?;
        match action {
            "SheetAccept" => return Some(self.accept().is_some()),
            "SheetClose" => self.close(),
            "SheetRoll" => {
                work.seed = random_seed();
                self.show_the_map();
            }
            "SheetBrowse" => ask_for_file(
                &self.widgets,
                &self.audit.clone().upcast(),
                "SheetLevels",
                FileMode::OPEN_FILES,
                &["*.tscn, *.scn ; Levels"],
                "",
            ),
            "SheetLevels" => self.learn_from(&value.try_to().ok()?),
            "SheetPlayer" | "SheetRetry" => {
                let actions = Some(self.guesses.actions()).filter(|_| action == "SheetRetry");
                work.tried = None;
                match self.read_again(self.guesses.player()) {
                    Ok(work) => {
                        work.findings.actions = actions.unwrap_or_default();
                        self.try_it();
                    }
                    Err(message) => self.fail(&message),
                }
            }
            _ => {
                self.guesses.write_into(&mut work.findings);
                self.show_the_map();
            }
        }
        Some(false)
    }

    pub fn tick(&mut self) {
        let Some(work) = &mut self.work else { return };
        if !work.findings.level().is_instance_valid() || !work.findings.level().is_inside_tree() {
            return self.close();
        }
        let Some(trying) = &mut work.trying else { return };
        self.bar.set_value(trying.progress());
        let Some(outcome) = trying.poll() else { return };
        work.trying = None;
        self.bar.hide();
        let player = work.findings.player.clone();
        match outcome
            .map_err(SheetError::from)
            .map(|tried| work.tried = Some(tried))
            .and_then(|()| self.read_again(Some(player)).map(drop))
        {
            Ok(()) => self.show_it_all(),
            Err(message) => self.fail(&message),
        }
    }

    fn try_it(&mut self) {
        let Some(work) = &mut self.work else { return };
        // A copy has the edits that are not saved yet, and saving the level is for the user to
        // decide.
        let mut packed = PackedScene::new_gd();
        packed.pack(work.findings.level());
        let paths = EditorInterface::singleton().get_editor_paths();
        let file = format!(
            "{}/foothold_trial.tscn",
            paths.map(|paths| paths.get_project_settings_dir()).unwrap_or_default()
        );
        match save_resource(&packed.upcast(), &file)
            .map_err(SheetError::from)
            .and_then(|()| Ok(LevelTrial::start(&file, &work.findings)?))
        {
            Ok(trying) => {
                work.trying = Some(trying);
                self.bar.show();
                self.show_it_all();
            }
            Err(message) => self.fail(&message),
        }
    }

    fn read_again(
        &mut self,
        player: Option<Gd<CharacterBody2D>>,
    ) -> Result<&mut SheetState, SheetError> {
        let work = self.work.as_mut().ok_or(SheetError::Closed)?;
        let observed = work.tried.as_ref().map(|tried| tried.observed.clone());
        let mut findings =
            Findings::of(&work.findings.level().clone(), player, &work.others.0, observed)?;
        if let Some(tried) = &work.tried {
            tried.apply_to(&mut findings);
        }
        work.findings = findings;
        Ok(work)
    }

    /// Adds more levels to learn from. The guesses that the user has changed are kept.
    fn learn_from(&mut self, files: &PackedStringArray) {
        let Some(work) = &mut self.work else { return };
        let before = work.others.0.len();
        let player = work.findings.player.clone();
        let own = work.findings.level().get_scene_file_path();
        let is_new = |file: &&GString| {
            **file != own && work.others.0.iter().all(|other| other.get_scene_file_path() != **file)
        };
        let scenes: Vec<Gd<PackedScene>> =
            files.as_slice().iter().filter(is_new).filter_map(|file| try_load(file).ok()).collect();
        work.others.0.extend(scenes.iter().filter_map(|scene| scene.instantiate()));
        match self.read_again(Some(player)).map(drop) {
            Ok(()) => {
                if let Some(work) = &mut self.work {
                    self.guesses.write_into(&mut work.findings);
                }
                self.show_it_all();
            }
            Err(message) => {
                if let Some(work) = &mut self.work {
                    work.others.0.drain(before..).for_each(Gd::free);
                }
                self.show_the_map();
                self.say("error_color", &format!("Those levels are left out, since {message}"));
            }
        }
    }

    fn show_it_all(&mut self) {
        if let Some(work) = &self.work {
            self.guesses.show(&self.widgets, &work.findings, work.trying.is_none());
        }
        self.show_the_map();
    }

    fn show_the_map(&mut self) {
        let Some(work) = &mut self.work else { return };
        work.setup = None;
        let Some(tried) = work.tried.clone() else {
            self.block();
            return self.say("font_color", "Running the level out of sight, to measure its player and to try the game's rules...");
        };
        let shown = Setup::of(&work.findings).map_err(SheetError::from).and_then(|setup| {
            let map =
                AnyMap::Stage(Arc::new(setup.generator.bind().request(0).generate_now(work.seed)?));
            let builder = PreviewBuilder::new(&setup.applier.bind(), map.clone())?;
            Ok((setup, map, builder))
        });
        let (setup, map, builder) = match shown {
            Ok(shown) => shown,
            Err(message) => return self.fail(&message),
        };
        self.preview.bind_mut().show_map(Some(map), Some(builder));
        self.preview.bind_mut().look_at_the_start();
        let remarks = work.findings.audit().into_iter();
        let warnings = setup
            .warnings
            .iter()
            .map(|warning| format!("Accepting keeps this warning out of the log: {warning}"));
        let mut lines: Vec<Remark> = remarks
            .chain(
                tried
                    .notes
                    .into_iter()
                    .chain(warnings)
                    .map(|text| Remark { needs_a_look: true, text }),
            )
            .collect();
        lines.sort_by_key(|line| !line.needs_a_look);
        work.setup = Some(setup);
        self.audit.clear();
        for Remark { needs_a_look, text } in lines.iter() {
            self.say(if *needs_a_look { "warning_color" } else { "font_color" }, text);
        }
        if let Some(mut button) = self.dialog.get_ok_button() {
            button.set_disabled(false);
        }
    }

    fn block(&mut self) {
        self.audit.clear();
        self.preview.bind_mut().show_map(None, None);
        if let Some(mut button) = self.dialog.get_ok_button() {
            button.set_disabled(true);
        }
    }

    fn fail(&mut self, error: &SheetError) {
        if let Some(work) = &self.work {
            self.guesses.show(&self.widgets, &work.findings, true);
        }
        self.block();
        self.say("error_color", &error.to_string());
    }

    fn say(&mut self, tint: &str, text: &str) {
        self.audit.push_color(colour(tint));
        self.audit.add_text(&format!("•  {text}\n"));
        self.audit.pop();
    }

    fn accept(&mut self) -> Option<()> {
        let work = self.work.as_mut()?;
        let level = work.findings.level().clone();
        let mut setup = work.setup.take()?;
        let mut step = UndoStep::begin(&self.widgets, "Make More Like This", &level, false)?;
        for node in &setup.nodes() {
            step.add(&level, node, &level);
        }
        step.only_do(
            &level,
            "move_child",
            &[setup.applier.to_variant(), setup.applier_index.to_variant()],
        )
        .commit();
        setup.is_added = true;
        self.close();
        Some(())
    }

    fn close(&mut self) {
        self.block();
        self.work = None;
        self.dialog.hide();
    }
}
