//! The nodes that keep to a schedule, and that a route may need.
//!
//! Each is made of Godot's own nodes, which it poses in every tick. So baking can keep those, and
//! record their poses as an animation.

mod crumbling_platform;
mod ferry;
mod hazard;
mod rig;

pub use crumbling_platform::FootholdCrumblingPlatform;
pub use ferry::FootholdFerry;
pub use hazard::FootholdTimedHazard;
#[cfg(feature = "editor")]
pub use rig::Pose;
pub use rig::{CORNER, GROUP, SCHEDULE};

use foothold_core::Timed;
use godot::classes::AnimationPlayer;
use godot::prelude::*;

/// What the bot, the checker and baking ask of a timed node.
pub trait TimedNode {
    /// Its schedule, as if its bottom left cell were (0, 0).
    fn schedule(&self) -> Timed;

    /// From its origin to the middle of that cell, in its own pixels.
    fn to_its_cell(&self) -> Vector2;

    /// The seconds since its first round began. None for a crumbling platform that is whole.
    fn seconds(&self) -> Option<f64>;

    /// Makes its parts, unless it has them.
    fn assemble(&mut self);

    /// How its parts are after so many seconds.
    fn poses_at(&self, seconds: f64) -> Vec<rig::Pose>;
}

/// The seconds of a node in [`GROUP`], which may be a baked one.
pub fn seconds_of(node: &Gd<Node>) -> Option<f64> {
    match node.clone().try_dynify::<dyn TimedNode>() {
        Ok(ours) => ours.dyn_bind().seconds(),
        Err(baked) => {
            let player = baked.try_get_node_as::<AnimationPlayer>(SCHEDULE)?;
            player.is_playing().then(|| player.get_current_animation_position())
        }
    }
}

fn milliseconds(seconds: f32) -> i32 {
    // NaN is cast to 0.
    ((seconds * 1000.0).round() as i32).clamp(50, 120_000)
}
