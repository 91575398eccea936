//! Builds the extension, and puts the addon into a Godot project.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use crate::godot::Godot;
use crate::system::System;
use crate::workspace;

/// One way to build the extension.
#[derive(Clone, Copy, PartialEq)]
pub struct Library {
    pub release: bool,
    /// The editor's library holds the dock, and the F1 help, which an exported game would warn about.
    pub for_editor: bool,
    pub itest: bool,
    pub system: System,
}

impl Library {
    /// The quick build of the editor's library.
    pub const DEVELOPMENT: Self =
        Self { release: false, for_editor: true, itest: false, system: System::HOST };
    /// The same with the Rust tests that run inside the engine.
    pub const WITH_TESTS: Self = Self { itest: true, ..Self::DEVELOPMENT };
    /// The quick build of an exported game's library.
    pub const GAME: Self = Self { for_editor: false, ..Self::DEVELOPMENT };

    /// The library that the zip has for a system.
    pub fn released(system: System, for_editor: bool) -> Self {
        Self { release: true, for_editor, itest: false, system }
    }

    /// The name that the manifest has for it.
    pub fn file_name(self) -> String {
        let ([os, arch], [_, suffix]) = (self.system.tags(), self.system.library_affixes());
        // Android unpacks only the libraries that are named in this way.
        let prefix = if self.system == System::Android { "lib" } else { "" };
        let kind = if self.for_editor { "editor" } else { "game" };
        format!("{prefix}foothold.{os}.{kind}.{arch}{suffix}")
    }

    /// Builds it into the `bin` folder of an addon.
    pub fn build_into(self, addon: &Path) -> Result<()> {
        workspace::copy_file(&self.build()?, &addon.join("bin").join(self.file_name()))
    }

    /// Gives its file, under the name that the manifest has for it. It is built only once in a run.
    pub fn build(self) -> Result<PathBuf> {
        static BUILT: Mutex<Vec<(Library, PathBuf)>> = Mutex::new(Vec::new());
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, file)) = built.iter().find(|(library, _)| *library == self) {
            return Ok(file.clone());
        }
        // Cargo writes each set of features to the same file, so each gets a copy of its own.
        let file = self.compile_into(&scratch_folder(&format!("library-{}", built.len()))?)?;
        built.push((self, file.clone()));
        Ok(file)
    }

    fn compile_into(self, folder: &Path) -> Result<PathBuf> {
        let flags = [
            (self.release, "--release"),
            // With xtask among the packages, the core has the same features as in xtask, and is not compiled again.
            (!self.release, "--package=xtask"),
            // The same goes for the command line, which is released with the libraries.
            (self.release && self.system.is_a_desktop(), "--package=foothold-cli"),
            (self.for_editor, "--features=foothold-godot/editor"),
            (self.system == System::Web, "--no-default-features"),
            (self.system == System::Web, "--features=foothold-godot/web"),
            (self.itest, "--features=foothold-godot/itest"),
            // The bot's suites spend most of their time in the binding, so optimising it saves more time than it takes.
            (
                self.itest && !self.release,
                "--config=profile.dev.package.foothold-godot.opt-level=1",
            ),
        ];
        let flags = flags.iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag);
        let mut build = self.system.cargo_build()?;
        workspace::run(build.args(["--lib", "--package=foothold-godot"]).args(flags))?;
        let built =
            self.system.output_folder().join(if self.release { "release" } else { "debug" });
        let [prefix, suffix] = self.system.library_affixes();
        let file = folder.join(self.file_name());
        workspace::copy_file(&built.join(format!("{prefix}foothold_godot{suffix}")), &file)?;
        Ok(file)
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
