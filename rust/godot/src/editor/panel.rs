//! The dock's controls.

use foothold_core::Style;
use foothold_core::settings::{PRESET_NAMES, limit_of};
use godot::classes::box_container::AlignmentMode;
use godot::classes::control::SizeFlags;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    Button, ButtonGroup, ConfirmationDialog, Control, EditorInterface, HBoxContainer,
    HFlowContainer, HSlider, Label, LineEdit, MarginContainer, MenuButton, OptionButton, SpinBox,
    TabBar, VBoxContainer, VSeparator,
};
use godot::global::HorizontalAlignment;
use godot::prelude::*;

use super::kit::{Kit, add, expanded, label, row, scaled, set_icon};
use super::preview::FootholdPreview;
use super::timeline::FootholdTimeline;
use crate::catalog::shipped::LOOKS;

pub const PAGES: [&str; 3] = ["Preview", "Gallery", "Resources"];
pub const FILE_MENU: [&str; 4] =
    ["Export Blueprint...", "Export PNG...", "Load Blueprint...", "Bake Levels..."];

pub struct Panel {
    pub root: Gd<Control>,
    pub welcome: Gd<VBoxContainer>,
    pub workspace: Gd<VBoxContainer>,
    pub settings: Settings,
    pub seeds: Seeds,
    pub commands: Commands,
    pub tabs: Gd<TabBar>,
    pub view: View,
    /// In the order of `PAGES`.
    pub pages: [Gd<VBoxContainer>; 3],
    pub preview: Gd<FootholdPreview>,
    pub timeline: Gd<FootholdTimeline>,
    pub question: Gd<ConfirmationDialog>,
}

pub struct Settings {
    pub length: Gd<SpinBox>,
    pub difficulty: Gd<HSlider>,
    pub style: Gd<OptionButton>,
    pub jump: Gd<OptionButton>,
    pub theme: Gd<OptionButton>,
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

pub struct View {
    pub bar: Gd<HBoxContainer>,
    pub schematic: Gd<Button>,
    pub route: Gd<Button>,
    pub jumps: Gd<Button>,
    pub ghost: Gd<Button>,
    pub zoom: Gd<Button>,
}

impl Panel {
    pub fn new(kit: &Kit) -> Self {
        let mut root = MarginContainer::new_alloc();
        root.set_name("Foothold");
        kit.wire(&root, "theme_changed", 0, "Restyle");
        let (welcome, mut workspace) =
            (welcome(kit, &root), add::<VBoxContainer>(&root, "Workspace"));
        workspace.hide();

        let mut toolbar = add::<HFlowContainer>(&workspace, "Toolbar");
        toolbar.add_theme_constant_override("h_separation", scaled(12.0, 0.0).x as i32);
        let (settings, seeds) = (Settings::new(kit, &toolbar), Seeds::new(kit, &toolbar));

        let mut strip = add::<HFlowContainer>(&workspace, "Strip");
        strip.add_theme_constant_override("h_separation", scaled(12.0, 0.0).x as i32);
        let commands = Commands::new(kit, &strip);
        let mut tabs = kit.input::<TabBar>(&strip, "Pages", "tab_changed", "");
        tabs.set_clip_tabs(false);

        tabs.set_h_size_flags(SizeFlags::EXPAND_FILL);
        PAGES.iter().for_each(|page| tabs.add_tab_ex().title(*page).done());
        let view = View::new(kit, &strip);

        let mut body = expanded(add::<MarginContainer>(&workspace, "Body"));
        body.set_custom_minimum_size(scaled(0.0, 260.0));
        let pages = PAGES.map(|page| add::<VBoxContainer>(&body, &format!("{page}Page")));
        let preview = FootholdPreview::under(&pages[0]);
        let timeline = FootholdTimeline::under(kit, &pages[0]);
        pages[0].clone().move_child(&timeline, 1);

        let mut question = add::<ConfirmationDialog>(&root, "Question");
        question.set_title("Replace Hand Edits?");
        question.set_text("The map in the scene has been edited by hand.\nApply replaces it, and Undo brings it back.");
        question.set_ok_button_text("Replace");
        kit.wire(&question, "confirmed", 0, "ApplyAnyway");
        Self {
            root: root.upcast(),
            welcome,
            workspace,
            settings,
            seeds,
            commands,
            tabs,
            view,
            pages,
            preview,
            timeline,
            question,
        }
    }
}

/// The editor's own tabs mark the chosen one by a colour that is this panel's, so these look like toggles.
pub fn style_tabs(tabs: &mut Gd<TabBar>) {
    for (own, like) in
        [("tab_selected", "pressed"), ("tab_unselected", "normal"), ("tab_hovered", "hover")]
    {
        let style = EditorInterface::singleton()
            .get_editor_theme()
            .and_then(|theme| theme.get_stylebox(like, "FlatButton"));
        style.into_iter().for_each(|style| tabs.add_theme_stylebox_override(own, &style));
    }
}

fn welcome(kit: &Kit, root: &Gd<MarginContainer>) -> Gd<VBoxContainer> {
    let mut page = add::<VBoxContainer>(root, "Welcome");
    page.set_alignment(AlignmentMode::CENTER);
    page.set_custom_minimum_size(scaled(0.0, 190.0));
    page.add_theme_constant_override("separation", scaled(0.0, 12.0).y as i32);
    let mut text =
        label(&page, "Foothold makes platformer stages that the player can always finish.");
    let mut button = kit.button(
        &page,
        "SetUp",
        ["Set Up a Stage", "Add"],
        "Adds a MapGenerator and a MapApplier to this scene, or to a new one if none is open.",
    );
    button.set_h_size_flags(SizeFlags::SHRINK_CENTER);
    button.set_custom_minimum_size(scaled(200.0, 40.0));
    text.set_horizontal_alignment(HorizontalAlignment::CENTER);
    let mut failure = add::<Label>(&page, "Failure");
    failure.set_horizontal_alignment(HorizontalAlignment::CENTER);
    failure.set_autowrap_mode(AutowrapMode::WORD_SMART);
    page
}

impl Settings {
    fn new(kit: &Kit, toolbar: &Gd<HFlowContainer>) -> Self {
        let labelled = |text| {
            let group = row(toolbar);
            label(&group, text);
            group
        };
        let mut length = kit.input::<SpinBox>(
            &labelled("Length"),
            "Length",
            "value_changed",
            "The stage's length in tiles.",
        );
        length.set_block_signals(true);
        limit_of("length_tiles").into_iter().for_each(|limit| {
            length.set_max(limit.max);
            length.set_min(limit.min);
        });
        length.set_block_signals(false);
        length.set_custom_arrow_step(1.0);
        length.set_select_all_on_focus(true);
        let mut difficulty = kit.input::<HSlider>(
            &labelled("Difficulty"),
            "Difficulty",
            "value_changed",
            "How tight the jumps and landings are, and how many hazards there are.",
        );
        difficulty.set_max(1.0);
        difficulty.set_step(0.01);
        difficulty.set_custom_minimum_size(scaled(70.0, 0.0));
        difficulty.set_v_size_flags(SizeFlags::SHRINK_CENTER);
        let picker = |group: &Gd<HBoxContainer>, name, choices: &[&str], tooltip| {
            let mut picker = kit.input::<OptionButton>(group, name, "item_selected", tooltip);
            choices.iter().for_each(|choice| picker.add_item(&GString::from(*choice).capitalize()));
            picker.add_item("Custom");
            picker.set_item_disabled(choices.len() as i32, true);
            picker.set_fit_to_longest_item(false);
            picker
        };
        let mut style = picker(
            &labelled("Style"),
            "Style",
            &Style::NAMES,
            "Which beats the stage is made of. More has a weight for each.",
        );
        style.remove_item(Style::NAMES.len() as i32);
        let mut jump = picker(
            &labelled("Jump"),
            "Jump",
            &PRESET_NAMES,
            "How the character runs and jumps. The stage is fitted to it.",
        );
        jump.add_item("Measure My Character...");
        let last = labelled("Theme");
        let theme = picker(
            &last,
            "Theme",
            &LOOKS.map(|look| look.name),
            "The stage's look and its enemies.",
        );
        kit.button(&last, "More", ["More", "Tools"], "Shows every other option in the Inspector.");
        Self { length, difficulty, style, jump, theme }
    }
}

impl Seeds {
    fn new(kit: &Kit, toolbar: &Gd<HFlowContainer>) -> Self {
        let group = row(toolbar);
        let generate = kit.button(&group, "Generate", ["Generate", "RandomNumberGenerator"], "");
        let back = kit.button(&group, "Back", ["", "Back"], "Back to the map before this one.");
        let forward = kit.button(&group, "Forward", ["", "Forward"], "Forward to the next map.");
        label(&group, "Seed");
        let mut seed = kit.input::<LineEdit>(
            &group,
            "Seed",
            "text_submitted",
            "The same settings and seed give the same map. Type one and press Enter.",
        );
        seed.set_custom_minimum_size(scaled(104.0, 0.0));
        seed.set_select_all_on_focus(true);
        kit.wire(&seed, "focus_exited", 0, "Seed");
        let lock = kit.toggle(&group, "Lock", ["", "Unlock"], "Locks the seed. It is saved in the generator, which then gives this map in the game too.");
        Self { generate, back, forward, seed, lock }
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
    fn new(kit: &Kit, toolbar: &Gd<HFlowContainer>) -> Self {
        let group = row(toolbar);
        let play = kit.button(
            &group,
            "Play",
            ["Play", "Play"],
            "Plays the previewed map now. The scene stays as it is.",
        );
        let add_applier = kit.button(
            &group,
            "AddApplier",
            ["Add an Applier", "Add"],
            "This generator has no MapApplier to build its maps in the scene.",
        );
        let apply = kit.button(
            &group,
            "Apply",
            ["Apply", "ImportCheck"],
            "Builds the previewed map in the scene, as ordinary nodes.",
        );
        let clear = kit.button(
            &group,
            "Clear",
            ["Clear", "Clear"],
            "Removes the built map from the scene.",
        );
        let mut check = kit.button(&group, "Check", ["Check", ""], "Checks the scene as it is now, for this jump, and again after each edit. The findings are drawn in the 2D view.");
        check.set_toggle_mode(true);
        let mut file = add::<MenuButton>(&group, "File");
        file.set_text("File");
        file.set_flat(false);
        set_icon(&mut file.clone().upcast(), "Save");
        if let Some(mut menu) = file.get_popup() {
            FILE_MENU.iter().for_each(|item| menu.add_item(*item));
            kit.wire(&menu, "index_pressed", 1, "File");
        }
        Self { add_applier, apply, clear, play, check }
    }
}

impl View {
    fn new(kit: &Kit, strip: &Gd<HFlowContainer>) -> Self {
        let (bar, either) = (row(strip), ButtonGroup::new_gd());
        let mut tiles =
            kit.toggle(&bar, "Tiles", ["Tiles", ""], "Shows the real tiles and scenes.");
        let mut schematic = kit.toggle(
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
            kit.toggle(&bar, "Route", ["Route", ""], "Shows the proven route with its arcs.");
        let mut jumps = kit.toggle(
            &bar,
            "Jumps",
            ["Jumps", ""],
            "Shows the jumps from the cell under the mouse. Red ones end badly.",
        );
        route.set_pressed_no_signal(true);
        jumps.set_pressed_no_signal(true);
        let ghost = kit.toggle(&bar, "Ghost", ["Ghost", ""], "Lets a ghost run the route.");
        add::<VSeparator>(&bar, "Separator");
        kit.button(
            &bar,
            "ZoomOut",
            ["", "ZoomLess"],
            "Zooms out. So does the mouse wheel; drag to pan.",
        );
        let mut zoom = kit.button(&bar, "ZoomReset", ["", ""], "Zooms to 100%.");
        zoom.set_custom_minimum_size(scaled(52.0, 0.0));
        kit.button(&bar, "ZoomIn", ["", "ZoomMore"], "Zooms in.");
        kit.button(&bar, "Fit", ["Fit", ""], "Shows the whole map.")
            .set_theme_type_variation("FlatButton");
        Self { bar, schematic, route, jumps, ghost, zoom }
    }
}
