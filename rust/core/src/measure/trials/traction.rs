//! Fits how the body speeds up, stops and turns: evenly or by easing, on the floor and in the air.

use super::Studio;
use crate::measure::recording::InputPlan;
use crate::measure::tuning::{Evidence, Knob, knob};

/// The fastest even rate that is tried, in tiles a second squared. A faster one is as good as instant.
const FASTEST: f64 = 2000.0;

/// Quick easing looks like an instant change that comes a tick late, which misleads a search that narrows a range. So each of these is tried.
fn quick_easings() -> impl Iterator<Item = f64> {
    (250..990).map(|thousandths| f64::from(thousandths) / 1000.0)
}

impl Studio {
    pub async fn traction(&mut self) {
        let speeding = [
            knob!(base.acceleration, 2.0, FASTEST),
            knob!(added.easing, 0.01, 0.99),
            knob!(added.easing, among quick_easings()),
        ];
        let stopping = [
            knob!(base.deceleration, 2.0, FASTEST),
            knob!(added.stop_easing, 0.01, 0.99),
            knob!(added.stop_easing, among quick_easings()),
        ];
        let turning = [
            knob!(added.turn_acceleration, among[0.0]),
            knob!(added.turn_acceleration, 2.0, FASTEST),
        ];
        self.fit_rates(InputPlan::default(), &[&speeding, &stopping, &turning]).await;

        let braking = [
            knob!(added.brakes_in_air, flag),
            knob!(added.air_deceleration, among[0.0]),
            knob!(added.air_deceleration, 0.1, FASTEST),
            knob!(added.air_stop_easing, 0.001, 0.99),
            knob!(added.air_stop_easing, among quick_easings()),
        ];
        let speeding = [
            knob!(base.air_acceleration, 2.0, FASTEST),
            knob!(added.air_easing, 0.01, 0.99),
            knob!(added.air_easing, among quick_easings()),
        ];
        let turning = [
            knob!(added.air_turn_acceleration, among[0.0]),
            knob!(added.air_turn_acceleration, 2.0, FASTEST),
        ];
        let falling = InputPlan::default().without_a_floor().toward(0.0, self.ticks(0.1));
        self.fit_rates(falling, &[&speeding, &braking, &turning]).await;
    }

    /// For speeding up, stopping and turning in this order, takes the best of some ways to describe it. The plainest is first.
    async fn fit_rates(&mut self, start: InputPlan, ways: &[&[Knob]; 3]) {
        for (last_direction, knobs) in [1.0, 0.0, -1.0].into_iter().zip(ways) {
            let ticks = self.speeding_ticks();
            let plan = start
                .clone()
                .toward(1.0, ticks)
                .toward(last_direction, 2 * ticks + self.ticks(0.5));
            let mut recordings = self.record([plan]).await;
            recordings[0].end_at_the_turn();
            let evidence = Evidence::across(&recordings);
            let before = self.movement.clone();
            for knob in knobs.chunks(1) {
                // Quick easing moves a body much as an even rate does, but it never quite arrives at a speed.
                let other = evidence.tuned(before.clone(), knob);
                evidence.prefer_the_exact(&mut self.movement, other);
            }
        }
    }
}
