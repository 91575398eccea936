//! Where a camera looks, beside straight at its target. All lengths are in tiles.

use godot::prelude::*;

/// It looks the other way once the target has gone so far back, so that a small step does not swing the view.
const TURNING: f32 = 1.0;
/// How quickly it gets ahead, in tiles a second.
const LEAD_SPEED: f32 = 4.0;
/// A target that moves farther in one tick was put there.
const TELEPORT: f32 = 4.0;
/// The share of the view's height that a jump may rise by before a steady camera follows.
const STEADY_SHARE: f32 = 0.22;
/// How fast a shake swings across and upright, in radians a second. They differ, so that it follows no line.
const SHAKE_RATES: [f32; 2] = [71.0, 89.0];

#[derive(Default)]
pub(super) struct Aim {
    last_place: Option<Vector2>,
    /// -1 or 1 for the way that the target goes, and the farthest that it has come that way.
    heading: f32,
    farthest: f32,
    lead: f32,
    /// The height that a steady camera keeps to.
    floor: f32,
}

impl Aim {
    /// Takes up the target's place in this tick. Call it before the other methods.
    pub fn track(&mut self, place: Vector2) {
        let last = self.last_place.replace(place);
        if last.is_none_or(|last| last.distance_to(place) > TELEPORT) {
            *self = Self {
                last_place: Some(place),
                farthest: place.x,
                floor: place.y,
                ..Self::default()
            };
        }
        let moved = place.x - self.farthest;
        if moved * self.heading > 0.0 || moved.abs() > TURNING {
            self.heading = moved.signum();
            self.farthest = place.x;
        }
    }

    /// How far right of the target it looks.
    pub fn lead(&mut self, most: f32, seconds: f32) -> f32 {
        let step = LEAD_SPEED * seconds;
        self.lead += (self.heading * most - self.lead).clamp(-step, step);
        self.lead
    }

    /// How far below a jumping target it stays. It follows every fall, so that a landing is always in view.
    pub fn lag(&mut self, stands: bool, view_rows: f32) -> f32 {
        let y = self.last_place.map_or(0.0, |place| place.y);
        self.floor = if stands { y } else { self.floor.max(y).min(y + STEADY_SHARE * view_rows) };
        self.floor - y
    }
}

/// A swing that dies away.
#[derive(Default)]
pub(super) struct Shake {
    tiles: f32,
    seconds: f32,
    age: f32,
}

impl Shake {
    /// A weaker shake does not cut a stronger one short.
    pub fn begin(&mut self, tiles: f32, seconds: f32) {
        if tiles > self.strength() && seconds > 0.0 && tiles.is_finite() {
            *self = Self { tiles, seconds, age: 0.0 };
        }
    }

    pub fn advance(&mut self, seconds: f32) -> Vector2 {
        self.age += seconds;
        Vector2::from_array(SHAKE_RATES.map(|rate| (rate * self.age).sin())) * self.strength()
    }

    fn strength(&self) -> f32 {
        if self.age < self.seconds { self.tiles * (1.0 - self.age / self.seconds) } else { 0.0 }
    }
}
