//! Converts between distances into a run and the streamer's pixels, whose origin shifts.

use std::rc::Rc;

use godot::prelude::*;

use super::plan::Plan;
use crate::engine::global_transform_of;

/// A camera's limit stands in for an end of the run that is farther off than this, in pixels.
const FAR: f64 = 1e7;

#[derive(Clone)]
pub struct RunSpace {
    pub plan: Rc<Plan>,
    /// The index of the segment whose corner is the streamer's origin.
    pub origin: i64,
    /// The height of the run's maps.
    pub rows: i32,
}

impl RunSpace {
    /// The width of so many segments, in pixels.
    pub fn width_of(&self, segments: i64) -> f64 {
        (segments * self.plan.run.segment_tiles) as f64 * f64::from(self.plan.tile().x)
    }

    /// The run's height in pixels.
    pub fn height(&self) -> f32 {
        self.rows as f32 * self.plan.tile().y
    }

    /// A segment's top left corner, from the streamer's origin.
    pub fn corner_of(&self, index: i64) -> Vector2 {
        Vector2::new(self.width_of(index - self.origin) as f32, 0.0)
    }

    /// How many tiles into the run a position in the world is.
    pub fn tiles_at(&self, streamer: &Gd<Node2D>, position: Vector2) -> f64 {
        let local = global_transform_of(streamer).affine_inverse() * position;
        (self.origin * self.plan.run.segment_tiles) as f64
            + f64::from(local.x) / f64::from(self.plan.tile().x)
    }

    /// The run's top left and bottom right corners, from the streamer's origin.
    pub fn corners(&self) -> [Vector2; 2] {
        let x_of = |index: i64| self.width_of(index - self.origin).clamp(-FAR, FAR) as f32;
        [
            Vector2::new(x_of(0), 0.0),
            Vector2::new(x_of(self.plan.run.segment_count()), self.height()),
        ]
    }
}
