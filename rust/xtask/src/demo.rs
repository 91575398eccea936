//! Opens the demo game, or lets the bot play it where there is no screen.

use std::env;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::godot::Godot;
use crate::project::{self, Library};
use crate::report::Report;
use crate::workspace;

pub fn run(headless: bool, editor: bool, example: Option<&str>) -> Result<()> {
    let godot = Godot::find()?;
    let project = workspace::root().join("godot_project");
    ensure!(!editor || has_display(), "there is no display for the editor: run this on a desktop");
    let scene = example.map(|name| format!("examples/{name}/{name}.tscn"));
    ensure!(
        scene.as_ref().is_none_or(|scene| project.join(scene).exists()),
        "there is no such example: see godot_project/examples"
    );
    ensure!(
        scene.is_none() || (has_display() && !headless),
        "an example needs a display: run this on a desktop"
    );
    project::install_addon(&godot, &project, Library::DEVELOPMENT)?;
    if headless || !has_display() {
        play(&godot, &project, &workspace::target().join("demo-map.png"))
    } else {
        workspace::run(godot.command(&project).args(editor.then_some("--editor")).args(scene))
    }
}

/// Type-checks each of the demo's scripts, whose project makes an untyped declaration an error, and plays it.
pub fn check(godot: &Godot) -> Result<Report> {
    let project = project::scratch_copy(godot, "godot_project", "demo", Library::WITH_TESTS)?;
    let mut report = Report::default();
    workspace::copy_folder(&workspace::root().join("tests/demo"), &project)?;
    for script in ["types.gd", "menu.gd"] {
        report.merge(script, godot.script(&project, script, &[]).finish());
    }
    report.check("the demo without a display", play(godot, &project, &project.join("map.png")));
    let example = godot.script(&project, "examples/run_and_gun/headless.gd", &[]).finish();
    report.check("the run-and-gun example", example.and_then(Report::into_result));
    Ok(report)
}

fn play(godot: &Godot, project: &Path, picture: &Path) -> Result<()> {
    _ = std::fs::remove_file(picture);
    godot
        .script(project, "demo/headless.gd", &[&picture.to_string_lossy()])
        .finish()?
        .into_result()?;
    ensure!(picture.exists(), "the demo saved no picture");
    Ok(())
}

fn has_display() -> bool {
    let is_set = |name: &&str| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(is_set)
}
