//! Tries whether the character climbs a ladder, and what it can do there.

use super::{Studio, TOLERANCE};
use crate::controls::Input;
use crate::measure::{Floor, RoomSetup};
use crate::terrain::Point;

/// A slower rise is no climb, in tiles a second.
const SLOWEST_CLIMB: f64 = 0.5;

const UP: Input = Input { up: true, ..Input::NONE };
const DOWN: Input = Input { down: true, ..Input::NONE };

impl Studio {
    pub async fn ladders(&mut self) {
        let Some(speed) = self.steady_climb(true).await else { return };
        let hanging = self.on_a_ladder(Input::NONE, 0.3, Floor::Solid).await;
        let side_speed = last_of(&self.on_a_ladder(Input::toward(1.0), 0.3, Floor::Solid).await).x;
        let descent = last_of(&self.on_a_ladder(DOWN, 0.3, Floor::Solid).await).y;
        let jump = self.on_a_ladder(Input::NONE.with_jump(true), 0.15, Floor::Solid).await;
        // What rises with no ladder too is a jetpack or the like.
        if self.steady_climb(false).await.is_some() {
            return;
        }
        if last_of(&hanging).y.abs() > TOLERANCE * speed || descent < SLOWEST_CLIMB {
            self.notes.push(
                "It climbs ladders, but does not stay in place on one or does not climb down, so no route uses a ladder.".into(),
            );
            return;
        }

        let passes_platforms = self.climbs_down_a_platform().await;
        let fastest_rise = jump.iter().map(|speed| -speed.y).fold(0.0, f64::max);
        let full_jump = self.movement.jump_speed - self.movement.gravity * self.rig.dt;
        let added = &mut self.movement.added;
        added.climb_speed = speed;
        added.climb_side_speed =
            if (side_speed - speed).abs() < 1e-3 { -1.0 } else { side_speed.max(0.0) };
        added.jumps_off_ladders = fastest_rise >= (1.0 - TOLERANCE) * full_jump;
        added.climbs_down_platforms = passes_platforms;
    }

    /// The speed at which holding up takes it from the floor, if that is steady.
    async fn steady_climb(&mut self, has_a_ladder: bool) -> Option<f64> {
        self.rig.rest_on(Floor::Solid).await;
        let mut speeds = Vec::new();
        for tick in 0..self.ticks(1.2) {
            // A game notices a ladder a few ticks after it is there.
            let input = if tick < 4 { Input::NONE } else { UP };
            let sample =
                self.rig.tick_with(RoomSetup { input, has_a_ladder, ..RoomSetup::default() }).await;
            speeds.push(-sample.moved.y / sample.seconds);
        }
        let last = speeds[speeds.len() - 1];
        let is_steady =
            speeds[speeds.len() / 2..].iter().all(|speed| (speed - last).abs() <= TOLERANCE * last);
        (is_steady && last >= SLOWEST_CLIMB).then_some(last)
    }

    async fn climbs_down_a_platform(&mut self) -> bool {
        self.rig.rest_on(Floor::OneWay).await;
        self.on_a_ladder(Input::NONE, 0.1, Floor::OneWay).await;
        let speeds = self.on_a_ladder(DOWN, 0.6, Floor::OneWay).await;
        speeds.iter().map(|speed| speed.y * self.rig.dt).sum::<f64>() > 0.25
    }

    /// The body's velocity in each tick for which an input is held.
    async fn on_a_ladder(&mut self, input: Input, seconds: f64, floor: Floor) -> Vec<Point> {
        let mut speeds = Vec::new();
        for _ in 0..self.ticks(seconds) {
            let sample = self
                .rig
                .tick_with(RoomSetup { input, floor, has_a_ladder: true, ..RoomSetup::default() })
                .await;
            speeds.push(sample.moved * (1.0 / sample.seconds));
        }
        speeds
    }
}

fn last_of(speeds: &[Point]) -> Point {
    speeds.last().copied().unwrap_or_default()
}
