//! Exports a project with the release template, and runs the export.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::godot::{Godot, Run};
use crate::project;
use crate::report::Report;

pub fn play(godot: &Godot, project: &Path) -> Result<Report> {
    let Some(template) = godot.release_template() else {
        println!("The export is not tested: set $GODOT_TEMPLATE to a Linux release template");
        return Ok(Report::default());
    };
    let arch = std::env::consts::ARCH.replace("aarch64", "arm64");
    let preset = format!(
        "[preset.0]\nname=\"Linux\"\nrunnable=true\nplatform=\"Linux\"\nexport_filter=\"all_resources\"\ninclude_filter=\"\"\nexclude_filter=\"\"\n\
         [preset.0.options]\ncustom_template/release={template:?}\nbinary_format/architecture=\"{arch}\"\n"
    );
    fs::write(project.join("export_presets.cfg"), preset)?;
    let game = project::scratch_folder("exported")?.join("game");
    godot
        .headless(project, &["--export-release", "Linux", &game.to_string_lossy()])
        .finish()?
        .into_result()?;
    let mut command = Command::new(&game);
    command.current_dir(game.with_file_name("")).args(["--headless", "--fixed-fps", "60"]);
    Run::of(command).until_done().finish()
}
