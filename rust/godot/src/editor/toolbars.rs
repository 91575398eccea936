//! The groups of controls that the dock's pages share.

use foothold_core::JumpProfile;
use foothold_core::settings::{ALL_PRESET_NAMES, limit_of};
use foothold_core::{MAX_SEED, Movement};
use godot::classes::control::{GrowDirection, LayoutPreset, SizeFlags};
use godot::classes::{
    Button, ButtonGroup, Control, HBoxContainer, HFlowContainer, HSlider, Label, LineEdit,
    MenuButton, OptionButton, PanelContainer, SpinBox, StyleBoxFlat, VSeparator,
};
use godot::prelude::*;

use super::error::DockError;
use super::preview::{FootholdPreview, Overlays};
use super::widgets::{Widgets, add, colour, label, row, scaled, set_icon};
use crate::applier::MapApplier;
use crate::catalog::shipped::LOOKS;
use crate::catalog::theme::ThemeSettings;
use crate::catalog::{MapResourceCatalog, StageThemeProfile};

const DIFFICULTY_NUMBER: &str = "DifficultyNumber";

pub struct Presets {
    pub jump: Gd<OptionButton>,
    theme: Gd<OptionButton>,
}

pub struct Seeds {
    pub generate: Gd<Button>,
    pub back: Gd<Button>,
    pub forward: Gd<Button>,
    pub seed: Gd<LineEdit>,
    pub lock: Gd<Button>,
}

pub struct Commands {
    pub add_applier: Gd<Button>,
    pub apply: Gd<Button>,
    pub clear: Gd<Button>,
    pub play: Gd<Button>,
    pub check: Gd<Button>,
}

pub struct ViewControls {
    backing: Option<Gd<PanelContainer>>,
    pub schematic: Gd<Button>,
    pub route: Gd<Button>,
    pub jumps: Gd<Button>,
    pub ghost: Gd<Button>,
    pub zoom: Gd<Button>,
}

pub fn toolbar(parent: &Gd<impl Inherits<Node>>, name: &str) -> Gd<HFlowContainer> {
    let mut toolbar = add::<HFlowContainer>(parent, name);
    toolbar.add_theme_constant_override("h_separation", scaled(12.0, 0.0).x as i32);
    toolbar
}

fn labelled(toolbar: &Gd<HFlowContainer>, text: &str) -> Gd<HBoxContainer> {
    let group = row(toolbar);
    label(&group, text);
    group
}

/// A whole number within the limits of `setting`.
pub fn counter(
    widgets: &Widgets,
    toolbar: &Gd<HFlowContainer>,
    name: &str,
    setting: &str,
    tooltip: &str,
) -> Gd<SpinBox> {
    let mut counter =
        widgets.input::<SpinBox>(&labelled(toolbar, name), name, "value_changed", tooltip);
    counter.set_block_signals(true);
    if let Some(limit) = limit_of(setting) {
        counter.set_max(limit.max);
        counter.set_min(limit.min);
    }
    counter.set_block_signals(false);
    counter.set_custom_arrow_step(1.0);
    counter.set_select_all_on_focus(true);
    counter
}

pub fn difficulty(widgets: &Widgets, toolbar: &Gd<HFlowContainer>, tooltip: &str) -> Gd<HSlider> {
    let mut slider = widgets.input::<HSlider>(
        &labelled(toolbar, "Difficulty"),
        "Difficulty",
        "value_changed",
        tooltip,
    );
    slider.set_max(1.0);
    slider.set_step(0.01);
    slider.set_custom_minimum_size(scaled(70.0, 0.0));
    slider.set_v_size_flags(SizeFlags::SHRINK_CENTER);
    if let Some(group) = slider.get_parent() {
        add::<Label>(&group, DIFFICULTY_NUMBER).set_custom_minimum_size(scaled(32.0, 0.0));
    }
    slider
}

pub fn show_difficulty(slider: &mut Gd<HSlider>, difficulty: f64) {
    slider.set_value_no_signal(difficulty);
    if let Some(mut number) = slider.try_get_node_as::<Label>(&format!("../{DIFFICULTY_NUMBER}")) {
        number.set_text(&format!("{difficulty:.2}"));
    }
}

pub fn picker(
    widgets: &Widgets,
    toolbar: &Gd<HFlowContainer>,
    name: &str,
    choices: &[&str],
    tooltip: &str,
) -> Gd<OptionButton> {
    let mut picker =
        widgets.input::<OptionButton>(&labelled(toolbar, name), name, "item_selected", tooltip);
    for choice in choices.iter() {
        picker.add_item(&GString::from(*choice).capitalize());
    }
    picker.set_fit_to_longest_item(false);
    picker
}

impl Presets {
    pub fn new(widgets: &Widgets, toolbar: &Gd<HFlowContainer>) -> Self {
        let pickers = [
            picker(
                widgets,
                toolbar,
                "Jump",
                &ALL_PRESET_NAMES,
                "How the character runs and jumps. The map is fitted to it.",
            ),
            picker(
                widgets,
                toolbar,
                "Theme",
                &LOOKS.map(|look| look.name),
                "The map's look and its enemies.",
            ),
        ];
        let [jump, theme] = pickers.map(|mut picker| {
            picker.add_item("Custom");
            let last = picker.get_item_count() - 1;
            picker.set_item_disabled(last, true);
            picker
        });
        for group in theme.get_parent().iter() {
            widgets.button(
                group,
                "More",
                ["More", "Tools"],
                "Shows every other option in the Inspector.",
            );
        }
        Self { jump, theme }
    }

    pub fn show(&mut self, profile: &Movement, builder: Option<&Gd<Node>>) {
        let is_preset = |name: &&str| {
            Movement::preset(name).is_ok_and(|preset| {
                preset
                    .with_base(JumpProfile {
                        ticks_per_second: profile.ticks_per_second,
                        ..preset.base
                    })
                    .settled()
                    == profile.settled()
            })
        };
        let theme = builder.and_then(|builder| builder.get("theme").try_to().ok());
        let choices = theme_choices(builder);
        let is_chosen = |choice: &Option<Gd<StageThemeProfile>>| {
            ThemeSettings::of(theme.as_ref()) == ThemeSettings::of(choice.as_ref())
        };
        self.theme.clear();
        for name in choices.iter().map(|(name, _)| name.as_str()).chain(["Custom"]) {
            self.theme.add_item(name);
        }
        self.theme.set_item_disabled(choices.len() as i32, true);
        self.jump
            .select(ALL_PRESET_NAMES.iter().position(is_preset).unwrap_or(ALL_PRESET_NAMES.len())
                as i32);
        let chosen = choices.iter().position(|(_, choice)| theme.is_none() || is_chosen(choice));
        self.theme.select(chosen.unwrap_or(choices.len()) as i32);
        self.theme.set_disabled(builder.is_none());
    }
}

/// The themes that the catalog has learned, or else the presets, each with its title.
pub fn theme_choices(builder: Option<&Gd<Node>>) -> Vec<(String, Option<Gd<StageThemeProfile>>)> {
    let catalog =
        builder.and_then(|builder| builder.get("catalog").try_to::<Gd<MapResourceCatalog>>().ok());
    let learned = catalog.map(|catalog| catalog.bind().get_themes()).unwrap_or_default();
    if learned.is_empty() {
        return LOOKS
            .iter()
            .map(|look| {
                (
                    GString::from(look.name).capitalize().to_string(),
                    StageThemeProfile::preset(look.name.into()),
                )
            })
            .collect();
    }
    let titled =
        learned.iter_shared().map(|theme| (theme.get("stage_name").to_string(), Some(theme)));
    std::iter::once(("By Seed".to_owned(), None)).chain(titled).collect()
}

impl Seeds {
    pub fn new(widgets: &Widgets, toolbar: &Gd<HFlowContainer>) -> Self {
        let group = row(toolbar);
        let mut generate =
            widgets.button(&group, "Generate", ["Generate", "RandomNumberGenerator"], "");
        // Its other text is shorter, and the buttons after it must stay where they are.
        generate.set_custom_minimum_size(scaled(104.0, 0.0));
        let back = widgets.button(&group, "Back", ["", "Back"], "Back to the map before this one.");
        let forward =
            widgets.button(&group, "Forward", ["", "Forward"], "Forward to the next map.");
        let mut seed = widgets.input::<LineEdit>(
            &group,
            "Seed",
            "text_submitted",
            "The seed. The same settings and seed give the same map. Type one and press Enter.",
        );
        seed.set_custom_minimum_size(scaled(112.0, 0.0));
        seed.set_expand_to_text_length_enabled(true);
        seed.set_select_all_on_focus(true);
        widgets.wire(&seed, "focus_exited", 0, "Seed");
        let lock = widgets.toggle(
            &group,
            "Lock",
            ["", "Unlock"],
            "Locks the seed. It is saved in the node, which then gives this map in the game too.",
        );
        Self { generate, back, forward, seed, lock }
    }

    /// The seed in the field. If that holds none, it shows `present` again.
    pub fn typed(&mut self, present: i64) -> Result<i64, DockError> {
        let typed = self.seed.get_text().to_string();
        typed.trim().parse().ok().filter(|seed| (0..=MAX_SEED).contains(seed)).ok_or_else(|| {
            self.seed.set_text(&present.to_string());
            DockError::NotASeed { typed: typed.to_string() }
        })
    }

    pub fn show_lock(&mut self, is_locked: bool, keeps_sections: bool) {
        self.generate.set_text(if keeps_sections { "Reroll" } else { "Generate" });
        self.lock.set_pressed_no_signal(is_locked);
        set_icon(&mut self.lock, if is_locked { "Lock" } else { "Unlock" });
        self.generate.set_disabled(is_locked);
        self.generate.set_tooltip_text(if is_locked {
            "The seed is locked. Unlock it to roll a new one."
        } else if keeps_sections {
            "Keeps the locked sections, and rolls the others again."
        } else {
            "Rolls a new seed."
        });
    }
}

impl Commands {
    /// `more_files` are the File menu's entries after the exports.
    pub fn new(widgets: &Widgets, toolbar: &Gd<HFlowContainer>, more_files: &[&str]) -> Self {
        let group = row(toolbar);
        let play = widgets.button(
            &group,
            "Play",
            ["Play", "Play"],
            "Plays the previewed map now. The scene stays as it is.",
        );
        let add_applier = widgets.button(
            &group,
            "AddApplier",
            ["Add an Applier", "Add"],
            "This generator has no MapApplier to build its maps in the scene.",
        );
        let apply = widgets.button(
            &group,
            "Apply",
            ["Apply", "ImportCheck"],
            "Builds the previewed map in the scene, as ordinary nodes.",
        );
        let clear = widgets.button(
            &group,
            "Clear",
            ["Clear", "Clear"],
            "Removes the built map from the scene.",
        );
        let mut check = widgets.button(&group, "Check", ["Check", ""], "Checks the scene as it is now, for this jump, and again after each edit. The findings are drawn in the 2D view.");
        check.set_toggle_mode(true);
        let mut file = add::<MenuButton>(&group, "File");
        file.set_text("File");
        file.set_flat(false);
        set_icon(&mut file.clone().upcast(), "Save");
        if let Some(mut menu) = file.get_popup() {
            for item in super::exports::MENU.iter().chain(more_files) {
                menu.add_item(*item);
            }
            widgets.wire(&menu, "index_pressed", 1, "File");
        }
        Self { add_applier, apply, clear, play, check }
    }

    pub fn show(&mut self, applier: Option<&Gd<MapApplier>>, is_broken: bool) {
        self.play.set_disabled(is_broken);
        self.apply.set_disabled(is_broken);
        self.apply.set_visible(applier.is_some());
        self.add_applier.set_visible(applier.is_none());
        self.clear.set_disabled(applier.is_none_or(|applier| applier.bind().made().is_none()));
    }
}

impl ViewControls {
    /// In the top right corner of a preview, which mostly shows sky there.
    pub fn over(widgets: &Widgets, preview: &Gd<Control>) -> Self {
        let mut backing = add::<PanelContainer>(preview, "ViewBar");
        backing.set_anchors_and_offsets_preset(LayoutPreset::TOP_RIGHT);
        backing.set_h_grow_direction(GrowDirection::BEGIN);
        let mut controls = Self::new(widgets, &backing);
        controls.backing = Some(backing);
        controls.restyle();
        controls
    }

    /// Takes up the colours of the editor's theme.
    pub fn restyle(&mut self) {
        let mut style = StyleBoxFlat::new_gd();
        style.set_bg_color(colour("base_color").with_alpha(0.85));
        if let Some(backing) = &mut self.backing {
            backing.add_theme_stylebox_override("panel", &style);
        }
    }

    fn new(widgets: &Widgets, parent: &Gd<impl Inherits<Node>>) -> Self {
        let bar = row(parent);
        let either = ButtonGroup::new_gd();
        let mut tiles =
            widgets.toggle(&bar, "Tiles", ["Tiles", ""], "Shows the real tiles and scenes.");
        let mut schematic = widgets.toggle(
            &bar,
            "Schematic",
            ["Schematic", ""],
            "Shows cells and markers in plain colours.",
        );
        tiles.set_button_group(&either);
        schematic.set_button_group(&either);
        tiles.set_pressed_no_signal(true);
        add::<VSeparator>(&bar, "Separator");
        let mut route =
            widgets.toggle(&bar, "Route", ["Route", ""], "Shows the proven route with its arcs.");
        let mut jumps = widgets.toggle(
            &bar,
            "Jumps",
            ["Jumps", ""],
            "Shows the jumps from the cell under the mouse. Red ones end badly.",
        );
        route.set_pressed_no_signal(true);
        jumps.set_pressed_no_signal(true);
        let ghost = widgets.toggle(&bar, "Ghost", ["Ghost", ""], "Lets a ghost run the route.");
        add::<VSeparator>(&bar, "Separator");
        widgets.button(
            &bar,
            "ZoomOut",
            ["", "ZoomLess"],
            "Zooms out. So does the mouse wheel; drag to pan.",
        );
        let mut zoom = widgets.button(&bar, "ZoomReset", ["", ""], "Zooms to 100%.");
        zoom.set_custom_minimum_size(scaled(52.0, 0.0));
        widgets.button(&bar, "ZoomIn", ["", "ZoomMore"], "Zooms in.");
        widgets
            .button(&bar, "Fit", ["Fit", ""], "Shows the whole map.")
            .set_theme_type_variation("FlatButton");
        Self { backing: None, schematic, route, jumps, ghost, zoom }
    }

    /// Has the preview follow the toggles, and shows its zoom.
    pub fn steer(&mut self, preview: &mut FootholdPreview, dimmed: bool) {
        let [schematic, route, jumps, ghost] =
            [&self.schematic, &self.route, &self.jumps, &self.ghost]
                .map(|toggle| toggle.is_pressed());
        preview.set_overlays(Overlays { schematic, route, jumps, ghost, dimmed });
        self.zoom.set_text(&format!("{:.0}%", (preview.camera().zoom * 100.0).max(1.0)));
    }
}
