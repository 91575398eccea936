//! Maps by their numbers, over presets, styles and random settings. `FOOTHOLD_SWEEP=FIRST..END` chooses which.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foothold_core::pilot::{Progress, Rehearsal};
use foothold_core::settings::{ALL_PRESET_NAMES, PRESET_NAMES, StageConfig, Stock};
use foothold_core::work::finish;
use foothold_core::{
    Blueprint, BodyShape, GenerationConfig, Generator, JumpProfile, Movement, Style, TileKind,
    beat_weights,
};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::movements::{Shares, movements};
use crate::preset;
use crate::properties::{PLAIN_BEATS, UNTIMED_BEATS, configs, profiles, seeded};
use crate::ways_past::assert_gets_past;

/// So many maps in a row share a jump.
const BATCH: usize = 50;

fn drawn<T: Strategy>(strategy: T, number: usize) -> impl Iterator<Item = T::Value> {
    let mut runner =
        TestRunner::new(ProptestConfig { rng_seed: RngSeed::Fixed(number as u64), ..seeded(1) });
    std::iter::repeat_with(move || strategy.new_tree(&mut runner).unwrap().current())
}

/// Of 30 batches, 14 have a preset with each style's defaults, and 5 a preset with random settings.
/// 10 add random abilities to a preset, and 1 has a random jump and random settings too.
fn settings(generator: &Generator, number: usize) -> (StageConfig, Movement) {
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
    ((&config).into(), movement)
}

/// The same with slopes, ladders and springs. Each batch has floor settings of its own, and two in three another body.
pub fn shaped_settings(generator: &Generator, number: usize) -> (StageConfig, Movement) {
    let shares = |number| {
        drawn(prop::collection::vec(0.0..1.0, 40), number).map(|shares| Shares(shares.into_iter()))
    };
    let (plain_config, plain_movement) = settings(generator, number);
    let accepts = |config: &StageConfig, movement: &Movement| {
        generator.review(config, movement, &Stock::default()).is_ok()
    };
    let movement = shares(number / BATCH)
        .map(|draw| with_shapes(draw, plain_movement.clone()))
        .find(|movement| accepts(&(&GenerationConfig::default()).into(), movement))
        .unwrap();

    let mut draw = shares(usize::MAX - number).next().unwrap();
    let mut config = plain_config.clone();
    config.slope_density = draw.within(0.1, 1.3).min(1.0);
    if draw.chance(0.2) {
        let added = TileKind::ALL.iter().filter(|kind| !kind.is_released());
        config.missing_kinds = added.copied().filter(|_| draw.chance(0.25)).collect();
    }
    for (name, _) in &beat_weights(&config)[PLAIN_BEATS..UNTIMED_BEATS] {
        if draw.chance(0.05) {
            config.base.beat_weights.insert((*name).into(), draw.within(0.0, 30.0));
        }
    }
    // Random settings were drawn for the other body, and may be refused for this one.
    if !accepts(&config, &movement) {
        config.base = GenerationConfig::default();
        config.style = config.base.style.into();
    }
    (config, movement)
}

/// The same with encounters and timed beats. Every other batch has slopes, ladders and springs too.
fn tense_settings(generator: &Generator, number: usize) -> (StageConfig, Movement) {
    let is_shaped = number / BATCH % 2 == 1;
    let (mut config, movement) =
        if is_shaped { shaped_settings } else { settings }(generator, number);
    config.encounter_density = (number % 7) as f64 / 6.0;
    config.timed_density = (number % 5) as f64 / 4.0;
    (config, movement)
}

fn with_shapes(mut draw: Shares, mut movement: Movement) -> Movement {
    let Movement { base, added, .. } = &mut movement;
    if draw.chance(0.67) {
        base.body_size = [draw.within(0.4, 1.6), draw.within(0.6, 2.2)];
        base.body_shape = if draw.chance(0.5) { BodyShape::Capsule } else { BodyShape::Box };
    }
    added.floor_max_angle = draw.sometimes(45.0, 28.0, 70.0);
    added.floor_snap_length = if draw.chance(0.6) { draw.within(0.03, 1.0) } else { 0.0 };
    added.floor_constant_speed = draw.chance(0.3);
    added.floor_stop_on_slope = draw.chance(0.8);
    added.floor_block_on_wall = draw.chance(0.8);
    added.slide_on_ceiling = draw.chance(0.8);
    if draw.chance(0.8) {
        added.climb_speed = draw.within(2.0, 9.0);
        added.climb_side_speed = draw.sometimes(-1.0, 0.0, 9.0);
        added.jumps_off_ladders = draw.chance(0.8);
        added.climbs_down_platforms = draw.chance(0.8);
    }
    if draw.chance(0.8) {
        added.spring_speed = (base.jump_speed * draw.within(1.2, 2.0)).min(225.0);
    }
    movement
}

/// The bot plays it to the goal without an engine, with each press up to so many seconds off.
pub fn assert_finished(map: &Blueprint, timing_error: f64) {
    let (mut run, mut ticks) = (Rehearsal::new(map), 0..1_000_000);
    run.pilot().set_timing_error(timing_error);
    let end = ticks.find_map(|_| Some(run.tick(map)).filter(|now| *now != Progress::Underway));
    if end != Some(Progress::Arrived) || run.pilot().missed_moves() > 0 {
        let path = format!("{}/unfinished_{}.json", env!("CARGO_TARGET_TMPDIR"), map.seed);
        std::fs::write(&path, map.to_json()).unwrap();
        println!("the map is in {path}");
    }
    assert_eq!(end, Some(Progress::Arrived), "seed {} at {:?}", map.seed, run.position());
    assert_eq!(run.pilot().missed_moves(), 0, "missed moves with seed {}", map.seed);
}

/// It is generated, proven again, and played.
pub fn assert_holds_for(
    generator: &Generator,
    config: &StageConfig,
    movement: &Movement,
    seed: i64,
) {
    let map = finish(generator.stage(config, movement, &Stock::default(), seed)).unwrap();
    let judgement = generator.judge(map.level(), map.movement(), map.view_size(), &[]).unwrap();
    assert!(judgement.report.holds(), "{}", judgement.report.verdict());
    assert_finished(&map, 0.0);
    if config.encounter_density + config.timed_density > 0.0 && map.level().boss.is_none() {
        assert_gets_past(
            &Blueprint::from_json(map.to_json().as_bytes()).unwrap(),
            seed as u64 * 37 % 300,
        );
    }
}

pub fn assert_holds(config: &GenerationConfig, profile: &JumpProfile, seed: i64) {
    assert_holds_for(&Generator::default(), &config.into(), &profile.into(), seed);
}

type Settings = fn(&Generator, usize) -> (StageConfig, Movement);

fn sweep(settings: Settings, numbers: Range<usize>) -> usize {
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
                let mut fields = serde_json::json!(config.base);
                fields["slope_density"] = config.slope_density.into();
                fields["encounter_density"] = config.encounter_density.into();
                fields["timed_density"] = config.timed_density.into();
                println!(
                    "FAILED [{number},{fields},{}] without {:?}",
                    movement.to_json(),
                    config.missing_kinds
                );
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
        assert_eq!(sweep(settings, number..number + 1), 0, "map {number}");
    }
}

fn assert_shaped_maps_hold(numbers: &[usize]) {
    for number in numbers {
        assert_eq!(sweep(shaped_settings, *number..number + 1), 0, "map {number}");
    }
}

#[test]
fn a_capsule_without_snapping_jumps_before_its_round_foot_leaves_the_floor() {
    assert_shaped_maps_hold(&[9855, 9881]);
}

#[test]
fn a_capsule_gets_clear_of_an_edge_before_it_turns_back_under_it() {
    assert_shaped_maps_hold(&[11_915]);
}

#[test]
fn a_jump_at_the_speed_of_a_climb_is_not_taken_for_a_hold_on_the_ladder() {
    assert_shaped_maps_hold(&[14_039, 148_456]);
}

#[test]
fn a_tall_capsule_lands_on_a_platform_while_its_head_is_in_another() {
    assert_shaped_maps_hold(&[16_214, 16_859]);
}

#[test]
fn a_capsule_does_not_jump_off_a_wall_that_only_its_round_end_is_beside() {
    assert_shaped_maps_hold(&[19_320, 19_329]);
}

#[test]
fn a_capsule_is_not_turned_aside_by_a_corner_that_a_box_passes_or_stops_at() {
    assert_shaped_maps_hold(&[24_023, 26_233, 47_333]);
}

#[test]
fn a_body_does_not_sink_into_the_seams_of_a_ramp() {
    assert_shaped_maps_hold(&[37_851, 38_518, 39_075, 151_383]);
}

#[test]
fn the_corner_of_a_platform_is_no_wall_to_a_capsule() {
    assert_shaped_maps_hold(&[32_325]);
}

#[test]
fn a_body_does_not_brake_off_the_ladder_that_it_catches() {
    assert_shaped_maps_hold(&[91_187]);
}

#[test]
fn a_wide_capsule_gets_over_the_corner_of_its_landing() {
    assert_shaped_maps_hold(&[116_966, 116_970]);
}

#[test]
fn a_dash_does_not_follow_a_jump_into_the_corner_of_a_wall_and_a_ceiling() {
    assert_shaped_maps_hold(&[191_299]);
}

fn chosen_numbers(default: &str) -> Range<usize> {
    let range = std::env::var("FOOTHOLD_SWEEP").unwrap_or(default.into());
    let (first, end) = range.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn every_map_is_generated_and_finished() {
    assert_eq!(sweep(settings, chosen_numbers("0..3000")), 0, "failures");
}

#[test]
fn every_map_with_slopes_ladders_and_springs_is_finished() {
    assert_eq!(sweep(shaped_settings, chosen_numbers("0..600")), 0, "failures");
}

#[test]
fn every_map_with_encounters_and_timed_beats_is_finished_among_its_enemies() {
    assert_eq!(sweep(tense_settings, chosen_numbers("0..400")), 0, "failures");
}
