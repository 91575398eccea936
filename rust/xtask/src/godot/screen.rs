//! A virtual screen, for the tests that click in the editor with a real mouse.

use std::process::Command;

use anyhow::Result;

const PROGRAMS: [&str; 3] = ["xvfb-run", "openbox", "xdotool"];
const PACKAGES: [&str; 8] =
    ["xvfb", "xauth", "openbox", "xdotool", "libgl1", "libgl1-mesa-dri", "libglx-mesa0", "libegl1"];

pub fn install() -> Result<()> {
    crate::apt::provide(&PROGRAMS, &PACKAGES)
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
