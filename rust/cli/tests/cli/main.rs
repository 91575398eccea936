//! The `foothold` command, run as a user would.
#![allow(clippy::unwrap_used)]

mod check;
mod dungeon;
mod generate;
mod learn;
mod sweep;

use std::path::Path;
use std::process::Command;

#[test]
fn the_flags_are_those_that_scripts_may_count_on() {
    let flags_of = |command: &str| {
        let help = foothold(Path::new("."), [command, "--help"]).1;
        let flags = help.lines().filter_map(|line| line.trim().split(' ').next());
        format!(
            "{command} {}",
            flags.filter(|word| word.starts_with("--")).collect::<Vec<_>>().join(" ")
        )
    };
    let listed: Vec<&str> = include_str!("flags.txt").lines().collect();
    assert_eq!(listed, ["generate", "check", "sweep", "dungeon", "learn"].map(flags_of));
}

/// The exit code, and what was printed to standard output and to standard error.
fn foothold<'a>(
    folder: &Path,
    arguments: impl IntoIterator<Item = &'a str>,
) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_foothold"));
    let output = command.current_dir(folder).args(arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}
