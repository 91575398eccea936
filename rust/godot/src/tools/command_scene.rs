//! The root of `command.tscn`.

use godot::classes::Os;
use godot::prelude::*;

#[cfg(feature = "editor")]
use super::command::run;
use crate::engine::later;

/// Runs the command that follows `--` on Godot's command line. See `--help` there.
#[derive(GodotClass)]
#[class(init, base = Node)]
struct FootholdCommand {
    base: Base<Node>,
}

#[godot_api]
impl INode for FootholdCommand {
    fn ready(&mut self) {
        later(&self.to_gd(), |this| {
            let arguments: Vec<String> = Os::singleton()
                .get_cmdline_user_args()
                .as_slice()
                .iter()
                .map(GString::to_string)
                .collect();
            if let Some(code) = run(&this.get_tree(), &arguments) {
                this.get_tree().quit_ex().exit_code(code).done();
            }
        });
    }
}

#[cfg(not(feature = "editor"))]
fn run(_tree: &Gd<SceneTree>, _arguments: &[String]) -> Option<i32> {
    eprintln!("error: {}", super::needs_editor::NeedsEditor::SecondGodot);
    Some(1)
}
