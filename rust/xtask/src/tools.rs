//! Installs tools from PyPI and conda-forge, each into a folder of its own in the cache.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::workspace::{self, run};

/// Installs packages such as `gdtoolkit==4.5.0` once, and gives the folder of their programs.
pub fn from_pypi(packages: &[&str]) -> Result<PathBuf> {
    let environment = workspace::cache().join(packages.join("-").replace("==", "-"));
    let programs = environment.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let ready = environment.join("ready");
    if !ready.exists() {
        eprintln!("Installing {} into {}", packages.join(" "), environment.display());
        let python = which::which("python3").or_else(|_| which::which("python"));
        let python =
            python.with_context(|| format!("{} needs Python 3: install it", packages[0]))?;
        run(Command::new(python).args(["-m", "venv", "--clear"]).arg(&environment))
            .context("Python can't make a virtual environment: on Debian, install python3-venv")?;
        let install = ["-m", "pip", "install", "--quiet"];
        run(Command::new(programs.join("python")).args(install).args(packages))?;
        fs::write(ready, "")?;
    }
    Ok(programs)
}

/// Installs a package such as `binaryen=121` once, and gives its prefix.
pub fn from_conda_forge(package: &str, options: &[&str]) -> Result<PathBuf> {
    let prefix = workspace::cache().join(package.replace('=', "-"));
    let ready = prefix.join("ready");
    if !ready.exists() {
        eprintln!("Installing {package} into {}", prefix.display());
        let create = ["create", "--quiet", "--yes", "--channel", "conda-forge", "--prefix"];
        run(Command::new("micromamba").args(create).arg(&prefix).args(options).arg(package))?;
        fs::write(ready, "")?;
    }
    Ok(prefix)
}

/// Lets a command find the programs in a folder before any others.
pub fn put_on_path(command: &mut Command, folder: PathBuf) -> Result<()> {
    let path: OsString = env::var_os("PATH").unwrap_or_default();
    command.env("PATH", env::join_paths([folder].into_iter().chain(env::split_paths(&path)))?);
    Ok(())
}

/// Gives a command the compiler for the web.
pub fn add_emscripten(command: &mut Command) -> Result<()> {
    put_on_path(command, from_conda_forge("emscripten=4.0.9", &[])?.join("bin"))?;
    // The Binaryen that comes with that package is too old for an optimised link.
    command.env("EM_BINARYEN_ROOT", from_conda_forge("binaryen=121", &[])?);
    Ok(())
}
