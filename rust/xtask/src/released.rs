//! The last release, and the check that the core's public items still suit programs written against it.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::workspace::{self, cargo, run};

/// The commit of release 0.1.0.
const RELEASE: &str = "cac84c6";
const SEMVER_CHECKS: &str = "0.51.0";

/// Unpacks the release's sources. They go outside this workspace, since Cargo would take them for a part of it.
pub fn unpack() -> Result<PathBuf> {
    let folder = workspace::cache().join(format!("release-{RELEASE}"));
    std::fs::create_dir_all(&folder)?;
    let archive = folder.join("sources.zip");
    run(Command::new("git")
        .current_dir(workspace::root())
        .args(["archive", RELEASE, "--output"])
        .arg(&archive))
    .context(
        "the release is not in this checkout: get the whole history with git fetch --unshallow",
    )?;
    zip::ZipArchive::new(std::fs::File::open(&archive)?)?.extract(&folder)?;
    Ok(folder)
}

pub fn check_semver() -> Result<()> {
    let tools = workspace::cache().join(format!("cargo-semver-checks-{SEMVER_CHECKS}"));
    let program =
        tools.join("bin").join(format!("cargo-semver-checks{}", std::env::consts::EXE_SUFFIX));
    if !program.exists() {
        let install =
            format!("install --locked --debug cargo-semver-checks@{SEMVER_CHECKS} --root");
        run(cargo(&install).arg(&tools))?;
    }
    run(Command::new(program)
        .current_dir(workspace::root())
        .args([
            "semver-checks",
            "--package",
            "foothold-core",
            "--release-type",
            "patch",
            "--baseline-root",
        ])
        .arg(unpack()?))
}
