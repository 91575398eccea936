//! Runs Debian's Godot for arm64 under qemu.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{FAST_PLAY, TIME_LIMIT, project_with};
use crate::apt;
use crate::godot::{Godot, Run, debian};
use crate::project::Library;
use crate::report::Report;
use crate::system::System;

const QEMU: &str = "qemu-aarch64";

pub fn check() -> Result<Report> {
    apt::provide(&[QEMU], &["qemu-user"])?;
    let root = debian::install_for_arm64()?;
    let programs = root.join("usr/bin");
    let godot = Godot::find()?;
    let libraries =
        [true, false].map(|for_editor| Library::released(System::LinuxArm64, for_editor));
    let project = project_with(&godot, &libraries)?;
    let emulated = |program: &Path, folder: &Path| {
        let mut qemu = Command::new(QEMU);
        qemu.current_dir(folder)
            .arg("-L")
            .arg(&root)
            .arg(program)
            .arg("--headless")
            .args(FAST_PLAY);
        Run::of(qemu).until_done().within(TIME_LIMIT).finish()
    };
    let mut report = Report::default();
    report.merge("the editor's library", emulated(&programs.join("godot"), &project));
    let game = godot.export(&project, System::LinuxArm64, &programs.join(debian::TEMPLATE))?;
    report.merge("the exported game", emulated(&game, &game.with_file_name("")));
    Ok(report)
}
