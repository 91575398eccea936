//! A character among shapes of any kind: its motor, its senses and its collision together.

use super::Motor;
use crate::abilities::Motion;
use crate::controls::{Input, Senses};
use crate::terrain::{Material, Slider, Touches, WallTouch};

/// The distance within which it senses a wall, in tiles.
const AT_A_WALL: f64 = 0.004;

pub(crate) struct SlidingBody<'a> {
    pub motor: &'a Motor,
    pub slider: Slider<'a>,
    pub motion: Motion,
}

/// Throws a body once for each time that it comes onto a spring. As in an engine, that is a tick after the touch.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SpringTrigger {
    was_on_a_spring: bool,
    /// The spring that the body came onto in the last tick, with the speed that this states.
    due: Option<Option<f64>>,
}

impl SpringTrigger {
    pub fn after_a_tick_of(&mut self, body: &mut SlidingBody) {
        if let Some(speed) = self.due.take() {
            body.motor.launch(&mut body.motion, speed);
        }
        let spring = body.spring();
        self.due = spring.filter(|_| !self.was_on_a_spring);
        self.was_on_a_spring = spring.is_some();
    }
}

impl SlidingBody<'_> {
    pub fn stands(&self) -> bool {
        self.slider.floor.is_some() && self.motion.velocity.y >= 0.0
    }

    /// It is nothing for a character that does not notice walls.
    pub fn wall(&mut self) -> WallTouch {
        if self.motor.abilities.wall.is_on {
            self.slider.wall_touch(AT_A_WALL)
        } else {
            WallTouch::default()
        }
    }

    /// The spring that it touches, with the speed that this states.
    pub fn spring(&self) -> Option<Option<f64>> {
        match self.slider.overlap(|material| matches!(material, Material::Spring(_)))? {
            Material::Spring(speed) => Some(speed),
            _ => None,
        }
    }

    pub fn touches_a_ladder(&self) -> bool {
        self.motor.abilities.climb.speed > 0.0
            && self.slider.overlap(|material| material == Material::Ladder).is_some()
    }

    /// `wall` is what [`wall`](Self::wall) gives as the tick begins.
    pub fn tick(&mut self, input: Input, wall: WallTouch) -> Touches {
        let on_floor = self.slider.floor.is_some();
        let on_one_way = on_floor && input.down && self.slider.has_room_below(Motor::DROP_TILES);
        let senses = Senses {
            on_floor,
            on_one_way,
            wall: wall.side,
            on_ladder: self.touches_a_ladder(),
            above_ladder: on_one_way && self.slider.is_above_a_ladder(),
        };
        self.motor.step(&mut self.motion, input, senses);
        if self.motion.drops {
            let mut at = self.slider.at;
            at.y += Motor::DROP_TILES;
            self.slider.place(at);
        }
        self.slider.slide(&mut self.motion.velocity, self.motor.dt)
    }

    /// What to press to stop as soon as possible.
    pub fn braking(&self) -> Input {
        Input::toward(self.motor.brake(self.motion.velocity.x, self.stands()))
    }

    /// Brakes until it stands still. False if it is hurt, wedged, thrown by a spring or falls for long before that.
    pub fn come_to_a_stop(&mut self) -> bool {
        const LONGEST_SECONDS: f64 = 30.0;
        const DEEPEST_HOP: f64 = 12.0;
        let way = self.motion.velocity.x.signum();
        let mut last_floor = self.slider.at.y;
        for _ in 0..(LONGEST_SECONDS / self.motor.dt) as i32 {
            if self.motion.velocity.x * way <= 0.02 * self.motor.run().top_speed {
                self.motion.velocity.x = 0.0;
                if self.stands() {
                    return true;
                }
            }
            if self.stands() {
                last_floor = self.slider.at.y;
            }
            let touches = self.tick(self.braking(), WallTouch::default());
            if touches.hazard
                || touches.wedge
                || self.spring().is_some()
                || self.slider.at.y > last_floor + DEEPEST_HOP
            {
                return false;
            }
        }
        false
    }
}
