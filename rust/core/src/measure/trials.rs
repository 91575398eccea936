//! The trials, each of which fills in some of a profile.

use super::fit::{line, rate, simulated, solve};
use super::rig::{Rig, held};
use super::{Failure, Floor, Measured, Order, Sample};
use crate::motion::Buttons;
use crate::settings::JumpProfile;

/// How long a level may keep its player frozen, and how long a speed may take to level off, in seconds.
const WAKING: f64 = 15.0;
const SETTLING: f64 = 5.0;
/// The longest coyote time and jump buffer that a profile holds, in seconds.
const LONGEST_COMFORT: f64 = 0.5;
const MOST_AIR_JUMPS: usize = 4;
/// A tap of the jump button, in ticks.
const TAP: usize = 3;
/// A profile that is off by a greater share than this gets a note.
const TOLERANCE: f64 = 0.03;

struct Bench {
    rig: Rig,
    profile: JumpProfile,
    notes: Vec<String>,
}

pub(super) async fn all(mut rig: Rig, tile_height: f64) -> Result<Measured, Failure> {
    wake(&mut rig).await?;
    let profile = JumpProfile {
        ticks_per_second: rig.ticks(1.0) as i64,
        ..JumpProfile::plain(0.0, 0.0, 0.0)
    };
    let mut bench = Bench { rig, profile, notes: Vec::new() };
    bench.run().await?;
    bench.rig.report(0.2);
    bench.jump(tile_height).await?;
    bench.rig.report(0.4);
    bench.steer().await?;
    bench.air_jumps().await;
    bench.rig.report(0.6);
    bench.comforts().await;
    bench.drop_through().await;
    Ok(Measured { profile: bench.profile.settled(), notes: bench.notes })
}

/// Waits for a level to start its player, which may take a press of jump.
async fn wake(rig: &mut Rig) -> Result<(), Failure> {
    let mut has_moved = false;
    for tick in 0..rig.ticks(WAKING) {
        let Sample { moved, .. } =
            rig.over_floor(held(1.0, tick > rig.ticks(4.0) && tick % rig.ticks(2.0) < 5)).await;
        has_moved |= moved.y != 0.0;
        if moved.x > 1e-4 {
            return if rig.rest_on(Floor::Solid).await { Ok(()) } else { Err(Failure::NeverLands) };
        }
    }
    Err(if has_moved { Failure::NeverRuns } else { Failure::Frozen })
}

impl Bench {
    async fn speeds(&mut self, direction: f64, is_in_the_air: bool) -> Vec<f64> {
        let samples = self.rig.hold(held(direction, false), SETTLING, is_in_the_air).await;
        samples.iter().map(|sample| sample.moved.x / sample.seconds).collect()
    }

    /// The rate at which the speed goes from `before` to where it levels off, and that speed.
    async fn change_speed(
        &mut self,
        before: f64,
        direction: f64,
        is_in_the_air: bool,
    ) -> (f64, f64) {
        let speeds = self.speeds(direction, is_in_the_air).await;
        let last = speeds.last().copied().unwrap_or(0.0);
        let (change, shortfalls) =
            ((last - before).abs(), speeds.iter().map(|speed| (last - speed).abs()));
        let even = rate(change, shortfalls.clone(), self.rig.dt);
        // One that eases into its speed is trusted only to have it when it nearly does.
        let ticks = shortfalls.take_while(|short| *short > change * TOLERANCE).count() as f64;
        let eased = change / (ticks * self.rig.dt);
        if direction == 0.0 || eased > even * 0.9 {
            return (even, last);
        }
        let note =
            "It eases into its speed, as with lerp, so a slower and even acceleration is used."
                .to_owned();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
        (eased, last)
    }

    async fn run(&mut self) -> Result<(), Failure> {
        let (acceleration, right) = self.change_speed(0.0, 1.0, false).await;
        let (deceleration, _) = self.change_speed(right, 0.0, false).await;
        let (_, left) = self.change_speed(0.0, -1.0, false).await;
        self.profile =
            JumpProfile { run_speed: right.min(-left), acceleration, deceleration, ..self.profile };
        if self.profile.run_speed > 0.01 { Ok(()) } else { Err(Failure::NeverRuns) }
    }

    async fn steer(&mut self) -> Result<(), Failure> {
        self.rig.rest_on(Floor::Solid).await;
        self.rig.hold(Buttons::default(), 0.1, true).await;
        let (speeding, top) = self.change_speed(0.0, 1.0, true).await;
        let (turning, back) = self.change_speed(top, -1.0, true).await;
        let (coasting, rest) = self.change_speed(back, 0.0, true).await;
        if top < 0.01 || back > -0.01 {
            return Err(Failure::NoAirControl);
        }
        let slowest = [speeding, turning].into_iter().filter(|rate| *rate > 0.0).reduce(f64::min);
        self.profile.air_acceleration = slowest.unwrap_or(0.0);
        if rest.abs() > 0.1 * top
            || (coasting > 0.0 && slowest.is_none_or(|slowest| coasting < slowest / 2.0))
        {
            self.notes.push("It drifts on in the air when no direction is held, which a profile can't say. A player has to steer against that.".into());
        }
        if (top / self.profile.run_speed - 1.0).abs() > TOLERANCE {
            self.notes.push(
                "Its top speed differs between the air and the ground, so the lower one is used."
                    .into(),
            );
        }
        self.profile.run_speed = self.profile.run_speed.min(top);
        Ok(())
    }

    /// The upward speeds of a jump from rest, from its take-off until it is down again.
    async fn leap(&mut self, held_for: usize) -> (Vec<f64>, usize) {
        self.rig.rest_on(Floor::Solid).await;
        let (mut speeds, mut delay) = (Vec::new(), 0);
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

    async fn jump(&mut self, tile_height: f64) -> Result<(), Failure> {
        let ((speeds, delay), dt) = (self.leap(usize::MAX).await, self.rig.dt);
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
            (self.profile.gravity, self.profile.gravity_on_takeoff) = (-step / dt, on_takeoff);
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

    /// Presses jump at each peak while that lifts the body, and gives the height of each lift.
    async fn climb(&mut self) -> Vec<f64> {
        let mut heights = Vec::new();
        while heights.len() <= MOST_AIR_JUMPS {
            let mut height = 0.0;
            for tick in 0..self.rig.ticks(15.0) {
                let rise = -self.rig.in_the_air(held(0.0, true)).await.moved.y;
                height += rise.max(0.0);
                if rise <= 0.0 && tick >= TAP {
                    break;
                }
            }
            self.rig.in_the_air(Buttons::default()).await;
            if height < 0.01 {
                break;
            }
            heights.push(height);
        }
        heights
    }

    /// Jumps, and then makes every air jump. Gives the height of each of those.
    async fn spend_jumps(&mut self) -> Vec<f64> {
        self.rig.rest_on(Floor::Solid).await;
        for tick in 0..self.rig.ticks(15.0) {
            if self.rig.over_floor(held(0.0, true)).await.moved.y >= 0.0
                && tick >= self.rig.ticks(0.15)
            {
                break;
            }
        }
        self.rig.in_the_air(Buttons::default()).await;
        self.climb().await
    }

    async fn air_jumps(&mut self) {
        let heights = self.spend_jumps().await;
        let Some(least) = heights.iter().copied().reduce(f64::min) else { return };
        let height_with = |scale: f64| {
            simulated(
                &JumpProfile { jump_speed: self.profile.jump_speed * scale, ..self.profile },
                usize::MAX,
            )
            .0
        };
        let scale = solve([0.0, 2.0], height_with, least);
        if scale >= 0.2 {
            (self.profile.air_jumps, self.profile.air_jump_scale) =
                (heights.len().min(MOST_AIR_JUMPS) as i64, scale);
        }
    }

    /// How many jumps it has so many ticks after the floor has gone.
    async fn jumps_after(&mut self, ticks: usize) -> usize {
        self.rig.rest_on(Floor::Solid).await;
        for _ in 0..ticks {
            self.rig.in_the_air(Buttons::default()).await;
        }
        self.climb().await.len()
    }

    /// Whether a press so many ticks before the landing gives a jump.
    async fn remembers(&mut self, ticks: usize) -> bool {
        self.spend_jumps().await;
        self.rig.hold(Buttons::default(), 0.1, true).await;
        for _ in 1..ticks {
            self.rig.in_the_air(held(0.0, true)).await;
        }
        self.rig
            .tick(Order { buttons: held(0.0, true), floor: Floor::Solid, lift_to: Some(0.001) })
            .await;
        self.rig
            .hold(held(0.0, true), 0.1, false)
            .await
            .iter()
            .any(|sample| sample.moved.y < -0.5 * sample.seconds)
    }

    async fn comforts(&mut self) {
        let longest = self.rig.ticks(LONGEST_COMFORT);
        let (late, mut coyote, mut buffer) = (self.jumps_after(longest + 2).await, 0, 0);
        while coyote < longest && self.jumps_after(coyote + 1).await > late {
            coyote += 1;
        }
        self.rig.report(0.8);
        while buffer < longest
            && (self.profile.air_jumps as usize) < MOST_AIR_JUMPS
            && self.remembers(buffer + 1).await
        {
            buffer += 1;
        }
        [self.profile.coyote_time, self.profile.jump_buffer_time] =
            [coyote, buffer].map(|ticks| (ticks as f64 * self.rig.dt).min(LONGEST_COMFORT));
    }

    async fn drop_through(&mut self) {
        let mut depth = 0.0;
        if self.rig.rest_on(Floor::OneWay).await {
            for tick in 0..self.rig.ticks(2.0) {
                let buttons = Buttons { direction: 0.0, jump: tick == 0, down: tick == 0 };
                depth += if depth < 1.0 {
                    self.rig
                        .tick(Order { buttons, floor: Floor::OneWay, lift_to: None })
                        .await
                        .moved
                        .y
                } else {
                    0.0
                };
            }
        }
        self.profile.can_drop_through = depth >= 1.0;
    }
}
