//! The formatters and linters, for Rust and for GDScript.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::report::Report;
use crate::workspace::{self, cargo, run};

const GDTOOLKIT: &str = "4.5.0";

pub fn rust() -> Report {
    let mut report = Report::default();
    report.check("rustfmt", run(&mut cargo("fmt --all --check")));
    report.check(
        "clippy",
        run(&mut cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings")),
    );
    // An exported game's library has no tools, and one for the web has no threads.
    // Godot's crates keep their feature, so that they are not checked a second time.
    let barest = "clippy --locked --package foothold-godot --no-default-features --features godot/register-docs -- -D warnings";
    report.check("clippy with no features", run(&mut cargo(barest)));
    report.check("imports", crate::layers::check());
    report
}

pub fn gdscript() -> Report {
    let mut report = Report::default();
    report.check("gdformat", gdtoolkit("gdformat", &["--check", "--diff"]));
    report.check("gdlint", gdtoolkit("gdlint", &[]));
    report
}

/// The GDScript files under one of the repository's folders.
pub fn scripts_in(folder: &str) -> Result<Vec<PathBuf>> {
    let mut files = workspace::files_in(&workspace::root().join(folder))?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "gd"));
    Ok(files)
}

fn gdtoolkit(tool: &str, arguments: &[&str]) -> Result<()> {
    let scripts =
        [scripts_in("addons/foothold")?, scripts_in("godot_project")?, scripts_in("tests")?]
            .concat();
    run(Command::new(gdtoolkit_programs()?.join(tool))
        .current_dir(workspace::root())
        .args(arguments)
        .args(scripts))
}

/// Installs gdtoolkit into a virtual environment of its own, once.
fn gdtoolkit_programs() -> Result<PathBuf> {
    let environment = workspace::cache().join(format!("gdtoolkit-{GDTOOLKIT}"));
    let programs = environment.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let ready = environment.join("ready");
    if !ready.exists() {
        eprintln!("Installing gdtoolkit into {}", environment.display());
        let python = which::which("python3").or_else(|_| which::which("python"));
        let python = python.context("gdlint and gdformat need Python 3: install it")?;
        run(Command::new(python).args(["-m", "venv", "--clear"]).arg(&environment))
            .context("Python can't make a virtual environment: on Debian, install python3-venv")?;
        run(Command::new(programs.join("python")).args([
            "-m",
            "pip",
            "install",
            "--quiet",
            &format!("gdtoolkit=={GDTOOLKIT}"),
        ]))?;
        std::fs::write(ready, "")?;
    }
    Ok(programs)
}
