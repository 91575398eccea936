//! What a catalog's entry states of an enemy of the user's, as its spawn point and its node keep it.

use foothold_core::{EnemyBounds, Pace};
use godot::prelude::*;

use crate::engine::read_meta;

const STATED: &str = "_foothold_stated";

#[derive(Clone, Copy)]
pub struct StatedEnemy {
    pub bounds: EnemyBounds,
    pub flies: bool,
}

impl StatedEnemy {
    /// Of its pace, only the top speed is kept.
    pub fn keep_in(self, node: &mut Node) {
        let EnemyBounds { size: [width, height], pace } = self.bounds;
        let numbers = PackedFloat64Array::from([
            width,
            height,
            pace.top_speed,
            f64::from(u8::from(self.flies)),
        ]);
        node.set_meta(STATED, &numbers.to_variant());
    }

    pub fn kept_in(node: &Node) -> Option<Self> {
        let numbers: PackedFloat64Array = read_meta(node, STATED)?;
        let [width, height, speed, flies] = *numbers.as_slice() else { return None };
        let bounds = EnemyBounds { size: [width, height], pace: Pace::up_to(speed) };
        bounds.is_sound().then_some(Self { bounds, flies: flies > 0.0 })
    }
}
