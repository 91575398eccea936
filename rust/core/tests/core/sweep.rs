//! Maps by their numbers, over presets, styles and random settings. `FOOTHOLD_SWEEP=FIRST..END` chooses which.

use std::ops::Range;
use std::panic::catch_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foothold_core::pilot::{Progress, Rehearsal};
use foothold_core::proof::prove_in_view;
use foothold_core::settings::PRESET_NAMES;
use foothold_core::{GenerationConfig, JumpProfile, Style, fit_config, generate, review};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::preset;
use crate::properties::{configs, profiles, seeded};

/// So many maps in a row share a jump.
const BATCH: usize = 100;

fn drawn<T: Strategy>(strategy: T, number: usize) -> impl Iterator<Item = T::Value> {
    let mut runner =
        TestRunner::new(ProptestConfig { rng_seed: RngSeed::Fixed(number as u64), ..seeded(1) });
    std::iter::repeat_with(move || strategy.new_tree(&mut runner).unwrap().current())
}

/// Of 30 batches, 24 have a preset with each style's defaults, 5 a preset with random settings, and 1 a random jump too.
fn settings(number: usize) -> (GenerationConfig, JumpProfile) {
    let batch = number / BATCH;
    let profile = match batch % 30 {
        29 => drawn(profiles(), batch)
            .find(|profile| review(&Default::default(), profile).is_ok())
            .unwrap(),
        _ => preset(PRESET_NAMES[(batch + batch / 30) % PRESET_NAMES.len()]),
    };
    let config = match batch % 30 {
        ..24 => {
            let (style, difficulty) =
                (Style::ALL[number % Style::ALL.len()], (number % 11) as f64 / 10.0);
            fit_config(&GenerationConfig { style, difficulty, ..Default::default() }, &profile)
                .unwrap()
        }
        _ => drawn(configs(), number).find(|config| review(config, &profile).is_ok()).unwrap(),
    };
    (config, profile)
}

/// It is generated, proven again, and played to the goal by the bot, without an engine.
pub fn assert_holds(config: &GenerationConfig, profile: &JumpProfile, seed: i64) {
    let map = generate(config, profile, seed).unwrap();
    prove_in_view(map.level(), map.profile(), map.view_size()).unwrap();
    let (mut run, mut ticks) = (Rehearsal::new(&map), 0..1_000_000);
    let end = ticks.find_map(|_| Some(run.tick(&map)).filter(|now| *now != Progress::Underway));
    assert_eq!(end, Some(Progress::Arrived), "at {:?}", run.position());
    assert_eq!(run.pilot().missed_moves(), 0, "missed moves");
}

fn sweep(numbers: Range<usize>) -> usize {
    let (next, failures) = (AtomicUsize::new(numbers.start), AtomicUsize::new(0));
    let work = || {
        let firsts = std::iter::repeat_with(|| next.fetch_add(BATCH, Relaxed));
        for number in
            firsts.flat_map(|first| first..first + BATCH).take_while(|number| *number < numbers.end)
        {
            let (config, profile) = settings(number);
            if catch_unwind(|| assert_holds(&config, &profile, number as i64)).is_err() {
                failures.fetch_add(1, Relaxed);
                println!("FAILED {}", serde_json::json!([number, config, profile]));
            }
        }
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| (0..cores).for_each(|_| drop(scope.spawn(work))));
    failures.into_inner()
}

#[test]
fn every_map_is_generated_and_finished() {
    let range = std::env::var("FOOTHOLD_SWEEP").unwrap_or("0..3000".into());
    let (first, end) = range.split_once("..").unwrap();
    assert_eq!(sweep(first.parse().unwrap()..end.parse().unwrap()), 0, "failures");
}
