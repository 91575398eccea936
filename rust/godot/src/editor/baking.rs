//! The dialog that bakes levels.

use godot::classes::{CheckBox, Control, EditorInterface, LineEdit, SpinBox};
use godot::prelude::*;

use super::command_dialog::CommandDialog;
use super::error::DockError;
use super::widgets::{Widgets, add, text_in};
use crate::files::rescan;
use crate::generator::MapGenerator;
use crate::tools::child::Child;

pub struct Baking {
    dialog: CommandDialog,
    count: Gd<SpinBox>,
    folder: Gd<LineEdit>,
    overwrites: Gd<CheckBox>,
}

impl Baking {
    pub fn new(widgets: &Widgets, root: &Gd<Control>) -> Self {
        let mut dialog =
            CommandDialog::new(widgets, root, "Bake", ["Bake Levels", "Save and Bake"]);
        let mut count = add::<SpinBox>(&dialog.field("Levels"), "BakeCount");
        count.set_min(1.0);
        count.set_max(1000.0);
        count.set_value(10.0);
        let mut folder = text_in(&dialog.field("Folder"), "BakeFolder", "");
        folder.set_text("res://levels");
        let mut overwrites = add::<CheckBox>(&dialog.field(""), "BakeOverwrite");
        overwrites.set_text("Overwrite the levels that are there");
        Self { dialog, count, folder, overwrites }
    }

    pub fn open(&mut self, generator: &Gd<MapGenerator>) {
        let stages = generator.bind().level_count();
        self.count.set_editable(stages.is_none());
        if let Some(stages) = stages {
            self.count.set_value(stages as f64);
        }
        let which = if stages.is_some() {
            "They are the campaign's stages."
        } else {
            "The first has the previewed seed."
        };
        self.dialog.open(&format!("Each level is a copy of this scene that needs no Foothold, so it runs wherever Godot does. {which}"));
    }

    pub fn act(&mut self, action: &str, run_seed: i64) -> Option<()> {
        match action {
            "BakeStop" => self.dialog.stop(),
            "Bake" => {
                let mut editor = EditorInterface::singleton();
                let level = editor.get_edited_scene_root()?.get_scene_file_path();
                if level.is_empty() {
                    self.dialog.say(Err(DockError::UnsavedScene));
                    return Some(());
                }
                editor.save_scene_as_ex(&level).with_preview(false).done();
                let mut arguments = vec![
                    "bake".into(),
                    level.to_string(),
                    format!("--out={}", self.folder.get_text()),
                    format!("--count={}", self.count.get_value()),
                    format!("--run-seed={run_seed}"),
                ];
                arguments.extend(self.overwrites.is_pressed().then(|| "--overwrite".into()));
                self.dialog.run(Child::start(&arguments).map_err(DockError::from));
            }
            _ => return None,
        }
        Some(())
    }

    pub fn tick(&mut self) {
        if let Some((done, left_out)) = self.dialog.poll() {
            self.dialog
                .say(Ok(left_out.iter().fold(done, |text, line| format!("{text}\n•  {line}"))));
            rescan();
        }
    }
}
