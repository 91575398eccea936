//! What long stages cost, for presets and for characters that are hard to build for.

use std::time::{Duration, Instant};

use anyhow::Result;
use foothold_core::settings::{PRESET_NAMES, StageConfig, Stock};
use foothold_core::work::{self, Cancellation};
use foothold_core::{GenerationConfig, Generator, JumpProfile, Movement, Style};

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

async fn generate(
    generator: &Generator,
    config: &GenerationConfig,
    profile: &JumpProfile,
    seed: i64,
) -> Result<()> {
    generator
        .stage(&StageConfig::from(config), &Movement::from(profile), &Stock::default(), seed)
        .await?;
    Ok(())
}

/// With a new generator, as for a game's first map.
fn milliseconds(config: &GenerationConfig, profile: &JumpProfile, seed: i64) -> Result<f64> {
    let began = Instant::now();
    work::finish(generate(&Generator::default(), config, profile, seed))?;
    Ok(began.elapsed().as_secs_f64() * 1000.0)
}

pub fn growth() -> Result<()> {
    println!(
        "Generating {LENGTHS:?} tiles with a new generator: the means in ms, and their ratios"
    );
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
                scope.spawn(|| {
                    let generator = Generator::default();
                    generator.finish_unless_cancelled(
                        &cancellation,
                        generate(&generator, &config, &profile, 1),
                    )
                });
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

/// Without threads, a frame is held up for as long as one step takes.
pub fn slices() -> Result<()> {
    println!(
        "The longest step of a map in ms, over all styles: the first map of 120 tiles, and then {LENGTHS:?}"
    );
    for (name, profile) in characters()? {
        let generator = Generator::default();
        print!("{name:15}");
        for length_tiles in [120].into_iter().chain(LENGTHS) {
            let mut longest = Duration::ZERO;
            for style in Style::ALL {
                let config = GenerationConfig { length_tiles, style, ..Default::default() };
                let mut map = std::pin::pin!(generate(&generator, &config, &profile, 1));
                loop {
                    let began = Instant::now();
                    let outcome = work::step(map.as_mut());
                    longest = longest.max(began.elapsed());
                    if outcome.transpose()?.is_some() {
                        break;
                    }
                }
            }
            print!(" {:7.1}", longest.as_secs_f64() * 1000.0);
        }
        println!();
    }
    Ok(())
}
