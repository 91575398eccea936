//! Makes the zip that a user unpacks into a project.

mod export;
mod manual;
mod notices;

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Result, ensure};
use zip::write::SimpleFileOptions;

use crate::godot::Godot;
use crate::project::{self, Library};
use crate::report::Report;
use crate::workspace;

const DOCK: &[u8] = b"FootholdEditorPlugin";

fn libraries(for_windows: bool) -> [Library; 2] {
    [true, false].map(|for_editor| Library { release: true, for_editor, itest: false, for_windows })
}

pub fn run(host_only: bool) -> Result<()> {
    let zip = workspace::root().join(format!("dist/foothold-{}.zip", env!("CARGO_PKG_VERSION")));
    let crosses = cfg!(target_os = "linux") && !host_only;
    let all = [false, true].map(libraries);
    write(&zip, &all[..1 + usize::from(crosses)].concat())?;
    println!("Wrote {}", zip.display());
    Ok(())
}

/// Installs a zip in an empty project, follows the manual there, and exports the game.
/// Without a zip it makes one from the unoptimised libraries that the tests use, which saves minutes.
pub fn check(godot: &Godot, zip: Option<&Path>) -> Result<Report> {
    let project = project::scratch_folder("unzipped")?;
    let own = project.with_extension("zip");
    if zip.is_none() {
        write(&own, &[Library::WITH_TESTS, Library::GAME])?;
    }
    zip::ZipArchive::new(File::open(zip.unwrap_or(&own))?)?.extract(&project)?;
    let addon = project.join("addons/foothold");
    for library in workspace::files_in(&addon.join("bin"))? {
        let has_dock = fs::read(&library)?.windows(DOCK.len()).any(|bytes| bytes == DOCK);
        ensure!(
            has_dock == library.to_string_lossy().contains(".editor."),
            "only the editor's library may have the dock, unlike {}",
            library.display()
        );
    }
    workspace::copy_folder(&workspace::root().join("tests/package"), &project)?;
    let settings = "config_version=5\n[application]\nrun/main_scene=\"res://game.tscn\"\n";
    fs::write(project.join("project.godot"), settings)?;
    let mut report = Report::default();
    let unzipped = workspace::files_in(&addon)?;
    project::import(godot, &project)?;
    let mut added = workspace::files_in(&addon)?;
    added.retain(|file| {
        !unzipped.contains(file) && file.extension().is_none_or(|kind| kind != "import")
    });
    let is_complete =
        added.is_empty().then_some(()).ok_or_else(|| anyhow::anyhow!("Godot added {added:?}"));
    report.check("the zip has its .uid files", is_complete);
    report.merge("the manual", manual::follow(godot, &project));
    report.merge("the exported game", export::play(godot, &project));
    report.merge("the troubleshooting page", manual::troubleshoot(godot, &project));
    Ok(report)
}

fn write(zip: &Path, libraries: &[Library]) -> Result<()> {
    let staged = project::scratch_folder("package")?;
    workspace::copy_folder(&workspace::addon(), &staged)?;
    workspace::copy_file(&workspace::root().join("LICENSE"), &staged.join("LICENSE"))?;
    fs::write(staged.join("THIRD-PARTY-NOTICES.txt"), notices::text()?)?;
    libraries.iter().try_for_each(|library| library.build_into(&staged))?;
    fs::create_dir_all(zip.parent().unwrap_or(zip))?;
    let mut writer = zip::ZipWriter::new(File::create(zip)?);
    let options = match libraries[0].release {
        true => SimpleFileOptions::default(),
        false => SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
    };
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
