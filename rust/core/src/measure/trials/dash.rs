//! Fits a dash whose action is known.

use super::{Studio, TAP};
use crate::abilities::DashGravity;
use crate::controls::Input;
use crate::measure::recording::{Axis, InputPlan, LONGEST_LAG, Recording};
use crate::measure::tuning::{Evidence, Knob, Values, knob};

/// The longest cooldown that is looked for, in seconds.
const LONGEST_COOLDOWN: f64 = 5.0;

/// A tap of the dash's button, with a direction.
pub(super) fn dash(plan: InputPlan, direction: f64) -> InputPlan {
    plan.hold(Input { dash: true, ..Input::toward(direction) }, TAP)
}

fn quick_tap(plan: InputPlan) -> InputPlan {
    plan.hold(Input { dash: true, ..Input::toward(1.0) }, 1).toward(1.0, 1)
}

/// Adds to a plan `again` and again, until it lasts until the tick `end`.
fn repeated(mut plan: InputPlan, end: usize, again: impl Fn(InputPlan) -> InputPlan) -> InputPlan {
    while plan.ticks() < end {
        plan = again(plan);
    }
    plan
}

/// Whether a dash slows down as soon as the direction changes in the tick `change`, while with the direction held it goes on.
fn is_cut_short(held: &Recording, changed: &Recording, change: usize) -> bool {
    let full_speed = 0.99 * held.fastest(Axis::Across, 1.0, change - TAP);
    let ticks_at_full_speed = |recording: &Recording| {
        recording.speeds(Axis::Across, change).take_while(|speed| *speed >= full_speed).count()
    };
    let ticks = ticks_at_full_speed(changed);
    ticks <= LONGEST_LAG && ticks_at_full_speed(held) > ticks + 1
}

fn gravity() -> Knob {
    Knob {
        set: |movement, index| movement.added.dash_gravity = DashGravity::ALL[index as usize],
        values: Values::Among(vec![0.0, 1.0, 2.0]),
    }
}

impl Studio {
    /// `speed` is the greatest that was seen.
    pub async fn dash(&mut self, speed: f64, on_the_floor: bool, in_the_air: bool) {
        let added = &mut self.movement.added;
        added.dash_speed = speed.clamp(1.0, 100.0);
        added.dashes_on_floor = on_the_floor;
        added.air_dashes = in_the_air.into();
        // Until it is known, each recording waits for the longest.
        added.dash_cooldown = LONGEST_COOLDOWN;
        self.shape_of_a_dash().await;
        self.dash_cooldown().await;
        if in_the_air {
            self.air_dashes().await;
            self.aimed_dash().await;
        }
    }

    /// Up to the moment for a dash: after a jump if it dashes in the air, and otherwise after a run.
    pub(super) fn before_a_dash(&self) -> InputPlan {
        let run = InputPlan::default().toward(1.0, self.speeding_ticks());
        if self.movement.added.air_dashes == 0 {
            run
        } else {
            run.jump(1.0, self.rising_ticks()).toward(1.0, 3)
        }
    }

    async fn shape_of_a_dash(&mut self) {
        let second = self.ticks(1.0);
        let start = dash(self.before_a_dash(), 1.0);
        let recordings = self
            .record([1.0, 0.0, -1.0].map(|then| start.clone().toward(then, second + second / 4)))
            .await;
        let [held, let_go, reversed] = [0, 1, 2].map(|index| &recordings[index]);
        // Letting go shows when a dash ends whose speed is kept. It misleads if it ends the dash itself.
        let ends_on_release = is_cut_short(held, let_go, start.ticks());
        let evidence = Evidence::of(&recordings[..if ends_on_release { 1 } else { 2 }]);
        let time =
            || knob!(added.dash_time, among self.times_up_to(1.0).filter(|time| *time >= 0.03));
        let plain = evidence.tuned(self.movement.clone(), &[time()]);
        let ending = |end_scale: f64, lift: f64| {
            let mut movement = plain.clone();
            movement.added.dash_end_scale = end_scale;
            movement.added.dash_end_lift = lift;
            let mut knobs = vec![gravity(), time()];
            if end_scale > 0.0 {
                knobs.extend([
                    knob!(added.dash_end_scale, 0.01, 1.0),
                    knob!(added.keeps_extra_speed, flag),
                ]);
            }
            knobs.extend((lift > 0.0).then_some(knob!(added.dash_end_lift, 0.0, 50.0)));
            evidence.tuned(movement, &knobs)
        };
        let lift = held.fastest(Axis::Down, -1.0, start.ticks()).min(50.0);
        let others = [ending(0.0, 0.0), ending(1.0, 0.0), ending(0.0, lift), ending(1.0, lift)];
        self.movement = plain;
        for other in others {
            evidence.prefer(&mut self.movement, other);
        }
        if ends_on_release || is_cut_short(held, reversed, start.ticks()) {
            self.notes.push(
                "Its dash stops or turns when the direction is let go or reversed, and the profile's dash does not. \
                 That does no harm, since a route holds the direction for the whole of a dash."
                    .into(),
            );
        }
    }

    async fn dash_cooldown(&mut self) {
        let run = InputPlan::default().toward(1.0, self.speeding_ticks());
        let end = run.ticks() + self.ticks(LONGEST_COOLDOWN + 1.5);
        let hop = self.ticks(0.1);
        let landing =
            self.ticks(self.movement.added.dash_time + self.movement.air_time() / 2.0 + 0.2);
        let again = |plan: InputPlan| {
            if self.movement.added.dashes_on_floor {
                return quick_tap(plan);
            }
            let in_the_air = plan.hold(Input::toward(1.0).with_jump(true), hop);
            dash(in_the_air, 1.0).toward(1.0, landing)
        };
        let plan = repeated(run, end, again);
        self.fit_cooldown(plan, true).await;
    }

    /// Of the cooldowns that fit equally well, it takes the longest, unless none at all fits too.
    async fn fit_cooldown(&mut self, plan: InputPlan, is_first: bool) {
        let recordings = self.record([plan]).await;
        if is_first {
            self.movement.added.dash_cooldown = 0.0;
        }
        let cooldown = knob!(added.dash_cooldown, among self.times_up_to(LONGEST_COOLDOWN).rev());
        Evidence::across(&recordings).improve(&mut self.movement, &[cooldown]);
    }

    async fn air_dashes(&mut self) {
        let added = &self.movement.added;
        let apart = self.ticks(added.dash_time + added.dash_cooldown.max(1.0) + 0.3);
        let start = self.before_a_dash();
        let spaced = (0..6).fold(start.clone(), |plan, _| dash(plan, 1.0).toward(1.0, apart));
        let recordings = self.record([spaced]).await;
        let count = knob!(added.air_dashes, among [1.0, 2.0, 3.0, 4.0, -1.0]);
        Evidence::across(&recordings).improve(&mut self.movement, &[count]);
        if self.movement.added.air_dashes != 1 && !self.movement.added.dashes_on_floor {
            let end = start.ticks() + 2 * apart;
            let plan = repeated(start, end, quick_tap);
            self.fit_cooldown(plan, false).await;
        }

        let falling =
            InputPlan::default().with_a_wall(0.6).without_a_floor().toward(-1.0, self.ticks(0.1));
        let spend = |plan: InputPlan, _| dash(plan, 1.0).toward(1.0, apart);
        let spent =
            (0..self.movement.added.air_dashes).fold(falling.toward(1.0, self.ticks(0.1)), spend);
        let leaving = dash(spent.toward(-1.0, self.ticks(0.1)), -1.0).toward(-1.0, self.ticks(0.5));
        let recordings = self.record([leaving]).await;
        Evidence::across(&recordings)
            .improve(&mut self.movement, &[knob!(added.wall_refills_dashes, flag)]);
    }

    async fn aimed_dash(&mut self) {
        let upward = Input { up: true, ..Input::toward(1.0) };
        let aimed = self.before_a_dash().hold(upward, 2).hold(Input { dash: true, ..upward }, TAP);
        let recordings = self.record([aimed.toward(1.0, self.ticks(0.8))]).await;
        let evidence = Evidence::of(&recordings);
        let mut eight_ways = self.movement.clone();
        eight_ways.added.dashes_eight_ways = true;
        let diagonal = || knob!(added.dash_diagonal_scale, 0.5, 1.0);
        let mut others = vec![evidence.tuned(eight_ways.clone(), &[diagonal()])];
        if eight_ways.added.dash_gravity == DashGravity::Never {
            eight_ways.added.dash_gravity = DashGravity::Rising;
            others.push(evidence.tuned(eight_ways, &[diagonal()]));
        }
        for other in others {
            evidence.prefer(&mut self.movement, other);
        }
    }
}
