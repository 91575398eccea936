//! The dock's controls.

use godot::classes::box_container::AlignmentMode;
use godot::classes::control::{LayoutPreset, SizeFlags};
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    ConfirmationDialog, Control, EditorInterface, HFlowContainer, Label, MarginContainer, TabBar,
    VBoxContainer,
};
use godot::global::HorizontalAlignment;
use godot::prelude::*;

use super::preview::FootholdPreview;
use super::settings::SettingControls;
use super::timeline::FootholdTimeline;
use super::toolbars::{Commands, Seeds, ViewControls, toolbar};
use super::widgets::{Widgets, add, expanded, label, row, scaled};

/// The File menu's entries after the exports.
const FILE_MENU: [&str; 3] =
    ["Load Blueprint...", "Bake Levels...", "Save Locked Sections as a Piece..."];
pub const PAGES: [&str; 4] = ["Preview", "Gallery", "Resources", "Campaign"];

/// The least height of the workspace, and that of its pages. The pages give up the room between the two to warnings,
/// so that the dock does not grow and move its buttons.
const LEAST_WORKSPACE: f32 = 440.0;
const LEAST_BODY: f32 = 120.0;
const MOST_OF_THE_WINDOW: f32 = 0.7;

pub struct Panel {
    pub root: Gd<Control>,
    pub welcome: Gd<VBoxContainer>,
    pub workspace: Gd<VBoxContainer>,
    pub settings: SettingControls,
    pub seeds: Seeds,
    pub commands: Commands,
    pub view: ViewControls,
    /// In the order of `PAGES`.
    pub pages: Pages<4>,
    pub preview: Gd<FootholdPreview>,
    pub timeline: Gd<FootholdTimeline>,
    pub question: Gd<ConfirmationDialog>,
}

/// A row of tabs, and the pages that they choose among.
pub struct Pages<const COUNT: usize> {
    pub tabs: Gd<TabBar>,
    /// What holds the pages.
    body: Gd<Control>,
    pub pages: [Gd<VBoxContainer>; COUNT],
    workspace: Gd<VBoxContainer>,
}

impl<const COUNT: usize> Pages<COUNT> {
    pub fn new(
        widgets: &Widgets,
        strip: &Gd<HFlowContainer>,
        workspace: &Gd<VBoxContainer>,
        names: [&str; COUNT],
    ) -> Self {
        let mut tabs = widgets.input::<TabBar>(strip, "Pages", "tab_changed", "");
        tabs.set_clip_tabs(false);
        tabs.set_h_size_flags(SizeFlags::EXPAND_FILL);
        for name in names {
            tabs.add_tab_ex().title(name).done();
        }
        let mut body = expanded(add::<Control>(workspace, "Body"));
        // It is no container, so that a page's own least height can't make the dock grow.
        body.set_clip_contents(true);
        body.set_custom_minimum_size(scaled(0.0, LEAST_BODY));
        let pages = names.map(|name| {
            let mut page = add::<VBoxContainer>(&body, &format!("{name}Page"));
            page.set_anchors_and_offsets_preset(LayoutPreset::FULL_RECT);
            page
        });
        Self { tabs, body, pages, workspace: workspace.clone() }
    }

    pub fn current(&self) -> usize {
        self.tabs.get_current_tab() as usize
    }

    /// Shows the chosen page. A check is about the scene, so for one the pages give their room to its findings.
    pub fn show(&mut self, is_checking: bool) {
        let current = self.current();
        for (index, page) in self.pages.iter_mut().enumerate() {
            page.set_visible(index == current);
        }
        self.body.set_visible(!is_checking);
        self.tabs.set_visible(!is_checking);
        self.workspace.set_custom_minimum_size(Vector2::new(0.0, least_workspace()));
    }
}

/// In pixels. In a low window it leaves room for the 2D view and the editor's own bars.
pub fn least_workspace() -> f32 {
    let base = EditorInterface::singleton().get_base_control();
    let window = base.map_or(0.0, |base| base.get_viewport_rect().size.y);
    scaled(0.0, LEAST_WORKSPACE).y.min(MOST_OF_THE_WINDOW * window)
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
        let commands = Commands::new(widgets, &strip, &FILE_MENU);
        let pages = Pages::new(widgets, &strip, &workspace, PAGES);
        let preview = FootholdPreview::under(&pages.pages[0]);
        let view = ViewControls::over(widgets, &preview.clone().upcast());
        let timeline = FootholdTimeline::under(widgets, &pages.pages[0]);
        pages.pages[0].clone().move_child(&timeline, 1);

        let mut question = add::<ConfirmationDialog>(&root, "Question");
        question.set_title("Replace Hand Edits?");
        question.set_text("The map in the scene has been edited by hand.\nApply replaces it, and Undo brings it back.\nLocked sections keep their tiles, collectibles, checkpoints and enemies, but no nodes of yours.");
        question.set_ok_button_text("Replace");
        widgets.wire(&question, "confirmed", 0, "ApplyAnyway");
        Self {
            root: root.upcast(),
            welcome,
            workspace,
            settings,
            seeds,
            commands,
            view,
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
        ("SetUp", "Set Up a Stage", "MapGenerator, a MapApplier"),
        ("SetUpDungeon", "Set Up a Dungeon", "FootholdDungeon, a MapApplier"),
        ("SetUpRun", "Set Up an Endless Run", "FootholdStreamer, a player, a camera"),
    ] {
        let tooltip = format!(
            "Adds a {node} and a FootholdEffects to this scene, or to a new one if none is open."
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
