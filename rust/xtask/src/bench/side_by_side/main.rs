//! Generates the same seeds with the release and with the present core, in turns.

use std::time::Instant;

/// The seconds that one call of `generate` takes.
macro_rules! seconds_in {
    ($core:ident, $preset:expr, $length:expr, $seed:expr) => {{
        let profile = $core::JumpProfile::preset($preset).expect("a preset");
        let config = $core::GenerationConfig { length_tiles: $length, ..Default::default() };
        let began = Instant::now();
        $core::generate(&config, &profile, $seed).expect("a stage");
        began.elapsed().as_secs_f64()
    }};
}

fn main() {
    const LENGTHS: [(i64, i64); 3] = [(120, 3000), (1200, 500), (12_000, 100)];
    println!("Generating one seed after another: the release's mean in ms, and ours ÷ that");
    println!("{:15} {:>14} {:>14} {:>14}", "tiles", LENGTHS[0].0, LENGTHS[1].0, LENGTHS[2].0);
    for preset in released::settings::PRESET_NAMES {
        print!("{preset:15}");
        for (length, seeds) in LENGTHS {
            let mut then = 0.0;
            let mut now = 0.0;
            for seed in 0..seeds {
                then += seconds_in!(released, preset, length, seed);
                now += seconds_in!(present, preset, length, seed);
            }
            print!(" {:8.2} {:5.2}", 1000.0 * then / seeds as f64, now / then);
        }
        println!();
    }
}
