//! The dock's Campaign tab.

mod board;
mod edits;

use godot::classes::editor_file_dialog::FileMode;
use godot::classes::{Button, Control, EditorInterface, HFlowContainer, MenuButton, VBoxContainer};
use godot::prelude::*;

use super::error::DockError;
use super::playground;
use super::undo::{PropertyChange, UndoStep};
use super::widgets::{Widgets, add, ask_for_file, set_icon};
use crate::applier::MapApplier;
use crate::campaign::{FootholdCampaignStage, StageKind};
use crate::generator::MapGenerator;
use crate::resources::MapBlueprint;
use board::Board;
use edits::change;

const ADD_MENU: [&str; 4] = ["Stage", "Dungeon", "Scene of Yours...", "World"];
/// Each button's action, text, icon and tooltip.
const BUTTONS: [[&str; 4]; 7] = [
    [
        "PlayFrom",
        "Play From Here",
        "PlayStart",
        "Runs this scene from the selected stage. No saved progress is touched.",
    ],
    [
        "RerollStage",
        "Reroll",
        "RandomNumberGenerator",
        "Rolls the selected stage again. The others stay as they are.",
    ],
    [
        "PinStage",
        "Pin",
        "Pin",
        "Saves the selected stage's map in the campaign, so that no setting and no upgrade changes it.",
    ],
    ["MoveEarlier", "", "MoveLeft", "Moves the selected stage earlier."],
    ["MoveLater", "", "MoveRight", "Moves the selected stage later."],
    ["RemoveStage", "", "Remove", "Removes the selected stage."],
    ["BakeCampaign", "Bake All", "Save", "Bakes each stage into a scene that needs no Foothold."],
];

pub struct CampaignPage {
    pub board: Board,
    create: Gd<Button>,
    /// In the order of `BUTTONS`.
    buttons: [Gd<Button>; 7],
    add: Gd<MenuButton>,
}

impl CampaignPage {
    pub fn new(widgets: &Widgets, page: &Gd<VBoxContainer>) -> Self {
        let bar = add::<HFlowContainer>(page, "CampaignBar");
        let create = widgets.button(
            &bar,
            "CreateCampaign",
            ["Create Campaign", "Add"],
            "Gives the generator a campaign, which plays when the scene runs.",
        );
        let mut buttons = BUTTONS
            .map(|[name, text, icon, tooltip]| widgets.button(&bar, name, [text, icon], tooltip));
        buttons[2].set_toggle_mode(true);
        let mut menu = add::<MenuButton>(&bar, "AddStage");
        menu.set_text("Add");
        menu.set_flat(false);
        set_icon(&mut menu.clone().upcast(), "Add");
        if let Some(mut popup) = menu.get_popup() {
            ADD_MENU.into_iter().for_each(|item| popup.add_item(item));
            widgets.wire(&popup, "index_pressed", 1, "AddStage");
        }
        let board = Board::new(page);
        widgets.wire(&board.list, "item_selected", 1, "SelectStage");
        Self { board, create, buttons, add: menu }
    }

    /// Call it in each frame in which it is in sight.
    pub fn show(&mut self, generator: &Gd<MapGenerator>, applier: &Gd<MapApplier>) {
        self.board.show(generator, applier);
        let has_a_campaign = generator.bind().campaign.is_some();
        let (places, selected) = (self.board.places(), self.board.selected);
        let stage = places.get(selected).map(|place| place.stage.bind());
        let kind = stage.as_ref().map(|stage| stage.stage_kind());
        let is_pinned = kind == Some(StageKind::Generated)
            && stage.as_ref().is_some_and(|stage| stage.pinned.is_some());
        let are_enabled = [
            kind.is_some(),
            kind.is_some_and(|kind| kind != StageKind::Scene) && !is_pinned,
            is_pinned || self.board.selected_map().is_some(),
            kind.is_some() && selected > 0,
            selected + 1 < places.len(),
            places.len() > 1,
            kind.is_some(),
        ];
        for (button, is_enabled) in self.buttons.iter_mut().zip(are_enabled) {
            button.set_disabled(!is_enabled);
        }
        self.buttons[2].set_pressed_no_signal(is_pinned);
        self.create.set_disabled(has_a_campaign);
        self.add.set_disabled(!has_a_campaign);
    }

    /// Gives the notice to show, which may be empty. Gives None for an action that is not this page's.
    pub fn act(
        &mut self,
        widgets: &Widgets,
        root: &Gd<Control>,
        (action, value): (&str, &Variant),
        generator: &Gd<MapGenerator>,
    ) -> Option<Result<String, DockError>> {
        let number = value.try_to::<i64>().ok();
        match (action, number) {
            ("SelectStage", Some(index)) => {
                self.board.selected = index as usize;
                EditorInterface::singleton()
                    .inspect_object(&self.board.places().get(index as usize)?.stage);
            }
            ("PlayFrom", _) => {
                return Some(
                    playground::play_campaign(generator, self.board.selected)
                        .map(|()| String::new()),
                );
            }
            ("AddStage", Some(2)) => {
                let scenes = ["*.tscn, *.scn ; Scenes"];
                ask_for_file(widgets, root, "AddScene", FileMode::OPEN_FILE, &scenes, "");
            }
            _ => {
                let (name, changes) = self.edit(action, value, generator)?;
                let mut step = UndoStep::begin(widgets, name, generator, false)?;
                step.set_all(changes).commit();
                self.board.read_at = None;
                // The selection may have gone to another entry.
                let campaign = generator.bind().campaign.clone();
                let places = campaign.map(|own| own.bind().places()).unwrap_or_default();
                if let Some(place) =
                    places.get(self.board.selected).filter(|_| action != "CreateCampaign")
                {
                    EditorInterface::singleton().inspect_object(&place.stage);
                }
            }
        }
        Some(Ok(String::new()))
    }

    /// The name of an action's undo step, and its changes.
    fn edit(
        &mut self,
        action: &str,
        value: &Variant,
        generator: &Gd<MapGenerator>,
    ) -> Option<(&'static str, Vec<PropertyChange>)> {
        if action == "CreateCampaign" {
            return Some(("Create Campaign", edits::new_campaign(generator)));
        }
        let campaign = generator.bind().campaign.clone()?;
        let number = value.try_to::<i64>().ok();
        let places = campaign.bind().places();
        if (action, number) == ("AddStage", Some(3)) {
            self.board.selected = places.len();
            return Some(("Add World", edits::add_world(&campaign)));
        }
        let selected = self.board.selected;
        let place = places.get(selected)?;
        let stage = &place.stage;
        let (name, changes, next) = match (action, number) {
            ("RerollStage", _) => {
                let roll = stage.bind().roll + 1;
                ("Reroll Stage", vec![change(stage, "roll", roll.to_variant())], selected)
            }
            ("PinStage", _) if stage.bind().pinned.is_some() => {
                ("Unpin Stage", vec![change(stage, "pinned", Variant::nil())], selected)
            }
            ("PinStage", _) => {
                let map = MapBlueprint::from_core(self.board.selected_map()?);
                ("Pin Stage", vec![change(stage, "pinned", map.to_variant())], selected)
            }
            ("MoveEarlier" | "MoveLater", _) => {
                let other =
                    selected.checked_add_signed(if action == "MoveLater" { 1 } else { -1 })?;
                ("Move Stage", edits::swap(&campaign, [place, places.get(other)?])?, other)
            }
            ("RemoveStage", _) => ("Remove Stage", edits::remove(&campaign, place)?, selected),
            ("AddStage", Some(kind)) => {
                let changes = edits::insert_after(&campaign, place, |stage| stage.kind = kind)?;
                ("Add Stage", changes, selected + 1)
            }
            ("AddScene", _) => {
                let scene = try_load::<PackedScene>(&value.to_string()).ok();
                let changes = edits::insert_after(&campaign, place, |stage| {
                    stage.kind = FootholdCampaignStage::KIND_SCENE;
                    stage.scene = scene;
                })?;
                ("Add Scene", changes, selected + 1)
            }
            _ => return None,
        };
        self.board.selected = next;
        Some((name, changes))
    }
}
