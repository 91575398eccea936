//! Measures running, and steering in the air.

use super::{Bench, SETTLING, TOLERANCE};
use crate::measure::fit::{final_speed, rate};
use crate::measure::rig::held;
use crate::measure::{Failure, Floor};
use crate::released::{Buttons, JumpProfile};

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
        let last = final_speed(speeds.iter().copied());
        let change = (last - before).abs();
        let missing = speeds.iter().map(|speed| (last - speed) * (last - before).signum());
        let shortfalls = missing.take_while(|short| *short > 0.0);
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

    pub async fn run(&mut self) -> Result<(), Failure> {
        let (acceleration, right) = self.change_speed(0.0, 1.0, false).await;
        let (deceleration, _) = self.change_speed(right, 0.0, false).await;
        let (_, left) = self.change_speed(0.0, -1.0, false).await;
        self.profile =
            JumpProfile { run_speed: right.min(-left), acceleration, deceleration, ..self.profile };
        if self.profile.run_speed > 0.01 { Ok(()) } else { Err(Failure::NeverRuns) }
    }

    pub async fn steer(&mut self) -> Result<(), Failure> {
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
}
