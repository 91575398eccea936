//! Whoever gets a stage gets a tower and a side-view dungeon.

use foothold_core::dungeon::{self, Dungeon, Side, View};
use foothold_core::{GenerationConfig, JumpProfile, Style, review};
use proptest::prelude::*;

use crate::dungeons::{assert_every_door_is_passed, config};
use crate::properties::{profiles, seeded};
use crate::sweep::assert_holds;

/// As a tutorial's script has it, from pixels on tiles of 16.
pub fn fixed_jump(run_speed: f64, jump_speed: f64, body: [f64; 2]) -> JumpProfile {
    JumpProfile {
        run_speed: run_speed / 16.0,
        jump_speed: jump_speed / 16.0,
        gravity: 980.0 / 16.0,
        jump_cut: 1.0,
        can_drop_through: false,
        body_size: body.map(|side| side / 16.0),
        ..JumpProfile::default()
    }
}

fn assert_gets_both(profile: &JumpProfile, seed: i64) -> Dungeon {
    let include_boss_room = seed % 2 == 0;
    let tower = GenerationConfig { style: Style::Tower, include_boss_room, ..Default::default() };
    assert_holds(&tower, profile, seed);
    let dungeon = dungeon::generate(&config(View::Side, 8), profile, &Default::default(), seed);
    dungeon.inspect(assert_every_door_is_passed).unwrap()
}

#[test]
fn ordinary_fixed_jumps_get_both() {
    let mut seed = 0;
    for run_speed in [80.0, 130.0, 200.0, 300.0] {
        for jump_speed in [250.0, 300.0, 350.0, 400.0, 450.0, 500.0] {
            for body in [[10.0, 10.0], [12.0, 24.0], [16.0, 16.0], [16.0, 32.0]] {
                seed += 1;
                let dungeon = assert_gets_both(&fixed_jump(run_speed, jump_speed, body), seed);
                // Only the lowest jump, which ends right at a floor two tiles up, may lack doors in ceilings.
                let lacks_them = dungeon.warnings.iter().any(|text| text.contains("side walls"));
                assert!(!lacks_them || jump_speed == 250.0, "{run_speed} {jump_speed} {body:?}");
                assert!(!lacks_them || dungeon.doors().iter().all(|door| door.side != Side::Up));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn any_jump_that_gets_a_stage_gets_both(profile in profiles(), seed in 0..1000i64) {
        prop_assume!(review(&Default::default(), &profile).is_ok());
        assert_gets_both(&profile, seed);
    }
}
