//! Measures the jump, gravity and the fall.

use super::{Bench, SETTLING, TAP, TOLERANCE};
use crate::measure::fit::{line, simulated, solve};
use crate::measure::rig::held;
use crate::measure::{Failure, Floor};
use crate::released::{Buttons, JumpProfile};

impl Bench {
    /// The upward speeds of a jump from rest, from its take-off until it is down again.
    async fn leap(&mut self, held_for: usize) -> (Vec<f64>, usize) {
        self.rig.rest_on(Floor::Solid).await;
        let mut speeds = Vec::new();
        let mut delay = 0;
        for tick in 0..self.rig.ticks(20.0) {
            let sample = self.rig.over_floor(held(0.0, tick < held_for)).await;
            let speed = -sample.moved.y / sample.seconds;
            delay += usize::from(speeds.is_empty() && speed < 0.5);
            speeds.extend((speed >= 0.5 || !speeds.is_empty()).then_some(speed));
            if (sample.on_floor && speeds.len() > 1) || delay > self.rig.ticks(1.0) {
                break;
            }
        }
        (speeds, delay)
    }

    pub async fn jump(&mut self, tile_height: f64) -> Result<(), Failure> {
        let (speeds, delay) = self.leap(usize::MAX).await;
        let dt = self.rig.dt;
        let rising: Vec<f64> = speeds.iter().copied().take_while(|speed| *speed > 0.0).collect();
        if rising.len() < 2 {
            return Err(Failure::NeverJumps);
        }
        let height = rising.iter().sum::<f64>() * dt;
        // The first tick also takes the body out of its resting margin.
        if let Some((second, step)) = line(&rising[1..]).filter(|(_, step)| *step < 0.0) {
            // Both ways to write it give the same arc. The one with a round number is likelier to be the script's.
            let is_round =
                |speed: f64| (speed * tile_height - (speed * tile_height).round()).abs() < 0.05;
            let on_takeoff = !is_round(second - step) && is_round(second - 2.0 * step);
            self.profile.gravity = -step / dt;
            self.profile.gravity_on_takeoff = on_takeoff;
            self.profile.jump_speed = second - step * if on_takeoff { 2.0 } else { 1.0 };
        } else {
            self.notes.push(
                "It does not rise in a parabola, so one of the same height and time is used."
                    .into(),
            );
            let seconds = rising.len() as f64 * dt;
            let with = |jump_speed: f64| JumpProfile {
                jump_speed,
                gravity: jump_speed / seconds,
                ..self.profile
            };
            self.profile =
                with(solve([0.1, 300.0], |speed| simulated(&with(speed), usize::MAX).0, height));
        }
        if delay > 0 {
            self.notes.push(format!("It takes off {:.0} ms after the press, which the proof and the bot do not allow for.", delay as f64 * dt * 1000.0));
        }
        self.fall(speeds.len()).await;

        let tapped = self.leap(TAP).await.0.iter().filter(|speed| **speed > 0.0).sum::<f64>() * dt;
        if tapped < height * (1.0 - TOLERANCE / 3.0) {
            self.profile.jump_cut = solve(
                [0.0, 1.0],
                |jump_cut| simulated(&JumpProfile { jump_cut, ..self.profile }, TAP).0,
                tapped,
            );
        }
        Ok(())
    }

    /// `air_ticks` are those of a full jump.
    async fn fall(&mut self, air_ticks: usize) {
        self.rig.rest_on(Floor::Solid).await;
        let samples = self.rig.hold(Buttons::default(), SETTLING, true).await;
        let speeds: Vec<f64> =
            samples.iter().map(|sample| sample.moved.y / sample.seconds).collect();
        let top = speeds.last().copied().unwrap_or(0.0);
        let gaining: Vec<f64> =
            speeds.iter().copied().take_while(|speed| *speed < top * 0.999).skip(3).collect();
        if gaining.len() + 10 < speeds.len() {
            self.profile.max_fall_speed = top;
        }
        let with = |fall_gravity_scale| JumpProfile { fall_gravity_scale, ..self.profile };
        let ticks_with = |scale| simulated(&with(scale), usize::MAX).1 as f64;
        let seen = line(&gaining).map(|(_, step)| step / self.rig.dt / self.profile.gravity);
        let seen = seen.filter(|scale| {
            (ticks_with(*scale) - air_ticks as f64).abs()
                <= 1.0f64.max(air_ticks as f64 * TOLERANCE)
        });
        self.profile = with(seen.unwrap_or_else(|| {
            solve([0.2, 10.0], |scale| -ticks_with(scale), -(air_ticks as f64))
        }));
    }
}
