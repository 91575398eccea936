//! Fits the shape of the jump: its apex, how it is cut short, a glide, and what it has to do with the run.

use super::{Studio, TAP, TOLERANCE};
use crate::abilities::Movement;
use crate::measure::recording::{Axis, InputPlan, Recording};
use crate::measure::tuning::{Evidence, knob};

/// The greatest `apex_speed` that a profile holds.
const FASTEST_APEX: f64 = 50.0;

impl Studio {
    pub async fn arc(&mut self) {
        self.rise_and_fall().await;
        self.cut().await;
        self.glide().await;
        self.standing_jump().await;
        self.running_jump().await;
    }

    async fn rise_and_fall(&mut self) {
        let second = self.ticks(1.0);
        let jump = InputPlan::default().jump(0.0, self.rising_ticks()).toward(0.0, second);
        let fall = InputPlan::default().without_a_floor().toward(0.0, second);
        let recordings = self.record([jump, fall]).await;
        let evidence = Evidence::down(&recordings);
        evidence.improve(&mut self.movement, &[knob!(base.fall_gravity_scale, 0.2, 10.0)]);

        let Some(start) = self.at_full_gravity(&recordings) else { return };
        evidence.prefer(&mut self.movement, start.clone());
        for needs_jump in [false, true] {
            let mut movement = start.clone();
            movement.added.apex_needs_jump = needs_jump;
            movement.added.apex_gravity_scale = 0.5;
            let apex = [
                knob!(added.apex_speed, 0.0, (start.jump_speed * 0.7).min(FASTEST_APEX)),
                knob!(added.apex_gravity_scale, 0.1, 1.0),
            ];
            let movement = evidence.tuned(movement, &apex);
            // An apex of a tick or two is only a script that skips gravity as it changes its state.
            if movement.added.apex_speed > start.gravity * self.rig.dt {
                evidence.prefer(&mut self.movement, with_a_centred_apex(movement, evidence));
            }
        }
    }

    /// The profile with the gravity that the body has far from its apex: as it takes off, and as it falls fastest.
    fn at_full_gravity(&self, recordings: &[Recording]) -> Option<Movement> {
        let dt = self.rig.dt;
        // The first tick also takes the body out of its resting margin.
        let mut rising =
            recordings[0].speeds(Axis::Down, 0).skip_while(|speed| *speed > -0.5).skip(1);
        let [second, third] = [rising.next()?, rising.next()?];
        let falling = recordings[1].speeds(Axis::Down, 0);
        let gains = falling.clone().zip(falling.skip(1)).map(|(before, after)| after - before);
        let gain = third - second;
        let mut movement = self.movement.clone();
        movement.base.gravity = gain / dt;
        movement.base.gravity_on_takeoff = false;
        movement.base.jump_speed = gain - second;
        movement.base.fall_gravity_scale = gains.fold(0.0, f64::max) / gain;
        movement.faults().is_empty().then_some(movement)
    }

    async fn cut(&mut self) {
        let rising = self.rising_ticks();
        let tap = |ticks: usize| InputPlan::default().jump(0.0, ticks.max(TAP)).toward(0.0, rising);
        let recordings = self.record([TAP, rising / 3, rising * 2 / 3].map(tap)).await;
        let evidence = Evidence::down(&recordings);
        let mut fixed = self.movement.clone();
        fixed.base.jump_cut = 1.0;
        let ways = [
            knob!(base.jump_cut, 0.0, 1.0),
            knob!(added.jump_cut_speed, 0.01, fixed.jump_speed),
            knob!(added.jump_cut_gravity_scale, 1.0, 20.0),
        ];
        for way in ways.chunks(1) {
            evidence.prefer(&mut self.movement, evidence.tuned(fixed.clone(), way));
        }
    }

    async fn glide(&mut self) {
        let held = InputPlan::default().jump(0.0, self.rising_ticks() + self.ticks(1.5));
        let recordings = self.record([held]).await;
        let last = recordings[0].speeds(Axis::Down, 0).next_back().unwrap_or(0.0);
        let mut gliding = self.movement.clone();
        gliding.added.glide_fall_speed = last.clamp(1.0, 100.0);
        if gliding.faults().is_empty() {
            Evidence::down(&recordings).prefer(&mut self.movement, gliding);
        }
    }

    async fn standing_jump(&mut self) {
        let recordings = self.record([InputPlan::default().jump(1.0, self.rising_ticks())]).await;
        let grip = knob!(added.floor_grip_on_takeoff, flag);
        Evidence::across(&recordings).improve(&mut self.movement, &[grip]);
    }

    async fn running_jump(&mut self) {
        let rising = self.rising_ticks();
        let run = InputPlan::default().toward(1.0, self.speeding_ticks());
        let jump = run.jump(1.0, rising + rising / 2).toward(1.0, 2);
        let recordings = self.record([jump.clone()]).await;
        let most = (self.movement.jump_speed / 2.0).min(50.0);
        let mut higher = self.movement.clone();
        Evidence::down(&recordings)
            .improve(&mut higher, &[knob!(added.jump_speed_bonus, 0.0, most)]);
        if higher.added.jump_speed_bonus > higher.jump_speed * TOLERANCE / 2.0 {
            self.movement = higher;
        }
        Evidence::across(&recordings)
            .improve(&mut self.movement, &[knob!(added.jump_boost, 1.0, 4.0)]);
        if self.movement.air_jumps > 0 {
            let recordings = self.record([jump.jump(1.0, rising).toward(1.0, rising / 2)]).await;
            let scale = knob!(base.air_jump_scale, 0.2, 2.0);
            Evidence::down(&recordings).improve(&mut self.movement, &[scale]);
            Evidence::across(&recordings)
                .improve(&mut self.movement, &[knob!(added.air_jump_boost, 1.0, 4.0)]);
        }
    }
}

/// A body has only one speed in each tick, so a whole range of apex speeds fits equally well.
/// This takes the middle of that range. At its edge, rounding would make the apex a tick shorter.
fn with_a_centred_apex(movement: Movement, evidence: Evidence) -> Movement {
    const STEPS: i32 = 32;
    let with_speed = |speed: f64| {
        let mut tried = movement.clone();
        tried.added.apex_speed = speed;
        tried
    };
    let error = evidence.error(&movement);
    let fitted = movement.added.apex_speed;
    let step = movement.gravity * movement.tuning().dt / f64::from(STEPS);
    let [lowest, highest] = [-step, step].map(|step| {
        let speeds = (1..=STEPS).map(|count| fitted + step * f64::from(count));
        let fitting = speeds.take_while(|speed| evidence.error(&with_speed(*speed)) <= error);
        fitting.last().unwrap_or(fitted)
    });
    with_speed(f64::midpoint(lowest, highest).min(FASTEST_APEX))
}
