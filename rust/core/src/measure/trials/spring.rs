//! Drops the character on the game's own spring, and finds the speed that throws the profile as high.

use super::Studio;
use crate::abilities::Motion;
use crate::controls::{Input, Senses};
use crate::measure::{Floor, RoomSetup};
use crate::motion::Motor;

/// The height that it is dropped from, and the least throw that counts, in tiles.
const DROP: f64 = 3.0;
const LEAST_THROW: f64 = 1.0;

impl Studio {
    pub async fn springs(&mut self) {
        self.rig.rest_on(Floor::Solid).await;
        self.rig.tick_with(RoomSetup { lift_to: Some(DROP), ..RoomSetup::default() }).await;
        let mut height = 0.0;
        for tick in 0..self.ticks(15.0) {
            let rise = -self
                .rig
                .tick_with(RoomSetup { has_a_spring: true, ..RoomSetup::default() })
                .await
                .moved
                .y;
            if rise > 1e-3 {
                height += rise;
            } else if height > LEAST_THROW || tick > self.ticks(2.0) {
                break;
            }
        }
        if height > LEAST_THROW {
            self.movement.added.spring_speed = self.speed_for(height);
        }
    }

    fn speed_for(&self, height: f64) -> f64 {
        let motor = Motor::of(&self.movement);
        let height_from = |speed: f64| {
            let mut motion = Motion::default();
            motor.launch(&mut motion, Some(speed));
            let rises = std::iter::repeat_with(|| {
                motor.step(&mut motion, Input::NONE, Senses::IN_THE_AIR);
                -motion.velocity.y * motor.dt
            });
            rises.take_while(|rise| *rise > 0.0).sum::<f64>()
        };
        let narrowed = |[slow, fast]: [f64; 2], _| match f64::midpoint(slow, fast) {
            speed if height_from(speed) < height => [speed, fast],
            speed => [slow, speed],
        };
        (0..30).fold([1.0, 225.0], narrowed)[0]
    }
}
