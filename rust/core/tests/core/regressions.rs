//! Settings and seeds that once failed.

use foothold_core::{GenerationConfig, JumpProfile, generate};

use crate::shape;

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
        ..Default::default()
    };
    let map = foothold_core::generate(&config, &Default::default(), 1).unwrap();
    assert!(
        map.warnings[0].starts_with("platforms at least 60 wide leave no room for cliffs"),
        "{:?}",
        map.warnings
    );
}
