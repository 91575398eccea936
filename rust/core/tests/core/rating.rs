//! The figures that describe a stage.

use foothold_core::pilot::{Progress, Rehearsal};
use foothold_core::rating::{
    difficulty, has_repeat, leniency, linearity, naive_bot_finishes, rank_correlation,
};
use foothold_core::{Blueprint, GenerationConfig, JumpProfile, Level, Style, generate};

use crate::{preset, presets};

fn drawn(profile: &str, rows: &[&str]) -> Blueprint {
    Blueprint::from_level(
        Level::from_text(&format!("{}{}", "\n".repeat(8), rows.join("\n"))).unwrap(),
        &preset(profile),
    )
    .unwrap()
}

#[test]
fn a_window_is_the_time_that_the_spare_distance_takes() {
    for (profile, gap) in
        [("floaty", 3), ("floaty", 6), ("snappy", 2), ("snappy", 5), ("godot_template", 6)]
    {
        let map = drawn(
            profile,
            &[
                &format!("S{}G", ".".repeat(22 + gap)),
                &["#".repeat(12), "#".repeat(12)].join(&".".repeat(gap)),
            ],
        );
        let spare = map.profile().max_distance() + 0.7 - gap as f64;
        let ticks = f64::from(map.windows()[0].ticks.unwrap());
        assert!(
            (ticks - 60.0 * spare / map.profile().run_speed).abs() <= 2.0,
            "{profile} {gap}: {ticks}"
        );
    }
}

#[test]
fn a_step_up_is_no_hurry() {
    let map = drawn("snappy", &[".......G", "S...####", "########"]);
    let windows = map.windows();
    assert_eq!((windows.len(), windows[0].ticks, difficulty(&windows)), (1, None, 0.0));
}

#[test]
fn the_naive_bot_jumps_steps_pits_and_spikes_and_no_more() {
    let easy = [
        ".....................................G",
        "S....^...............................#",
        "################...###################",
    ];
    let narrow = ["S................G", "####...#.....#####"];
    for profile in ["floaty", "snappy", "classic"] {
        assert!(naive_bot_finishes(&drawn(profile, &easy)), "{profile}");
    }
    assert!(!naive_bot_finishes(&drawn("floaty", &narrow)));
    let plain = GenerationConfig { style: Style::Plain, ..Default::default() };
    assert!(
        presets().all(|(_, profile)| naive_bot_finishes(&generate(&plain, &profile, 1).unwrap()))
    );
}

#[test]
fn a_repeat_is_found_at_any_height() {
    let grid = |heights: &[usize]| {
        let row = |y: usize| {
            heights.iter().map(|height| if y < *height { '#' } else { '.' }).collect::<String>()
        };
        Level::from_text(&format!("SG\n{}", (0..9).rev().map(row).collect::<Vec<_>>().join("\n")))
            .unwrap()
            .grid
    };
    let tune = [1, 1, 2, 0, 0, 3, 3, 1, 2, 2, 0, 1, 4, 4, 1, 0, 2, 3, 1, 1];
    let mut again = tune.map(|height| if height > 0 { height + 3 } else { 0 });
    assert!(has_repeat(&grid(&[tune, again].concat()), false));
    again[19] += 1;
    assert!(!has_repeat(&grid(&[tune, again].concat()), false));
}

#[test]
fn linearity_and_leniency_tell_shapes_apart() {
    let flat = drawn("floaty", &["S..........G", "####...#####"]);
    let hill = drawn(
        "floaty",
        &["....####....", "....####....", "....####....", "S...####...G", "############"],
    );
    assert_eq!((linearity(&flat), leniency(&flat), leniency(&hill)), (1.0, 0.0, 1.0));
    assert!(linearity(&hill) < 0.8);
}

#[test]
fn rank_correlation_follows_order_and_shares_ties() {
    assert_eq!(rank_correlation(&[[1.0, 9.0], [2.0, 5.0], [3.0, -80.0]]), Some(-1.0));
    assert!(
        (rank_correlation(&[[1.0, 1.0], [1.0, 2.0], [2.0, 3.0]]).unwrap() - 0.866).abs() < 0.001
    );
    assert_eq!(rank_correlation(&[[1.0, 1.0], [1.0, 2.0]]), None);
}

#[test]
fn every_style_is_finished_with_mistimed_take_offs() {
    for ((name, profile), style) in
        presets().flat_map(|preset| Style::ALL.map(|style| (preset.clone(), style)))
    {
        let config = GenerationConfig { style, difficulty: 1.0, ..Default::default() };
        for seed in 0..10 {
            let map = generate(&config, &JumpProfile { coyote_time: 0.0, ..profile.clone() }, seed)
                .unwrap();
            assert_eq!(play(&map, 0.033), (Progress::Arrived, 0), "{name} {style:?} {seed}");
        }
    }
}

#[test]
fn take_offs_that_miss_the_window_fail() {
    let (config, profile) = (
        GenerationConfig { difficulty: 1.0, ..Default::default() },
        JumpProfile { coyote_time: 0.0, ..preset("snappy") },
    );
    let failed = (0..20).filter(|seed| {
        play(&generate(&config, &profile, *seed).unwrap(), 0.15) != (Progress::Arrived, 0)
    });
    assert!(failed.count() > 10);
}

fn play(map: &Blueprint, timing_error: f64) -> (Progress, u32) {
    let mut run = Rehearsal::new(map);
    run.pilot().set_timing_error(timing_error);
    let end = (0..60_000).map(|_| run.tick(map)).find(|progress| *progress != Progress::Underway);
    (end.unwrap_or_default(), run.pilot().missed_moves())
}

#[test]
fn jumps_are_counted_once_for_all_that_one_clears() {
    let count = |rows: &[&str]| {
        foothold_core::rating::unavoidable_jumps(
            &Level::from_text(&rows.join("\n")).unwrap().grid,
            &preset("floaty"),
        )
    };
    assert_eq!(count(&["S..........^.......G", "###.#.##############"]), 2);
    assert_eq!(count(&[&["..G"][..], &["..#"; 7], &["S.#", "###"]].concat()), 2);
}
