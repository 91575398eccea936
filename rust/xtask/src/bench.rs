//! The benchmarks. Those that need the engine are in `tests/bench`.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;
use foothold_core::{GenerationConfig, JumpProfile, check::check, generate};
use peak_alloc::PeakAlloc;

use crate::godot::Godot;
use crate::project::{self, Library};
use crate::test::WITH_TESTS;
use crate::workspace::{self, cargo, output_of};

const IN_GODOT: [&str; 5] = ["stages", "presets", "growth", "runs", "dungeons"];
pub const PARTS: [&str; 7] = ["stages", "presets", "growth", "runs", "dungeons", "memory", "cores"];

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// With no parts named, it runs them all.
pub fn run(parts: &[String]) -> Result<()> {
    let is_wanted = |part: &&str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    if IN_GODOT.iter().any(is_wanted) {
        let (godot, library) = (Godot::find()?, Library { release: true, ..WITH_TESTS });
        let project = project::scratch_copy(&godot, "tests", "bench", library)?;
        for part in IN_GODOT.into_iter().filter(is_wanted) {
            let run = godot.script(&project, &format!("bench/{part}.gd"), &[]);
            run.within(Duration::from_secs(1800)).finish()?.into_result()?;
        }
    }
    is_wanted(&"memory").then(memory).transpose()?;
    is_wanted(&"cores").then(cores).transpose().map(drop)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// In kB, above what was in use before.
fn peak_of<T>(work: impl FnOnce() -> T) -> (T, f64) {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    (work(), (HEAP.peak_usage() - before) as f64 / 1000.0)
}

fn memory() -> Result<()> {
    println!(
        "The heap's peak in kB, as medians\n{:>8} {:>10} {:>10}",
        "tiles", "generate", "check"
    );
    for (length_tiles, rounds) in [(120, 201), (1200, 21), (12_000, 7)] {
        let (config, profile) =
            (GenerationConfig { length_tiles, ..Default::default() }, JumpProfile::default());
        let (mut generating, mut checking) = (Vec::new(), Vec::new());
        for seed in 0..rounds {
            let (map, peak) = peak_of(|| generate(&config, &profile, seed));
            let map = map?;
            generating.push(peak);
            checking.push(peak_of(|| check(map.level(), &profile)).1);
        }
        println!("{length_tiles:>8} {:>10.0} {:>10.0}", median(generating), median(checking));
    }
    Ok(())
}

fn cores() -> Result<()> {
    workspace::run(&mut cargo("build --locked --release --package foothold-cli"))?;
    let folder = project::scratch_folder("sweep")?;
    let seconds_on = |threads: &str| -> Result<f64> {
        let mut sweep = Command::new(workspace::target().join("release/foothold"));
        sweep.current_dir(&folder).args(["sweep", "--count", "3000", "--threads", threads]);
        let began = Instant::now();
        output_of(&mut sweep).map(|_| began.elapsed().as_secs_f64())
    };
    let ratios = (0..5).map(|_| Ok(seconds_on("1")? / seconds_on("2")?)).collect::<Result<_>>()?;
    println!(
        "A sweep of 3,000 stages is {:.2} times as fast on two cores as on one",
        median(ratios)
    );
    Ok(())
}
