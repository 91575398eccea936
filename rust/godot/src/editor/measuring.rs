//! The dialog that measures the user's character.

use foothold_core::Movement;
use foothold_core::measure::longest_arc;
use godot::classes::editor_file_dialog::FileMode;
use godot::classes::{Control, EditorInterface, Line2D, LineEdit, SpinBox};
use godot::prelude::*;

use super::command_dialog::CommandDialog;
use super::error::DockError;
use super::setup::with_jump;
use super::undo::UndoStep;
use super::widgets::{Widgets, add, ask_for_file, colour, expanded, scaled, text_in};
use crate::resources::describe_jump;
use crate::tools::measurer::FootholdMeasurer;
use crate::units::point_vector;

pub struct Measuring {
    dialog: CommandDialog,
    scene: Gd<LineEdit>,
    player: Gd<LineEdit>,
    tile: Gd<SpinBox>,
    actions: [Gd<LineEdit>; 4],
    plot: Gd<Control>,
    /// A tile's height over its width.
    aspect: f32,
    found: Option<Movement>,
}

impl Measuring {
    pub fn new(widgets: &Widgets, root: &Gd<Control>) -> Self {
        let mut dialog =
            CommandDialog::new(widgets, root, "Measure", ["Measure My Character", "Measure"]);
        let scene_row = dialog.field("Scene");
        let scene = text_in(
            &scene_row,
            "MeasureScene",
            "The player's scene, or a level with the player in it",
        );
        widgets.button(&scene_row, "MeasureBrowse", ["", "Load"], "Chooses the scene.");
        let player = text_in(
            &dialog.field("Player"),
            "MeasurePlayer",
            "Its path in the level. Empty takes the first CharacterBody2D.",
        );
        let mut tile = add::<SpinBox>(&dialog.field("Tile size"), "MeasureTile");
        tile.set_min(4.0);
        tile.set_max(1024.0);
        tile.set_suffix("px");
        let actions_row = dialog.field("Actions");
        let actions = ["left", "right", "jump", "down"]
            .map(|action| text_in(&actions_row, action, &format!("{action}: guessed")));
        let mut plot = expanded(add::<Control>(&dialog.column, "Arc"));
        plot.set_custom_minimum_size(scaled(0.0, 130.0));
        plot.set_clip_contents(true);
        Self { dialog, scene, player, tile, actions, plot, aspect: 1.0, found: None }
    }

    /// `player` is the game's own, if the scene has one. `tile` is in pixels.
    pub fn open(&mut self, player: Option<Gd<Node2D>>, tile: Vector2i) {
        let level = EditorInterface::singleton().get_edited_scene_root();
        if let Some((level, player)) =
            level.zip(player).filter(|(level, _)| !level.get_scene_file_path().is_empty())
        {
            self.scene.set_text(&level.get_scene_file_path());
            self.player.set_text(&level.get_path_to(&player).to_string());
        }
        self.tile.set_value(tile.x.into());
        self.aspect = tile.y as f32 / tile.x as f32;
        self.show(None);
        self.dialog.open(
            "It runs the saved scene out of sight, and presses its buttons in an empty room.",
        );
    }

    pub fn act(
        &mut self,
        widgets: &Widgets,
        action: &str,
        value: &Variant,
        maker: &Gd<Node>,
    ) -> Option<()> {
        match (action, self.found.clone()) {
            ("MeasureBrowse", _) => ask_for_file(
                widgets,
                &self.dialog.column.clone().upcast(),
                "MeasureFile",
                FileMode::OPEN_FILE,
                &["*.tscn, *.scn ; Scenes"],
                "",
            ),
            ("MeasureFile", _) => {
                self.scene.set_text(&value.to_string());
                self.show(None);
            }
            ("MeasureStop", _) => self.dialog.stop(),
            ("Measure", None) => {
                let mut measurer = FootholdMeasurer::new_gd();
                let mut measurer = measurer.bind_mut();
                measurer.scene_path = self.scene.get_text();
                measurer.player_path = self.player.get_text();
                measurer.tile_size = (Vector2::new(1.0, self.aspect)
                    * self.tile.get_value() as f32)
                    .round()
                    .to_vector2i();
                let [left, right, jump, down] = &self.actions;
                measurer.left_action = left.get_text();
                measurer.right_action = right.get_text();
                measurer.jump_action = jump.get_text();
                measurer.down_action = down.get_text();
                self.dialog.run(measurer.start().map_err(DockError::from));
            }
            ("Measure", Some(profile)) => {
                let mut step = UndoStep::begin(widgets, "Use Measured Jump", maker, false)?;
                step.set_all(with_jump(maker, &profile));
                step.commit();
                self.dialog.dialog.hide();
            }
            _ => return None,
        }
        Some(())
    }

    pub fn tick(&mut self) {
        if let Some((json, notes)) = self.dialog.poll() {
            let profile = Movement::from_json(json.as_bytes()).ok();
            self.dialog.say(Ok(profile
                .iter()
                .map(describe_jump)
                .chain(notes)
                .collect::<Vec<_>>()
                .join("\n")));
            self.show(profile);
        }
    }

    /// Draws its longest jump on a grid of tiles.
    fn show(&mut self, profile: Option<Movement>) {
        self.plot.get_children().iter_shared().for_each(Gd::free);
        self.dialog.dialog.set_ok_button_text(if profile.is_some() {
            "Use This Jump"
        } else {
            "Measure"
        });
        self.found = profile;
        let Some(profile) = &self.found else { return };
        let arc: Vec<Vector2> = longest_arc(profile).into_iter().map(point_vector).collect();
        let tiles = arc.iter().fold(Vector2::ONE, |most, point| most.coord_max(point.abs().ceil()));
        let room = self.plot.get_size() - Vector2::splat(4.0);
        let side = (room.x / tiles.x).min(room.y / tiles.y);
        let line = |points: &mut dyn Iterator<Item = Vector2>, tint: Color, width: f32| {
            let mut line = add::<Line2D>(&self.plot, "Line");
            line.set_points(
                &points
                    .map(|point| {
                        (point + Vector2::new(-tiles.x / 2.0, tiles.y)) * side
                            + Vector2::new(room.x / 2.0, 2.0)
                    })
                    .collect(),
            );
            line.set_default_color(tint);
            line.set_width(width);
        };
        let faint = colour("font_color").with_alpha(0.2);
        for x in 0..=tiles.x as i32 {
            line(&mut [0.0, -tiles.y].map(|y| Vector2::new(x as f32, y)).into_iter(), faint, 1.0);
        }
        for y in 0..=tiles.y as i32 {
            line(&mut [0.0, tiles.x].map(|x| Vector2::new(x, -y as f32)).into_iter(), faint, 1.0);
        }
        line(&mut arc.into_iter(), colour("accent_color"), scaled(2.5, 0.0).x);
    }
}
