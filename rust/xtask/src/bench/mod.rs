//! The benchmarks. Those that need the engine are in `tests/bench`.

mod lengths;
mod release;

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;
use foothold_core::dungeon::{self, DungeonConfig, View};
use foothold_core::{GenerationConfig, JumpProfile, check::check, generate};
use peak_alloc::PeakAlloc;

use crate::godot::Godot;
use crate::project::{self, Library};
use crate::workspace::{self, cargo, output_of};

const IN_GODOT: [&str; 8] =
    ["stages", "presets", "tension", "worker", "growth", "runs", "learning", "checking"];
pub const PARTS: [&str; 15] = [
    "stages",
    "presets",
    "tension",
    "growth",
    "runs",
    "learning",
    "checking",
    "lengths",
    "worker",
    "release",
    "cancelling",
    "slices",
    "dungeons",
    "memory",
    "cores",
];

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// With no parts named, it runs them all.
pub fn run(parts: &[String]) -> Result<()> {
    let is_wanted = |part: &&str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    if IN_GODOT.iter().any(is_wanted) {
        let godot = Godot::find()?;
        let library = Library { release: true, ..Library::WITH_TESTS };
        let project = project::scratch_copy(&godot, "tests", "bench", library)?;
        for part in IN_GODOT.into_iter().filter(is_wanted) {
            let run = godot.script(&project, &format!("bench/{part}.gd"), &[]);
            run.within(Duration::from_secs(1800)).finish()?.into_result()?;
        }
    }
    type Benchmark = fn() -> Result<()>;
    let without_godot: [(&str, Benchmark); 7] = [
        ("release", release::compare),
        ("lengths", lengths::growth),
        ("cancelling", lengths::cancelling),
        ("slices", lengths::slices),
        ("dungeons", dungeons),
        ("memory", memory),
        ("cores", cores),
    ];
    without_godot
        .into_iter()
        .filter(|(name, _)| is_wanted(name))
        .try_for_each(|(_, benchmark)| benchmark())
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

fn dungeons() -> Result<()> {
    println!("Dungeons of 20 and 200 rooms, in ms: the medians, their ratio, and the slowest");
    let sides = ["floaty", "snappy", "classic", "floaty_double"].map(|preset| (View::Side, preset));
    for (view, preset) in sides.into_iter().chain([(View::TopDown, "floaty")]) {
        let profile = JumpProfile::preset(preset)?;
        let mut times = [Vec::new(), Vec::new()];
        for (seed, size) in (0..21).flat_map(|seed| [(seed, 0), (seed, 1)]) {
            let config = DungeonConfig { view, room_count: [20, 200][size], ..Default::default() };
            let began = Instant::now();
            dungeon::generate(&config, &profile, &Default::default(), seed)?;
            times[size].push(began.elapsed().as_secs_f64() * 1000.0);
        }
        let slowest = times[1].iter().copied().fold(0.0, f64::max);
        let [small, large] = times.map(median);
        println!(
            "{:9} {preset:14} {small:7.1} {large:7.1} {:5.1} {slowest:7.0}",
            view.name(),
            large / small
        );
    }
    Ok(())
}

fn memory() -> Result<()> {
    println!(
        "The heap's peak in kB, as medians\n{:>8} {:>10} {:>10}",
        "tiles", "generate", "check"
    );
    for (length_tiles, rounds) in [(120, 201), (1200, 21), (12_000, 7)] {
        let config = GenerationConfig { length_tiles, ..Default::default() };
        let profile = JumpProfile::default();
        let mut generating = Vec::new();
        let mut checking = Vec::new();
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
