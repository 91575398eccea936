//! One tick of the character.

use foothold_core::JumpProfile;
use foothold_core::motion::{Buttons, Footing, Motion, Motor};

use crate::preset;

const JUMP: Buttons = Buttons { direction: 0.0, jump: true, down: false };
const NOTHING: Buttons = Buttons { direction: 0.0, jump: false, down: false };

/// Plays stretches of equal ticks, and counts the jumps that begin.
fn jumps(profile: &JumpProfile, script: &[(usize, Buttons, Footing)]) -> usize {
    let (motor, mut motion) = (Motor::new(profile), Motion::default());
    let ticks =
        script.iter().flat_map(|(count, buttons, footing)| vec![(*buttons, *footing); *count]);
    ticks
        .filter(|(buttons, footing)| {
            motor.tick(&mut motion, *buttons, *footing);
            motion.jumps
        })
        .count()
}

fn height(profile: &JumpProfile, hold: i32) -> f64 {
    let (motor, mut motion) = (Motor::new(profile), Motion::default());
    let speeds = (0..).map(|tick| {
        motor.tick(
            &mut motion,
            if tick < hold { JUMP } else { NOTHING },
            if tick == 0 { Footing::Solid } else { Footing::Air },
        );
        -motion.velocity.y
    });
    speeds.take_while(|speed| *speed > 0.0).sum::<f64>() / 60.0
}

#[test]
fn the_template_jump_is_as_high_as_in_godot() {
    assert!((height(&preset("godot_template"), 99) * 32.0 - 85.05).abs() < 0.1);
}

#[test]
fn letting_go_cuts_the_jump_unless_it_is_fixed() {
    assert!(height(&preset("floaty"), 1) < height(&preset("floaty"), 99) * 0.3);
    assert_eq!(height(&preset("godot_template"), 1), height(&preset("godot_template"), 99));
}

#[test]
fn coyote_time_lasts_as_long_as_it_says() {
    let late_by = |ticks| {
        jumps(
            &preset("floaty"),
            &[
                (1, NOTHING, Footing::Solid),
                (ticks, NOTHING, Footing::Air),
                (1, JUMP, Footing::Air),
            ],
        )
    };
    assert_eq!((late_by(4), late_by(5)), (1, 0));
}

#[test]
fn the_jump_buffer_lasts_as_long_as_it_says() {
    let early_by =
        |ticks| jumps(&preset("floaty"), &[(ticks, JUMP, Footing::Air), (1, JUMP, Footing::Solid)]);
    assert_eq!((early_by(6), early_by(7)), (1, 0));
}

#[test]
fn air_jumps_run_out() {
    let mut script = vec![(1, JUMP, Footing::Solid)];
    script.extend([[(9, NOTHING, Footing::Air), (1, JUMP, Footing::Air)]; 3].concat());
    assert_eq!(
        (jumps(&preset("floaty"), &script), jumps(&preset("floaty_double"), &script)),
        (1, 2)
    );
}

#[test]
fn down_and_jump_drops_only_through_a_platform() {
    let outcome = |profile: &str, footing| {
        let mut motion = Motion::default();
        Motor::new(&preset(profile)).tick(&mut motion, Buttons { down: true, ..JUMP }, footing);
        (motion.drops, motion.jumps)
    };
    assert_eq!(outcome("floaty", Footing::OneWay), (true, false));
    assert_eq!(outcome("floaty", Footing::Solid), (false, true));
    assert_eq!(outcome("godot_template", Footing::OneWay), (false, true));
}

#[test]
fn each_rate_of_acceleration_has_its_place() {
    let change = |direction, footing| {
        let mut motion = Motion::running(2.0);
        Motor::new(&preset("classic")).tick(&mut motion, Buttons { direction, ..NOTHING }, footing);
        ((motion.velocity.x - 2.0) * 60.0).round()
    };
    assert_eq!(
        [change(1.0, Footing::Solid), change(0.0, Footing::Solid), change(1.0, Footing::Air)],
        [20.0, -28.0, 16.0]
    );
}
