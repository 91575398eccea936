//! What long stages cost, for presets and for characters that are hard to build for.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use foothold_core::cancel::Cancellation;
use foothold_core::settings::PRESET_NAMES;
use foothold_core::{GenerationConfig, JumpProfile, Style, generate};

use super::median;

const LENGTHS: [i64; 3] = [300, 3000, 30_000];
const SEEDS: i64 = 3;
/// In tiles of 16 px: a fixed jump, Godot's script template, and a fast body that slides.
const AWKWARD: [(&str, &str); 3] = [
    (
        "fixed",
        r#"{"run_speed": 8.125, "jump_speed": 18.75, "gravity": 61.25, "jump_cut": 1, "body_size": [0.625, 0.625]}"#,
    ),
    (
        "template",
        r#"{"run_speed": 18.75, "jump_speed": 25, "gravity": 61.25, "jump_cut": 1, "body_size": [1, 1]}"#,
    ),
    (
        "slippery",
        r#"{"run_speed": 22, "jump_speed": 24, "gravity": 49, "acceleration": 10, "air_acceleration": 20}"#,
    ),
];

fn characters() -> Result<Vec<(&'static str, JumpProfile)>> {
    let presets = PRESET_NAMES.into_iter().map(|name| Ok((name, JumpProfile::preset(name)?)));
    let awkward = AWKWARD.map(|(name, json)| Ok((name, JumpProfile::from_json(json.as_bytes())?)));
    presets.chain(awkward).collect()
}

/// On a new thread, as for `generate_async()`.
fn milliseconds(config: &GenerationConfig, profile: &JumpProfile, seed: i64) -> Result<f64> {
    let began = Instant::now();
    std::thread::scope(|scope| scope.spawn(|| generate(config, profile, seed)).join())
        .map_err(|_| anyhow!("seed {seed} panicked"))??;
    Ok(began.elapsed().as_secs_f64() * 1000.0)
}

pub fn growth() -> Result<()> {
    println!("Generating {LENGTHS:?} tiles on a new thread: the means in ms, and their ratios");
    for (name, profile) in characters()? {
        for style in Style::ALL {
            let mut means = [0.0; LENGTHS.len()];
            for seed in 0..SEEDS {
                for (mean, length_tiles) in means.iter_mut().zip(LENGTHS) {
                    let config = GenerationConfig { length_tiles, style, ..Default::default() };
                    *mean += milliseconds(&config, &profile, seed)? / SEEDS as f64;
                }
            }
            let [short, middle, long] = means;
            println!(
                "{name:15} {:7} {short:7.1} {middle:7.1} {long:7.1} {:5.1} {:5.1}",
                style.name(),
                middle / short,
                long / middle
            );
        }
    }
    Ok(())
}

pub fn cancelling() -> Result<()> {
    const MOMENTS: u32 = 40;
    println!("From cancelling 30,000 tiles to the thread's end, in ms: the median and the longest");
    for (name, profile) in characters()? {
        let mut delays = Vec::new();
        for moment in 0..MOMENTS {
            let style = Style::ALL[moment as usize % Style::ALL.len()];
            let config = GenerationConfig { length_tiles: 30_000, style, ..Default::default() };
            let cancellation = Cancellation::default();
            let cancelled_at = std::thread::scope(|scope| {
                scope.spawn(|| cancellation.run(|| generate(&config, &profile, 1).is_ok()));
                std::thread::sleep(Duration::from_millis(4) * moment);
                cancellation.cancel();
                Instant::now()
            });
            delays.push(cancelled_at.elapsed().as_secs_f64() * 1000.0);
        }
        let longest = delays.iter().copied().fold(0.0, f64::max);
        println!("{name:15} {:6.1} {longest:6.1}", median(delays));
    }
    Ok(())
}
