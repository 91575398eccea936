//! The dock's controls.

use foothold_core::settings::StyleRules;
use godot::classes::box_container::AlignmentMode;
use godot::classes::control::SizeFlags;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    ConfirmationDialog, Control, EditorInterface, HFlowContainer, HSlider, Label, MarginContainer,
    OptionButton, SpinBox, TabBar, VBoxContainer,
};
use godot::global::HorizontalAlignment;
use godot::prelude::*;

use super::preview::FootholdPreview;
use super::timeline::FootholdTimeline;
use super::toolbars::{
    Commands, Presets, Seeds, ViewControls, counter, difficulty, picker, toolbar,
};
use super::widgets::{Widgets, add, expanded, label, row, scaled};

pub const PAGES: [&str; 4] = ["Preview", "Gallery", "Resources", "Campaign"];

/// The least height of the workspace, and that of its pages. The pages give up the room between the two to warnings,
/// so that the dock does not grow and move its buttons.
pub const LEAST_WORKSPACE: f32 = 440.0;
const LEAST_BODY: f32 = 120.0;

pub struct Panel {
    pub root: Gd<Control>,
    pub welcome: Gd<VBoxContainer>,
    pub workspace: Gd<VBoxContainer>,
    pub settings: SettingControls,
    pub seeds: Seeds,
    pub commands: Commands,
    pub tabs: Gd<TabBar>,
    pub view: ViewControls,
    /// What holds the pages.
    pub body: Gd<MarginContainer>,
    /// In the order of `PAGES`.
    pub pages: [Gd<VBoxContainer>; 4],
    pub preview: Gd<FootholdPreview>,
    pub timeline: Gd<FootholdTimeline>,
    pub question: Gd<ConfirmationDialog>,
}

pub struct SettingControls {
    pub length: Gd<SpinBox>,
    pub difficulty: Gd<HSlider>,
    pub style: Gd<OptionButton>,
    pub presets: Presets,
}

impl Panel {
    pub fn new(widgets: &Widgets) -> Self {
        let mut root = MarginContainer::new_alloc();
        root.set_name("Foothold");
        widgets.wire(&root, "theme_changed", 0, "Restyle");
        let welcome = welcome(widgets, &root);
        let mut workspace = add::<VBoxContainer>(&root, "Workspace");
        workspace.hide();

        let top = toolbar(&workspace, "Toolbar");
        let settings = SettingControls::new(widgets, &top);

        let strip = toolbar(&workspace, "Strip");
        let seeds = Seeds::new(widgets, &strip);
        let commands = Commands::new(widgets, &strip);
        let mut tabs = widgets.input::<TabBar>(&strip, "Pages", "tab_changed", "");
        tabs.set_clip_tabs(false);

        tabs.set_h_size_flags(SizeFlags::EXPAND_FILL);
        for page in PAGES.iter() {
            tabs.add_tab_ex().title(*page).done();
        }

        let mut body = expanded(add::<MarginContainer>(&workspace, "Body"));
        body.set_custom_minimum_size(scaled(0.0, LEAST_BODY));
        let pages = PAGES.map(|page| add::<VBoxContainer>(&body, &format!("{page}Page")));
        let preview = FootholdPreview::under(&pages[0]);
        let view = ViewControls::over(widgets, &preview.clone().upcast());
        let timeline = FootholdTimeline::under(widgets, &pages[0]);
        pages[0].clone().move_child(&timeline, 1);

        let mut question = add::<ConfirmationDialog>(&root, "Question");
        question.set_title("Replace Hand Edits?");
        question.set_text("The map in the scene has been edited by hand.\nApply replaces it, and Undo brings it back.");
        question.set_ok_button_text("Replace");
        widgets.wire(&question, "confirmed", 0, "ApplyAnyway");
        Self {
            root: root.upcast(),
            welcome,
            workspace,
            settings,
            seeds,
            commands,
            tabs,
            view,
            body,
            pages,
            preview,
            timeline,
            question,
        }
    }
}

/// The editor's own tabs mark the chosen one by a colour that is this panel's, so these look like
/// toggles.
pub fn style_tabs(tabs: &mut Gd<TabBar>) {
    for (own, like) in
        [("tab_selected", "pressed"), ("tab_unselected", "normal"), ("tab_hovered", "hover")]
    {
        let style = EditorInterface::singleton()
            .get_editor_theme()
            .and_then(|theme| theme.get_stylebox(like, "FlatButton"));
        if let Some(style) = style {
            tabs.add_theme_stylebox_override(own, &style);
        }
    }
}

fn welcome(widgets: &Widgets, root: &Gd<MarginContainer>) -> Gd<VBoxContainer> {
    let mut page = add::<VBoxContainer>(root, "Welcome");
    page.set_alignment(AlignmentMode::CENTER);
    page.set_custom_minimum_size(scaled(0.0, 190.0));
    page.add_theme_constant_override("separation", scaled(0.0, 12.0).y as i32);
    let mut text =
        label(&page, "Foothold makes stages and dungeons that the player can always finish.");
    let mut choices = row(&page);
    choices.set_alignment(AlignmentMode::CENTER);
    widgets.button(
        &choices,
        "Adopt",
        ["Make More Like This", "Duplicate"],
        "Learns the look and the rules of the open level, and shows what it found before it changes anything.",
    )
    .set_custom_minimum_size(scaled(200.0, 40.0));
    for (name, text, node) in [
        ("SetUp", "Set Up a Stage", "MapGenerator"),
        ("SetUpDungeon", "Set Up a Dungeon", "FootholdDungeon"),
    ] {
        let tooltip = format!(
            "Adds a {node}, a MapApplier and a FootholdEffects to this scene, or to a new one if none is open."
        );
        widgets
            .button(&choices, name, [text, "Add"], &tooltip)
            .set_custom_minimum_size(scaled(200.0, 40.0));
    }
    text.set_horizontal_alignment(HorizontalAlignment::CENTER);
    let mut failure = add::<Label>(&page, "Failure");
    failure.set_horizontal_alignment(HorizontalAlignment::CENTER);
    failure.set_autowrap_mode(AutowrapMode::WORD_SMART);
    page
}

impl SettingControls {
    fn new(widgets: &Widgets, toolbar: &Gd<HFlowContainer>) -> Self {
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
}
