//! Unpacks Godot from a newer Debian suite into a private folder. It needs no root, and upgrades nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use indicatif::ProgressIterator;

use crate::workspace::{self, run};

/// The first suite with Godot 4.6.
const SUITE: &str = "forky";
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

/// The program for exported games. It lies beside the editor.
pub const TEMPLATE: &str = "godot-template-release";

pub fn install(folder: &Path, codename: &str) -> Result<PathBuf> {
    let root = folder.join("root");
    let ready = folder.join("ready");
    let godot = root.join("usr/bin/godot");
    if !ready.exists() || !godot.with_file_name(TEMPLATE).exists() {
        eprintln!("Installing Godot from Debian {SUITE} into {}", folder.display());
        workspace::fresh_folder(folder)?;
        let state = folder.join("apt");
        let packages = download(&state, codename)?;
        eprintln!("Unpacking {} packages", packages.len());
        for package in packages.iter().progress() {
            run(Command::new("dpkg-deb").arg("-x").arg(package).arg(&root))?;
        }
        fs::remove_dir_all(state)?;
        relocate(&root, &godot)?;
        fs::write(ready, "")?;
    }
    Ok(godot)
}

/// With a state of its own that lists nothing as installed, apt fetches every dependency, libc included.
fn download(state: &Path, codename: &str) -> Result<Vec<PathBuf>> {
    for folder in ["lists/partial", "cache/archives/partial", "none"] {
        fs::create_dir_all(state.join(folder))?;
    }
    let uris = Command::new("apt-get").args(["update", "--print-uris"]).output()?;
    let uris = String::from_utf8_lossy(&uris.stdout);
    let mirror =
        mirror_in(&uris, codename).context("apt has no Debian mirror among its sources")?;
    fs::write(
        state.join("sources.list"),
        format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n"),
    )?;
    fs::write(state.join("status"), "")?;
    // The system's hooks would try to change the system's files.
    fs::write(
        state.join("apt.conf"),
        "#clear APT::Update::Pre-Invoke;\n#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n",
    )?;
    let apt = |arguments: &str| {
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
        run(apt.args(arguments.split(' ')))
    };
    apt("update --error-on=any")?;
    apt(&format!(
        "install --yes --download-only --no-install-recommends godot {TEMPLATE} patchelf"
    ))?;
    let mut files = workspace::files_in(&state.join("cache/archives"))?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "deb"));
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

/// Points the program at its own libraries. A wrapper script would spoil `OS.get_executable_path()`.
fn relocate(root: &Path, godot: &Path) -> Result<()> {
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
    for program in [godot, &godot.with_file_name(TEMPLATE)] {
        run(patchelf().arg("--set-interpreter").arg(loader).arg(program))?;
        run(patchelf().args(["--force-rpath", "--set-rpath", &search_path]).arg(program))?;
    }
    // A library with a search path of its own would ignore the program's.
    named("libpulse").try_for_each(|library| run(patchelf().arg("--remove-rpath").arg(library)))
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
