//! Finds or installs Godot, and runs it.

mod archive;
pub mod debian;
mod export;
pub mod log;
mod official;
mod run;
pub mod screen;
pub mod template;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::workspace;
pub use run::{Run, check_that_leaks_are_named};

/// The first release with TileMapLayer.
const OLDEST_MINOR: u32 = 3;

pub struct Godot(PathBuf);

impl Godot {
    /// `$GODOT`, then the release in `$FOOTHOLD_GODOT_RELEASE`, then PATH, and otherwise a copy in the cache.
    pub fn find() -> Result<Self> {
        if let Some(named) = env::var_os("GODOT").filter(|named| !named.is_empty()) {
            let found = which::which(&named).map_err(anyhow::Error::from).and_then(Self::checked);
            return found.with_context(|| {
                format!("$GODOT ({}) is not Godot 4.{OLDEST_MINOR} or later: point it at the editor's program, or unset it", named.display())
            });
        }
        let on_path = ["godot", "godot4", "Godot"]
            .iter()
            .find_map(|name| Self::checked(which::which(name).ok()?).ok());
        let release = env::var("FOOTHOLD_GODOT_RELEASE").ok().filter(|name| !name.is_empty());
        if let Some(godot) = on_path.filter(|_| release.is_none()) {
            return Ok(godot);
        }
        let installed = if release.is_none() && archive::codename().is_some() {
            debian::install()
        } else {
            let release = release.as_deref().unwrap_or(official::RELEASE);
            official::install(&workspace::cache(), &official::mirror(), release)
        };
        installed
            .and_then(Self::checked)
            .context("Godot can't be installed: install Godot 4 yourself, and set $GODOT to it")
    }

    pub fn program(&self) -> &Path {
        &self.0
    }

    /// `$GODOT_TEMPLATE`, or else the Linux release template of a Godot from Debian.
    pub fn release_template(&self) -> Option<PathBuf> {
        let beside = self.0.with_file_name(debian::TEMPLATE);
        env::var_os("GODOT_TEMPLATE").map(PathBuf::from).or(beside.exists().then_some(beside))
    }

    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.0);
        // With backtraces on, a debug build of gdext records one at every borrow.
        command.env("RUST_LIB_BACKTRACE", "0").arg("--path").arg(project);
        command
    }

    fn checked(program: PathBuf) -> Result<Self> {
        let output = Command::new(&program).args(["--headless", "--version"]).output()?;
        let version = String::from_utf8_lossy(&output.stdout);
        ensure!(version.lines().any(is_supported), "its version is {:?}", version.trim());
        Ok(Self(program))
    }
}

fn is_supported(version: &str) -> bool {
    let minor =
        version.strip_prefix("4.").and_then(|rest| rest.split('.').next()?.parse::<u32>().ok());
    minor.is_some_and(|minor| minor >= OLDEST_MINOR)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_godot_4_3_and_later_is_taken() {
        let versions =
            ["3.2.3.stable", "4.2.2.stable", "4.3.stable.official", "4.10.1.stable", "bash"];
        assert_eq!(versions.map(super::is_supported), [false, false, true, true, false]);
    }
}
