//! Unpacks Godot from a newer Debian suite into a private folder. It needs no root, and upgrades nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::archive::Archive;
use crate::workspace::{self, run};

/// The first suite with Godot 4.6.
pub const SUITE: &str = "forky";
/// The program for exported games. It lies beside the editor.
pub const TEMPLATE: &str = "godot-template-release";

/// Gives the editor's program.
pub fn install() -> Result<PathBuf> {
    Ok(unpacked("godot-debian", None, relocate)?.join("usr/bin/godot"))
}

/// Gives a root folder with Godot for arm64, as qemu takes it.
pub fn install_for_arm64() -> Result<PathBuf> {
    unpacked("godot-debian-arm64", Some("arm64"), |root| {
        // Debian's base system has this link, by which programs find their loader.
        run(Command::new("ln").args(["-s", "usr/lib"]).arg(root.join("lib")))
    })
}

fn unpacked(
    name: &str,
    architecture: Option<&str>,
    adapt: fn(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let folder = workspace::cache().join(name);
    let [root, ready] = ["root", "ready"].map(|name| folder.join(name));
    if !ready.exists() || !root.join("usr/bin").join(TEMPLATE).exists() {
        eprintln!("Installing Godot from Debian {SUITE} into {}", folder.display());
        workspace::fresh_folder(&folder)?;
        Archive::open("deb", SUITE, architecture)?
            .unpack(&["godot", TEMPLATE, "patchelf"], &root)?;
        adapt(&root)?;
        fs::write(ready, "")?;
    }
    Ok(root)
}

/// Points the program at its own libraries. A wrapper script would spoil `OS.get_executable_path()`.
fn relocate(root: &Path) -> Result<()> {
    let libraries = root.join(format!("usr/lib/{}-linux-gnu", std::env::consts::ARCH));
    let files = workspace::files_in(&libraries)?;
    let named = |prefix: &'static str| {
        files.iter().filter(move |file| {
            file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix))
        })
    };
    let loader = named("ld-linux").next().context("the packages hold no loader")?;
    let patchelf = || {
        let mut command = Command::new(loader);
        command.arg("--library-path").arg(&libraries).arg(root.join("usr/bin/patchelf"));
        command
    };
    let search_path = format!("{0}:{0}/pulseaudio", libraries.display());
    for program in ["godot", TEMPLATE] {
        let program = &root.join("usr/bin").join(program);
        run(patchelf().arg("--set-interpreter").arg(loader).arg(program))?;
        run(patchelf().args(["--force-rpath", "--set-rpath", &search_path]).arg(program))?;
    }
    // A library with a search path of its own would ignore the program's.
    named("libpulse").try_for_each(|library| run(patchelf().arg("--remove-rpath").arg(library)))
}
