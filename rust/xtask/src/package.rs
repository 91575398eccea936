//! Makes the zip that a user unpacks into a project.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Result, ensure};
use zip::write::SimpleFileOptions;

use crate::godot::Godot;
use crate::project::{self, Library};
use crate::report::Report;
use crate::workspace;

const DOCK: &[u8] = b"FootholdEditorPlugin";

pub fn run() -> Result<()> {
    let zip = workspace::root().join(format!("dist/foothold-{}.zip", env!("CARGO_PKG_VERSION")));
    write(&zip, true)?;
    println!("Wrote {}", zip.display());
    Ok(())
}

/// Unzips a package into an empty project, and runs `tests/package/first_map.gd` there.
/// The libraries are unoptimised, which saves minutes.
pub fn check(godot: &Godot) -> Result<Report> {
    let project = project::scratch_folder("unzipped")?;
    let zip = project.with_extension("zip");
    write(&zip, false)?;
    zip::ZipArchive::new(File::open(zip)?)?.extract(&project)?;
    for library in workspace::files_in(&project.join("addons/foothold/bin"))? {
        let has_dock = fs::read(&library)?.windows(DOCK.len()).any(|bytes| bytes == DOCK);
        ensure!(
            has_dock == library.to_string_lossy().contains(".editor."),
            "only the editor's library may have the dock, unlike {}",
            library.display()
        );
    }
    fs::write(project.join("project.godot"), "config_version=5\n")?;
    workspace::copy_folder(&workspace::root().join("tests/package"), &project)?;
    project::import(godot, &project)?;
    godot.script(&project, "first_map.gd", &[]).finish()
}

fn write(zip: &Path, release: bool) -> Result<()> {
    let staged = project::scratch_folder("package")?;
    workspace::copy_folder(&workspace::addon(), &staged)?;
    workspace::copy_file(&workspace::root().join("LICENSE"), &staged.join("LICENSE"))?;
    for for_editor in [true, false] {
        Library { release, for_editor, itest: false }.build_into(&staged)?;
    }
    fs::create_dir_all(zip.parent().unwrap_or(zip))?;
    let mut writer = zip::ZipWriter::new(File::create(zip)?);
    let options = SimpleFileOptions::default().compression_level((!release).then_some(1));
    for file in [workspace::files_in(&staged)?, workspace::files_in(&staged.join("bin"))?].concat()
    {
        writer.start_file_from_path(
            Path::new("addons/foothold").join(file.strip_prefix(&staged)?),
            options,
        )?;
        std::io::copy(&mut File::open(file)?, &mut writer)?;
    }
    writer.finish()?;
    Ok(())
}
