//! Maps by their numbers, over presets, styles and random settings. `FOOTHOLD_SWEEP=FIRST..END` chooses which.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foothold_core::pilot::{Progress, Rehearsal};
use foothold_core::settings::{ALL_PRESET_NAMES, PRESET_NAMES, Stock};
use foothold_core::work::finish;
use foothold_core::{Blueprint, GenerationConfig, Generator, JumpProfile, Movement, Style};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::movements::movements;
use crate::preset;
use crate::properties::{configs, profiles, seeded};

/// So many maps in a row share a jump.
const BATCH: usize = 50;

fn drawn<T: Strategy>(strategy: T, number: usize) -> impl Iterator<Item = T::Value> {
    let mut runner =
        TestRunner::new(ProptestConfig { rng_seed: RngSeed::Fixed(number as u64), ..seeded(1) });
    std::iter::repeat_with(move || strategy.new_tree(&mut runner).unwrap().current())
}

/// Of 30 batches, 14 have a preset with each style's defaults, and 5 a preset with random settings.
/// 10 add random abilities to a preset, and 1 has a random jump and random settings too.
fn settings(generator: &Generator, number: usize) -> (GenerationConfig, Movement) {
    let batch = number / BATCH;
    let accepts = |config: &GenerationConfig, movement: &Movement| {
        generator.review(&config.into(), movement, &Stock::default()).is_ok()
    };
    let is_usable = |movement: &Movement| accepts(&Default::default(), movement);
    let released = || prop::sample::select(PRESET_NAMES.map(preset).to_vec());
    let movement = match batch % 30 {
        29 if batch % 60 == 29 => {
            drawn(profiles(), batch).map(|base| (&base).into()).find(is_usable)
        }
        29 => drawn(movements(profiles()), batch).find(is_usable),
        14..24 => drawn(movements(released()), batch).find(is_usable),
        _ => Movement::preset(ALL_PRESET_NAMES[(batch + batch / 30) % ALL_PRESET_NAMES.len()]).ok(),
    };
    let movement = movement.unwrap();
    let config = match batch % 30 {
        ..24 => {
            let (style, difficulty) =
                (Style::ALL[number % Style::ALL.len()], (number % 11) as f64 / 10.0);
            let config = GenerationConfig { style, difficulty, ..Default::default() };
            generator.fit_config(&config, &movement).unwrap()
        }
        _ => drawn(configs(), number).find(|config| accepts(config, &movement)).unwrap(),
    };
    (config, movement)
}

/// The bot plays it to the goal without an engine, with each press up to so many seconds off.
pub fn assert_finished(map: &Blueprint, timing_error: f64) {
    let (mut run, mut ticks) = (Rehearsal::new(map), 0..1_000_000);
    run.pilot().set_timing_error(timing_error);
    let end = ticks.find_map(|_| Some(run.tick(map)).filter(|now| *now != Progress::Underway));
    assert_eq!(end, Some(Progress::Arrived), "seed {} at {:?}", map.seed, run.position());
    assert_eq!(run.pilot().missed_moves(), 0, "missed moves with seed {}", map.seed);
}

/// It is generated, proven again, and played.
fn assert_holds_for(
    generator: &Generator,
    config: &GenerationConfig,
    movement: &Movement,
    seed: i64,
) {
    let map = finish(generator.stage(&config.into(), movement, &Stock::default(), seed)).unwrap();
    let judgement = generator.judge(map.level(), map.movement(), map.view_size(), &[]).unwrap();
    assert!(judgement.report.holds(), "{}", judgement.report.verdict());
    assert_finished(&map, 0.0);
}

pub fn assert_holds(config: &GenerationConfig, profile: &JumpProfile, seed: i64) {
    assert_holds_for(&Generator::default(), config, &profile.into(), seed);
}

fn sweep(numbers: Range<usize>) -> usize {
    let (next, failures) = (AtomicUsize::new(numbers.start), AtomicUsize::new(0));
    let work = || {
        let generator = Generator::default();
        let firsts = std::iter::repeat_with(|| next.fetch_add(BATCH, Relaxed));
        for number in
            firsts.flat_map(|first| first..first + BATCH).take_while(|number| *number < numbers.end)
        {
            let (config, movement) = settings(&generator, number);
            let check = || assert_holds_for(&generator, &config, &movement, number as i64);
            if catch_unwind(AssertUnwindSafe(check)).is_err() {
                failures.fetch_add(1, Relaxed);
                println!("FAILED [{number},{},{}]", serde_json::json!(config), movement.to_json());
            }
        }
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| (0..cores).for_each(|_| drop(scope.spawn(work))));
    failures.into_inner()
}

/// In each, one band of heights in a chain of wall jumps just reaches a one-way floor that the flights above and below it miss.
#[test]
fn a_chain_of_wall_jumps_is_not_caught_by_a_floor_on_its_way() {
    for number in [122_369, 158_970] {
        assert_eq!(sweep(number..number + 1), 0, "map {number}");
    }
}

#[test]
fn every_map_is_generated_and_finished() {
    let range = std::env::var("FOOTHOLD_SWEEP").unwrap_or("0..3000".into());
    let (first, end) = range.split_once("..").unwrap();
    assert_eq!(sweep(first.parse().unwrap()..end.parse().unwrap()), 0, "failures");
}
