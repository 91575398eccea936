//! The row of settings that a generator and a streamer share.

use foothold_core::Movement;
use foothold_core::settings::{ALL_PRESET_NAMES, StageConfig, StyleRules};
use godot::classes::editor_file_dialog::FileMode;
use godot::classes::{Control, EditorInterface, HFlowContainer, HSlider, OptionButton, SpinBox};
use godot::prelude::*;

use super::error::DockError;
use super::toolbars::{Presets, counter, difficulty, picker, show_difficulty};
use super::undo::UndoStep;
use super::widgets::{Widgets, ask_for_file};
use super::{setup, styles};
use crate::config::MapGenerationConfig;
use crate::resources::JumpProfile;

pub struct SettingControls {
    pub length: Gd<SpinBox>,
    difficulty: Gd<HSlider>,
    style: Gd<OptionButton>,
    presets: Presets,
}

/// The nodes that the row changes. Their properties are reached by name.
pub struct Subject {
    /// It has the `config` and the `jump_profile`.
    pub maker: Gd<Node>,
    /// It has the `theme` and the `catalog`.
    pub builder: Option<Gd<Node>>,
}

impl Subject {
    pub fn config(&self) -> Option<Gd<MapGenerationConfig>> {
        self.maker.get("config").try_to().ok()
    }

    pub fn settings(&self) -> Option<(StageConfig, Movement)> {
        let profile: Gd<JumpProfile> = self.maker.get("jump_profile").try_to().ok()?;
        let movement = profile.bind().to_core();
        Some((self.config()?.bind().to_stage_config(&movement), movement))
    }

    /// A run has a length of its own.
    fn owner_of_the_length(&self) -> Option<Gd<Object>> {
        if self.maker.is_class("FootholdStreamer") {
            Some(self.maker.clone().upcast())
        } else {
            self.config().map(Gd::upcast)
        }
    }
}

/// Whether an action is the last entry of the list of jumps.
pub fn asks_to_measure(action: &str, value: &Variant) -> bool {
    action == "Jump"
        && value.try_to::<i32>().is_ok_and(|index| index as usize > ALL_PRESET_NAMES.len())
}

impl SettingControls {
    pub fn new(widgets: &Widgets, toolbar: &Gd<HFlowContainer>) -> Self {
        let length =
            counter(widgets, toolbar, "Length", "length_tiles", "The stage's length in tiles.");
        let difficulty = difficulty(
            widgets,
            toolbar,
            "How tight the jumps and landings are, and how many hazards there are.",
        );
        let mut style = picker(
            widgets,
            toolbar,
            "Style",
            &StyleRules::PRESET_NAMES,
            "Which beats the stage is made of. More has a weight for each.",
        );
        style.add_item("Custom");
        style.set_item_disabled(StyleRules::PRESET_NAMES.len() as i32, true);
        style.add_item("Learn From Levels...");
        let mut presets = Presets::new(widgets, toolbar);
        presets.jump.add_item("Measure My Character...");
        Self { length, difficulty, style, presets }
    }

    pub fn show(&mut self, subject: &Subject) -> Option<()> {
        let (config, profile) = subject.settings()?;
        let length: i64 = subject.owner_of_the_length()?.get("length_tiles").try_to().ok()?;
        self.length.set_value_no_signal(length as f64);
        show_difficulty(&mut self.difficulty, config.difficulty);
        self.presets.show(&profile, subject.builder.as_ref());
        let is_custom = subject.config()?.bind().has_a_custom_style();
        let names = StyleRules::PRESET_NAMES;
        let preset = names.iter().position(|name| !is_custom && *name == config.style.name);
        self.style.select(preset.unwrap_or(names.len()) as i32);
        Some(())
    }

    /// Gives the notice to show, which may be empty. Gives None for an action that is not the row's.
    pub fn act(
        &mut self,
        widgets: &Widgets,
        root: &Gd<Control>,
        (action, value): (&str, &Variant),
        subject: &Subject,
    ) -> Option<Result<String, DockError>> {
        let config = subject.config()?;
        let index = value.try_to::<i32>().unwrap_or(0) as usize;
        let step = |name: &str, merges| UndoStep::begin(widgets, name, &subject.maker, merges);
        match action {
            "Length" => {
                let tiles = value.try_to::<f64>().ok()? as i64;
                let owner = subject.owner_of_the_length()?;
                step("Set Length", true)?.set(&owner, "length_tiles", tiles.to_variant()).commit();
            }
            "Difficulty" => {
                step("Set Difficulty", true)?.set(&config, "difficulty", value.clone()).commit()
            }
            "Style" if index > StyleRules::PRESET_NAMES.len() => {
                self.show(subject);
                ask_for_file(widgets, root, "LearnStyle", FileMode::OPEN_FILES, styles::LEVELS, "");
            }
            "LearnStyle" => return Some(styles::learn(widgets, subject, &value.try_to().ok()?)),
            "Style" => {
                let style = StyleRules::PRESET_NAMES.get(index)?.to_variant();
                step("Set Style", false)?
                    .set(&config, "style", style)
                    .set(&config, "custom_style", Variant::nil())
                    .commit();
            }
            "Jump" => {
                let jump = Movement::preset(ALL_PRESET_NAMES.get(index)?).ok()?;
                step("Set Jump", false)?.set_all(setup::with_jump(&subject.maker, &jump)).commit();
            }
            "Theme" => setup::set_theme(widgets, subject.builder.as_ref()?, index)?,
            "More" => {
                // A change of the selection would bring the node back a frame later.
                EditorInterface::singleton().inspect_object(&subject.maker);
                EditorInterface::singleton().inspect_object(&config);
            }
            _ => return None,
        }
        Some(Ok(String::new()))
    }
}
