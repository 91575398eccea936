//! Long plays in Godot. Their scripts are in `tests/`.

use std::time::Duration;

use anyhow::Result;

use crate::godot::Godot;
use crate::parallel::{cores, in_parallel};
use crate::project::{self, Library};

pub fn run(tiles: u32) -> Result<()> {
    let godot = Godot::find()?;
    let project = project::scratch_copy(
        &godot,
        "tests",
        "soak-run",
        Library { release: true, ..Library::WITH_TESTS },
    )?;
    let run = godot.script(&project, "soak_run.gd", &[&tiles.to_string()]);
    run.within(Duration::from_secs(600 + u64::from(tiles) / 20)).finish()?.conclude()
}

pub fn stages(maps: u32, first_seed: u32, mode: &str) -> Result<()> {
    let godot = Godot::find()?;
    let project = project::scratch_copy(
        &godot,
        "tests",
        "soak",
        Library { release: true, ..Library::WITH_TESTS },
    )?;
    let first = u64::from(first_seed);
    let end = u64::from(first_seed) + u64::from(maps);
    let batch = (maps as usize).div_ceil(cores()).min(100);
    let batches =
        (first..end).step_by(batch).map(|from| format!("{from}..{}", end.min(from + batch as u64)));
    let report = in_parallel(batches.collect(), |seeds| {
        // Six ticks a frame take less time than one.
        let report = godot
            .headless(&project, &["--fixed-fps", "10", "--script", "soak.gd", "--", seeds, mode])
            .until_done()
            .within(Duration::from_secs(1800))
            .finish()?;
        println!("seeds {seeds}: {} finished", report.passed);
        Ok(report)
    });
    println!("{maps} maps played, {} finished with every check met", report.passed);
    report.conclude()
}
