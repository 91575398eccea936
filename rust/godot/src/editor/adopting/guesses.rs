//! The sheet's list of guesses, each with a control that changes it.

use godot::classes::scroll_container::ScrollMode;
use godot::classes::text_server::OverrunBehavior;
use godot::classes::{
    Camera2D, CharacterBody2D, CheckBox, GridContainer, HSplitContainer, LineEdit, OptionButton,
    ScrollContainer,
};
use godot::prelude::*;

use crate::adoption::findings::{Findings, cameras_in};
use crate::catalog::Slot;
use crate::editor::widgets::{Widgets, add, colour, expanded, label, scaled, text_in};
use crate::learning::kinds::Purpose;
use crate::learning::scan::player_candidates;

/// In the order of the `win_rule` constants.
const WIN_RULES: [&str; 4] = [
    "Touching the goal",
    "The game changes scene",
    "The game reloads the scene",
    "The game emits a signal",
];

pub struct Guesses {
    grid: Gd<GridContainer>,
    controls: Option<GuessControls>,
}

struct GuessControls {
    player: (Gd<OptionButton>, Vec<Gd<CharacterBody2D>>),
    camera: (Gd<OptionButton>, Vec<Gd<Camera2D>>),
    actions: [Gd<LineEdit>; 4],
    win_rule: Gd<OptionButton>,
    needs_all: Gd<CheckBox>,
    restarts: Gd<CheckBox>,
    moves_camera: Gd<CheckBox>,
    uses_the_shape: Gd<CheckBox>,
    /// By the themes' names, and by the kinds' keys.
    themes: Vec<(String, Gd<CheckBox>)>,
    kinds: Vec<(String, Gd<OptionButton>)>,
}

impl Guesses {
    pub fn new(parent: &Gd<HSplitContainer>) -> Self {
        let mut scroll = add::<ScrollContainer>(parent, "Guesses");
        scroll.set_horizontal_scroll_mode(ScrollMode::DISABLED);
        scroll.set_custom_minimum_size(scaled(400.0, 0.0));
        let mut grid = expanded(add::<GridContainer>(&scroll, "Grid"));
        grid.set_columns(2);
        Self { grid, controls: None }
    }

    pub fn show(&mut self, widgets: &Widgets, findings: &Findings, is_editable: bool) {
        for mut old in self.grid.get_children().iter_shared() {
            self.grid.remove_child(&old);
            old.queue_free();
        }
        let grid = &self.grid;
        let heading = |text: &str| {
            label(grid, text).add_theme_color_override("font_color", colour("accent_color"));
            label(grid, "");
        };
        let caption = |text: &str| {
            let mut caption = label(grid, text);
            caption.set_text_overrun_behavior(OverrunBehavior::TRIM_ELLIPSIS);
            caption.set_custom_minimum_size(scaled(170.0, 0.0));
        };
        let choice = |text: &str, name: &str, choices: Vec<String>, chosen: usize| {
            caption(text);
            let mut button = widgets.input::<OptionButton>(grid, name, "item_selected", "");
            for choice in choices.iter() {
                button.add_item(choice);
            }
            button.select(chosen as i32);
            button.set_fit_to_longest_item(false);
            button.set_h_size_flags(godot::classes::control::SizeFlags::EXPAND_FILL);
            button.set_disabled(!is_editable);
            button
        };
        let switch = |text: &str, name: &str, is_on: bool| {
            caption(text);
            let mut button = widgets.input::<CheckBox>(grid, name, "toggled", "");
            button.set_pressed_no_signal(is_on);
            button.set_disabled(!is_editable);
            button
        };
        let level = findings.level();
        let analysis = &findings.analysis;
        let path_of = |node: Gd<Node>| level.get_path_to(&node).to_string();

        heading("The game");
        let players: Vec<_> =
            player_candidates(level).into_iter().map(|found| found.body).collect();
        let names = players.iter().map(|body| path_of(body.clone().upcast())).collect();
        let player = choice(
            "Player",
            "SheetPlayer",
            names,
            players.iter().position(|body| *body == findings.player).unwrap_or(0),
        );
        let actions = [("Left", 0), ("Right", 1), ("Jump", 2), ("Down", 3)].map(|(name, index)| {
            caption(&format!("{name} action"));
            let mut field = text_in(grid, &format!("Sheet{name}Action"), "guessed");
            field.set_v_size_flags(godot::classes::control::SizeFlags::FILL);
            field.set_text(&findings.actions[index]);
            widgets.wire(&field, "text_submitted", 1, "SheetRetry");
            field
        });
        let cameras = cameras_in(level, &findings.player);
        let mut names: Vec<String> =
            cameras.iter().map(|camera| path_of(camera.clone().upcast())).collect();
        names.extend(cameras.is_empty().then(|| "Foothold's".to_owned()));
        let camera = choice(
            "Camera",
            "SheetCamera",
            names,
            cameras.iter().position(|camera| findings.camera.as_ref() == Some(camera)).unwrap_or(0),
        );
        let moves_it = switch("Move the camera", "SheetMoves", findings.moves_the_camera);
        let win_rule = choice(
            "A level is won by",
            "SheetWinRule",
            WIN_RULES.map(String::from).into(),
            findings.win_rule as usize,
        );
        let needs_all =
            switch("With all collectibles", "SheetNeedsAll", findings.needs_all_collectibles);
        let restarts = switch("Restart after a fall", "SheetRestarts", findings.restarts_on_fall);
        let uses_the_shape =
            switch("Shape maps like this level", "SheetShape", findings.uses_the_shape);

        heading("Kinds of ground");
        let themes = analysis.theme_names.iter().zip(&findings.uses_theme);
        let themes = themes
            .map(|(name, is_used)| {
                (
                    name.clone(),
                    switch(&GString::from(name).capitalize().to_string(), "SheetTheme", *is_used),
                )
            })
            .collect();
        if !analysis.kinds.is_empty() {
            heading("Things");
        }
        let kind_row = |kind: &crate::learning::kinds::ObjectKind| {
            let chosen =
                Purpose::ALL.iter().position(|purpose| *purpose == kind.purpose).unwrap_or(0);
            let button = choice(
                &format!("{} ({})", kind.name, kind.members.len()),
                "SheetKind",
                Purpose::ALL.map(title).into(),
                chosen,
            );
            button.clone().set_name(&format!("SheetKind_{}", kind.name));
            (kind.key.clone(), button)
        };
        let kinds = analysis.kinds.iter().map(kind_row).collect();
        self.controls = Some(GuessControls {
            player: (player, players),
            camera: (camera, cameras),
            actions,
            win_rule,
            needs_all,
            restarts,
            moves_camera: moves_it,
            uses_the_shape,
            themes,
            kinds,
        });
    }

    pub fn player(&self) -> Option<Gd<CharacterBody2D>> {
        let (button, players) = &self.controls.as_ref()?.player;
        players.get(button.get_selected() as usize).cloned()
    }

    /// Those that have no field are empty, and are found by trying.
    pub fn actions(&self) -> [String; 7] {
        let typed = |controls: &GuessControls| {
            let text = |field: &Gd<LineEdit>| field.get_text().to_string().trim().to_owned();
            std::array::from_fn(|index| controls.actions.get(index).map(text).unwrap_or_default())
        };
        self.controls.as_ref().map(typed).unwrap_or_default()
    }

    /// Copies the choices into the findings, except those that need a new trial of the level.
    pub fn write_into(&self, findings: &mut Findings) {
        let Some(GuessControls {
            camera,
            win_rule,
            needs_all,
            restarts,
            moves_camera,
            uses_the_shape,
            themes,
            kinds,
            ..
        }) = &self.controls
        else {
            return;
        };
        findings.camera = camera.1.get(camera.0.get_selected() as usize).cloned();
        findings.win_rule = win_rule.get_selected().into();
        findings.needs_all_collectibles = needs_all.is_pressed();
        findings.restarts_on_fall = restarts.is_pressed();
        findings.moves_the_camera = moves_camera.is_pressed();
        findings.uses_the_shape = uses_the_shape.is_pressed();
        for (name, is_used) in findings.analysis.theme_names.iter().zip(&mut findings.uses_theme) {
            *is_used = themes
                .iter()
                .find(|(known, _)| known == name)
                .is_none_or(|(_, switch)| switch.is_pressed());
        }
        for kind in &mut findings.analysis.kinds {
            let button = kinds.iter().find(|(key, _)| *key == kind.key);
            kind.purpose = button
                .and_then(|(_, button)| Purpose::ALL.get(button.get_selected() as usize).copied())
                .unwrap_or(kind.purpose);
        }
    }
}

fn title(purpose: Purpose) -> String {
    match purpose {
        Purpose::Slot(Slot::Gimmick) => "Hazard".into(),
        Purpose::Slot(Slot::Prop) => "Decoration".into(),
        Purpose::Slot(Slot::Npc) => "NPC".into(),
        Purpose::Kept => "Stays where it is".into(),
        other => GString::from(other.name()).capitalize().to_string(),
    }
}
