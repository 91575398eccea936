//! Dropping through a one-way platform, with down and jump.

use super::{Ability, Demand, Envelope, Movement, Tick, Tuning};
use crate::controls::{Button, Departure, Script};

#[derive(Clone, Debug)]
pub(crate) struct DropThrough {
    is_on: bool,
}

impl Ability for DropThrough {
    fn new(movement: &Movement, _: Tuning) -> Self {
        Self { is_on: movement.can_drop_through }
    }

    #[inline]
    fn tick(&self, tick: &mut Tick) {
        let may_drop = tick.is_standing && tick.input.down && tick.senses.on_one_way && self.is_on;
        if may_drop && tick.motion.jump_buffer.take() {
            tick.motion.drops = true;
            tick.motion.jump.end_coyote_time();
            tick.is_standing = false;
        }
    }

    fn widen(&self, envelope: &mut Envelope) {
        envelope.drops_through |= self.is_on;
    }

    fn scripts(&self, _: &Envelope, demand: Demand) -> impl Iterator<Item = Script> {
        let script = || Script::new(Departure::Drop).press(Button::Jump, 1).press(Button::Down, 1);
        (self.is_on && demand.departure == Departure::Drop).then(script).into_iter()
    }
}
