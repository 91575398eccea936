//! The trials, against the motor of a known profile.

use std::ops::ControlFlow;

use foothold_core::measure::{Floor, Sample, Trials};
use foothold_core::motion::{Footing, Motion, Motor};
use foothold_core::{JumpProfile, Point};

use crate::{preset, presets};

fn measured(profile: &JumpProfile) -> JumpProfile {
    let (motor, seconds) = (Motor::new(profile), 1.0 / profile.tick_rate() as f64);
    let (mut trials, mut motion, mut y, mut footing) =
        (Trials::new(16.0), Motion::default(), 0.0, Footing::Solid);
    let mut sample = Sample { seconds, ..Sample::default() };
    loop {
        let order = match trials.step(sample) {
            ControlFlow::Continue(order) => order,
            ControlFlow::Break(outcome) => return outcome.unwrap().profile,
        };
        let before = order.lift_to.map_or(y, |height| -height);
        motor.tick(&mut motion, order.buttons, footing);
        let from = before + if motion.drops { Motor::DROP_TILES } else { 0.0 };
        y = from + motion.velocity.y * seconds;
        let on_floor =
            order.floor != Floor::Gone && from <= 0.0 && motion.velocity.y >= 0.0 && y >= 0.0;
        footing = match order.floor {
            _ if !on_floor => Footing::Air,
            Floor::OneWay => Footing::OneWay,
            _ => Footing::Solid,
        };
        if on_floor {
            (y, motion.velocity.y) = (0.0, 0.0);
        }
        sample = Sample {
            moved: Point::new(motion.velocity.x * seconds, y - before),
            on_floor,
            seconds,
        };
    }
}

#[test]
fn every_field_is_found_again() {
    let odd = JumpProfile {
        air_jumps: 2,
        air_jump_scale: 0.7,
        max_fall_speed: 14.0,
        gravity_on_takeoff: true,
        jump_cut: 0.3,
        ticks_per_second: 120,
        ..preset("classic")
    };
    for profile in presets().map(|(_, profile)| profile).chain([odd]) {
        let figures = |of: &JumpProfile| {
            let rate = |rate: f64| if rate < 0.0 { of.acceleration } else { rate };
            let ticks = |seconds: f64| (seconds * of.tick_rate() as f64).round();
            [
                of.run_speed,
                of.jump_speed,
                of.gravity,
                of.fall_gravity_scale,
                of.max_fall_speed,
                of.acceleration,
                rate(of.deceleration),
                rate(of.air_acceleration),
                of.jump_cut,
                of.air_jumps as f64,
                of.air_jump_scale,
                ticks(of.coyote_time),
                ticks(of.jump_buffer_time),
                f64::from(u8::from(of.can_drop_through)),
                of.tick_rate() as f64,
            ]
        };
        let (found, known) = (figures(&measured(&profile)), figures(&profile));
        assert!(
            found.iter().zip(known).all(|(found, known)| (found - known).abs() <= known * 0.01),
            "{found:?}\n{known:?}"
        );
    }
}

#[test]
fn converted_profiles_have_only_what_was_stated() {
    let template = JumpProfile::from_pixels([32.0; 2], 300.0, -400.0, 980.0).unwrap();
    assert_eq!(template, JumpProfile { stomp_bounce_scale: 0.0, ..preset("godot_template") });
    let arc = JumpProfile::from_arc(4.0, 0.4, 6.0).unwrap();
    assert!(
        (arc.max_height() - 4.0).abs()
            + (arc.air_time() - 0.8).abs()
            + (arc.max_distance() - 6.0).abs()
            < 1e-9
    );
    assert!(
        JumpProfile::from_pixels([0.0; 2], 300.0, 400.0, 980.0)
            .unwrap_err()
            .to_string()
            .starts_with("tile_size (0)")
    );
}
