//! Makes the zip that a user unpacks into a project.

mod export;
mod manual;
mod notices;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use zip::write::SimpleFileOptions;

use crate::godot::Godot;
use crate::project::{self, Library};
use crate::report::Report;
use crate::system::System;
use crate::workspace;
pub use manual::readme_script;

const DOCK: &[u8] = b"FootholdEditorPlugin";
const CHANGELOG: &str = "foothold-changelog.md";
const NOTICES: &str = "THIRD-PARTY-NOTICES.txt";

/// The systems that a zip is for unless others are named. The rest need more tools, and take long.
pub fn usual_systems(host_only: bool) -> Vec<System> {
    if cfg!(target_os = "macos") {
        System::MACOS.into()
    } else if cfg!(target_os = "linux") && !host_only {
        vec![System::HOST, System::Windows]
    } else {
        vec![System::HOST]
    }
}

pub fn run(systems: &[System], with_command_line: bool) -> Result<()> {
    let desktops = || systems.iter().copied().filter(|system| system.is_a_desktop());
    let for_games = systems.iter().map(|system| Library::released(*system, false));
    let libraries = desktops().map(|system| Library::released(system, true)).chain(for_games);
    let (dist, version) = (workspace::root().join("dist"), env!("CARGO_PKG_VERSION"));
    let zip = dist.join(format!("foothold-{version}.zip"));
    write(&zip, &libraries.collect::<Vec<_>>())?;
    println!("Wrote {}", zip.display());
    for system in desktops().filter(|_| with_command_line) {
        let zip = dist.join(format!("foothold-cli-{version}-{}.zip", system.tags().join("-")));
        write_command_line(&zip, system)?;
        println!("Wrote {}", zip.display());
    }
    Ok(())
}

fn write_command_line(zip: &Path, system: System) -> Result<()> {
    let program = system.build_command_line()?;
    let mut writer = zip::ZipWriter::new(File::create(zip)?);
    let options = SimpleFileOptions::default();
    writer.start_file_from_path(
        program.file_name().unwrap_or_default(),
        options.unix_permissions(0o755),
    )?;
    writer.write_all(&fs::read(&program)?)?;
    writer.start_file("LICENSE", options)?;
    writer.write_all(&fs::read(workspace::root().join("LICENSE"))?)?;
    writer.start_file(NOTICES, options)?;
    writer.write_all(notices::text("--package foothold-cli")?.as_bytes())?;
    writer.finish()?;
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
    ensure!(
        fs::read_dir(&project)?.count() > 1,
        "the zip has only one folder at its top, which the Asset Library's installer leaves out"
    );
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
    fs::write(staged.join(NOTICES), notices::text("--package foothold-godot --features editor")?)?;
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
    // The Asset Library's installer would leave out `addons` if that were alone at the top.
    writer.start_file(CHANGELOG, options)?;
    writer.write_all(&fs::read(workspace::root().join("CHANGELOG.md"))?)?;
    writer.finish()?;
    Ok(())
}
