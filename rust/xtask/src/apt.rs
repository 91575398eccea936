//! Installs programs that do not run from an unpacked folder. That needs root or sudo.

use std::process::Command;

use anyhow::{Context, Result};

use crate::workspace::run;

/// Installs `packages` unless all of `programs` are there.
pub fn provide(programs: &[&str], packages: &[&str]) -> Result<()> {
    if programs.iter().all(|program| which::which(program).is_ok()) {
        return Ok(());
    }
    eprintln!("Installing {}", packages.join(" "));
    let apt = |arguments: &[&str]| {
        let as_user = |prefix: &[&str]| {
            run(Command::new(prefix[0])
                .args(&prefix[1..])
                .args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"])
                .args(arguments))
        };
        as_user(&["env"]).or_else(|_| as_user(&["sudo", "--non-interactive", "env"]))
    };
    apt(&["update"])
        .and_then(|()| apt(&[&["install", "--yes", "--no-install-recommends"], packages].concat()))
        .with_context(|| {
            format!("this needs {}: install {}", programs.join(", "), packages.join(" "))
        })
}
