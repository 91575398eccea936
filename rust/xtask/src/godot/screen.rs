//! A virtual screen, for the tests that click in the editor with a real mouse.

use std::process::Command;

use anyhow::{Context, Result};

use crate::workspace::run;

const PROGRAMS: [&str; 3] = ["xvfb-run", "openbox", "xdotool"];
const PACKAGES: [&str; 8] =
    ["xvfb", "xauth", "openbox", "xdotool", "libgl1", "libgl1-mesa-dri", "libglx-mesa0", "libegl1"];

/// Installs the programs if they are missing. An X server does not run from an unpacked folder, so that needs root.
pub fn install() -> Result<()> {
    if PROGRAMS.iter().all(|program| which::which(program).is_ok()) {
        return Ok(());
    }
    eprintln!("Installing a virtual screen");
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
        .and_then(|()| {
            apt(&[&["install", "--yes", "--no-install-recommends"], &PACKAGES[..]].concat())
        })
        .with_context(|| {
            format!("the tests with a mouse need these packages: install {}", PACKAGES.join(" "))
        })
}

/// `command` on a screen of its own. Without a window manager the editor is drawn cropped.
pub fn around(command: &Command) -> Command {
    let mut wrapped = Command::new("xvfb-run");
    wrapped.args([
        "--auto-servernum",
        "--server-args=-screen 0 1280x720x24",
        "sh",
        "-c",
        r#"openbox >/dev/null 2>&1 & sleep 1; exec timeout 280 "$@""#,
        "sh",
    ]);
    wrapped.arg(command.get_program()).args(command.get_args());
    wrapped.args(["--maximized", "--audio-driver", "Dummy", "--rendering-driver", "opengl3"]);
    wrapped.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    wrapped
}
