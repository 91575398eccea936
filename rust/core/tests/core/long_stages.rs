//! Stages that are mended a stretch at a time, and stopping the work on one.

use foothold_core::cancel::Cancellation;
use foothold_core::check::check;
use foothold_core::dungeon::{self, View};
use foothold_core::{GenerationConfig, Style, generate};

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
    let (cancellation, profile, before) =
        (Cancellation::default(), preset("snappy"), stage("snappy", 1));
    let make = || generate(&GenerationConfig::default(), &profile, 1).unwrap().to_json();
    assert_eq!(cancellation.run(make), Some(before.to_json()));
    cancellation.cancel();
    assert_eq!(cancellation.run(make), None);
    assert!(cancellation.run(|| check(before.level(), &profile)).is_none());
    for view in View::ALL {
        let config = dungeons::config(*view, 100);
        assert!(
            cancellation
                .run(|| dungeon::generate(&config, &profile, &Default::default(), 1))
                .is_none()
        );
    }
    assert_eq!(make(), before.to_json());
}
