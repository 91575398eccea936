//! What generated stages are like.

use foothold_core::proof::{Finding, MoveKind, prove};
use foothold_core::{
    Blueprint, Error, GenerationConfig, JumpProfile, SectionKind, fit_config, generate,
};

use crate::{preset, shape, stage};

/// Jumps that no route avoids: one for each pit, and enough to climb each cliff.
/// A step up in the hills can be cleared along with something else, so it is counted only on the route.
fn unavoidable_jumps(map: &Blueprint) -> usize {
    shape::pits(&map.level().grid).len() + 2 * shape::cliffs(map).div_ceil(2)
}

fn thousand_seeds(name: &str) {
    let (config, profile) = (GenerationConfig::default(), preset(name));
    let weaker = JumpProfile { safety_margin: profile.safety_margin * 0.8, ..profile.clone() };
    for seed in 0..1000 {
        let map = generate(&config, &profile, seed).unwrap();
        let context = format!("{name}, seed {seed}:\n{}", map.level().to_text());
        shape::assert_sound(&map, &config);
        assert!(shape::pits(&map.level().grid).len() >= 2, "{context}");
        assert!(shape::cliffs(&map) >= 1, "{context}");
        assert!(unavoidable_jumps(&map) >= 5, "{context}");
        assert!(
            map.proof().route().filter(|step| step.kind == MoveKind::Jump).count() >= 5,
            "{context}"
        );
        assert_eq!(map.level().spawns.len(), 4, "{context}");
        assert_eq!(map.warnings, Vec::<String>::new(), "{context}");
        // Some jump on every route is over 80% of the safe reach.
        let Err(Error::Unproven(findings)) = prove(map.level(), &weaker) else {
            panic!("too easy: {context}")
        };
        assert!(matches!(findings[..], [Finding::Unfinishable { .. }]), "{findings:?} {context}");
    }
}

macro_rules! for_presets {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            super::thousand_seeds(stringify!($name));
        }
    )*};
}

mod thousand_seeds_hold_for {
    for_presets!(floaty floaty_double snappy snappy_double classic godot_template);
}

#[test]
fn fitted_configs_generate_without_warnings() {
    for (name, profile) in crate::presets() {
        let config = fit_config(&GenerationConfig::default(), &profile).unwrap();
        for seed in 0..100 {
            let map = generate(&config, &profile, seed).unwrap();
            shape::assert_sound(&map, &config);
            assert!(map.warnings.is_empty(), "{name} {seed}");
        }
    }
}

#[test]
fn the_shortest_and_longest_stages_hold() {
    for (_, profile) in crate::presets() {
        for length_tiles in [24, 25, 31, 30_000] {
            let config = GenerationConfig { length_tiles, ..Default::default() };
            shape::assert_sound(&generate(&config, &profile, 3).unwrap(), &config);
        }
    }
}

#[test]
fn sections_pace_the_platforms() {
    let sections = stage("snappy", 0).sections;
    let summary: Vec<_> = sections
        .iter()
        .map(|section| (section.kind, section.width, section.platform_density))
        .collect();
    let middle = (SectionKind::Middle, 20, 0.6);
    assert_eq!(
        summary,
        [
            (SectionKind::Intro, 20, 0.3),
            middle,
            middle,
            middle,
            middle,
            (SectionKind::RunUp, 20, 0.4)
        ]
    );

    let mut cells = [0; 6];
    for seed in 0..500 {
        for platform in shape::platforms(&stage("snappy", seed).level().grid) {
            (platform.x..platform.x + platform.width).for_each(|x| cells[x as usize / 20] += 1);
        }
    }
    assert!(
        cells[0] < cells[5] && cells[1..5].iter().all(|middle| *middle > cells[5]),
        "{cells:?}"
    );
}

#[test]
fn every_kind_of_beat_appears() {
    let maps: Vec<_> = (0..50).map(|seed| stage("snappy", seed)).collect();
    for name in ["gap", "cliff", "hills", "rest", "platforms", "stairs"] {
        assert!(
            maps.iter().filter(|map| map.beats.iter().any(|beat| beat.name == name)).count() >= 10,
            "{name}"
        );
    }
}

#[test]
fn densities_of_zero_leave_features_out() {
    let config = GenerationConfig {
        pit_density: 0.0,
        cliff_density: 0.0,
        platform_density: 0.0,
        spawn_density: 0.0,
        ..Default::default()
    };
    let map = generate(&config, &preset("floaty"), 1).unwrap();
    let grid = &map.level().grid;
    assert_eq!(
        (
            shape::pits(grid).len(),
            shape::cliffs(&map),
            shape::platforms(grid).len(),
            map.level().spawns.len()
        ),
        (0, 0, 0, 0)
    );
    assert!(shape::ground_runs(grid).len() > 10, "the hills remain");
}

#[test]
fn pits_widen_with_difficulty() {
    let width_at = |difficulty| -> i32 {
        let config = GenerationConfig { difficulty, length_tiles: 2000, ..Default::default() };
        shape::pits(&generate(&config, &preset("floaty"), 1).unwrap().level().grid)
            .iter()
            .map(|pit| pit.width)
            .sum()
    };
    assert!(width_at(0.0) < width_at(0.5) && width_at(0.5) < width_at(1.0));
}

#[test]
fn spawn_points_are_counted_by_the_formula() {
    let count = |length_tiles, spawn_density, max_spawn_per_map| {
        let config = GenerationConfig {
            length_tiles,
            spawn_density,
            max_spawn_per_map,
            ..Default::default()
        };
        let map = generate(&config, &preset("floaty"), 5).unwrap();
        (map.level().spawns.len(), map.warnings.len())
    };
    assert_eq!(count(120, 0.5, 16), (5, 0));
    assert_eq!(count(1200, 0.5, 16), (16, 0));
    assert_eq!(count(1200, 0.5, 0), (50, 0));
    assert_eq!(
        GenerationConfig { spawn_density: f64::from(0.7f32), ..Default::default() }.spawn_count(),
        7
    );
}

#[test]
fn spawn_points_that_do_not_fit_get_a_warning() {
    let map = generate(
        &GenerationConfig { spawn_density: 1.0, ..Default::default() },
        &preset("floaty"),
        5,
    )
    .unwrap();
    assert!(
        map.warnings[0]
            .starts_with(&format!("only {} of 10 spawn points fit", map.level().spawns.len()))
    );
}

#[test]
fn arcs_lead_from_each_take_off_to_its_landing() {
    for (name, _) in crate::presets() {
        let map = stage(name, 2);
        for step in map.proof().route() {
            let arc = map.proof().arc(&map.level().grid, step);
            let end = arc.last().unwrap();
            assert_eq!(arc[0], step.takeoff());
            assert!(
                end.y == step.landing.y && (end.x - step.landing.x).abs() < 0.5,
                "{name}: {step:?} ends at {end:?}"
            );
        }
    }
}
