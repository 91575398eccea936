//! The speed that a game's own spring states. The checker and the player have to read it alike.

use godot::prelude::*;

use crate::engine::self_and_ancestors;

/// The property, the metadata or the custom data in which a spring states its speed.
pub const LAUNCH_SPEED: &str = "launch_speed";

/// Games give an upward speed either sign. A value of 1 is only a flag.
pub fn speed_in(value: &Variant) -> Option<f64> {
    let number = value.try_to::<f64>().or_else(|_| value.try_to::<i64>().map(|whole| whole as f64));
    number.ok().map(f64::abs).filter(|speed| speed.is_finite() && *speed > 1.0)
}

/// The speed that a part of a spring states, or else the nearest of its ancestors up to the `marked` node.
/// It is in pixels a second, as a body's velocity is.
pub fn launch_speed_of(part: &Gd<Node>, marked: &Gd<Node>) -> Option<f64> {
    let below = self_and_ancestors(part).take_while(|node| node != marked);
    below.chain([marked.clone()]).find_map(|node| stated_by(&node))
}

fn stated_by(node: &Gd<Node>) -> Option<f64> {
    let of_meta = || node.has_meta(LAUNCH_SPEED).then(|| speed_in(&node.get_meta(LAUNCH_SPEED)))?;
    speed_in(&node.get(LAUNCH_SPEED)).or_else(of_meta)
}
