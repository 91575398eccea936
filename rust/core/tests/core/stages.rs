//! What generated stages are like.

use foothold_core::check::check;
use foothold_core::proof::MoveKind;
use foothold_core::rating::unavoidable_jumps;
use foothold_core::{GenerationConfig, JumpProfile, SectionKind, Style, fit_config, generate};

use crate::{preset, shape, stage};

fn thousand_seeds(name: &str) {
    let (config, profile) = (GenerationConfig::default(), preset(name));
    let weaker = JumpProfile { safety_margin: profile.safety_margin * 0.8, ..profile.clone() };
    for seed in 0..1000 {
        let map = generate(&config, &profile, seed).unwrap();
        let context = format!("{name}, seed {seed}:\n{}", map.level().to_text());
        shape::assert_sound(&map, &config);

        assert!(unavoidable_jumps(&map.level().grid, &profile) >= 5, "{context}");
        assert!(
            map.proof().route().filter(|step| step.kind == MoveKind::Jump).count() >= 5,
            "{context}"
        );
        assert_eq!(map.level().spawns.len(), 4, "{context}");
        assert_eq!(map.warnings, Vec::<String>::new(), "{context}");
        // Some jump on every route is over 80% of the safe reach.
        assert!(!check(map.level(), &weaker).unwrap().finishable, "too easy: {context}");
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
fn each_style_holds_at_the_shortest_and_longest() {
    for (style, (_, profile)) in Style::ALL.into_iter().zip(crate::presets()) {
        for length_tiles in [24, 30_000] {
            let config = GenerationConfig { length_tiles, style, ..Default::default() };
            shape::assert_sound(&generate(&config, &profile, 3).unwrap(), &config);
        }
    }
}

#[test]
fn sections_pace_the_platforms() {
    let (mut columns, mut sections) = ([[0.0; 2]; 3], 0);
    for seed in 0..500 {
        let map = generate(
            &GenerationConfig { style: Style::Plain, ..Default::default() },
            &preset("snappy"),
            seed,
        )
        .unwrap();
        for (index, section) in map.sections.iter().enumerate() {
            let last = map.sections.len() - 1;
            let part = usize::from(index > 0) + usize::from(index == last);
            assert_eq!(
                (section.kind, section.platform_density),
                [(SectionKind::Intro, 0.3), (SectionKind::Middle, 0.6), (SectionKind::RunUp, 0.4)]
                    [part]
            );
            assert!(map.beats.iter().any(|beat| beat.x == section.x));
            let platforms = shape::platforms(&map.level().grid)
                .into_iter()
                .filter(|run| (section.x..section.x + section.width).contains(&run.x));
            columns[part][0] += f64::from(platforms.map(|run| run.width).sum::<i32>());
            columns[part][1] += f64::from(section.width);
        }
        sections += stage("snappy", seed).sections.len();
    }
    let [intro, middle, run_up] = columns.map(|[platforms, all]| platforms / all);
    assert!(intro < run_up && run_up < middle, "{intro} {middle} {run_up}");
    assert!((18..=23).contains(&(500 * 120 / sections)), "{sections}");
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
fn densities_scale_the_pits_and_cliffs_and_high_ones_bring_some() {
    for (name, profile) in crate::presets() {
        let [low, usual, high] = [0.3, 1.0, 2.5].map(|scale| {
            let config = GenerationConfig {
                pit_density: 0.3 * scale,
                cliff_density: 0.2 * scale,
                length_tiles: 160,
                ..Default::default()
            };
            let counts = |seed| {
                let map = generate(&config, &profile, seed).unwrap();
                let is_a_cliff = |beat: &&foothold_core::BeatSpan| {
                    ["cliff", "tower", "shaft"].contains(&beat.name.as_str())
                };
                [shape::pits(&map.level().grid).len(), map.beats.iter().filter(is_a_cliff).count()]
            };
            (0..40).map(counts).collect::<Vec<_>>()
        });
        for side in 0..2 {
            let sum = |counts: &[[usize; 2]]| counts.iter().map(|count| count[side]).sum::<usize>();
            assert!(sum(&low) < sum(&usual) && sum(&usual) < sum(&high), "{name} {side}");
            assert!(high.iter().all(|count| count[side] > 0), "{name} {side}");
        }
    }
}

#[test]
fn pits_widen_with_difficulty() {
    let width_at = |difficulty| -> i32 {
        let config = GenerationConfig {
            difficulty,
            length_tiles: 2000,
            pit_density: 1.0,
            beat_weights: [("gap".into(), 100.0)].into(),
            ..Default::default()
        };
        let map = generate(&config, &preset("floaty"), 1).unwrap();
        let pits = shape::pits(&map.level().grid)
            .into_iter()
            .filter(|pit| shape::beat_at(&map, pit.x).name == "gap");
        let widths: Vec<i32> = pits.map(|pit| pit.width).collect();
        10 * widths.iter().sum::<i32>() / widths.len() as i32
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
        let map = generate(&config, &preset("floaty"), 6).unwrap();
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
