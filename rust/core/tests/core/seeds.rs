//! What a seed promises.

use foothold_core::{Blueprint, GenerationConfig, Level, generate};

use crate::{preset, stage};

#[test]
fn threads_make_no_difference() {
    let elsewhere = std::thread::spawn(|| [2, 1, 0].map(|seed| stage("classic", seed).to_json()));
    assert_eq!(elsewhere.join().unwrap()[2], stage("classic", 0).to_json());
    assert_ne!(stage("classic", 0).level(), stage("classic", 1).level());
}

#[test]
fn enemy_density_leaves_the_terrain_alone() {
    for seed in 0..50 {
        let crowded = generate(
            &GenerationConfig { spawn_density: 0.9, ..Default::default() },
            &preset("floaty"),
            seed,
        )
        .unwrap();
        assert_eq!(crowded.level().grid, stage("floaty", seed).level().grid);
    }
}

#[test]
fn settings_that_went_through_32_bits_give_the_same_map() {
    let mut profile = preset("floaty");
    profile.body_size = profile.body_size.map(|side| f64::from(side as f32));
    let config = GenerationConfig { terrain_frequency: f64::from(0.1f32), ..Default::default() };
    assert_eq!(generate(&config, &profile, 9).unwrap().to_json(), stage("floaty", 9).to_json());
}

/// Each thread remembers the flights that it has simulated.
#[test]
fn what_was_proven_before_makes_no_difference() {
    for (name, _) in crate::presets() {
        let seasoned: Vec<String> = (0..40).map(|seed| stage(name, seed).to_json()).collect();
        for seed in 30..40 {
            let fresh = std::thread::spawn(move || stage(name, seed).to_json()).join().unwrap();
            assert_eq!(fresh, seasoned[seed as usize], "{name}, seed {seed}");
        }
    }
}

#[test]
fn a_remembered_jump_does_not_count_where_a_cell_is_in_its_way() {
    let holds = |above: &str| {
        let text =
            format!("{above}\n{above}\n{above}\n{above}\n{above}\nS..........G\n####....####");
        Blueprint::from_level(Level::from_text(&text).unwrap(), &preset("snappy")).is_ok()
    };
    assert_eq!(["............", ".....^^.....", "............"].map(holds), [true, false, true]);
}
