//! The formatters and linters, for Rust and for GDScript.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::report::Report;
use crate::tools;
use crate::workspace::{self, cargo, run};

const GDTOOLKIT: &str = "gdtoolkit==4.5.0";

pub fn rust() -> Report {
    let mut report = Report::default();
    report.check("rustfmt", run(&mut cargo("fmt --all --check")));
    // The feature `web` excludes those for threads, and adds no code of Foothold's.
    let fullest =
        "clippy --locked --workspace --all-targets --features foothold-godot/itest -- -D warnings";
    report.check("clippy", run(&mut cargo(fullest)));
    // An exported game's library has no tools, and one for the web has no threads.
    // Godot's crates keep their features, so that they are not checked a second time.
    let barest = "clippy --locked --package foothold-godot --no-default-features --features godot/register-docs,threaded-loading -- -D warnings";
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
    run(Command::new(tools::from_pypi(&[GDTOOLKIT])?.join(tool))
        .current_dir(workspace::root())
        .args(arguments)
        .args(scripts))
}
