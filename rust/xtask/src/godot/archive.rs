//! Downloads from a suite of the system's Debian mirror, without root and without changing the system.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use indicatif::ProgressIterator;
use tempfile::TempDir;

use crate::workspace::{self, run};

const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

/// The name of this Debian release, if the system is one.
pub fn codename() -> Option<String> {
    let release = fs::read_to_string("/etc/os-release").ok()?;
    let field = |name: &str| {
        release
            .lines()
            .find_map(|line| line.strip_prefix(name))
            .map(|value| value.trim_matches('"'))
    };
    (field("ID=")? == "debian").then(|| field("VERSION_CODENAME=").unwrap_or_default().to_owned())
}

/// An apt with a state of its own, which lists nothing as installed.
pub struct Archive {
    state: TempDir,
}

impl Archive {
    /// `kind` is `deb` or `deb-src`. Without an architecture, it is the system's own.
    pub fn open(kind: &str, suite: &str, architecture: Option<&str>) -> Result<Self> {
        fs::create_dir_all(workspace::cache())?;
        let archive = Self { state: tempfile::tempdir_in(workspace::cache())? };
        let state = archive.state.path();
        for folder in ["lists/partial", "cache/archives/partial", "none"] {
            fs::create_dir_all(state.join(folder))?;
        }
        let codename =
            codename().context("this needs Debian: run it there, or in its container")?;
        let uris = Command::new("apt-get").args(["update", "--print-uris"]).output()?;
        let uris = String::from_utf8_lossy(&uris.stdout);
        let mirror =
            mirror_in(&uris, &codename).context("apt has no Debian mirror among its sources")?;
        let source = format!("{kind} [signed-by={KEYRING}] {mirror} {suite} main\n");
        fs::write(state.join("sources.list"), source)?;
        fs::write(state.join("status"), "")?;
        // The system's hooks would try to change the system's files.
        let mut settings = "#clear APT::Update::Pre-Invoke;\n#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n".to_owned();
        if let Some(name) = architecture {
            settings += &format!("#clear APT::Architectures;\nAPT::Architecture \"{name}\";\n");
        }
        fs::write(state.join("apt.conf"), settings)?;
        archive.apt(&["update", "--error-on=any"])?;
        Ok(archive)
    }

    /// Unpacks packages with every dependency, libc included.
    pub fn unpack(&self, packages: &[&str], root: &Path) -> Result<()> {
        let install = ["install", "--yes", "--download-only", "--no-install-recommends"];
        self.apt(&[&install, packages].concat())?;
        let files = files_ending_in(&self.state.path().join("cache/archives"), "deb")?;
        eprintln!("Unpacking {} packages", files.len());
        let unpack = |file| run(Command::new("dpkg-deb").arg("-x").arg(file).arg(root));
        files.iter().progress().try_for_each(unpack)
    }

    /// Unpacks a source package, with Debian's patches, into a folder that does not exist yet.
    pub fn unpack_source(&self, package: &str, folder: &Path) -> Result<()> {
        self.apt(&["source", "--download-only", package])?;
        for description in files_ending_in(self.state.path(), "dsc")? {
            // Apt has checked the files against the archive's signature.
            let extract = ["--no-check", "--no-copy", "-q", "-x"];
            run(Command::new("dpkg-source").args(extract).arg(&description).arg(folder))?;
            fs::remove_file(description)?;
        }
        Ok(())
    }

    fn apt(&self, arguments: &[&str]) -> Result<()> {
        let state = self.state.path();
        let mut apt = Command::new("apt-get");
        for (option, path) in [
            ("Dir::Etc::sourcelist", "sources.list"),
            ("Dir::Etc::sourceparts", "none"),
            ("Dir::Etc::preferencesparts", "none"),
            ("Dir::State", ""),
            ("Dir::State::lists", "lists"),
            ("Dir::State::status", "status"),
            ("Dir::Cache", "cache"),
        ] {
            apt.arg("-o").arg(format!("{option}={}", state.join(path).display()));
        }
        // Under root, apt would download as a user who can't write to the cache.
        apt.args(["-o", "APT::Sandbox::User=root", "-o", "Debug::NoLocking=1", "-c"])
            .arg(state.join("apt.conf"));
        run(apt.current_dir(state).args(arguments))
    }
}

fn files_ending_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut files = workspace::files_in(folder)?;
    files.retain(|file| file.extension().is_some_and(|own| own == extension));
    Ok(files)
}

fn mirror_in<'a>(uris: &'a str, codename: &str) -> Option<&'a str> {
    let before = |marker: &str| {
        uris.lines().find_map(|line| Some(line.strip_prefix('\'')?.split_once(marker)?.0))
    };
    [codename, "stable", "testing", "unstable", "sid"]
        .iter()
        .find_map(|suite| before(&format!("/dists/{suite}/")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_mirror_is_the_one_of_the_main_suite() {
        let uris = "'http://example.org/security/dists/bookworm-security/InRelease' a 0\n\
                    'http://example.org/debian/dists/bookworm/InRelease' b 0\n";
        assert_eq!(super::mirror_in(uris, "bookworm"), Some("http://example.org/debian"));
        assert_eq!(super::mirror_in(uris, "trixie"), None);
    }
}
