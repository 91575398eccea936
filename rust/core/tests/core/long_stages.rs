//! Stages that are mended a stretch at a time, and doing the work on one in slices or stopping it.

use foothold_core::dungeon::View;
use foothold_core::settings::{StageConfig, Stock};
use foothold_core::work::{self, Cancellation};
use foothold_core::{GenerationConfig, Generator, Movement, Style, generate};

use crate::characters::fixed_jump;
use crate::{dungeons, preset, shape, stage, sweep};

#[test]
fn they_hold_in_every_style_for_jumps_that_fail_often() {
    for (style, seed) in Style::ALL.into_iter().zip(0..) {
        let config = GenerationConfig {
            style,
            length_tiles: 2000,
            gimmick_density: 1.0,
            ..Default::default()
        };
        for profile in [fixed_jump(100.0, 310.0, [12.0, 14.0]), fixed_jump(300.0, 400.0, [16.0; 2])]
        {
            sweep::assert_holds(&config, &profile, seed);
            shape::assert_sound(&generate(&config, &profile, seed).unwrap(), &config);
        }
    }
}

#[test]
fn cancelled_work_stops_and_spoils_nothing_that_comes_later() {
    let (generator, cancellation) = (Generator::default(), Cancellation::default());
    let (movement, stock) = (Movement::from(&preset("snappy")), Stock::default());
    let config = StageConfig::from(&GenerationConfig::default());
    let make = async || generator.stage(&config, &movement, &stock, 1).await.unwrap().to_json();
    let before = stage("snappy", 1).to_json();
    assert_eq!(generator.finish_unless_cancelled(&cancellation, make()), Some(before.clone()));
    cancellation.cancel();
    assert_eq!(generator.finish_unless_cancelled(&cancellation, make()), None);

    // The first step fits the rooms to the jump, and has to stop halfway.
    let (cancellation, rooms) = (Cancellation::default(), dungeons::config(View::Side, 100));
    let mut has_got_past_fitting = false;
    let cancelled_at_once = async {
        cancellation.cancel();
        generator.review_dungeon(&rooms, &movement, &[]).unwrap();
        has_got_past_fitting = true;
    };
    assert_eq!(generator.finish_unless_cancelled(&cancellation, cancelled_at_once), None);
    assert!(!has_got_past_fitting);
    assert_eq!(work::finish(make()), before);
}

#[test]
fn two_maps_that_are_made_in_turns_come_out_as_if_made_alone() {
    let (generator, stock) = (Generator::default(), Stock::default());
    for style in Style::ALL {
        let plain = GenerationConfig { style, length_tiles: 900, ..Default::default() };
        let (config, profiles) = (StageConfig::from(&plain), ["snappy", "classic"].map(preset));
        let movements = profiles.each_ref().map(Movement::from);
        let mut works = movements
            .each_ref()
            .map(|movement| Box::pin(generator.stage(&config, movement, &stock, 3)));
        let (mut maps, mut steps) = ([None, None], 0);
        while maps.iter().any(Option::is_none) {
            for (work, map) in works.iter_mut().zip(&mut maps).filter(|(_, map)| map.is_none()) {
                *map = work::step(work.as_mut()).map(|map| map.unwrap().to_json());
            }
            steps += 1;
        }
        assert!(steps > 100, "{style:?} took only {steps} steps");
        assert_eq!(
            maps,
            profiles.map(|profile| Some(generate(&plain, &profile, 3).unwrap().to_json()))
        );
    }
}

#[test]
fn a_style_is_only_data() {
    let mut config = StageConfig::from(&GenerationConfig::default());
    config.style =
        foothold_core::settings::StyleRules::with_beats("own", &[("hills", 1.0), ("gap", 1.0)]);
    config.style.has_ceiling = true;
    let make = |config| {
        work::finish(Generator::default().stage(
            &config,
            &Movement::default(),
            &Stock::default(),
            1,
        ))
    };
    let map = make(config.clone()).unwrap();
    let names: std::collections::BTreeSet<&str> =
        map.beats.iter().map(|beat| beat.name.as_str()).collect();
    assert_eq!(Vec::from_iter(names), ["gap", "goal", "hills", "start"]);
    assert!(map.level().to_text().lines().next().unwrap().bytes().all(|symbol| symbol == b'#'));
    config.style.beat_weights.insert("gaps".into(), 1.0);
    assert!(make(config).unwrap_err().to_string().contains("did you mean \"gap\""));
}
