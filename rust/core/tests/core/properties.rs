//! Random valid settings never fail to generate, and never break the guarantee.

use foothold_core::settings::{Kind, Stock};
use foothold_core::{
    Blueprint, BodyShape, GenerationConfig, Habitat, JumpProfile, Run, Style, beat_weights,
    generate, generate_with, review, review_with,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::shape;

/// The beats that have no slope, ladder or spring come first. The sweep of shaped maps weighs the others.
pub const PLAIN_BEATS: usize = 25;
/// The timed beats come after those.
pub const UNTIMED_BEATS: usize = 34;

fn or_special(special: f64, range: std::ops::Range<f64>) -> impl Strategy<Value = f64> {
    prop_oneof![Just(special), range]
}

prop_compose! {
    pub fn profiles()(
        (run_speed, height, seconds_up) in (2.0..16.0, 1.4..9.0, 0.22..1.1),
        (gravity_on_takeoff, fall_gravity_scale, max_fall_speed) in (any::<bool>(), 0.7..3.0, or_special(0.0, 6.0..40.0)),
        acceleration in or_special(0.0, 10.0..200.0),
        (deceleration, air_acceleration) in (or_special(-1.0, 10.0..200.0), or_special(-1.0, 8.0..200.0)),
        (jump_cut, air_jumps, air_jump_scale) in (or_special(1.0, 0.0..1.0), 0..=2i64, 0.5..1.3),
        (coyote_time, jump_buffer_time, stomp_bounce_scale) in (0.0..0.2, 0.0..0.2, 0.0..1.5),
        (width, tall, is_capsule) in (0.3..2.2, 0.4..3.0, any::<bool>()),
        (can_drop_through, safety_margin) in (any::<bool>(), 0.8..=1.0),
        ticks_per_second in prop::sample::select(vec![0, 30, 60, 120, 144]),
    ) -> JumpProfile {
        JumpProfile {
            run_speed,
            jump_speed: 2.0 * height / seconds_up,
            gravity: 2.0 * height / (seconds_up * seconds_up),
            gravity_on_takeoff, fall_gravity_scale, max_fall_speed, acceleration, deceleration, air_acceleration,
            jump_cut, air_jumps, air_jump_scale, coyote_time, jump_buffer_time, stomp_bounce_scale,
            body_size: [width, tall],
            body_shape: if is_capsule { BodyShape::Capsule } else { BodyShape::Box },
            can_drop_through, ticks_per_second, safety_margin,
        }
    }
}

prop_compose! {
    pub fn configs()(
        (length_tiles, start_margin_tiles, goal_margin_tiles) in (24..400i64, 0..8i64, 0..8i64),
        [difficulty, pit_density, cliff_density, platform_density, spawn_density, prop_density, gimmick_density] in prop::array::uniform7(0.0..=1.0),
        (wants_boss, style, view) in (any::<bool>(), prop::sample::select(&Style::ALL[..]), prop_oneof![Just([36, 20]), (10..60i64, 8..40i64).prop_map(<[i64; 2]>::from)]),
        difficulty_curve in prop::collection::vec(0.0..2.0, 0..4),
        weights in prop::collection::vec((any::<prop::sample::Index>(), or_special(0.0, 0.0..100.0)), 0..6),
        (terrain_frequency, terrain_amplitude) in (0.001..1.0, 0.0..16.0),
        [gap, width, height] in prop::array::uniform3((1..8i64, 0..8i64)),
        (min_spawn_spacing_tiles, max_spawn_per_map) in (1..30i64, 0..40i64),
    ) -> GenerationConfig {
        GenerationConfig {
            length_tiles, difficulty, start_margin_tiles, goal_margin_tiles, terrain_frequency, terrain_amplitude,
            pit_density, cliff_density, platform_density,
            min_platform_gap_tiles: gap.0,
            max_platform_gap_tiles: gap.0 + gap.1,
            min_platform_width_tiles: width.0,
            max_platform_width_tiles: width.0 + width.1,
            min_platform_height_tiles: height.0,
            max_platform_height_tiles: height.0 + height.1,
            spawn_density, min_spawn_spacing_tiles, max_spawn_per_map, prop_density, gimmick_density,
            include_boss_room: wants_boss && length_tiles >= 48,
            style, difficulty_curve,
            view_size_tiles: view,
            beat_weights: weights.into_iter().map(|(beat, weight)| (beat.get(&beat_weights(&Default::default())[..PLAIN_BEATS]).0.into(), weight)).collect(),
            pieces: Vec::new(),
        }
    }
}

prop_compose! {
    fn kinds()(habitat in prop::sample::select(vec![Habitat::Ledge, Habitat::Air, Habitat::Pen]), size in prop::array::uniform2(0.2..3.5), weight in 0.0..3.0) -> Kind {
        Kind { name: Some("it".into()), habitat, size, weight }
    }
}

prop_compose! {
    fn stocks()(enemies in prop::collection::vec(kinds(), 0..4), gimmicks in prop::collection::vec(kinds(), 0..3), platform_widths in prop::collection::vec(1..9, 0..3)) -> Stock {
        Stock { enemies, gimmicks, platform_widths, ..Stock::default() }
    }
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_global_rejects: 1_000_000,
        max_shrink_iters: 60,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn any_run_joins_up(config in configs(), profile in profiles(), seed in 0..1000i64, segment_tiles in 40..130i64) {
        let run = Run { segment_tiles, length_tiles: 450, ends_with_boss: config.include_boss_room, ..Run::new(seed, profile, config) };
        prop_assume!(run.review().is_ok());
        let segments = crate::endless::segments(&run, run.segment_count());
        let report = foothold_core::check::check(&crate::endless::joined(&segments), &run.profile).unwrap();
        prop_assert!(report.holds(), "{} {:?}", report.verdict(), report.findings);
    }

    #[test]
    fn any_sections_can_be_locked(config in configs(), profile in profiles(), seed in 0..1000i64, locks in any::<u32>()) {
        prop_assume!(review(&config, &profile).is_ok());
        let map = generate(&config, &profile, seed).unwrap();
        let locked: Vec<i64> = (0..map.sections.len() as i64).filter(|index| locks >> index & 1 == 1).collect();
        crate::locks::assert_rerolls(&map, &locked, &config, seed + 1);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn valid_settings_give_a_sound_stage(config in configs(), profile in profiles(), seed in 0..=foothold_core::MAX_SEED) {
        // Only a jump that barely climbs a tile may be refused.
        prop_assume!(profile.faults().is_empty() && (profile.safe_height() > 1.6 || review(&config, &profile).is_ok()));
        let map = generate(&config, &profile, seed).unwrap();
        shape::assert_sound(&map, &config);
        let loaded = Blueprint::from_json(map.to_json().as_bytes()).unwrap();
        prop_assert_eq!(loaded.level(), map.level());
    }

    #[test]
    fn any_stock_gets_a_proven_stage_with_room_for_it(config in configs(), profile in profiles(), stock in stocks(), seed in 0..=foothold_core::MAX_SEED) {
        prop_assume!(review_with(&config, &profile, &stock).is_ok());
        let map = generate_with(&config, &profile, &stock, seed).unwrap();
        prop_assert!(Blueprint::from_json(map.to_json().as_bytes()).is_ok());
        for spawn in &map.level().spawns {
            prop_assert!(stock.enemies.iter().any(|kind| kind.habitat == spawn.habitat && map.has_room_for(spawn, kind.size)));
        }
    }
}
