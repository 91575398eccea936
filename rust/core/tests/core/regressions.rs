//! Settings and seeds that once failed.

use foothold_core::dungeon::Dungeon;
use foothold_core::proof::prove_in_view;
use foothold_core::{Blueprint, GenerationConfig, Generator, JumpProfile, generate};

use crate::{shape, sweep};

fn assert_generates(config: &str, profile: &str, seed: i64) {
    let config = GenerationConfig::default().with_json(config.as_bytes()).unwrap();
    let profile = JumpProfile::from_json(profile.as_bytes()).unwrap();
    shape::assert_sound(&generate(&config, &profile, seed).unwrap(), &config);
}

#[test]
fn a_fast_fixed_jump_with_weak_air_control_crosses_mixed_hills() {
    assert_generates(
        r#"{"length_tiles": 97, "difficulty": 0, "start_margin_tiles": 0, "goal_margin_tiles": 0,
            "terrain_frequency": 0.199, "terrain_amplitude": 1.777, "pit_density": 0,
            "cliff_density": 0, "platform_density": 0, "spawn_density": 0}"#,
        r#"{"run_speed": 11.65, "jump_speed": 52.887, "gravity": 214.206, "fall_gravity_scale": 1.84,
            "acceleration": 76.885, "air_acceleration": 13.299, "jump_cut": 1,
            "body_size": [0.671, 0.4], "can_drop_through": false, "safety_margin": 0.8}"#,
        848_488_222,
    );
}

#[test]
fn platforms_too_wide_for_the_stage_are_warned_of() {
    let config = foothold_core::GenerationConfig {
        min_platform_width_tiles: 60,
        max_platform_width_tiles: 64,
        length_tiles: 72,
        ..Default::default()
    };
    let map = foothold_core::generate(&config, &Default::default(), 1).unwrap();
    assert!(
        map.warnings[0].starts_with("platforms at least 60 wide leave no room for platforms"),
        "{:?}",
        map.warnings
    );
}

/// What a sweep drew for a seed.
fn settings_of(seed: i64) -> (GenerationConfig, JumpProfile) {
    let lines = include_str!("failed_settings.jsonl").lines();
    let mut all = lines.map(|line| serde_json::from_str::<(i64, _, _)>(line).unwrap());
    all.find(|failed| failed.0 == seed).map(|(_, config, profile)| (config, profile)).unwrap()
}

/// Maps that failed together have the same jump, so one generator saves most of their time.
fn assert_all_hold(seeds: &[i64]) {
    let generator = Generator::default();
    for seed in seeds {
        let (config, profile) = settings_of(*seed);
        sweep::assert_holds_for(&generator, &(&config).into(), &(&profile).into(), *seed);
    }
}

#[test]
fn a_bot_with_a_long_stride_backs_up_past_its_take_off() {
    assert_all_hold(&[
        5924, 488_903, 488_914, 488_922, 488_925, 488_926, 488_952, 488_953, 488_971, 488_992,
        548_912, 548_924, 548_939, 623_983, 665_903, 665_944, 665_954, 665_959, 665_984, 665_999,
        671_960,
    ]);
}

#[test]
fn a_bot_that_leaves_between_two_proven_take_offs_still_lands() {
    assert_all_hold(&[47_938, 152_989, 215_957, 263_907]);
}

#[test]
fn a_bot_that_backs_up_for_a_run_stops_short_of_spikes() {
    assert_all_hold(&[674_977]);
}

#[test]
fn a_jump_that_a_tower_storey_above_would_spoil_gets_other_storeys() {
    assert_all_hold(&[332_914, 332_931, 332_988, 332_996]);
}

/// Release 0.1.0 made both files, and each has a jump that misses from between the take-offs that it tried.
#[test]
fn what_an_older_proof_passed_still_opens_and_says_so() {
    let stage = Blueprint::from_json(include_bytes!("sampled_stage_0_1.json")).unwrap();
    assert!(prove_in_view(stage.level(), stage.profile(), stage.view_size()).is_err());
    let dungeon = Dungeon::from_json(include_bytes!("sampled_dungeon_0_1.json")).unwrap();
    let again = [
        Blueprint::from_json(stage.to_json().as_bytes()).unwrap().warnings,
        Dungeon::from_json(dungeon.to_json().as_bytes()).unwrap().warnings,
    ];
    for warnings in [stage.warnings, dungeon.warnings].into_iter().chain(again) {
        let says_so = |warning: &&String| warning.contains("proven only for some take-offs");
        assert_eq!(warnings.iter().filter(says_so).count(), 1, "{warnings:?}");
    }
}

#[test]
fn a_jump_for_which_every_shaft_fails_gets_a_dungeon_with_side_doors() {
    let json = r#"{"run_speed": 6, "jump_speed": 112, "gravity": 448, "jump_cut": 1, "acceleration": 100,
        "body_size": [1.6, 2.6], "body_shape": "capsule", "can_drop_through": false,
        "fall_gravity_scale": 1, "ticks_per_second": 30}"#;
    let profile = foothold_core::JumpProfile::from_json(json.as_bytes()).unwrap();
    let config = foothold_core::dungeon::DungeonConfig { room_count: 8, ..Default::default() };
    let map = foothold_core::dungeon::generate(&config, &profile, &Default::default(), 3).unwrap();
    assert!(map.warnings.iter().any(|warning| warning.contains("all doors are in side walls")));
}

/// The route's own move off a wall ends under the crusher, and the passage past the patrol does not.
#[test]
fn the_bot_keeps_clear_of_a_crusher_behind_a_patrol_whose_enemy_is_gone() {
    let map = foothold_core::Blueprint::from_json(include_bytes!("crusher_behind_a_patrol.json"));
    crate::sweep::assert_finished(&map.unwrap(), 0.0);
}

/// The passage past the patrol ends on a platform, and the only one past the jet begins there.
#[test]
fn the_bot_keeps_clear_of_a_jet_below_a_patrol_whose_enemy_is_gone() {
    let map = foothold_core::Blueprint::from_json(include_bytes!("jet_below_a_patrol.json"));
    crate::sweep::assert_finished(&map.unwrap(), 0.0);
}
