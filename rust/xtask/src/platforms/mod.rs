//! Tries the released libraries of other systems on Linux. Each one runs the scene in `tests/platforms`.

mod arm64;
mod macos;
mod web;
mod windows;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use crate::godot::Godot;
use crate::project::{self, Library};
use crate::{package, workspace};

/// An emulator, or an engine that is not optimised, plays slowly.
const TIME_LIMIT: Duration = Duration::from_secs(1800);
/// Six physics ticks a frame take less time than one.
const FAST_PLAY: [&str; 2] = ["--fixed-fps", "10"];

#[derive(Clone, Copy, ValueEnum)]
pub enum Platform {
    /// Exports the demo, and plays it in headless Chromium.
    Web,
    /// Runs an exported game and the command line under Wine.
    Windows,
    /// Runs Godot and an exported game under qemu.
    LinuxArm64,
    /// Checks the libraries' format and entry symbol. They can't be run on Linux.
    Macos,
}

pub fn try_on(platform: Platform) -> Result<()> {
    match platform {
        Platform::Web => web::check(),
        Platform::Windows => windows::check(),
        Platform::LinuxArm64 => arm64::check(),
        Platform::Macos => macos::check(),
    }?
    .conclude()
}

/// The demo's project, with these libraries, and with the checks as its main scene.
fn project_with(godot: &Godot, libraries: &[Library]) -> Result<PathBuf> {
    let project = project::scratch_folder("platform")?;
    for folder in ["godot_project", "tests/platforms"] {
        workspace::copy_folder(&workspace::root().join(folder), &project)?;
    }
    let golden = workspace::root().join("rust/core/tests/core/golden_files.txt");
    workspace::copy_file(&golden, &project.join("golden_files.txt"))?;
    fs::write(project.join("readme.gd"), package::readme_script()?)?;
    // The templates can't read WebP, which Godot would otherwise store textures in.
    let changes = "\n[application]\nrun/main_scene=\"res://checks.tscn\"\n\
        [rendering]\ntextures/lossless_compression/force_png=true\n";
    let settings = project.join("project.godot");
    // The demo's menu is a MenuButton, which the templates are built without.
    let own = fs::read_to_string(&settings)?.replace("Menu=\"*res://demo/menu.gd\"", "");
    fs::write(&settings, own + changes)?;
    for library in libraries {
        library.build_into(&project.join("addons/foothold"))?;
    }
    project::install_addon(godot, &project, Library::WITH_TESTS)?;
    Ok(project)
}
