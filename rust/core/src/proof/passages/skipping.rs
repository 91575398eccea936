//! Moves a runner on by many ticks at once, where nothing can change its course.

use super::dangers::body_box;
use super::hurdle::{Course, Hurdle};
use super::open_air::SPAN_TICKS;
use super::phases::Phases;
use super::runner::Runner;
use crate::motion::Motor;
use crate::proof::Flying;
use crate::terrain::{Point, bounds, cell_of};

impl Runner {
    /// Moves on along its jump for as long as that holds its direction and is clear of everything but the danger.
    /// None if too few departures are left.
    pub(super) fn skip_open_air(
        &mut self,
        motor: &Motor,
        hurdle: Hurdle,
        departures: &mut Phases,
    ) -> Option<()> {
        let Course { proof, prover, .. } = hurdle.course;
        let character = &proof.character;
        let is_plain = |flying: &&mut Flying| flying.step.is_a_plain_flight();
        let Some(flying) = self.passing.flying.as_deref_mut().filter(is_plain) else {
            return Some(());
        };
        let mut arcs = prover.open_arcs.borrow_mut();
        let arc = arcs.of(character, self.imprecision.is_weak, flying, &self.motion);
        let direction = flying.step.direction;
        let mut skipped = 0;
        for index in 0.. {
            let span = arc.span(index, motor, flying);
            let feet = span.feet.map(|offset| self.at + offset);
            // A body that steers straight on at its farthest and fastest has done so all the way.
            let farthest = feet[usize::from(direction > 0.0)].x;
            let speed = span.top_speed * direction;
            let steered = character.motor.steer(farthest, speed, flying.target(), false);
            if steered != direction || !hurdle.is_open_air(feet, span.levels_off) {
                break;
            }
            if hurdle.danger.can_touch(body_box(proof, feet)) {
                let ticks = skipped + 1..=skipped + SPAN_TICKS;
                let way = ticks.map(|tick| (self.at + arc.offsets[tick], self.ticks + tick as i32));
                hurdle.spoil(departures, way);
                (!departures.is_empty()).then_some(())?;
            }
            skipped += SPAN_TICKS;
        }
        self.at = self.at + arc.offsets[skipped];
        self.motion = arc.motions[skipped];
        self.ticks += skipped as i32;
        flying.tick += skipped as i32;
        self.passing.jump_held = self.motion.jump_was_held;
        Some(())
    }

    /// Moves on at its steady speed over a level floor, up to a tick before an `x`. None if too few departures are left.
    pub(super) fn skip_level_floor(
        &mut self,
        until: f64,
        hurdle: Hurdle,
        departures: &mut Phases,
    ) -> Option<()> {
        /// Fewer ticks are quicker to simulate.
        const LEAST_TICKS: i32 = 3;
        let Course { proof, grid, .. } = hurdle.course;
        let character = &proof.character;
        let stride = self.motion.velocity.x * character.motor.dt;
        let way = stride.signum();
        let [low, high] = body_box(proof, [self.at; 2]);
        let floor_row = cell_of(high.y + 0.5);
        let is_level = |x: &i32| {
            grid.kind_at(*x, floor_row).is_floor()
                && (cell_of(low.y)..floor_row).all(|y| grid.kind_at(*x, y).is_air())
        };
        let front = self.at.x + way * character.hull.half_width;
        let wanted = (until - self.at.x) * way;
        let columns = (0..=wanted as i32 + 1).map(|ahead| cell_of(front) + ahead * way as i32);
        let left_behind = (front * way).rem_euclid(1.0);
        let level = columns.take_while(is_level).count() as f64 - left_behind;
        let ticks = (wanted.min(level) / stride.abs()) as i32 - 1;
        let after = |ticks: i32| self.at + Point::new(stride * f64::from(ticks), 0.0);
        if ticks < LEAST_TICKS || !hurdle.allows(bounds(&[self.at, after(ticks)])) {
            return Some(());
        }
        hurdle.spoil(departures, (1..=ticks).map(|tick| (after(tick), self.ticks + tick)));
        self.at = after(ticks);
        self.ticks += ticks;
        (!departures.is_empty()).then_some(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::runner::Imprecision;
    use super::*;
    use crate::abilities::Movement;
    use crate::proof::Prover;
    use crate::settings::{ALL_PRESET_NAMES, StageConfig, Stock};
    use crate::{GenerationConfig, Generator, work};

    #[test]
    fn skipping_ends_where_the_simulation_of_every_tick_does() {
        let (generator, prover) = (Generator::default(), &Prover::default());
        let mut compared = 0;
        for (preset, seed) in ALL_PRESET_NAMES.into_iter().cycle().zip(0..42) {
            let movement = Movement::preset(preset).unwrap();
            let base = generator.fit_config(&GenerationConfig::default(), &movement).unwrap();
            let mut config = StageConfig::from(&base);
            config.encounter_density = 0.6;
            config.timed_density = 0.6;
            let stock = Stock::default();
            let map = work::finish(generator.stage(&config, &movement, &stock, seed)).unwrap();
            let passages = map.proof().passages(map.level());
            let dangers = &passages.dangers;
            let course = Course { proof: map.proof(), prover, grid: &map.level().grid, dangers };
            for passage in &passages.all {
                let danger = &dangers.all[passage.danger()];
                let hurdle = Hurdle { course, danger, others: &[], ferries: &[] };
                // A runner that keeps its arcs skips nothing.
                let [skipping, ticking] = [None, Some(Vec::new())].map(|arcs| {
                    let precise = Imprecision { late: [0; 2], is_weak: false };
                    // From a round number a body can just touch a danger, and rounding would decide on that.
                    let x = passage.start.x + 1e-7;
                    let waiting = Runner::waiting(course, passage.ledge(), x, precise);
                    let mut runner = Runner { arcs, ..waiting.unwrap() };
                    let mut departures = hurdle.any_departure();
                    // The exit itself is where a runner stood, so rounding would decide on its last tick.
                    let [heading, exit] = passage.exit;
                    let before_it = [heading, exit - heading * 1e-4];
                    runner.run(hurdle, &passage.legs, before_it, &mut departures).unwrap();
                    let [first, last] = departures.longest().unwrap();
                    [runner.at.x, runner.at.y, runner.ticks.into(), first, last]
                });
                let agree = skipping.iter().zip(ticking).all(|(a, b)| (a - b).abs() < 1e-6);
                assert!(agree, "{preset}, seed {seed}: {skipping:?} and {ticking:?}");
                compared += 1;
            }
        }
        assert!(compared > 200, "{compared}");
    }
}
