//! Builds the extension, and puts the addon into a Godot project.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::godot::Godot;
use crate::windows;
use crate::workspace::{self, cargo};

/// One way to build the extension.
#[derive(Clone, Copy)]
pub struct Library {
    pub release: bool,
    /// The editor's library holds the dock, and the F1 help, which an exported game would warn about.
    pub for_editor: bool,
    pub itest: bool,
    /// Cross-builds it from Linux.
    pub for_windows: bool,
}

impl Library {
    /// The quick build, which every task but the package and the benchmark shares.
    pub const DEVELOPMENT: Self =
        Self { release: false, for_editor: true, itest: false, for_windows: false };

    /// Builds it into the `bin` folder of an addon, under the name that the manifest gives it.
    pub fn build_into(self, addon: &Path) -> Result<()> {
        let flags = [
            (self.release, "--release"),
            (self.for_editor, "--features=editor"),
            (self.itest, "--features=itest"),
        ];
        let flags = flags.iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag);
        let (mut build, built, [os, arch, prefix, suffix]) = if self.for_windows {
            let built = workspace::target().join(windows::TARGET);
            (windows::build("foothold-godot")?, built, ["windows", "x86_64", "", ".dll"])
        } else {
            let arch = if ARCH == "aarch64" { "arm64" } else { ARCH };
            let build = cargo("build --locked --package foothold-godot");
            (build, workspace::target(), [OS, arch, DLL_PREFIX, DLL_SUFFIX])
        };
        workspace::run(build.args(flags))?;
        let folder = built.join(if self.release { "release" } else { "debug" });
        let kind = if self.for_editor { "editor" } else { "game" };
        workspace::copy_file(
            &folder.join(format!("{prefix}foothold_godot{suffix}")),
            &addon.join(format!("bin/foothold.{os}.{kind}.{arch}{suffix}")),
        )
    }
}

/// Copies the addon into a project with a fresh build, and imports the project.
pub fn install_addon(godot: &Godot, project: &Path, library: Library) -> Result<()> {
    let addon = project.join("addons/foothold");
    library.build_into(&addon)?;
    workspace::copy_folder(&workspace::addon(), &addon)?;
    import(godot, project)
}

/// A copy of one of the repository's projects with the addon in it, so that a run leaves the source alone.
pub fn scratch_copy(godot: &Godot, source: &str, name: &str, library: Library) -> Result<PathBuf> {
    let project = scratch_folder(name)?;
    // The tests play the examples. Their own project file replaces the demo's.
    for folder in ["godot_project", source] {
        workspace::copy_folder(&workspace::root().join(folder), &project)?;
    }
    install_addon(godot, &project, library)?;
    Ok(project)
}

pub fn scratch_folder(name: &str) -> Result<PathBuf> {
    let folder = workspace::target().join("godot").join(name);
    workspace::fresh_folder(&folder)?;
    Ok(folder)
}

pub fn import(godot: &Godot, project: &Path) -> Result<()> {
    // An import that finds the extension by itself aborts on exit (godot#111048).
    fs::create_dir_all(project.join(".godot"))?;
    fs::write(
        project.join(".godot/extension_list.cfg"),
        "res://addons/foothold/foothold.gdextension\n",
    )?;
    godot.headless(project, &["--import"]).finish()?.into_result()
}
