//! A character that falls slowly while jump is held.

use foothold_core::check::check_movement;
use foothold_core::dungeon::{Dungeon, View};
use foothold_core::proof::Finding;
use foothold_core::settings::{StageConfig, Stock};
use foothold_core::work::finish;
use foothold_core::{
    Blueprint, GenerationConfig, Generator, JumpProfile, Level, Movement, Run, Style,
};

use crate::{dungeons, presets};

fn glider(preset: &str, fall_speed: f64) -> Movement {
    let mut movement = Movement::preset(preset).unwrap();
    movement.added.glide_fall_speed = fall_speed;
    movement
}

fn with_a_gap(gap: usize) -> Level {
    let air = ".".repeat(gap);
    Level::from_text(&format!("{}S.....{air}.....G\n######{air}######", "\n".repeat(6))).unwrap()
}

fn assert_finished(map: &Blueprint) {
    crate::sweep::assert_finished(map, 0.0);
}

#[test]
fn it_crosses_a_gap_that_the_jump_alone_does_not_and_no_wider_one() {
    let widest = |movement: &Movement| {
        (1..).take_while(|gap| check_movement(&with_a_gap(*gap), movement).unwrap().holds()).count()
    };
    // It rises for 0.4 s and glides down 3.75 tiles in 1.9 s, at 8 tiles a second, less the margin of a tenth.
    assert_eq!([0.0, 2.0].map(|fall_speed| widest(&glider("snappy", fall_speed))), [5, 17]);
    assert_finished(&Blueprint::from_level_for(with_a_gap(17), &glider("snappy", 2.0)).unwrap());
}

#[test]
fn a_dead_end_that_only_a_glide_leads_to_is_found() {
    let mut rows = vec![".".repeat(40); 5];
    rows.push(format!("G...S.{}", ".".repeat(34)));
    rows.push(format!("######{}", ".".repeat(34)));
    rows.extend(vec![".".repeat(40); 5]);
    rows.push(format!("{}######", ".".repeat(34)));
    let level = Level::from_text(&rows.join("\n")).unwrap();
    assert!(check_movement(&level, &glider("snappy", 0.0)).unwrap().holds());
    let findings = check_movement(&level, &glider("snappy", 2.0)).unwrap().base.findings;
    assert!(matches!(findings[..], [Finding::Trap(cell)] if cell.x == 34), "{findings:?}");
}

#[test]
fn it_gets_stages_runs_and_dungeons_and_the_bot_finishes_them() {
    let (generator, stock) = (Generator::default(), Stock::default());
    for ((name, profile), fall_speed) in presets().zip([2.0, 3.0, 1.5, 4.0, 2.5, 1.0]) {
        let movement = glider(name, fall_speed);
        for (style, seed) in Style::ALL.into_iter().cycle().zip(0..18) {
            let config = StageConfig::from(&GenerationConfig { style, ..Default::default() });
            assert_finished(&finish(generator.stage(&config, &movement, &stock, seed)).unwrap());
        }
        let run = Run::new(1, profile, GenerationConfig::default());
        let chapter = finish(generator.chapter(&run, &movement.added, &[], 4)).unwrap();
        assert_eq!(chapter.map.movement().added, movement.added);
        chapter.segments.iter().for_each(assert_finished);
        let rooms =
            finish(generator.dungeon(&dungeons::config(View::Side, 6), &movement, &stock, &[], 1))
                .unwrap();
        assert_eq!(
            Dungeon::from_json(rooms.to_json().as_bytes()).unwrap().movement(),
            rooms.movement()
        );
    }
}

#[test]
fn only_a_map_with_a_glide_is_saved_in_format_2() {
    let saved = |gap, fall_speed| {
        Blueprint::from_level_for(with_a_gap(gap), &glider("snappy", fall_speed)).unwrap().to_json()
    };
    assert!(saved(4, 0.0).contains("\"format_version\": 1") && !saved(4, 0.0).contains("glide"));
    assert!(saved(15, 2.0).contains("\"format_version\": 2"));
    assert_eq!(Blueprint::from_json(saved(15, 2.0).as_bytes()).unwrap().to_json(), saved(15, 2.0));
    let first = Blueprint::from_json(include_bytes!(
        "../../../../tests/fixtures/saved_format_2/glide.json"
    ))
    .unwrap();
    assert_eq!(first.movement().added.glide_fall_speed, 2.0);
}

#[test]
fn a_wrong_setting_is_named() {
    assert!(
        glider("snappy", 0.5).faults()[0]
            .ends_with("use a number from 1 to 100, or 0 for no glide")
    );
    assert!(glider("snappy", f64::NAN).settled().faults()[0].starts_with("glide_fall_speed (NaN)"));
    let mut soaring = glider("snappy", 1.0);
    soaring.base.run_speed = 40.0;
    assert!(soaring.faults()[0].starts_with("the glide is 16"), "{:?}", soaring.faults());
    soaring.added.glide_fall_speed = 3.0;
    assert!(soaring.faults().is_empty());
    let error = Movement::from_json(br#"{"glide_fall_sped": 2}"#).unwrap_err().to_string();
    assert!(error.contains("did you mean \"glide_fall_speed\""), "{error}");
    // The released type can't hold it, and must not drop it silently.
    assert!(JumpProfile::from_json(br#"{"glide_fall_speed": 2}"#).is_err());
}
