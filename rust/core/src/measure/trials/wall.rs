//! Puts a wall beside the body, and fits what it does there.

use super::Studio;
use crate::abilities::WallJumpNeed;
use crate::measure::recording::{Axis, InputPlan, Recording};
use crate::measure::tuning::{Evidence, Knob, Values, knob};

/// The wall's distance from the body, in tiles. No controller should notice it from there.
const DISTANCE: f64 = 0.6;

impl Studio {
    pub async fn walls(&mut self) {
        self.wall_slide().await;
        if self.wall_jump().await {
            self.what_a_wall_jump_needs().await;
            self.steering_in_the_tick_of_a_kick().await;
            self.after_a_wall().await;
        }
    }

    /// A jump to the wall. It ends just after the body has begun to fall along that.
    pub(super) fn to_the_wall(&self) -> InputPlan {
        let approach = self.speeding_ticks().min(self.ticks(0.6));
        let plan = InputPlan::default().with_a_wall(DISTANCE).jump(1.0, self.rising_ticks());
        let missing = approach.saturating_sub(plan.ticks());
        plan.toward(1.0, missing + 4)
    }

    /// The same with no air jump left, so that only the wall can answer a press.
    fn to_the_wall_spent(&self) -> InputPlan {
        let rising = self.rising_ticks();
        let jump = |plan: InputPlan, _| plan.jump(0.0, 2 * rising).toward(0.0, 2);
        let spent =
            (0..=self.movement.air_jumps).fold(InputPlan::default().with_a_wall(DISTANCE), jump);
        spent.toward(1.0, self.ticks(0.7))
    }

    async fn wall_slide(&mut self) {
        let second = self.ticks(1.0);
        let from_the_apex = self.to_the_wall().toward(1.0, second);
        let falling =
            InputPlan::default().with_a_wall(DISTANCE).without_a_floor().toward(0.0, second / 3);
        let recordings = self.record([falling.toward(1.0, second), from_the_apex]).await;
        let limit = || knob!(added.wall_slide_speed, 0.1, 60.0);
        let friction = || knob!(added.wall_slide_gravity_scale, 0.0, 1.0);
        let rise = || knob!(added.wall_rise_speed, 0.1, self.movement.jump_speed);
        let ways = [
            vec![limit()],
            vec![friction()],
            vec![limit(), friction()],
            vec![limit(), rise()],
            vec![limit(), rise(), friction()],
        ];
        let evidence = Evidence::down(&recordings);
        let before = self.movement.clone();
        for way in ways {
            evidence.prefer(&mut self.movement, evidence.tuned(before.clone(), &way));
        }
        if self.movement.added.wall_slide_gravity_scale < 1.0 {
            self.take_friction_from(&recordings[1]);
        }
        if self.movement.notices_walls() {
            let recordings = self.record([self.to_the_wall().toward(0.0, second)]).await;
            Evidence::down(&recordings)
                .improve(&mut self.movement, &[knob!(added.wall_slide_needs_push, flag)]);
        }
    }

    /// The gain in each tick of a slide tells its gravity better than the whole slide does, which may begin a tick late.
    fn take_friction_from(&mut self, slide: &Recording) {
        let speeds = slide.speeds(Axis::Down, self.to_the_wall().ticks());
        let gains = speeds.clone().zip(speeds.skip(1)).map(|(before, after)| after - before);
        let mut gains: Vec<f64> = gains.filter(|gain| *gain > 1e-3).collect();
        gains.sort_by(f64::total_cmp);
        let falling = self.movement.gravity * self.movement.fall_gravity_scale * self.rig.dt;
        if let Some(median) = gains.get(gains.len() / 2) {
            self.movement.added.wall_slide_gravity_scale = (median / falling).min(1.0);
        }
    }

    /// Tells whether there is one.
    async fn wall_jump(&mut self) -> bool {
        let sliding = self.to_the_wall_spent();
        let press = sliding.ticks();
        let rising = self.rising_ticks();
        let then =
            |direction: f64| sliding.clone().jump(1.0, 1).jump(direction, rising + rising / 2);
        let mut recordings = self.record([then(0.0)]).await;
        let scale = recordings[0].fastest(Axis::Down, -1.0, press) / self.movement.jump_speed;
        if scale < 0.2 {
            return false;
        }
        recordings.extend(self.record([then(1.0), then(-1.0)]).await);
        let push = recordings[0].fastest(Axis::Across, -1.0, press).min(100.0);
        self.movement.added.wall_jump_scale = scale.min(2.0);
        self.movement.added.wall_jump_push = push;

        let across = Evidence::across(&recordings);
        let pushing = || knob!(added.wall_jump_push, push * 0.5, (push * 1.5 + 1.0).min(100.0));
        let times: Vec<f64> = self.times_up_to(0.6).collect();
        let lock = || knob!(added.wall_jump_lock_time, among times.clone());
        let before = self.movement.clone();
        let mut half_steered = before.clone();
        half_steered.added.wall_jump_steering = 0.3;
        let mut braking = before.clone();
        braking.added.brakes_after_wall_jump = true;
        let others = [
            across.tuned(before.clone(), &[pushing()]),
            across.tuned(before.clone(), &[knob!(added.keeps_extra_speed, flag), pushing()]),
            across.tuned(before.clone(), &[lock(), pushing()]),
            across.tuned(before, &[lock(), knob!(added.keeps_extra_speed, flag), pushing()]),
            across.tuned(braking.clone(), &[lock(), pushing()]),
            across.tuned(braking, &[lock(), knob!(added.keeps_extra_speed, flag), pushing()]),
            across.tuned(
                half_steered,
                &[lock(), knob!(added.wall_jump_steering, 0.0, 1.0), pushing()],
            ),
        ];
        for other in others {
            across.prefer(&mut self.movement, other);
        }
        if self.movement.added.wall_jump_steering > 0.0 {
            // The time, the steering and the push make up for each other, so one at a time gets stuck near the truth.
            let found = self.movement.clone();
            for (ticks, hundredths) in
                (-2..=2).flat_map(|ticks| (-10..=10).map(move |step| (ticks, step)))
            {
                let mut other = found.clone();
                let time = found.added.wall_jump_lock_time + f64::from(ticks) * self.rig.dt;
                let percent =
                    (found.added.wall_jump_steering * 100.0).round() + f64::from(hundredths);
                other.added.wall_jump_lock_time = time.max(0.0);
                other.added.wall_jump_steering = (percent / 100.0).clamp(0.0, 1.0);
                let other = across.tuned(other, &[pushing()]);
                if across.error(&other) < across.error(&self.movement) {
                    self.movement = other;
                }
            }
        }
        Evidence::down(&recordings)
            .improve(&mut self.movement, &[knob!(added.wall_jump_scale, 0.2, 2.0)]);
        true
    }

    async fn what_a_wall_jump_needs(&mut self) {
        let rising = self.rising_ticks();
        let with_air_jumps = self.to_the_wall().jump(1.0, 1).jump(0.0, rising);
        let recordings = self.record([with_air_jumps]).await;
        Evidence::of(&recordings)
            .improve(&mut self.movement, &[knob!(added.air_jump_comes_first, flag)]);

        let leaning = InputPlan::default().with_a_wall(DISTANCE).toward(1.0, self.ticks(0.7));
        let on_the_way_up =
            leaning.jump(1.0, rising / 4 + 1).toward(1.0, 1).jump(1.0, 1).jump(0.0, rising);
        let letting_go = self.to_the_wall_spent().toward(0.0, 1).jump(0.0, rising);
        let recordings = self.record([on_the_way_up, letting_go]).await;
        let needs = Knob {
            set: |movement, index| {
                movement.added.wall_jump_needs = WallJumpNeed::ALL[index as usize]
            },
            values: Values::Among(vec![0.0, 1.0, 2.0]),
        };
        Evidence::of(&recordings).improve(&mut self.movement, &[needs]);

        let sliding = self.to_the_wall_spent();
        let late = [0.04, 0.075, 0.11, 0.14, 0.19, 0.27, 0.4].map(|seconds| self.ticks(seconds));
        let leaving = |ticks: usize| sliding.clone().toward(-1.0, ticks).jump(-1.0, rising / 2);
        let recordings = self.record(late.map(leaving)).await;
        let coyote = || knob!(added.wall_coyote_time, among self.times_up_to(0.5));
        let refill = || knob!(added.wall_refills_air_jumps, flag);
        let ways = [vec![refill()], vec![coyote()], vec![refill(), coyote()]];
        let evidence = Evidence::of(&recordings);
        let before = self.movement.clone();
        for way in ways {
            evidence.prefer(&mut self.movement, evidence.tuned(before.clone(), &way));
        }
    }

    /// Many scripts steer first and then set the push, so the tick of the kick has no steering.
    /// With the wall's direction held in that tick, that looks just like a stronger push which the steering takes from.
    async fn steering_in_the_tick_of_a_kick(&mut self) {
        if self.movement.added.wall_jump_lock_time > 0.0 {
            return;
        }
        let sliding = self.to_the_wall_spent();
        let rising = self.rising_ticks();
        let kicks = [1.0, 0.0].map(|direction| sliding.clone().jump(direction, rising));
        let recordings = self.record(kicks).await;
        let mut unsteered = self.movement.clone();
        unsteered.added.wall_jump_lock_time = self.rig.dt;
        unsteered.added.wall_jump_steering = 0.0;
        // Some scripts make no kick in the tick of letting go, so that recording must not set the push.
        let unsteered = Evidence::across(&recordings[..1])
            .tuned(unsteered, &[knob!(added.wall_jump_push, 0.0, 100.0)]);
        Evidence::across(&recordings).prefer(&mut self.movement, unsteered);
    }

    async fn after_a_wall(&mut self) {
        let rising = self.rising_ticks();
        let kick = self.to_the_wall_spent().jump(1.0, rising);
        let back_again = kick.clone().toward(1.0, self.ticks(1.5)).jump(1.0, 1).jump(0.0, rising);
        let recordings = self.record([back_again]).await;
        Evidence::of(&recordings)
            .improve(&mut self.movement, &[knob!(added.wall_jump_alternates, flag)]);

        let away = kick.toward(-1.0, self.ticks(0.7)).jump(-1.0, rising);
        let recordings = self.record([away]).await;
        // An air jump that only a wall jump gives back counts as one that the wall does.
        if !self.movement.added.wall_refills_air_jumps {
            Evidence::down(&recordings)
                .improve(&mut self.movement, &[knob!(added.wall_refills_air_jumps, flag)]);
        }
    }
}
