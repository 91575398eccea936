//! Exports a project with the release template, and runs the export.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::godot::{Godot, Run};
use crate::report::Report;
use crate::system::System;

pub fn play(godot: &Godot, project: &Path) -> Result<Report> {
    let Some(template) = godot.release_template() else {
        println!("The export is not tested: set $GODOT_TEMPLATE to a Linux release template");
        return Ok(Report::default());
    };
    let game = godot.export(project, System::HOST, &template)?;
    let mut command = Command::new(&game);
    command.current_dir(game.with_file_name("")).args(["--headless", "--fixed-fps", "60"]);
    Run::of(command).until_done().finish()
}
