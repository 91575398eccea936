//! Exports a project with a release template.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Godot;
use crate::project;
use crate::system::System;

impl Godot {
    /// Gives the exported program or page, which is in a folder of its own.
    pub fn export(&self, project: &Path, system: System, template: &Path) -> Result<PathBuf> {
        let [os, arch] = system.tags();
        let (platform, file, options) = match os {
            "web" => (
                "Web",
                "index.html",
                "variant/extensions_support=true\nvariant/thread_support=false\n",
            ),
            "windows" => ("Windows Desktop", "game.exe", ""),
            _ => ("Linux", "game", ""),
        };
        let preset = format!(
            "[preset.0]\nname=\"Game\"\nrunnable=true\nplatform=\"{platform}\"\nexport_filter=\"all_resources\"\ninclude_filter=\"*.txt\"\nexclude_filter=\"\"\n\
             [preset.0.options]\ncustom_template/release={template:?}\nbinary_format/architecture=\"{arch}\"\n{options}"
        );
        fs::write(project.join("export_presets.cfg"), preset)?;
        let game = project::scratch_folder("exported")?.join(file);
        self.headless(project, &["--export-release", "Game", &game.to_string_lossy()])
            .finish()?
            .into_result()?;
        Ok(game)
    }
}
